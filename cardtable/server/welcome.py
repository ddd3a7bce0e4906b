"""What `cardtable serve` prints once it is listening."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console

from cardtable.lobby.addresses import UNENCRYPTED, Reach
from cardtable.server.address import only_loopback
from cardtable.server.plan import Plan, Running
from cardtable.ui.lobby.qr import small_picture

_HOST_KEYS = ("ED25519", "ECDSA")


def welcome(plan: Plan, running: Running) -> str:
    bound, port, *_ = running.sockets[0].getsockname()
    paragraphs = [
        [f"cardtable is listening on {bound}, port {port}. Ctrl+C stops it."],
        _qr_code(running.server.web_link()),
        [f"  {line}" for line in _ways_in(plan, running)],
        list(_who_gets_in(plan, running, port)),
    ]
    return "\n".join("\n".join(lines) + "\n" for lines in paragraphs if lines)


def _qr_code(link: str) -> list[str]:
    """Only for a terminal that can draw it."""
    console = Console()
    if not (link and sys.stdout.isatty() and console.color_system and console.encoding == "utf-8"):
        return []
    with console.capture() as capture:
        console.print(small_picture(link))
    return [f"  {line}" for line in capture.get().splitlines()]


def _ways_in(plan: Plan, running: Running) -> Iterator[str]:
    server = running.server
    if plan.invite and _prints_to_the_journal():
        yield "To send:  `cardtable guests` shows the line, which is kept out of this log"
    else:
        if plan.invite:
            yield f"To send:  {server.line()}"
        else:
            yield f"To play:  {running.destination.command(before_word=False)}"
        if server.web_address:
            yield f"Or open:  {server.web_link()}"
    for fingerprint, kind in zip(running.fingerprints, _HOST_KEYS, strict=True):
        yield f"Host key: {fingerprint} ({kind})"


def _who_gets_in(plan: Plan, running: Running, port: int) -> Iterator[str]:
    server = running.server
    if server.web_address.startswith("http:"):
        yield UNENCRYPTED
    if plan.invite:
        yield "Whoever has that line gets in. `cardtable guests` lists them, and renews it."
    keys_file = server.admission.keys_file
    if keys_file is not None:
        whom = "So do the keys in the file" if plan.invite else "Only the keys in the file get in"
        yield f"{whom}: {len(keys_file)} so far."
    if only_loopback([(each.family, each.getsockname()) for each in running.sockets]):
        if not (plan.destination.name or plan.web_address):
            yield from _how_to_open_up(port, web=bool(server.web_address))
        return
    if keys_file is None and not plan.invite:
        yield "Anyone who can reach this port gets in."
    if running.destination.reach is Reach.NETWORK:
        yield "That address works on this network only. `cardtable rules hosting` goes further."
    if not plan.destination.name:
        yield f"If friends can't reach this machine as {running.destination.name}, give --address."


def _how_to_open_up(port: int, web: bool) -> Iterator[str]:
    again = "cardtable serve --host 0.0.0.0"
    if port != 2222:
        again += f" --port {port}"
    if web:
        again += " --web"
    yield "Only this machine can connect. To let in friends on other machines:"
    yield f"  {again} --invite      whoever has the line"
    if not web:
        yield f"  {again} --keys FILE   the public keys in FILE"
    yield f"  {again} --open        anyone who can reach it"


def _prints_to_the_journal() -> bool:
    """systemd names the stream that it logs, as systemd.exec(5) says."""
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdout.fileno())
        return os.environ.get("JOURNAL_STREAM") == f"{status.st_dev}:{status.st_ino}"
    return False
