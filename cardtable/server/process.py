"""Running the server in this process: its folder, sockets and pool."""

import asyncio
import pkgutil
import signal
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from cardtable.engine.catalogue import entries
from cardtable.lobby.addresses import Addresses, Reach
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
        wanted = address.resolve(plan.host)
        sockets = [stack.enter_context(each) for each in address.listen(wanted, plan.port)]
        destinations = address.destinations(plan.destination, plan.host, wanted, _port(sockets))
        destination = destinations[0]
        web = None if plan.web_port is None else _open_web(plan, destination, sockets, stack)
        stack.enter_context(alone_in(plan.folder))
        pool = BotPool()
        stack.callback(pool.shutdown, cancel_futures=True)
        choices = [_addresses(plan, each, web) for each in destinations]
        keys = host_keys(plan.folder)
        server = Server(
            plan.folder,
            plan.limits,
            log,
            choices[0].command,
            pool=pool,
            keys_file=keys_file,
            invite=plan.invite,
        )
        server.offer_addresses(choices)
        fingerprints = [key.get_fingerprint() for key in keys]
        server.lobby.host_key = fingerprints[0]
        stack.enter_context(_tuned(server))
        await server.start()
        await server.listen(sockets, ssh_wires(server.shared, keys, keys_file))
        if web:
            await server.listen(web.sockets, web.wires(server.shared))
        try:
            yield Running(server, sockets, destination, fingerprints)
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
    public = plan.web_address or plain_address(destination.name, _port(sockets))
    return Web(sockets, Site(public, [plan.host, destination.name]))


def _port(sockets: list[socket.socket]) -> int:
    _, port, *_ = sockets[0].getsockname()
    return int(port)


def _addresses(plan: Plan, destination: Destination, web: "Web | None") -> Addresses:
    command = destination.command(before_word=True)
    if web is None:
        return Addresses(command, "", destination.reach)
    from cardtable.server.web.site import plain_address

    page = plan.web_address or plain_address(destination.name, _port(web.sockets))
    # A link through a proxy reaches further than the line does.
    return Addresses(command, page, Reach.UNKNOWN if plan.web_address else destination.reach)


async def _serve(plan: Plan, log: Tell, say: Tell) -> None:
    stop = asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(plan, log) as running:
        say(welcome(plan, running))
        await stop.wait()


@contextmanager
def _tuned(server: Server) -> Iterator[None]:
    """It is undone, since a host may go back to local play in this process."""
    _import_screens()
    policy = GcPolicy(server.connections)
    policy.start()
    usual = sys.getswitchinterval()
    # A thread that reads files gives the interpreter back sooner.
    sys.setswitchinterval(0.001)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
        policy.stop()


def _import_screens() -> None:
    """An import in the middle of play would hold up every player."""
    for package in map(import_module, _SCREENS):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for entry in entries().values():
        entry.load(entry.screen)
