"""What the lobby's screens ask of the app."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message

from cardtable.engine.options import Options
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import LinkOffer


@dataclass
class Attend(Message):
    """Show this room."""

    attendance: Attendance


@dataclass
class CodeEntered(Message):
    """With what `Visitor.enter` gave."""

    found: Attendance | LinkOffer | None


@dataclass
class SetTable(Message):
    """Open a table or, in a room, make this its next game."""

    game: str
    others: Sequence[str]
    options: Options
    terms: Terms
    sit: bool = True
    """Whether whoever opens it has the first seat."""
    sitting_out: Sequence[str] = ()

    @property
    def seats_for_people(self) -> int:
        return 1 + self.others.count("")


class ShowPeople(Message):
    """Those in the room, or else those on the server."""


class ShowInvitation(Message):
    """The room's, or else the server's."""


class Changed(Message, bubble=False):
    """Stands in for a call from another player's session, which must not touch this one's app."""

    def can_replace(self, message: Message) -> bool:
        return type(message) is type(self)
