"""The one game picker: a widget with a cursor, and a page that asks for a game and nothing else."""

from collections.abc import Callable, Hashable

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.engine.catalogue import game_names
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.screens import picker_art
from cardtable.ui.screens.picker_art import Offering, Way
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.page import Page

RULES = Binding("question_mark", "rules", "Rules", key_display="?")
"""For a page that has a GamePicker, whose `action_rules` calls `show_rules`."""


class GamePicker(CanvasWidget):
    """The cursor is a game's name, or an Action of the page's."""

    BINDINGS = [
        Binding("left", "across(-1)", "Choose", key_display="←→↑↓"),
        Binding("right", "across(1)", show=False),
        Binding("up,shift+tab", "down(-1)", show=False),
        Binding("down,tab", "down(1)", show=False),
        Binding("enter,space", "enter", "Select", key_display="Enter"),
    ]

    def __init__(self, page: Page, offer: Callable[[], Offering]) -> None:
        """`offer` gives what to show for `game`, and is asked again after each `update`."""
        super().__init__()
        self.game = game_names()[0]
        self.pointed_at: Hashable = None
        """Where the player has put the cursor. None until they have."""
        self._page = page
        self._offer = offer
        self._offering: Offering | None = None

    @property
    def offering(self) -> Offering:
        if self._offering is None:
            self._offering = self._offer()
        return self._offering

    @property
    def cursor(self) -> Hashable:
        """A cursor on something that has gone is on the game."""
        wanted = self.pointed_at or self.offering.start
        return wanted if any(wanted in row for row in self.rows()) else self.game

    def rows(self) -> list[list[Hashable]]:
        """Where the cursor can be, from the top down."""
        offering = self.offering
        rows: list[list[Hashable]] = []
        if banner := offering.banner:
            # Each is a row of its own, so that left and right are free to choose a game.
            if banner.more:
                rows.append([banner.more.target])
            rows.append([Action(banner.action)])
        rows.append([self.game])
        for way in offering.ways:
            rows.append([Action(action) for action in (way.action, way.edit) if action])
        if offering.links:
            rows.append([link.target for link in offering.links])
        return rows

    def update(self) -> None:
        self._offering = None
        self.redraw()
        self._page.update_keys()

    def point_at(self, target: Hashable) -> None:
        if isinstance(target, str):
            self.game = target
        self.pointed_at = target
        self.update()

    def show_rules(self) -> None:
        from cardtable import manual
        from cardtable.ui.widgets.help import HOW_TO_PLAY, Help

        self.app.push_screen(Help(manual.page(self.game), about=HOW_TO_PLAY))

    def draw(self, board: Board) -> None:
        if not self._page.cramped:
            picker_art.draw(board, self.offering, self.cursor)

    def hovered(self, target: Hashable) -> None:
        # The pointer crosses other games on its way down, so those need a click.
        is_stop = isinstance(target, Action) and any(target in row for row in self.rows())
        if is_stop and target != self.cursor:
            self.point_at(target)

    async def choose(self, target: Hashable) -> None:
        if isinstance(target, Action):
            await self._page.run_action(target.name)
        else:
            self.point_at(target)

    def action_down(self, by: int) -> None:
        if len(self.offering.ways) == 1:
            self._step_game(by)  # There is nothing else to choose.
            return
        rows = self.rows()
        at = rows.index(self._row())
        self.point_at(rows[(at + by) % len(rows)][0])

    async def action_across(self, by: int) -> None:
        """Changes the row's value, or goes along the row. Any other row gives way to the games."""
        cursor = self.cursor
        row = self._row()
        way = next((way for way in self.offering.ways if Action(way.action) == cursor), None)
        if way and way.turn:
            await self._page.run_action(f"{way.turn}({by})")
        elif len(row) > 1:
            self.point_at(row[(row.index(cursor) + by) % len(row)])
        else:
            self._step_game(by)

    async def action_enter(self) -> None:
        """On a game it takes the main way, which is marked."""
        cursor = self.cursor
        await self.choose(cursor if isinstance(cursor, Action) else Action(self.offering.main))

    def label_for(self, binding: Binding) -> str:
        plays = self.cursor in (self.game, Action("play"), Action("share"))
        keyed = not self.app.capabilities.touch
        if binding.action == "enter" and plays and keyed and len(self.offering.ways) > 1:
            return "Play"
        return binding.description

    def _step_game(self, by: int) -> None:
        games = game_names()
        self.point_at(games[(games.index(self.game) + by) % len(games)])

    def _row(self) -> list[Hashable]:
        cursor = self.cursor
        return next(row for row in self.rows() if cursor in row)


class GameChoice(Page):
    """Which game, for whoever asks."""

    BINDINGS = [RULES]

    def __init__(
        self, heading: str, label: str, chosen: Callable[[str], object], game: str = ""
    ) -> None:
        """`label` is on the button that calls `chosen`, and `game` is where the cursor starts."""
        super().__init__()
        self.title_bar.show(heading, ["Which game?"])
        self._way = Way(label, "choose")
        self._chosen = chosen
        self.menu = GamePicker(self, self._offering)
        self.menu.game = game or self.menu.game
        self.listeners = [self.menu]

    def content(self) -> ComposeResult:
        yield self.menu

    def _offering(self) -> Offering:
        return Offering(self.menu.game, [self._way], self._way.action)

    def action_choose(self) -> None:
        if self.is_active:
            self._chosen(self.menu.game)

    def action_rules(self) -> None:
        self.menu.show_rules()
