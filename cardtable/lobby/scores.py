"""The server's standings. They are stored as far as they are counted, and go on from there."""

import asyncio
import json
import time
import zlib
from contextlib import suppress
from contextvars import Context
from pathlib import Path

from cardtable.engine.refusal import Refusal
from cardtable.lobby import database, stored
from cardtable.lobby.database import Database, put_fact
from cardtable.lobby.people import People
from cardtable.lobby.results import Result, read_result
from cardtable.storage import files
from cardtable.storage.progress import rating_line
from cardtable.storage.standings import BREAK, Who
from cardtable.storage.tally import Tally

_BATCH = 500
"""Results read at a time, so that the database is never locked for long."""


class Count:
    """Both tallies, up to the result whose number is `through`."""

    def __init__(self, people: People) -> None:
        self.merges = people.merges()
        self.through = 0
        self.all_time = Tally(name_of=people.name_of)
        self._name_of = people.name_of
        self._evening = self._new_evening()
        self._last_ended = 0.0

    @property
    def tonight(self) -> Tally:
        """The games since the last long break."""
        return self._new_evening() if time.time() - self._last_ended > BREAK else self._evening

    def who_is(self, person_id: str, name: str) -> Who:
        """The name is shown only once they hold none, and by then it may be another's."""
        return Who(self.merges.get(person_id, person_id), f"{name} (left)")

    def add(self, number: int, result: Result | None) -> None:
        self.through = number
        if result is None:
            return
        game = result.counted(self.who_is)
        if result.ended - self._last_ended > BREAK:
            self._evening = self._new_evening()
        self._last_ended = result.ended
        self.all_time.add(game)
        self._evening.add(game)

    def next_results(self, folder: Path) -> dict[int, Result | None]:
        """By number. None stands for one that is damaged, or whose game is not installed."""
        query = "SELECT * FROM results WHERE number > ? AND in_standings ORDER BY number LIMIT ?"
        with database.opened(folder) as db:
            rows = db.execute(query, [self.through, _BATCH]).fetchall()
        results: dict[int, Result | None] = {}
        for row in rows:
            results[row["number"]] = None
            with suppress(stored.Unreadable), stored.checked():
                stored.game(row["game"])
                results[row["number"]] = read_result(row)
        return results

    def count_more(self, folder: Path) -> bool:
        """False once there is no more."""
        results = self.next_results(folder)
        for number, result in results.items():
            self.add(number, result)
        return bool(results)

    def recall(self, folder: Path) -> None:
        """Start from the stored count, unless it is out of date."""
        with database.opened(folder) as db:
            packed = database.fact(db, "standings")
        with suppress(stored.Unreadable), stored.checked():
            data = json.loads(zlib.decompress(packed))
            if data["merges"] == self.merges:
                all_time = Tally.from_json(data["all time"], self._name_of)
                self._evening = Tally.from_json(data["evening"], self._name_of)
                self._evening.rated = False
                self.all_time = all_time
                self.through = data["through"]
                self._last_ended = data["last ended"]

    def packed(self) -> bytes:
        data = {
            "merges": self.merges,
            "through": self.through,
            "last ended": self._last_ended,
            "all time": self.all_time.to_json(),
            "evening": self._evening.to_json(),
        }
        return zlib.compress(json.dumps(data).encode(), 1)

    def _new_evening(self) -> Tally:
        return Tally(name_of=self._name_of, rated=False)


class Scores:
    """For a running server. All that is slow is done in a thread."""

    def __init__(self, db: Database, people: People) -> None:
        self._db = db
        self._people = people
        self._counting: asyncio.Task[Count] | None = None
        self._catching_up = asyncio.Lock()
        self._latest: dict[tuple[str, str], str] = {}
        """By person and game, the id of the last result that has come in since the start."""

    def prepare(self) -> asyncio.Task[Count]:
        """Start counting in the background, unless that has been done."""
        if self._counting is None:
            self._counting = asyncio.create_task(self._count(), context=Context())
        return self._counting

    def discard(self) -> None:
        """As the server stops, or when two people have been merged."""
        if self._counting:
            self._counting.cancel()
        self._counting = None

    async def tally(self, *, tonight: bool = False) -> Tally:
        """Raises a Refusal if the database can't be read."""
        count = await self._up_to_date()
        return count.tonight if tonight else count.all_time

    async def rating_line(self, result: Result, seat: int) -> str:
        """What this game did to the seat's rating, unless a later one has moved it since."""
        with suppress(Refusal):
            count = await self._up_to_date()
            if self._latest.get((result.people[seat], result.game)) == result.id:
                return rating_line(count.all_time, result.counted(count.who_is), [seat])
        return ""

    async def _up_to_date(self) -> Count:
        await files.all_written()
        async with self._catching_up:
            count = await self._counted()
            while results := await asyncio.to_thread(count.next_results, self._db.folder):
                for number, result in results.items():
                    count.add(number, result)
                    if result:
                        self._latest |= {(each, result.game): result.id for each in result.people}
                    await asyncio.sleep(0)
        return count

    async def _counted(self) -> Count:
        while True:
            counting = self.prepare()
            # Unlike awaiting the task, this leaves it running for the others if we are cancelled.
            await asyncio.wait([counting])
            if counting is self._counting:
                break
        if counting.exception():
            self._counting = None
        return counting.result()

    async def _count(self) -> Count:
        folder = self._db.folder
        count = Count(self._people)
        await asyncio.to_thread(count.recall, folder)
        recalled = count.through
        while await asyncio.to_thread(count.count_more, folder):
            pass
        if count.through > recalled:
            packed = await asyncio.to_thread(count.packed)
            self._db.write("standings", put_fact("standings", packed))
        return count
