"""What screens ask of the app. Each takes effect before the next key does."""

from dataclasses import dataclass

from textual.message import Message

from cardtable.engine.match import Match
from cardtable.engine.seats import Seat
from cardtable.storage.saves import Save
from cardtable.table.replay import Replay


@dataclass
class Play(Message):
    """Seat everyone in this match at this keyboard."""

    match: Match
    save: Save | None = None
    open_hands: bool = False
    hints: bool | None = None
    quick_passes: bool = False
    replace: bool = False
    """The game takes the place of the screen that asks, rather than lying over it."""


@dataclass
class ShowReplay(Message):
    replay: Replay


@dataclass
class AnotherGame(Message):
    """Go back to the picker, with Enter leading to a game for these people."""

    seats: tuple[Seat, ...]


@dataclass
class PlayWithFriends(Message):
    """Host a table of this game for people at other terminals."""

    game: str


@dataclass
class ShowReview(Message):
    replay: Replay
    seat: int | None = None


class ShowPuzzle(Message):
    """Today's."""


@dataclass
class Learn(Message):
    game: str
