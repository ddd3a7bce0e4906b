"""`cardtable serve` and `cardtable host`: the same app, for anyone with ssh or a browser."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cardtable.cli.flags import Command, chosen_look, look_flags
from cardtable.cli.launch import need_terminal
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import person
from cardtable.engine.text import quoted
from cardtable.server.ports import PORT, WEB_PORT
from cardtable.storage.home import Home, data_folder

if TYPE_CHECKING:
    from cardtable.server.plan import Plan

F = TypeVar("F", bound=Callable[..., Any])

_WHO = """other machines can reach {host}, so say who may come in:
  --invite     whoever you send the line that it prints
  --keys FILE  only the public keys in FILE, in authorized_keys format
  --open       anyone who can reach the port"""


def _server_options(host: str, advice: str) -> Callable[[F], F]:
    options = [
        click.option(
            "--host",
            default=host,
            show_default=True,
            metavar="HOST",
            help=f"The address to listen on. {advice}",
        ),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            default=PORT,
            show_default=True,
            metavar="PORT",
            help="The port to listen on. 0 picks a free one.",
        ),
        click.option(
            "--address",
            metavar="HOST[:PORT]",
            help="Where friends connect, for the lines to send: behind a router or a tunnel.",
        ),
        click.option("--web", is_flag=True, help="Also serve a page, for friends with a browser."),
        click.option(
            "--web-port",
            type=click.IntRange(0, 65535),
            metavar="PORT",
            help=f"The page's port. 0 picks a free one.  [default: {WEB_PORT}]",
        ),
        click.option(
            "--web-address",
            metavar="URL",
            help="Where friends open the page, for the links to send: behind a router or a proxy.",
        ),
        click.option(
            "--limit",
            "changes",
            multiple=True,
            metavar="NAME=N",
            help="Change a limit, such as connections=50. `cardtable rules remote` lists them.",
        ),
    ]

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


@click.command(cls=Command)
@click.option("--invite", is_flag=True, help="Let in whoever has the line that this prints.")
@click.option(
    "--keys",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Let in the public keys in this file, in authorized_keys format.",
)
@click.option("--open", "anyone", is_flag=True, help="Let in anyone who can reach the port.")
@_server_options("127.0.0.1", "Any but loopback needs --invite, --keys or --open.")
def serve(invite: bool, keys: Path | None, anyone: bool, **where: Any) -> None:
    """Run a server for friends, who need only ssh or, with --web, a browser."""
    from cardtable.server.address import only_loopback, resolve

    if anyone and (invite or keys is not None):
        some = "--invite" if invite else "--keys"
        raise Refusal(f"{some} lets in only some and --open lets in anyone: choose one")
    if where["web"] and not (invite or anyone):
        raise Refusal("a browser has no key, so --web needs --invite or --open")
    if not (invite or anyone) and keys is None and not only_loopback(resolve(where["host"])):
        raise Refusal(_WHO.format(host=quoted(where["host"])))
    plan = _plan(**where)._replace(keys=keys, invite=invite)
    from cardtable.server.process import run

    with failures():
        run(plan, _say)


@click.command(cls=Command, params=look_flags())
@click.option("--name", metavar="NAME", help="What the others call you, now and from then on.")
@_server_options("0.0.0.0", "127.0.0.1 is enough behind a tunnel.")
def host(name: str | None, **flags: Any) -> None:
    """Invite friends, and play with them in this terminal."""
    from cardtable.lobby.names import read_name

    name = None if name is None else read_name(person(name).name)
    look = {each.name: flags.pop(each.name) for each in look_flags() if each.name}
    plan = _plan(**flags)._replace(invite=True)
    need_terminal()
    from cardtable.server.host import run

    with failures():
        home = Home(data_folder())
        home.settings.for_now.update(chosen_look(look))
        sys.exit(run(plan, home, name))


def server_folder() -> Path:
    return data_folder() / "server"


@contextmanager
def failures() -> Iterator[None]:
    """A Refusal in here is not about how the command was typed, so no usage is shown."""
    try:
        yield
    except Refusal as reason:
        raise click.ClickException(str(reason)) from None


def _plan(
    host: str,
    port: int,
    address: str | None,
    changes: tuple[str, ...],
    web: bool,
    web_port: int | None,
    web_address: str | None,
) -> "Plan":
    from cardtable.lobby.limits import read_limits
    from cardtable.server.address import Destination, read_destination
    from cardtable.server.plan import Plan

    if not web and (web_port is not None or web_address is not None):
        raise Refusal(f"{'--web-address' if web_port is None else '--web-port'} needs --web")
    if web and web_port is None:
        web_port = WEB_PORT
    if web_address is not None:
        from cardtable.server.web.site import read_address

        web_address = read_address(web_address)
    limits = read_limits(changes)
    destination = Destination() if address is None else read_destination(address)
    with failures():
        plan = Plan(server_folder(), host, port, limits, destination)
    return plan._replace(web_port=web_port, web_address=web_address or "")


def _say(text: str) -> None:
    """A name may have letters that the log's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
