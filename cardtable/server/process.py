"""Running the server in this process: its folder, sockets and pool."""

import asyncio
import pkgutil
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from cardtable.engine.catalogue import entries
from cardtable.lobby.lock import alone_in
from cardtable.lobby.log import Log, Tell
from cardtable.server import address
from cardtable.server.address import Destination
from cardtable.server.gc_policy import GcPolicy
from cardtable.server.plan import Plan, Running
from cardtable.server.pool import BotPool
from cardtable.server.server import Server
from cardtable.server.ssh.host_keys import host_keys
from cardtable.server.ssh.keys_file import KeysFile
from cardtable.server.ssh.wire import ssh_wires
from cardtable.server.welcome import welcome

__all__ = ["Plan", "run", "serving"]

if TYPE_CHECKING:
    from cardtable.server.web.wire import Web

_SCREENS = ("cardtable.ui.play", "cardtable.ui.screens", "cardtable.ui.lobby")


def run(plan: Plan, say: Tell) -> None:
    """Until a signal stops it. Raises a Refusal if the server can't start."""
    with closing(Log(say)) as log:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(plan, log, say))
        log("Stopped")


@asynccontextmanager
async def serving(plan: Plan, log: Tell) -> AsyncIterator[Running]:
    """Raises a Refusal if the server can't start."""
    with ExitStack() as stack:
        keys_file = None if plan.keys is None else KeysFile(plan.keys, log)
        listening = address.listen(address.resolve(plan.host), plan.port)
        sockets = [stack.enter_context(each) for each in listening]
        destination = address.destination(plan.destination, plan.host, sockets[0])
        web = None if plan.web_port is None else _open_web(plan, destination, sockets, stack)
        stack.enter_context(alone_in(plan.folder))
        pool = BotPool()
        stack.callback(pool.shutdown, cancel_futures=True)
        command = destination.command(before_word=True)
        keys = host_keys(plan.folder)
        server = Server(
            plan.folder,
            plan.limits,
            log,
            command,
            pool=pool,
            keys_file=keys_file,
            invite=plan.invite,
            web_address=web.site.address if web else "",
        )
        _tune(server)
        await server.start()
        await server.listen(sockets, ssh_wires(server.shared, keys, keys_file))
        if web:
            await server.listen(web.sockets, web.wires(server.shared))
        try:
            yield Running(server, sockets, destination, [key.get_fingerprint() for key in keys])
        finally:
            await server.stop()


def _open_web(
    plan: Plan, destination: Destination, ssh_sockets: list[socket.socket], stack: ExitStack
) -> "Web":
    """On the same addresses as SSH. Nothing of the browser's transport is imported before this."""
    from cardtable.server.web.site import Site, plain_address
    from cardtable.server.web.wire import Web

    bound = [(each.family, each.getsockname()) for each in ssh_sockets]
    listening = address.listen(bound, plan.web_port or 0, flag="--web-port")
    sockets = [stack.enter_context(each) for each in listening]
    _, port, *_ = sockets[0].getsockname()
    public = plan.web_address or plain_address(destination.name, port)
    return Web(sockets, Site(public, [plan.host, destination.name]))


async def _serve(plan: Plan, log: Tell, say: Tell) -> None:
    stop = asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(plan, log) as running:
        say(welcome(plan, running))
        await stop.wait()


def _tune(server: Server) -> None:
    _import_screens()
    GcPolicy(server.connections).start()
    # A thread that reads files gives the interpreter back sooner.
    sys.setswitchinterval(0.001)


def _import_screens() -> None:
    """An import in the middle of play would hold up every player."""
    for package in map(import_module, _SCREENS):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for entry in entries().values():
        entry.load(entry.screen)
