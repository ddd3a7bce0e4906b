"""What lies under the table at the end: one headline, one score, and what can be done next."""

from typing import Any, Protocol, runtime_checkable

from textual import getters, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.widgets import Static

from cardtable.bots import levels
from cardtable.engine.result import headline
from cardtable.engine.seats import Seat
from cardtable.engine.text import listed
from cardtable.storage.history import tonight
from cardtable.storage.progress import rating_change
from cardtable.storage.standings import Evening
from cardtable.table.access import SeatAccess
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.columns import clip_apart, width
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.messages import AnotherGame, ShowReplay, ShowReview
from cardtable.ui.play.part import Part
from cardtable.ui.widgets.controls import ButtonRow

_OFFERS = {
    "rematch": "Rematch",
    "another_game": "Another game",
    "review": "Review",
    "replay": "Replay",
}


@runtime_checkable
class SharedPart(Protocol):
    """A part for a table whose people are not all at this keyboard."""

    def evening(self) -> Evening: ...

    async def rating_line(self) -> str: ...

    def another_game(self) -> None: ...

    def result_buttons(self) -> list[Button]:
        """Any more of them. Each one's target is a function."""


class ResultPanel(Part):
    """The table above it already shows the points, the places and the cards that were left."""

    DEFAULT_CSS = """
    ResultPanel {
        Static { text-align: center; padding: 0 1; }
        #headline { color: $ink-title; text-style: bold; }
        #score, #rating { min-height: 1; }
        #rating { color: $ink-dim; }
        #agreed { color: $ink-accent; }
        &.roomy #headline { margin-bottom: 1; }
        &.roomy ButtonRow { margin: 1 0; }
    }
    """
    BINDINGS = [
        Binding("r", "rematch", tooltip="Rematch"),
        Binding("g", "another_game", tooltip="Another game"),
        Binding("v", "review", tooltip="Review"),
        Binding("v", "replay", tooltip="Replay"),
    ]
    app = getters.app(BaseApp)

    def __init__(self, access: SeatAccess, room: SharedPart | None) -> None:
        super().__init__()
        self._access = access
        self._outcome = access.results[-1]
        self._room = room
        self._seats = tuple(Seat(each.name, each.level) for each in access.sitters)
        self._replay = access.replay()
        self._evening: Evening | None = None
        self._lines = {
            name: Static(id=name, markup=False)
            for name in ("headline", "score", "rating", "agreed")
        }
        self._buttons = ButtonRow(owner=self)

    def compose(self) -> ComposeResult:
        yield from self._lines.values()
        yield self._buttons

    def key_owners(self) -> list[DOMNode]:
        return [self._buttons, self]

    def on_mount(self) -> None:
        if self._room is None:
            self._count_the_evening()
        self._rate()

    @work
    async def _count_the_evening(self) -> None:
        self._evening = await tonight(self.app.home.saves, self._seats)
        self._say("score", self._score())

    @work
    async def _rate(self) -> None:
        if self._room:
            line = await self._room.rating_line()
        else:
            header = self._replay.match.header
            saves = self.app.home.saves
            line = await rating_change(saves, header, self._outcome, self._access.seats)
        self._say("rating", line)

    def catch_up(self, scene: Scene[Any]) -> None:
        names = clip_apart(self._access.names, 24)
        self.set_class(self.app.size.height >= 36, "roomy")
        self._say("headline", headline(self._outcome, names))
        self._say("score", self._score())
        self._say("agreed", self._agreement(names))
        self._lines["agreed"].display = bool(self._access.agreed)
        more = self._room.result_buttons() if self._room else []
        buttons = [(each.label, f"more({at})") for at, each in enumerate(more)]
        buttons += [(label, name) for name, label in _OFFERS.items() if self.check_action(name, ())]
        self._buttons.show([*buttons, ("Back", "screen.back")])
        self._buttons.dim(scene.dimmed)

    def _say(self, line: str, words: str) -> None:
        """The score and the rating keep their rows while counted, so the buttons keep still."""
        label = self._lines[line]
        if label.content != words:
            wraps = label.size.height > 1 or width(words) > label.size.width
            label.update(words, layout=wraps)

    def _score(self) -> str:
        results = self._access.results
        if len(self._seats) == 1:
            best = min(result.scores[0] for result in results if result.scores)
            return f"Played {len(results)}   best {best}"
        evening = self._room.evening() if self._room else self._evening
        if not (evening and evening.games):
            return ""
        # The evening has all computers as one, but with one at the table that has a name.
        robots = [
            name for name, seat in zip(self._access.names, self._seats, strict=True) if seat.level
        ]
        if len(robots) == 1:
            named = [
                (robots[0] if name == "Computer" else name, wins) for name, wins in evening.wins
            ]
            evening = evening._replace(wins=tuple(named))
        if len(evening.wins) != 2:
            return "   ".join(["Tonight", *evening.score()])
        (one, wins), (other, losses) = evening.wins
        one, other = clip_apart([one, other], 12)
        drawn = f"   drawn {evening.drawn}" if evening.drawn else ""
        return f"Tonight   {one}  {wins} – {losses}  {other}{drawn}"

    def _agreement(self, names: list[str]) -> str:
        access = self._access
        if access.undecided:
            return f"Waiting for {listed(names[seat] for seat in access.undecided)} to agree"
        if access.agreed:
            return f"Rematch? {listed(names[seat] for seat in access.agreed)} said yes"
        return ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        seated = bool(self._access.seats)
        has_choices = bool(levels(self._access.rules.name()))
        offered = {
            "rematch": self._access.may_rematch,
            "another_game": seated,
            "review": seated and has_choices,
            "replay": not seated,
        }
        return offered.get(action, True)

    def action_more(self, at: int) -> None:
        more = self._room.result_buttons() if self._room else []
        if at < len(more) and callable(press := more[at].target):
            press()

    def action_rematch(self) -> None:
        self._access.rematch()

    def action_another_game(self) -> None:
        if self._room:
            self._room.another_game()
        else:
            self.post_message(AnotherGame(self._seats))

    def action_review(self) -> None:
        """Of whoever here came off worst."""
        places = self._outcome.places
        seat = max(self._access.seats, key=lambda seat: places[seat])
        self.post_message(ShowReview(self._replay, seat))

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self._replay))
