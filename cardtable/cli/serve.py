"""`cardtable serve`: the same app, for anyone with an ssh client."""

import sys
import warnings
from pathlib import Path

import click

from cardtable.cli.flags import Command
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import quoted
from cardtable.storage.home import data_folder

_WHO = """other machines can reach {host}, so say who may come in:
  --keys FILE  only the public keys in FILE, in authorized_keys format
  --open       anyone who can reach the port"""


@click.command(cls=Command)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="HOST",
    help="The address to listen on. Any but loopback needs --keys or --open.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=2222,
    show_default=True,
    metavar="PORT",
    help="The port to listen on. 0 picks a free one.",
)
@click.option(
    "--keys",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Let in only the public keys in this file, in authorized_keys format.",
)
@click.option("--open", "anyone", is_flag=True, help="Let in anyone who can reach the port.")
@click.option(
    "--limit",
    "changes",
    multiple=True,
    metavar="NAME=N",
    help="Change a limit, such as connections=50. `cardtable rules remote` lists them.",
)
def serve(host: str, port: int, keys: Path | None, anyone: bool, changes: tuple[str, ...]) -> None:
    """Host games for friends, who need nothing but ssh."""
    from cardtable.lobby.limits import read_limits
    from cardtable.ssh.address import only_loopback, resolve

    limits = read_limits(changes)
    if keys is not None and anyone:
        raise Refusal("--keys lets in only some and --open lets in anyone: choose one")
    if keys is None and not anyone and not only_loopback(resolve(host)):
        raise Refusal(_WHO.format(host=quoted(host)))
    with warnings.catch_warnings():
        # Importing asyncssh warns of old ciphers in its own code.
        warnings.simplefilter("ignore")
        from cardtable.ssh.process import run
    try:
        run(data_folder() / "server", host, port, keys, limits, _say)
    except Refusal as reason:
        raise click.ClickException(str(reason)) from None


def _say(text: str) -> None:
    """A name may have letters that the log's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
