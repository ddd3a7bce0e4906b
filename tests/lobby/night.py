"""A lobby without terminals, on a clock that moves only when told to."""

import asyncio
import zlib
from collections import Counter
from concurrent.futures import Executor, Future

from click.testing import CliRunner

from cardtable.cli.commands import cardtable
from cardtable.lobby import database
from cardtable.lobby.limits import Limits
from cardtable.lobby.lobby import Lobby
from cardtable.lobby.membership import OwnersRequests
from cardtable.lobby.players import key_holder
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from cardtable.storage import writer

SHORT = {"cards": 3}
"""For a game of GOPS with two choices each."""


class AtOnce(Executor):
    def submit(self, work, *given):
        future = Future()
        future.set_result(work(*given))
        return future


def stored_records(folder):
    """Of the rooms in a server's database."""
    with database.opened(folder) as db:
        rows = db.execute("SELECT record FROM rooms WHERE record IS NOT NULL").fetchall()
    return [zlib.decompress(row["record"]).decode() for row in rows]


def dump(folder):
    """All that is in a server's database, but for its uptime."""
    with database.opened(folder) as db:
        return [line for line in db.iterdump() if "VALUES('uptime'" not in line]


def command(folder, *words):
    """One of the owner's, for the server in this folder."""
    return CliRunner().invoke(cardtable, words, env={"CARDTABLE_HOME": str(folder.parent)})


class Night:
    def __init__(self, folder):
        self.folder = folder
        self.now = 1000.0
        self.log = []
        self.told = {}
        self.hung_up = []
        self.lobby = None

    def stop(self):
        if self.lobby:
            self.lobby.stop()
        self.lobby = None
        return writer.finish()

    def restart(self, **limits):
        """As after a kill: nobody leaves first."""
        self.stop()
        self.lobby = Lobby(self.folder, Limits(**limits), self.log.append, AtOnce(), self.clock)
        self.lobby.hang_up = lambda visit, why: self.hung_up.append((visit.player.name, why))
        self.requests = OwnersRequests(self.lobby)

    def clock(self):
        return self.now

    def come(self, name, key=None):
        visitor = Visitor(self.lobby, key_holder((key or name).encode(), name), "127.0.0.1")
        visitor.listen(self.told.setdefault(visitor.player.name, []).append)
        return visitor

    async def games_of(self, game="gops", tonight=False):
        """How many each name has in the standings."""
        tally = await self.lobby.scores.tally(tonight=tonight)
        games = Counter()
        for heading, line in tally.lines.items():
            if heading.game == game:
                games[tally.name(heading.key)] += line.games
        return dict(games)

    def seat(self, *names, game="gops", more=(), options=SHORT, **terms):
        """Each one's Attendance at a new table. `more` are the seats after theirs."""
        self.visitors = [self.come(name) for name in names]
        others = [*[""] * (len(names) - 1), *more]
        host = self.visitors[0].open(game, others, options, Terms(**terms))
        self.room = self.lobby.rooms[host.listing.code]
        return [host, *[visitor.enter(self.room.code) for visitor in self.visitors[1:]]]

    @property
    def match(self):
        return self.room.table.match

    @property
    def states(self):
        return [sitter.state.name.lower() for sitter in self.room.seating.sitters]

    async def wait(self, seconds=0):
        """Let time pass, the room's timer go off if it is due, and the computers move."""
        self.now += seconds
        timer = self.lobby._timers.get(self.room)
        if timer and timer.when() - asyncio.get_running_loop().time() <= seconds:
            self.lobby.tick(self.room)
        while self.room.table and self.room.table._computers:
            await asyncio.sleep(0)

    async def move(self, *attendances, choice=0):
        for each in attendances:
            each.touch()
            each.access().play(each.seat, self.match.moves(each.seat)[choice])
        await self.wait()

    async def finish(self, *attendances):
        """The first of them plays their last legal move, and the others their first."""
        await self.wait()
        while self.match.waiting:
            mover = next(each for each in attendances if each.seat in self.match.waiting)
            await self.move(mover, choice=-1 if mover is attendances[0] else 0)
