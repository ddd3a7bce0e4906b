"""Where the server listens, and what friends type to get there."""

import errno
import os
import re
import socket
from contextlib import ExitStack
from ipaddress import ip_address
from typing import Any, NamedTuple

import ifaddr

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain, quoted
from cardtable.lobby.addresses import Reach
from cardtable.storage import files

Address = tuple[socket.AddressFamily, Any]
PLACEHOLDER = "NAME"
"""Stands for the name in every line to send, and is often pasted as it stands."""
_DESTINATION = r"(?:(?P<name>\w[\w.-]{0,252})|\[(?P<six>[\da-fA-F:.]+)\])(?::(?P<port>\d{1,5}))?"
_VIRTUAL = re.compile(r"docker|podman|br-|virbr|veth|vmnet|vbox|lxc|lxd|cni|bridge|.*virtual", re.I)
"""How the interfaces of containers and virtual machines are named. Friends are not on those."""
_TUNNEL = re.compile(r"u?tun|tap|wg|tailscale|zt|ppp", re.I)


class PortInUse(Refusal):
    def __init__(self, port: int, flag: str) -> None:
        super().__init__(f"Port {port} is in use. Choose another with {flag}.")
        self.port = port


class Destination(NamedTuple):
    """The server as friends know it, which behind a router or a tunnel is not where it listens."""

    name: str = ""
    port: int = 0
    reach: Reach = Reach.UNKNOWN

    def command(self, *, before_word: bool) -> str:
        """With anything after the host, ssh gives no terminal unless it is asked."""
        terminal = "-t " if before_word else ""
        port = "" if self.port == 22 else f"-p {self.port} "
        return f"ssh {terminal}{port}{PLACEHOLDER}@{self.name}"


def read_destination(typed: str) -> Destination:
    """From HOST or HOST:PORT. It goes into a line that friends paste into a shell."""
    bare_six = typed.count(":") > 1 and "[" not in typed
    found = re.fullmatch(_DESTINATION, f"[{typed}]" if bare_six else typed, re.ASCII)
    if not found or (found["port"] and not 0 < int(found["port"]) <= 65535):
        raise Refusal(f"--address must be HOST or HOST:PORT, not {quoted(typed)}")
    return Destination(found["name"] or found["six"], int(found["port"] or 0))


def resolve(host: str) -> list[Address]:
    try:
        found = socket.getaddrinfo(
            host or None, 0, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
    except (OSError, ValueError):
        raise Refusal(f"There is no host {quoted(host)} to listen on") from None
    return list(dict.fromkeys((family, address) for family, *_, address in found))


def only_loopback(addresses: list[Address]) -> bool:
    return all(ip_address(address[0]).is_loopback for _, address in addresses)


def listen(addresses: list[Address], port: int, flag: str = "--port") -> list[socket.socket]:
    """A name may stand for an IPv6 address that this machine lacks. One address is enough."""
    sockets = list[socket.socket]()
    fault = ""
    with ExitStack() as opened:
        for family, (host, _, *rest) in addresses:
            try:
                made = socket.create_server((host, port, *rest), family=family)
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise PortInUse(port, flag) from None
                bare = OSError(error.errno, os.strerror(error.errno)) if error.errno else error
                fault = f"Can't listen on {host}, port {port}: {files.why(bare)}"
            else:
                sockets.append(opened.enter_context(made))
                port = made.getsockname()[1]
        if not sockets:
            raise Refusal(fault)
        opened.pop_all()
    return sockets


def destinations(
    given: Destination, host: str, listening: list[Address], port: int
) -> list[Destination]:
    """With whatever the owner has not given filled in. The likeliest to work comes first."""
    port = given.port or port
    if given.name:
        return [Destination(given.name, port)]
    bound = [ip_address(address[0]) for _, address in listening]
    versions = {each.version for each in bound if each.is_unspecified}
    if not versions:
        return [Destination(plain(host), port, _reach(str(bound[0])))]
    own = [each for each in own_addresses() if ip_address(each).version in versions]
    loopback = "127.0.0.1" if 4 in versions else "::1"
    return [Destination(each, port, _reach(each)) for each in own or [loopback]]


def own_addresses() -> list[str]:
    """Those at which another machine could reach this one. Listing them sends no packet."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.match(adapter.nice_name))
        tunnel = bool(_TUNNEL.match(adapter.nice_name))
        for each in adapter.ips:
            # An IPv6 address comes with its flow and its scope.
            found = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if not (found.is_loopback or found.is_link_local or found.is_unspecified):
                ranks[str(found)] = (virtual, tunnel, found.version)
    return sorted(ranks, key=lambda address: ranks[address])


def _reach(address: str) -> Reach:
    found = ip_address(address)
    if found.is_loopback:
        return Reach.MACHINE
    return Reach.UNKNOWN if found.is_global else Reach.NETWORK
