"""The widget on which a game's cards lie. It gets a Scene, and posts a Move."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.timer import Timer

from cardtable.engine.cards import Cards
from cardtable.engine.moves import Move
from cardtable.engine.reading import Rules
from cardtable.engine.seats import YOU
from cardtable.engine.sight import Sight
from cardtable.engine.words import Words
from cardtable.ui.drawing import celebration, layout
from cardtable.ui.drawing.bars import TALL, button_row, has_room
from cardtable.ui.drawing.board import AT_REST, Board, Moving
from cardtable.ui.drawing.columns import clip_apart, width
from cardtable.ui.drawing.motion import Motion
from cardtable.ui.drawing.plates import NO_ROLE, Plate, Role
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.terminal.link import FRAME
from cardtable.ui.widgets.canvas import CanvasWidget

V = TypeVar("V")
TABLE = "the table"
"""The target under everything that lies in the open."""


@dataclass
class MoveChosen(Message):
    """It need not be legal: the rules then say why not."""

    move: Move


class KeysChanged(Message):
    pass


class _Backdrop(NamedTuple):
    """All of the picture that a move of the cursor, or a card in the air, leaves as it is."""

    board: Board
    areas: layout.Areas
    story: list[str]


class GameTable(CanvasWidget, Generic[V]):
    """A game must give `draw_table`. The rest have defaults."""

    cursor: Hashable = None
    least_columns = 136
    """What the table needs before the log is put beside it."""

    def __init__(self, rules: Rules, scene: Scene[V]) -> None:
        super().__init__()
        self.rules = rules
        self.scene = scene
        self.beside_log = False
        self._motion: Motion | None = None
        self._before: Board | None = None
        self._frames: Timer | None = None
        self._began = 0.0
        self._party = False
        self._backdrop: _Backdrop | None = None
        self.show(scene)

    @property
    def sight(self) -> Sight[V]:
        return self.scene.sight

    @property
    def view(self) -> V:
        return self.scene.sight.view

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.scene.seats]

    def show(self, scene: Scene[V]) -> None:
        self.scene = scene
        self.redraw()

    # Drawing

    def least_size(self) -> Size:
        """The smallest window for this table."""
        return layout.SMALLEST

    def least_rows(self) -> int:
        """What `draw_table` needs. The last events give way to it."""
        return 12

    def draw_table(self, board: Board, area: Region) -> None:
        """Everything that lies in the open. It is kept while only the cursor moves."""
        raise NotImplementedError

    def draw_cursor(self, board: Board) -> None:
        """Over the table: whatever there depends on the cursor."""

    def control_rows(self) -> int:
        """How many rows `draw_controls` needs."""
        return self.button_rows() if self.scene.buttons else 0

    def draw_controls(self, board: Board, area: Region) -> None:
        """What the holder chooses from, under the prompt."""

    def beside_words(self) -> int:
        """How many columns `draw_controls` needs at the right of the prompt."""
        return 0

    def button_rows(self) -> int:
        """Without pixels, a tall button would be the same outline whether dimmed or not."""
        return TALL if has_room(self.app.size) and self.app.pixels else 1

    def plate(self, seat: int, score: str = "", role: Role = NO_ROLE) -> Plate:
        scene = self.scene
        return Plate(
            seat,
            scene.seats[seat],
            to_move=seat in self.sight.waiting,
            yours=seat == scene.holder,
            score=score,
            role=role,
            side=self._side(seat),
            hand=self.in_order(scene.hands[seat]) if scene.hands else None,
        )

    def _side(self, seat: int) -> str:
        holder = self.scene.holder
        for number, team in enumerate(self.scene.teams, 1):
            if seat in team and holder is None:
                return f"team {number}"
            if seat in team and holder in team and seat != holder:
                return "partner"
        return ""

    def in_order(self, cards: Cards) -> Cards:
        return cards

    def word_rows(self) -> int:
        """For the prompt and the last two events, or for a long prompt or a notice."""
        if self.scene.folded and self.sight.outcome:
            return 1
        # Open hands can use the older event's row, except where a sentence may need it to wrap.
        brief = self.beside_log or (self.scene.hands and self.outer_size.width >= layout.NARROW)
        events = 1 if brief else 2
        return events if self.scene.folded else events + 1

    def redraw(self) -> None:
        self._backdrop = None
        super().redraw()

    def _redraw_over_backdrop(self) -> None:
        super().redraw()

    def still(self, moving: Moving = AT_REST) -> Board:
        """The picture with every card at rest, but for these."""
        if not self._has_room():
            return self.blank()
        backdrop = self._backdrop
        if backdrop is None or not backdrop.board.is_drawn_for(self.outer_size, moving):
            backdrop = self._draw_backdrop(self.blank(moving))
            self._backdrop = backdrop
        board = backdrop.board.copy(moving)
        self._draw_foreground(board, backdrop)
        return board

    def _has_room(self) -> bool:
        """For a moment after a small window has grown, this widget still has its old size."""
        least = self.least_size()
        window = self.app.size
        own = self.outer_size
        if min(window.width, own.width) < least.width or window.height < least.height:
            return False
        return own.height > self.word_rows() + self._rows_under_words()

    def _rows_under_words(self) -> int:
        return 0 if self.scene.folded else self.control_rows()

    def _draw_backdrop(self, board: Board) -> _Backdrop:
        controls = self._rows_under_words()
        areas = layout.arrange(board.area, self.word_rows(), controls, self.least_rows())
        board.target(areas.table, TABLE)
        self.draw_table(board, areas.table)
        # The result says how it ended, and the last events would only say so again.
        told = self.beside_log or (self.scene.folded and self.sight.outcome)
        story = [] if told else list(islice(self.story(), areas.words.height))
        return _Backdrop(board, areas, story)

    def _draw_foreground(self, board: Board, backdrop: _Backdrop) -> None:
        scene = self.scene
        _, words, controls = backdrop.areas
        prompt = None if scene.folded else scene.prompt or self._prompt(board.area.width)
        aside = self.beside_words() if controls.height else 0
        layout.draw_words(
            board, words.shrink((0, aside, 0, 0)), backdrop.story, scene.notice, prompt
        )
        self.draw_cursor(board)
        if controls.height:
            controls = controls.shrink((0, 1, 0, 1))
            self.draw_controls(board, controls)
        if controls.height and scene.buttons:
            tall = self.button_rows() == TALL
            button_row(board, controls, controls.y, scene.buttons, dimmed=scene.dimmed, tall=tall)
        for what, word in scene.labels.items():
            board.label(what, word)

    # Words

    @property
    def words(self) -> Words[V]:
        return self.rules.words(self.sight, self.names, self.shorten)

    def shorten(self, name: str, columns: int) -> str:
        """Clip a name, so that it still differs from the others at this table."""
        if width(name) <= columns:
            return name
        return clip_apart([name, *self.names], columns)[0]

    def ask(self) -> str:
        """The prompt, unless the way of choosing needs a word first."""
        return self.words.prompt()

    def story(self) -> Iterator[str]:
        """The log, newest first."""
        words = self.words
        if self.scene.untold:
            since = self.sight._replace(events=self.sight.events[self.scene.untold :])
            words = type(words)(since, self.names, self.shorten)
        return words.story()

    def status(self) -> str:
        """For the right of the title bar."""
        return self.words.status()

    def addressed(self) -> str:
        """To whom the prompt speaks, or nobody in particular."""
        name = "" if self.scene.holder is None else self.names[self.scene.holder]
        return "" if name == YOU else name

    def _prompt(self, columns: int) -> tuple[str, str]:
        if not self.scene.to_act:
            return f"Waiting for {self.words.awaited()}", "dim"
        words = self.ask() if self.sight.moves else f"show your hand to {self.words.task()}"
        if name := self.addressed():
            return (
                f"{self.shorten(name, max(8, columns - 4 - width(words)))}, {words}",
                "accent bold",
            )
        return words[0].upper() + words[1:], "accent bold"

    # Keys and clicks

    def label_for(self, binding: Binding) -> str:
        return binding.description if self.sight.moves and self.scene.to_act else ""

    def clicked(self, target: Hashable) -> None:
        if isinstance(target, Move):
            self.post_message(MoveChosen(target))

    def point_at(self, move: Move) -> None:
        """Put the cursor where Enter starts this move."""
        self.move_cursor(move)

    def move_cursor(self, to: Hashable) -> None:
        if to != self.cursor:
            self.cursor = to
            self._redraw_over_backdrop()

    def changed(self) -> None:
        """Redraw, and the key bar too."""
        self.redraw()
        self.post_message(KeysChanged())

    async def action_choose(self) -> None:
        await self.choose(self.cursor)

    # Motion

    @property
    def may_animate(self) -> bool:
        return bool(self.app.pace) and self.screen.is_active and self.app.link.animates()

    def fly_from(self, before: Board | None, *, party: bool = False) -> None:
        """Move the cards from where they were to where they are now. None deals them."""
        self.end_animation()
        if not self.may_animate:
            return
        motion = Motion(before, self.still())
        if motion.length or party:
            self._motion = motion
            self._before = before
            self._party = party
            self._began = monotonic()
            self._frames = self.set_interval(FRAME, self._next_frame)
            self._redraw_over_backdrop()

    def end_animation(self) -> None:
        if self._frames:
            self._frames.stop()
            self._motion = self._before = self._frames = None
            self._redraw_over_backdrop()

    def picture(self) -> Board:
        if self._motion is None:
            return self.still()
        if self._motion.size != self.outer_size:
            self._motion = Motion(self._before, self.still())
        time = self._time()
        moving, aloft = self._motion.at(time)
        board = self.still(moving)
        for sprite in aloft:
            board.stamp(sprite)
        if self._party:
            celebration.draw(board, time)
        return board

    def _time(self) -> float:
        return (monotonic() - self._began) / (self.app.pace or 1e-9)

    def _next_frame(self) -> None:
        party = celebration.LENGTH if self._party else 0
        if self._motion and self._time() >= max(self._motion.length, party):
            self.end_animation()
        elif self.app.link.has_room():
            self._redraw_over_backdrop()
