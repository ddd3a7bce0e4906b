"""A running server with people and tables in its lobby, for the snapshots and the screenshots."""

import asyncio
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread

from cardtable import bot
from cardtable.engine.refusal import Refusal
from cardtable.lobby.players import keyless
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from cardtable.server.session import Session
from tests.server.clients import ssh_command
from tests.server.hosts import Host

TABLES = (
    ("durak", {"rules": "podkidnoy"}, ["Bob", "Chen", "", ""]),
    ("gops", {}, ["Dara", "", "bot:expert"]),
    ("duo", {}, ["Emeka", "Freya", "bot:normal"]),
    ("memory", {}, ["Goran", "Hana"]),
    ("war", {}, ["Ines", "Jun"]),
)


def leave_out_apps(monkeypatch):
    """An app is most of a login's cost, and some tests are about what comes before it."""

    async def play(session, app):
        session.send(f"In as {app.player}, for {session.arrival.code or 'no table'}.")
        await session._ending

    monkeypatch.setattr(Session, "_play", play)


def populate(lobby):
    """The others have no terminals: they do in the lobby what their screens would."""
    for game, options, seats in TABLES:
        names = [seat for seat in seats if seat and not seat.startswith("bot:")]
        people = [Visitor(lobby, keyless(name), "127.0.0.1") for name in names]
        others = [seat.partition(":")[2] for seat in seats[1:]]
        code = people[0].open(game, others, options, Terms()).listing.code
        table = [each.attend(code, sit=True) for each in people][-1].listing
        for each in people:
            each.now_doing(f"{'playing' if table.started else 'waiting for'} {table.rules.title}")
    watcher = Visitor(lobby, keyless("Kit"), "127.0.0.1")
    watcher.attend(code)
    watcher.now_doing("watching War")


def game_night(lobby):
    """Three friends wait at Durak. They play as normal does, and Bob talks when Ann defends."""
    options = {"rules": "podkidnoy", "teams": True, "together": True}
    bob, *others = [Visitor(lobby, keyless(name), "127.0.0.1") for name in ("Bob", "Chen", "Dara")]
    friends = [bob.open("durak", [""] * 3, options, Terms(quick_passes=True))]
    friends += [each.attend(friends[0].listing.code, sit=True) for each in others]

    def take_turns():
        for friend in friends:
            access = friend.current_access()
            for seat in access.asked(access.step) if access else ():
                sight = access.sight(access.step, seat)
                if sight.view.defender == 3 and sight.view.table:
                    with suppress(Refusal):
                        friends[0].talk.say("pile it on, partner!")
                access.play(seat, bot("durak", "normal")(sight, Random(0)))
        asyncio.get_running_loop().call_later(0.2, take_turns)

    take_turns()


@contextmanager
def populated_server(name="ann", populate=populate):
    """Gives the stock ssh command that logs in. On the picker, `l` opens the lobby."""
    started = Future()

    async def serve(folder):
        try:
            host, stop = await Host(folder).start(), asyncio.Event()
            populate(host.lobby)
        except Exception as error:
            started.set_exception(error)
            return
        started.set_result((host.port, asyncio.get_running_loop(), stop))
        await stop.wait()
        await host.stop()

    with TemporaryDirectory() as folder:
        thread = Thread(target=asyncio.run, args=[serve(Path(folder))])
        thread.start()
        port, loop, stop = started.result()
        try:
            yield ssh_command(port, name)
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join()
