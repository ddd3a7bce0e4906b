"""A group of people and their table, from the first free seat through any number of games."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardtable.engine.catalogue import deal, find
from cardtable.engine.match import Match
from cardtable.engine.options import Options
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import Seat, SeatState, read_level
from cardtable.engine.text import counted
from cardtable.lobby.chat import Chat
from cardtable.lobby.moments import DAY, Moment
from cardtable.lobby.players import Player
from cardtable.lobby.results import Result
from cardtable.table.seating import STAND_IN, Place, Seating
from cardtable.table.table import Table

CLOCKS = (15, 30, 60, 120)
"""The seconds a move that a move clock may allow."""
_KEPT_FOR = DAY
_KEPT_IN_MID_GAME_FOR = 30 * DAY
_MOST_RESULTS = 200
"""The latest games of a room, which make its score."""


class Terms(NamedTuple):
    """What whoever opens a table chooses, beside the game's own options."""

    listed: bool = True
    hints: bool = False
    quick_passes: bool = False
    clock: int = 0
    """Seconds for each move, or 0 for no limit."""
    slow: bool = False
    """Nobody may be played for, and moves can be days apart."""

    def check(self) -> "Terms":
        if self.clock not in (0, *CLOCKS):
            raise Refusal(f"A move clock has {', '.join(map(str, CLOCKS))} seconds")
        if self.clock and self.slow:
            raise Refusal("A slow table can't have a move clock")
        return self


class Shelved(NamedTuple):
    """A game that nobody has needed since the server started, and so has not been replayed."""

    record: bytes
    """Compressed."""
    waiting: tuple[int, ...]
    over: bool
    unfiled: bool
    """It is over, but version 1.0 had not given its players the result."""


