"""`cardtable guests`: who has come in by invitation, for the server's owner."""

import time

import click

from cardtable.cli.flags import Command
from cardtable.cli.output import say
from cardtable.cli.serve import failures, server_folder
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain


@click.command(cls=Command)
@click.option("--renew", is_flag=True, help="Change the word. Those who are listed stay in.")
@click.option(
    "--remove",
    "name",
    metavar="NAME",
    help="Put out the guest with this name or fingerprint, and change the word.",
)
def guests(renew: bool, name: str | None) -> None:
    """Show the server's invitation, and who has come in with it."""
    from cardtable.lobby.invitations import Invitations

    with failures():
        invitations = Invitations(folder := server_folder())
        if not (command := invitations.command):
            start = "`cardtable host` or `cardtable serve --invite` makes one"
            none = f"There is no invitation in {plain(str(folder))} yet: {start}."
            if renew or name is not None:
                raise Refusal(none)
            say(none)
            return
        if name is not None:
            say(f"{invitations.remove(name)[0].name} is put out.")
        elif renew:
            invitations.renew()
        else:
            invitations.read()
        if renew or name is not None:
            say("The word is new, and no earlier line lets a stranger in.")
        say(f"To send:  {command} {invitations.word}\n")
        # Someone without a key has an entry for each visit.
        latest = {(each.name, each.fingerprint): each for each in reversed(invitations.guests())}
        damaged = sorted(each for each in invitations.ids() if not invitations.guest(each))
    for guest in sorted(latest.values(), key=lambda guest: -guest.seen):
        day = time.strftime("%Y-%m-%d", time.localtime(guest.seen))
        say(f"{day}  {guest.fingerprint or 'no key':<50}  {guest.name}")
    if not latest:
        say("No guests are remembered.")
    for player in damaged:
        say(f"guests/{plain(player)}.json is damaged, so that guest needs the word again.")
