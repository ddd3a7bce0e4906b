"""Textual's Unix driver, made to survive bad bytes and to notice that the terminal has gone."""

import io
import os
import select
import signal
import sys
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from cardtable.ui.terminal.keys import KeyReader
from cardtable.ui.terminal.private import set_output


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
    def __init__(self, app: App[Any], **settings: Any) -> None:
        super().__init__(app, **settings)
        raw = _Output(1, "w", closefd=False)
        encoding = sys.stdout.encoding
        set_output(self, io.TextIOWrapper(io.BufferedWriter(raw), encoding, errors="replace"))

    def run_input_thread(self) -> None:
        reader = KeyReader()
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], 0.1)[0]:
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
