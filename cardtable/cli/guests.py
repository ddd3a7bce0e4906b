"""`cardtable guests`: the invitation and the people on a server, for its owner."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtable.cli.flags import Command
from cardtable.cli.output import say
from cardtable.cli.serve import failures, server_folder
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain, quoted

if TYPE_CHECKING:
    from cardtable.lobby.people import Person


@click.command(cls=Command)
@click.option("--renew", is_flag=True, help="Change the word. Those who are listed stay in.")
@click.option(
    "--remove",
    "unwanted",
    metavar="NAME",
    help="Put out the person with this name or fingerprint, and change the word.",
)
@click.option(
    "--link", "linked", metavar="NAME", help="Print a line that makes one more device that person."
)
def guests(renew: bool, unwanted: str | None, linked: str | None) -> None:
    """Show the server's invitation, and who has come in."""
    if linked is not None and (renew or unwanted is not None):
        raise Refusal("--link goes without --renew and --remove")
    with failures():
        folder = server_folder()
        if linked is not None:
            _link(folder, linked)
        else:
            _change_and_list(folder, renew, unwanted)


def _link(folder: Path, name: str) -> None:
    from cardtable.lobby import owner

    person = _the_one(folder, name)
    addresses = owner.addresses(folder)
    code = owner.new_link(folder, person)
    say(f"PRIVATE, for {person.name} alone: whoever uses it becomes {person.name}.")
    say("It works once, for ten minutes.\n")
    say(f"  {addresses.line(code)}")
    if addresses.page:
        say(f"  {addresses.web_link(code)}")


def _change_and_list(folder: Path, renew: bool, unwanted: str | None) -> None:
    from cardtable.lobby import owner
    from cardtable.lobby.addresses import UNENCRYPTED
    from cardtable.lobby.invitations import Invitations

    invitations = Invitations(folder)
    command = invitations.command
    start = "`cardtable host` or `cardtable serve --invite` makes one"
    no_invitation = f"There is no invitation in {plain(str(folder))} yet: {start}."
    if renew and not command:
        raise Refusal(no_invitation)
    person = None if unwanted is None else _the_one(folder, unwanted)
    if person:
        owner.check_removable(person)
    # First, since they know the word.
    renewing = bool(command) and (renew or person is not None)
    if renewing:
        invitations.renew()
    if person:
        owner.put_out(folder, person)
        say(f"{person.name} is put out.")
        if any(device.was_listed for device in person.devices.values()):
            say("Strike their key out of the keys file too, or it gets in again as a newcomer.")
    if renewing:
        say("The word is new, and no earlier line lets a stranger in.")
    if command:
        invitations.read()
        say(f"To send:  {command} {invitations.word}")
        if (addresses := owner.addresses(folder)).page:
            say(f"Or:       {addresses.web_link(invitations.word)}")
        if addresses.page.startswith("http:"):
            say(UNENCRYPTED)
    else:
        say(no_invitation)
    say("")
    if advice := owner.why_not_imported(folder):
        say(advice)
    else:
        lines = [line for each in owner.everyone(folder) for line in _described(each)]
        say("\n".join(lines) or "No guests are remembered.")


def _the_one(folder: Path, name: str) -> "Person":
    from cardtable.lobby import owner

    fitting = owner.fitting(folder, name)
    if len(fitting) == 1:
        return fitting[0]
    lines = [f"{quoted(name)} fits {len(fitting)} people. Give the tag of one instead:"]
    for person in fitting:
        first, *more = _described(person)
        lines.append(f"  {owner.tag(person)}  {first}")
        lines += [f"  {'':8}  {line}" for line in more]
    raise Refusal("\n".join(lines))


def _described(person: "Person") -> Iterator[str]:
    """When they last came, and a line for each key or browser."""
    from cardtable.lobby.players import OWNER

    day = time.strftime("%Y-%m-%d", time.localtime(person.seen.date))
    devices = [] if person.has_only_private_codes else person.devices.values()
    without = "the host, at this machine" if person.id == OWNER else "no key"
    first, *more = [device.description for device in devices] or [without]
    yield f"{day}  {first:<50}  {person.name}"
    for description in more:
        yield f"{'':10}  {description}"
