"""Play with friends: the server runs between two runs of the local app."""

import sys
import warnings
from contextlib import suppress
from pathlib import Path

from cardtable.engine.refusal import Refusal
from cardtable.lobby import lock, owner
from cardtable.lobby.invitations import Invitations
from cardtable.lobby.limits import Limits
from cardtable.server.address import PortInUse
from cardtable.server.ports import PORT, WEB_PORT
from cardtable.storage.home import Home
from cardtable.ui.app import Opening
from cardtable.ui.screens.friends import Hosting, obstacle


def host(hosting: Hosting, home: Home) -> Opening | None:
    """Gives what the picker should say, if the server could not start. A quit ends the program."""
    with warnings.catch_warnings():
        # Importing asyncssh warns of old ciphers in its own code.
        warnings.simplefilter("ignore")
        from cardtable.server.host import run_from_picker
        from cardtable.server.plan import Plan

    folder = home.folder / "server"
    plan = Plan(
        folder,
        host="0.0.0.0" if hosting.network else "127.0.0.1",
        port=PORT + hosting.ports_tried,
        limits=Limits(),
        invite=True,
        web_port=WEB_PORT + hosting.ports_tried if hosting.web else None,
    )
    try:
        if lock.in_use(folder):
            return _say("You are hosting already", _how_to_join(folder), "Try again", hosting)
        ended = run_from_picker(plan, home, hosting.game)
    except PortInUse as busy:
        notes = ["Another program has it. Any other will do, since the line names the port."]
        on_the_next = hosting._replace(ports_tried=hosting.ports_tried + 1)
        return _say(f"Port {busy.port} is in use", notes, f"Use {busy.port + 1}", on_the_next)
    except Refusal as reason:
        return _say("The server can't start", [str(reason)], "Try again", hosting)
    if not ended.back_to_picker:
        sys.exit(ended.status)
    return None


def _say(trouble: str, notes: list[str], way_on: str, hosting: Hosting) -> Opening:
    return lambda app: obstacle(app, trouble, notes, way_on, hosting)


def _how_to_join(folder: Path) -> list[str]:
    invitations = Invitations(folder)
    with suppress(Refusal):  # That server may invite nobody.
        invitations.read()
    addresses = owner.addresses(folder)
    notes = [
        "Another cardtable is running a server from this folder.",
        "Play there, or stop it with Ctrl+C and try again. Or join it:",
        addresses.line(invitations.word),
    ]
    if addresses.page:
        notes.append(addresses.web_link(invitations.word))
    return notes
