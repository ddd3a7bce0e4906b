"""Running the server as this whole process, until a signal stops it."""

import asyncio
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain
from cardtable.games import GAMES
from cardtable.lobby.limits import Limits
from cardtable.lobby.log import Log, Tell
from cardtable.ssh import address
from cardtable.ssh.gc_policy import GcPolicy
from cardtable.ssh.keys import GuestList
from cardtable.ssh.pool import BotPool
from cardtable.ssh.server import Server
from cardtable.storage import files
from cardtable.ui.games import scene_for

_PAGES = ("help", "saved", "settings", "setup", "stats")


def run(folder: Path, host: str, port: int, keys: Path | None, limits: Limits, say: Tell) -> None:
    """Raises a Refusal if the server can't start."""
    with ExitStack() as stack:
        log = Log(say)
        stack.callback(log.close)
        guest_list = None if keys is None else GuestList(keys, log)
        sockets = [stack.enter_context(s) for s in address.listen(address.resolve(host), port)]
        stack.enter_context(_alone_in(folder))
        pool = BotPool()
        stack.callback(pool.shutdown, cancel_futures=True)

        async def serve() -> None:
            server = Server(folder, limits, log, pool, guest_list)
            fingerprint = server.key.get_fingerprint()
            welcome = address.welcome(host, sockets, fingerprint, len(guest_list or ()))
            await _serve(server, sockets, say, "\n".join(welcome))

        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
        log("Stopped")


async def _serve(server: Server, sockets: list[socket.socket], say: Tell, welcome: str) -> None:
    stop = asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
    _tune()
    await server.start(sockets)
    say(welcome)
    try:
        await stop.wait()
    finally:
        await server.stop()


def _tune() -> None:
    # An import in the middle of play would hold up every player.
    for game in GAMES:
        scene_for(game)
    for page in _PAGES:
        import_module(f"cardtable.ui.screens.{page}")
    GcPolicy().start()
    # A thread that reads files gives the interpreter back sooner.
    sys.setswitchinterval(0.001)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two servers would each overwrite the other's tables."""
    shown = plain(str(folder))
    try:
        files.make_folder(folder)
        lock = (folder / "lock").open("wb")
    except OSError as error:
        raise Refusal(f"The server's folder {shown} can't be used: {files.why(error)}") from None
    with lock:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                advice = "Stop it, or give this one its own CARDTABLE_HOME."
                raise Refusal(f"Another server is using {shown}. {advice}") from None
        yield
