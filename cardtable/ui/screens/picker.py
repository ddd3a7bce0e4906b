"""The first screen: choose a game, then how to play it."""

import asyncio
from collections.abc import Hashable

from textual import work

from cardtable.engine.seats import YOU, Seat
from cardtable.games import GAMES, find
from cardtable.storage import files
from cardtable.storage.saves import Saved
from cardtable.storage.setup import Setup, against_computer, recall
from cardtable.ui.drawing.bars import Button, key_bar
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.messages import Play
from cardtable.ui.screens import picker_art
from cardtable.ui.screens.canvas_screen import ARROWS, CanvasScreen, bind

CONTINUE = Action("continue")
SAVED = Action("page('saved')")


class Picker(CanvasScreen):
    """The cursor is on a game, on one of that game's buttons, or on Continue."""

    BINDINGS = [
        *ARROWS,
        bind("tab", "arrow(0, 1)"),
        bind("enter,space", "enter"),
        bind("c,C", "continue"),
        bind("g,G", "page('saved')"),
        bind("s,S", "page('stats')"),
        bind("o,O", "page('settings')"),
        bind("q,Q", "app.quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.game = GAMES[0]
        self.cursor: Hashable = self.game
        self.latest: Saved | None = None
        self._damaged = False

    def buttons(self) -> list[Button]:
        """The ways to play the chosen game."""
        rules, setup = find(self.game), self._setup()
        ways = [Button("Play the computer", Action("play(False)"))]
        if 2 in rules.sizes:
            ways.append(Button("Share this keyboard", Action("play(True)")))
        ways.append(Button("Players and options…", Action("setup")))
        for option in (option for option in rules.declared if option.featured):
            value = setup.options.get(option.name, option.usual(rules.usual_size()))
            ways.append(
                Button(f"{option.title}: {option.label(value)}", Action(f"cycle('{option.name}')"))
            )
        return ways

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", "Choose"),
            Key("Enter", "Play", Action("enter")),
            Key("?", "Rules", Action("rules")),
            Key("s", "Stats", Action("page('stats')")),
            Key("o", "Settings", Action("page('settings')")),
            Key("q", "Quit", Action("app.quit")),
        ]

    def draw(self, board: Board) -> None:
        area = picker_art.heading(board, self.app.unicode)
        if self.latest:
            more = Button(f"{'Damaged save' if self._damaged else 'All saves'} (g)", SAVED)
            picker_art.continue_line(board, area, self.latest, CONTINUE, more, self.cursor)
            area = area.shrink((2, 0, 0, 0))
        left, right = area.split_vertical(area.width // 2)
        picker_art.game_list(board, left, self.game, self.cursor == self.game)
        picker_art.showcase(board, right, find(self.game), self.buttons(), self.cursor)
        key_bar(board, self.keys())

    def help_text(self) -> str:
        from cardtable import manual

        return manual.page(self.game)

    def on_screen_resume(self) -> None:
        self._look_for_saves()

    @work(exclusive=True)
    async def _look_for_saves(self) -> None:
        await self._find_latest()
        if self.cursor in (CONTINUE, SAVED) and not self.latest:
            self.cursor = self.game
        self.redraw()

    async def _find_latest(self) -> None:
        found = files.DISK.submit(self.app.home.saves.latest)
        latest, damaged = await asyncio.wrap_future(found)
        self.latest, self._damaged = latest or next(iter(damaged), None), bool(damaged)

    def action_arrow(self, across: int, down: int) -> None:
        ways: list[Hashable] = [button.target for button in self.buttons()]
        games: list[Hashable] = [*[CONTINUE] * bool(self.latest), *GAMES]
        if across and self.cursor in (CONTINUE, SAVED):
            self.cursor = SAVED if self.cursor == CONTINUE else CONTINUE
        elif across:
            self.cursor = ways[0] if across > 0 else self.game
        else:
            column = ways if self.cursor in ways else games
            at = column.index(CONTINUE if self.cursor == SAVED else self.cursor)
            self.hovered(column[(at + down) % len(column)], choose=True)
        self.redraw()

    def hovered(self, target: Hashable, choose: bool = False) -> None:
        # The pointer crosses other games on its way to a button, so those need a click.
        ways = [CONTINUE, SAVED, *[button.target for button in self.buttons()]]
        if target != self.cursor and (choose or target in ways):
            self.game = target if isinstance(target, str) else self.game
            self.cursor = target
            self.redraw()

    def clicked(self, target: Hashable) -> None:
        if target == self.game == self.cursor:
            self.action_arrow(1, 0)
        elif target in GAMES:
            self.hovered(target, choose=True)

    async def action_enter(self) -> None:
        if isinstance(self.cursor, Action):
            await self.run_action(self.cursor.name)
        else:
            self.action_arrow(1, 0)

    def action_back(self) -> None:
        self.action_arrow(-1, 0)

    def action_play(self, shared: bool) -> None:
        """For two, with the names, level and options of the last set-up as far as they suit."""
        app, rules, last = self.app, find(self.game), self._setup()
        people = [seat for seat in last.seats if not seat.level]
        level = next((seat.level for seat in last.seats if seat.level), "normal")
        seats = against_computer(rules, people[0].name if len(people) == 1 else app.player, level)
        if shared:
            first = Seat("Player 1" if app.player == YOU else app.player)
            seats = tuple(people[:2]) if len(people) > 1 else (first, Seat("Player 2"))
        self.post_message(Play(Setup(self.game, seats, last.featured()).deal()))

    def action_cycle(self, name: str) -> None:
        rules, setup = find(self.game), self._setup()
        option = next(option for option in rules.declared if option.name == name)
        values = option.allowed(rules.usual_size())
        at = values.index(setup.options.get(name, option.usual(rules.usual_size())))
        options = {**setup.options, name: values[(at + 1) % len(values)]}
        setup._replace(options=options).remember(self.app.home.settings)
        self.redraw()

    def action_setup(self) -> None:
        from cardtable.ui.screens.setup import SetupForm

        self.app.push_screen(SetupForm(self._setup()))

    async def action_continue(self) -> None:
        await self._find_latest()
        if self.latest:
            self.post_message(Play(*self.app.home.saves.resume(self.latest.path)))

    def action_page(self, name: str) -> None:
        from importlib import import_module

        module = import_module(f"cardtable.ui.screens.{name}")
        self.app.push_screen(getattr(module, f"{name.capitalize()}Page")())

    def _setup(self) -> Setup:
        return recall(self.app.home.settings, find(self.game), self.app.player)
