"""Textual's Unix driver, made to read any bytes, to suspend as a job and to notice a hang-up."""

import asyncio
import io
import os
import select
import signal
import sys
import termios
from contextlib import suppress
from typing import Any

from textual import constants
from textual.drivers.linux_driver import LinuxDriver

from cardtable.ui.terminal.capabilities import detect
from cardtable.ui.terminal.keys import KeyReader
from cardtable.ui.terminal.private import Frames, set_output


class _Output(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            if (written := super().write(data)) is not None:
                return written
            select.select([], [self], [])
            return 0
        except OSError:
            return len(data)  # Nobody is listening, and the input thread is ending the app.


class UnixDriver(LinuxDriver):
    def __init__(self, app: Frames, **settings: Any) -> None:
        super().__init__(app, **settings)
        # Under the kitty protocol, Ctrl+C depends on the layout and a lone Alt is a key.
        constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]
        raw = _Output(1, "w", closefd=False)
        encoding = "utf-8" if detect(os.environ, local=True).unicode else sys.stdout.encoding
        set_output(self, io.TextIOWrapper(io.BufferedWriter(raw), encoding, errors="replace"))
        self._frames = app
        self._watch_job_control()

    def _watch_job_control(self) -> None:
        """Ctrl+Z arrives as SIGTSTP. SIGCONT alone follows a SIGSTOP from outside."""
        for number, stop in ((signal.SIGTSTP, True), (signal.SIGCONT, False)):
            asyncio.get_running_loop().add_signal_handler(
                number, self._frames.call_later, self._step_out, stop
            )

    def _step_out(self, stop: bool) -> None:
        """Give the terminal back, and take it again once this job is in the foreground."""
        for number in (signal.SIGTSTP, signal.SIGCONT):
            asyncio.get_running_loop().remove_signal_handler(number)
        with self._frames.suspend():
            if stop:
                # The whole group, or a wrapper would keep the shell waiting. Where no shell could
                # start it again, the system ignores this, unlike the SIGSTOP that Textual sends.
                os.killpg(0, signal.SIGTSTP)
            with suppress(termios.error):
                termios.tcdrain(self.fileno)  # After `bg`, this stops the job again.
        self._watch_job_control()
        self._frames.repaint()

    def run_input_thread(self) -> None:
        reader = KeyReader()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.02 if reader.busy else 0.1)[0]:
                data = b""
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:
                    # Under nohup no signal comes, and Textual would spin on this for ever.
                    os.kill(os.getpid(), signal.SIGHUP)
                    return
                found = reader.feed(data)
            else:
                found = reader.tick()
            for message in found:
                self.process_message(message)