@dataclass(eq=False)
class Room:
    id: str
    """What it is stored under. Unlike the code, it is never shown or used again."""
    code: str
    game: str
    options: Options
    """Only those that were chosen, so that the others follow the size of the table."""
    seating: Seating
    used: Moment
    terms: Terms = field(default_factory=Terms)
    opener: str = ""
    """Who opened it, with or without a seat. If they leave for good, the next host, or nobody."""
    opener_heard: float = 0.0
    """When they last came or pressed a key. This and other bare times are by `seating.clock`."""
    held_until: float = 0.0
    """The room stays its opener's until then, though their link has dropped."""
    sent_out: set[str] = field(default_factory=set)
    regrouping: bool = False
    """The server has restarted, and the clocks are waiting for the players to come back."""
    regroup_by: float = 0.0
    results: deque[Result] = field(default_factory=lambda: deque(maxlen=_MOST_RESULTS))
    chat: Chat = field(default_factory=Chat)
    table: Table | None = None
    """None before the deal, and while the game is shelved."""
    shelved: Shelved | None = None
    terminals: dict[object, Player] = field(default_factory=dict)
    """Who is in the room, under a token for each of their terminals."""
    watchers: list[Callable[[], object]] = field(default_factory=list)

    def __str__(self) -> str:
        """For the log, which others may read: the code of an unlisted table lets people in."""
        code = self.code if self.terms.listed else self.code[:2] + "..."
        return f"{self.title} table {code}"

    @property
    def title(self) -> str:
        return find(self.game).title

    @property
    def started(self) -> bool:
        return bool(self.table or self.shelved)

    @property
    def over(self) -> bool:
        if self.table:
            return self.table.match.outcome is not None
        return bool(self.shelved and self.shelved.over)

    @property
    def waiting(self) -> tuple[int, ...]:
        if self.table:
            return self.table.match.waiting
        return self.shelved.waiting if self.shelved else ()

    @property
    def here(self) -> list[int]:
        """The seats of the people who are in the room."""
        return [seat for seat in self.seating.people if self.has(self.seating[seat].player)]

    @property
    def host(self) -> str:
        """Who runs the room: its opener, or else the player who has been in it for longest."""
        if self.opener and (self.has(self.opener) or self.is_held):
            return self.opener
        return self.longest_here

    @property
    def longest_here(self) -> str:
        """Of those who have a seat. Empty if none of them is in the room."""
        here = [player.id for player in self.terminals.values()]
        return next((each for each in here if self.seating.seat_of(each) is not None), "")

    @property
    def is_held(self) -> bool:
        """For its opener, whose link has just dropped."""
        away = bool(self.opener) and not self.has(self.opener)
        return away and self.seating.clock() < self.held_until

    @property
    def spectators(self) -> list[Player]:
        players = {player.id: player for player in self.terminals.values()}
        return [each for each in players.values() if self.seating.seat_of(each.id) is None]

    @property
    def seat_holders(self) -> set[str]:
        """Who has a seat, in this game or the next."""
        return {place.player for place in (*self.seating, *self.seating.newcomers) if place.held}

    @property
    def abandoned(self) -> bool:
        """Every person has left it for good in mid-game, and computers are finishing that."""
        return self.started and not self.over and not self.seating.people

    @property
    def deserted(self) -> bool:
        """Nobody has a seat, and there is neither a game to finish nor an opener who waits."""
        if self.seating.people:
            return False
        return self.over if self.started else not self.opener

    @property
    def unfiled(self) -> bool:
        return self.shelved is not None and self.shelved.unfiled

    def has_expired(self, now: Moment) -> bool:
        if self.terminals or self.unfiled or self.abandoned:
            return False
        in_mid_game = self.terms.slow or (self.started and not self.over)
        return now.surely_passed(_KEPT_IN_MID_GAME_FOR if in_mid_game else _KEPT_FOR, self.used)

    def follow_merges(self, current_id: Callable[[str], str]) -> None:
        for place in self.seating:
            place.player = current_id(place.player)
        self.opener = current_id(self.opener)
        self.sent_out = set(map(current_id, self.sent_out))
        self.chat.follow_merges(current_id)

    def belongs_to(self, player: str) -> bool:
        """They have a seat in it, or opened it."""
        return bool(player) and (player == self.opener or self.seating.seat_of(player) is not None)

    def has(self, player: str) -> bool:
        return any(each.id == player for each in self.terminals.values())

    def sit(self, player: Player, seat: int | None = None) -> None:
        """Before the deal: take this seat, or a free one, or else a computer's."""
        seating = self.seating
        computers = [at for at, place in enumerate(seating) if place.seat.level]
        vacant = [*seating.free, *computers]
        if seat is None and vacant:
            seat = vacant[0]
        if seat is None or seat not in vacant:
            raise Refusal("That seat has just been taken")
        seating.places[seat] = Place.of(Seat(player.name), player.id)
        seating.hear(seat)

    def sit_next(self, player: Player) -> None:
        """After the deal: have a computer's seat in the next game."""
        seating = self.seating
        if any(place.player == player.id for place in seating.newcomers):
            return
        computers = len(seating) - len(seating.people)
        if len(seating.newcomers) >= computers:
            raise Refusal("No computer has a seat for you to take")
        seating.newcomers.append(Place.of(Seat(player.name), player.id))

    def vacate(self, seat: int, *, by_choice: bool) -> None:
        """After the deal, a computer plays on."""
        if self.table is None:
            self.seating.places[seat] = Place()
        elif by_choice and not self.over:
            self.table.resign(seat)
        else:
            self.table.replace(seat, SeatState.GIVEN_UP)

    def change_game(
        self, game: str, levels: Sequence[str], options: Options, sitting_out: Collection[str] = ()
    ) -> None:
        """Wait for a deal of this game. People fill the seats that have no level, in order."""
        rules = find(game)
        seating = self.seating
        rules.settle(len(levels), options)
        places = [Place.of(Seat(level=read_level(level))) if level else Place() for level in levels]
        seats = [seat for seat, place in enumerate(places) if place.free]
        people = [place for place in (*seating, *seating.newcomers) if place.held]
        staying = [place for place in people if place.player not in sitting_out]
        if len(staying) > len(seats):
            too_few = f"That is {counted(len(seats), 'seat')} for {len(staying)} people"
            raise Refusal(f"{too_few}. Choose who sits out")
        for seat, old in zip(seats, staying, strict=False):
            state = SeatState.PRESENT if self.has(old.player) else SeatState.AWAY
            places[seat] = Place(old.seat, state, old.player, old.heard, parked=old.parked)
        if self.table:
            self.table.close()
        self.game = rules.name()
        self.options = dict(options)
        self.table = None
        self.seating = Seating(places, seating.clock)

    def fill(self) -> None:
        """Put computers in the free seats."""
        for seat in self.seating.free:
            self.seating.places[seat] = Place.of(Seat(level=STAND_IN))

    def shrink(self) -> None:
        """Drop the free seats and the absent, as far as the options allow a smaller table."""
        rules = find(self.game)
        places = self.seating.places
        for seat in set(self.seating.people) - set(self.here):
            places[seat] = Place()
        size = rules.smallest_table(self.options, len(places) - len(self.seating.free))
        if size < len(places):
            # Such as who starts: the seats get other numbers.
            seated = [option.name for option in rules.declared if option.seat_verb]
            options = {name: value for name, value in self.options.items() if name not in seated}
            rules.settle(size, options)
            self.options = options
            while len(places) > size:
                del places[self.seating.free[-1]]

    def deal(self) -> Match:
        """The seed comes from the system, and nothing that a player sends can be one."""
        options: dict[str, Any] = dict(find(self.game).settle(len(self.seating), self.options))
        return deal(self.game, seats=self.seating.seats, **options)
