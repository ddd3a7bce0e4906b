"""Who has each seat, and what state it is in. A room and its table share one Seating."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from time import monotonic

from cardtable.engine.seats import Seat, SeatState, Sitter, table_names

STAND_IN = "normal"
"""The level of a computer that plays for a person."""

Clock = Callable[[], float]


@dataclass(eq=False)
class Place:
    """One occupant's hold on a seat. A new occupant gets a new Place, which ends the old access."""

    seat: Seat = field(default_factory=Seat)
    """As the record names it."""
    state: SeatState = SeatState.FREE
    player: str = ""
    """Who the person is, on a server."""
    heard: float = 0.0
    """When they last pressed a key, came or went."""
    awaited: float | None = None
    """Since when the table has been waiting for them, if it is."""
    played_for: int = 0
    """Choices that a computer has made for them, of which they have not been told."""
    seen: int = 0
    """How many moves had been made when they went."""
    parked: bool = False
    """They left on purpose, so their next login does not open the table."""
    cramped: bool = False
    """Their window is too small to show the table."""

    @classmethod
    def of(cls, seat: Seat, player: str = "") -> "Place":
        return cls(seat, SeatState.PRESENT, player)

    @property
    def free(self) -> bool:
        return self.state is SeatState.FREE

    @property
    def held(self) -> bool:
        """By a person, who may play it whenever they are here."""
        return not self.seat.level and self.state not in (SeatState.FREE, SeatState.GIVEN_UP)

    @property
    def level(self) -> str:
        """Empty while a person plays."""
        replaced = self.state in (SeatState.STOOD_IN, SeatState.GIVEN_UP)
        return STAND_IN if replaced else self.seat.level


class Seating:
    def __init__(self, places: Iterable[Place], clock: Clock = monotonic) -> None:
        self.places = list(places)
        self.clock = clock
        self.newcomers: list[Place] = []
        """Spectators who take a computer's seat at the next deal."""

    def __getitem__(self, seat: int) -> Place:
        return self.places[seat]

    def __iter__(self) -> Iterator[Place]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(place.seat for place in self.places)

    @property
    def sitters(self) -> tuple[Sitter, ...]:
        return tuple(
            Sitter("" if place.free else name, place.level, place.state)
            for name, place in zip(table_names(self.seats), self.places, strict=True)
        )

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place.held)

    @property
    def free(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place.free)

    def seat_of(self, player: str) -> int | None:
        for seat, place in enumerate(self.places):
            if place.player == player and place.held:
                return seat
        return None

    def hear(self, seat: int) -> bool:
        """The person has come, or pressed a key. True if that changed the seat's state."""
        place = self.places[seat]
        was = place.state
        place.heard = self.clock()
        place.parked = False
        if place.held:
            place.state = SeatState.PRESENT
        return place.state is not was

    def lose(self, seat: int) -> None:
        """The person's last terminal has gone. One who was idle is not given the time again."""
        place = self.places[seat]
        if place.state is SeatState.PRESENT:
            place.heard = self.clock()
        if place.state in (SeatState.PRESENT, SeatState.IDLE):
            place.state = SeatState.AWAY
        place.cramped = False

    def wait_for(self, seats: Collection[int]) -> None:
        """Start the clocks of these seats, unless they are running, and stop the others."""
        for seat, place in enumerate(self.places):
            if seat not in seats or place.level:
                place.awaited = None
            elif place.awaited is None:
                place.awaited = self.clock()

    def before_deal(self) -> None:
        """A game that someone had no part in must not go down in their name."""
        for seat, place in enumerate(self.places):
            if place.level and self.newcomers:
                self.places[seat] = self.newcomers.pop(0)
            elif place.level and not place.seat.level:
                self.places[seat] = Place.of(Seat(level=place.level))
            place.seen = 0
            place.played_for = 0
            place.awaited = None
