"""Bringing the host's games from the server's folder into their own History and standings.

The server gives a player a shared game's record only when it is over, so none that is copied
here has a hand that is still secret.
"""

from contextlib import suppress
from pathlib import Path

from cardtable.engine.record import Header
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import Seat, folded
from cardtable.lobby import database, names
from cardtable.lobby.players import OWNER
from cardtable.lobby.results import read_result, result_id
from cardtable.lobby.store import Store
from cardtable.storage import files
from cardtable.storage.home import Home
from cardtable.storage.names import own_name
from cardtable.storage.saves import read, records_in


class OwnGames:
    def __init__(self, store: Store, home: Home) -> None:
        self._store = store
        self._home = home
        self._on_server = store.players / OWNER

    def start(self) -> None:
        """With any that ended, or were played under version 1.0, while this was not running."""
        self._store.after_delivery = self._delivered
        self._delivered(OWNER)
        # Another device of the host's would keep its saves there, and must go on finding them.
        if not self._store.people[OWNER].devices:
            self._home.writer.always(self, self._move_saves)

    def _delivered(self, person: str) -> None:
        if person == OWNER:
            self._home.writer.latest(self, self._copy_finished)

    def _move_saves(self) -> None:
        """Games against computers, or at one keyboard, which version 1.0 kept with the server's."""
        games = self._home.saves.games
        for path in map(Path, records_in(self._on_server / "games")):
            files.make_folder(games)
            files.move(path, games / path.name)

    def _copy_finished(self) -> None:
        """A copy has the name of its original, so no game is copied twice."""
        for path in map(Path, records_in(self._on_server / "finished")):
            copy = self._home.saves.finished / path.name
            if not copy.exists():
                with suppress(Refusal):
                    match, _ = read(path)
                    match.header = match.header._replace(seats=self._local_seats(match.header))
                    files.replace(copy, match.to_text().encode())

    def _local_seats(self, header: Header) -> tuple[Seat, ...]:
        """Local standings go by name, so the host needs theirs, and no friend may have it."""
        name = own_name(self._home.settings)
        mine = self._hosts_seat(header)
        if not name or mine is None:
            return header.seats
        seats = list(header.seats)
        seats[mine] = Seat(name)
        taken = {folded(seat.name) for seat in seats}
        for at, seat in enumerate(seats):
            if at != mine and not seat.level and folded(seat.name) == folded(name):
                seats[at] = Seat(names.told_apart(name, lambda each: folded(each) not in taken))
        return tuple(seats)

    def _hosts_seat(self, header: Header) -> int | None:
        with database.opened(self._store.folder, database.BRIEFLY) as db:
            row = db.execute("SELECT * FROM results WHERE id = ?", [result_id(header)]).fetchone()
        if row:
            people = list(map(self._store.people.current_id, read_result(row).people))
            return people.index(OWNER) if OWNER in people else None
        in_person = [at for at, seat in enumerate(header.seats) if not seat.level]
        return in_person[0] if len(in_person) == 1 else None
