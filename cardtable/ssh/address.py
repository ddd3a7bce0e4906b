"""Where the server listens, and what it tells its owner about getting there."""

import errno
import os
import socket
from contextlib import ExitStack
from ipaddress import ip_address
from typing import Any

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain, quoted
from cardtable.storage import files

Address = tuple[socket.AddressFamily, Any]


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


def listen(addresses: list[Address], port: int) -> list[socket.socket]:
    """A name may stand for an IPv6 address that this machine lacks. One address is enough."""
    sockets, fault = list[socket.socket](), ""
    with ExitStack() as opened:
        for family, (host, _, *rest) in addresses:
            try:
                made = socket.create_server((host, port, *rest), family=family)
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise Refusal(f"Port {port} is in use. Choose another with --port.") from None
                bare = OSError(error.errno, os.strerror(error.errno)) if error.errno else error
                fault = f"Can't listen on {host}, port {port}: {files.why(bare)}"
            else:
                sockets.append(opened.enter_context(made))
                port = made.getsockname()[1]
        if not sockets:
            raise Refusal(fault)
        opened.pop_all()
    return sockets


def welcome(host: str, sockets: list[socket.socket], fingerprint: str, keys: int) -> list[str]:
    """What the server prints as it starts. `keys` is how many get in, or 0 for anyone."""
    bound, port = sockets[0].getsockname()[:2]
    name = socket.gethostname() if ip_address(bound).is_unspecified else plain(host)
    lines = [
        f"cardtable is listening on {bound}, port {port}. Ctrl+C stops it.",
        "",
        f"  To play:  ssh {f'-p {port} ' * (port != 22)}NAME@{name}",
        f"  Host key: {fingerprint} (ED25519)",
        "",
    ]
    if keys:
        lines.append(f"Only the keys in the file get in: {keys} so far.")
    if only_loopback([(each.family, each.getsockname()) for each in sockets]):
        again = "cardtable serve --host 0.0.0.0" + f" --port {port}" * (port != 2222)
        lines += [
            "Only this machine can connect. To let in friends on other machines:",
            f"  {again} --keys FILE   only the public keys in FILE",
            f"  {again} --open        anyone who can reach the port",
        ]
    elif not keys:
        lines.append("Anyone who can reach this port gets in.")
    return [*lines, ""]
