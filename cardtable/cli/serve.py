"""`cardtable serve`: the same app, for anyone with an ssh client."""

from pathlib import Path

import click

from cardtable.cli.flags import Command


@click.command(cls=Command)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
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
def serve(host: str, port: int, keys: Path | None, anyone: bool) -> None:
    """Host games for friends, who need nothing but ssh."""
    raise click.ClickException("the server is not built yet")
