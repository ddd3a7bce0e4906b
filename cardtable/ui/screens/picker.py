"""The first screen: choose a game, and Enter plays it."""

import asyncio
from collections.abc import Hashable, Sequence

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.engine.catalogue import find, game_names
from cardtable.engine.seats import YOU, Seat
from cardtable.engine.text import listed, plain
from cardtable.storage import files, names
from cardtable.storage.saves import Saved
from cardtable.storage.setup import Setup, for_a_child
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.messages import Learn, Play, ShowPuzzle
from cardtable.ui.screens import picker_art
from cardtable.ui.screens.picker_art import Banner, Offering, Way
from cardtable.ui.screens.quick_start import ALONE, QuickStart
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.page import Page

_LINKS = (Button("History", Action("history")), Button("Standings", Action("standings")))


class Picker(Page):
    """The cursor is on a game's name, or on an Action. Other screens are imported when opened."""

    BINDINGS = [
        Binding("left", "across(-1)", "Choose", key_display="←→↑↓"),
        Binding("right", "across(1)", show=False),
        Binding("up,shift+tab", "down(-1)", show=False),
        Binding("down,tab", "down(1)", show=False),
        Binding("enter,space", "enter", "Play", key_display="Enter"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("o", "settings", "Settings"),
        Binding("q", "app.quit", "Quit"),
        Binding("c", "continue", show=False),
        Binding("g", "saved", show=False),
        Binding("h", "history", show=False),
        Binding("s", "standings", show=False),
    ]
    titles = ("♠ ♥ cardtable ♦ ♣", ("Choose a game",))

    def __init__(self) -> None:
        super().__init__()
        self.game = game_names()[0]
        self.cursor: Hashable = self.game
        self._latest: Saved | None = None
        self._damaged = False
        self._untried: set[str] = set()
        self._taught = set(game_names())
        """Those with a lesson. Finding out would delay the first paint, so it comes after."""
        self._menu = _Menu(self)

    def content(self) -> ComposeResult:
        self.title_bar.show(*self.titles)
        yield self._menu

    def redraw(self) -> None:
        self._menu.redraw()
        self.update_keys()

    def more_ways(self) -> list[Way]:
        """For a subclass: other ways to play the chosen game."""
        return []

    def more_links(self) -> list[Button]:
        """For a subclass: other places to go."""
        return []

    def banner(self) -> Banner | None:
        if not (saved := self._latest):
            return None
        more = Button("Damaged save" if self._damaged else "All saves", Action("saved"))
        text = f"{saved.summary} · {saved.age}"
        ink = "warn" if saved.damage else "dim"
        return Banner("Continue", "continue", text, more, ink)

    def another_game(self, seats: Sequence[Seat]) -> None:
        """Make Enter lead to a game for these people."""
        if [seat.name for seat in seats if not seat.level] == [YOU]:
            self.app.home.settings.put("sharing", False)  # A child's game must not cost the name.
        else:
            names.remember(self.app.home.settings, seats)
        self.cursor = self.game

    @property
    def _main(self) -> str:
        """The action that Enter leads to."""
        return "share" if names.sharing(self.app.home.settings) else "play"

    def offering(self) -> Offering:
        start = self._start()
        more = self.more_ways()
        rules = start.rules
        level = start.level()
        variant = start.variant()
        play = "Play alone" if level == ALONE else "Play the computer"
        company = listed(map(plain, start.shared().people)) if start.company else ""
        ways = [
            Way(play, "play", level, "level" if level else ""),
            Way("Share this keyboard", "share", company, edit="rename" if company else ""),
            *more,
        ]
        if self.game in self._taught:
            new = self.game in self._untried
            note = "New? Start here" if new else ""
            ways.append(Way(f"Learn {rules.title}", "learn", note, suggested=new))
        if rules.for_a_child:
            ways.append(Way("For a small child", "child", rules.for_a_child.title))
        if variant:
            ways.append(Way(variant[0], "variant(1)", variant[1], "variant"))
        ways.append(Way("Players and options", "set_up"))
        puzzle = Button("Daily puzzle" if self.app.size.width > 52 else "Puzzle", Action("puzzle"))
        sharing = self.cursor in (Action("share"), Action("rename")) or (
            self._main == "share" and self.cursor != Action("play")
        )
        return Offering(
            self.game,
            ways,
            self._main,
            start.summary(sharing),
            self.banner(),
            [*self.more_links(), puzzle, *_LINKS],
            max(len(ways), 5 + len(more)),
        )

    def rows(self) -> list[list[Hashable]]:
        """Where the cursor can be."""
        shown = self.offering()
        rows = list[list[Hashable]]()
        if top := shown.banner:
            rows.append([Action(top.action), *([top.more.target] if top.more else [])])
        rows.append([self.game])
        rows += [[Action(a) for a in (way.action, way.edit) if a] for way in shown.ways]
        return [*rows, [link.target for link in shown.links]]

    def point_at(self, target: Hashable) -> None:
        if target != self.cursor:
            self.game = target if isinstance(target, str) else self.game
            self.cursor = target
            self.redraw()

    def label_for(self, binding: Binding) -> str:
        plays = self.cursor in (self.game, Action("play"), Action("share"), Action("child"))
        if binding.action == "back":
            return ""
        return "Select" if binding.action == "enter" and not plays else binding.description

    def on_screen_resume(self) -> None:
        self.redraw()
        self.call_after_refresh(self._look_for_saves)

    @work(exclusive=True)
    async def _look_for_saves(self) -> None:
        from cardtable.coach.lessons import has_lesson

        await self._find_latest()
        tried = await asyncio.wrap_future(files.DISK.submit(self.app.home.saves.tried))
        self._taught = set(filter(has_lesson, game_names()))
        self._untried = {game for game in game_names() if not self._learned(game)} - tried
        self._row()
        self.redraw()

    async def _find_latest(self) -> None:
        latest, damaged = await asyncio.wrap_future(files.DISK.submit(self.app.home.saves.latest))
        self._latest = latest or next(iter(damaged), None)
        self._damaged = bool(damaged)

    def _learned(self, game: str) -> bool:
        return bool(self.app.home.settings.get(f"learned {game}"))

    def _start(self) -> QuickStart:
        return QuickStart(self.app.home.settings, self.game, self.app.player)

    def _row(self) -> tuple[list[list[Hashable]], int]:
        """All rows, and the cursor's. A cursor on something that has gone goes back to the game."""
        rows = self.rows()
        if not any(self.cursor in row for row in rows):
            self.cursor = self.game
        return rows, next(at for at, row in enumerate(rows) if self.cursor in row)

    def action_down(self, by: int) -> None:
        rows, at = self._row()
        self.point_at(rows[(at + by) % len(rows)][0])

    async def action_across(self, by: int) -> None:
        if self.cursor == self.game:
            self.point_at(game_names()[(game_names().index(self.game) + by) % len(game_names())])
            if damage := self._start().last.damage:
                self.app.notify(damage)
            return
        turns = {Action(way.action): way.turn for way in self.offering().ways}
        if isinstance(self.cursor, Action) and turns.get(self.cursor):
            await self.run_action(f"{turns[self.cursor]}({by})")
        else:
            rows, at = self._row()
            row = rows[at]
            self.point_at(row[(row.index(self.cursor) + by) % len(row)])

    async def action_enter(self) -> None:
        if isinstance(self.cursor, Action):
            await self.run_action(self.cursor.name)
            return
        self.point_at(Action(self._main))
        if self._main == "play" and not self._start().name:
            self.action_play()  # It asks for the name, and the second Enter answers.

    def action_back(self) -> None:
        self.point_at(self.game)

    def action_level(self, by: int) -> None:
        self._start().turn_level(by)
        self.redraw()

    def action_variant(self, by: int) -> None:
        self._start().turn_variant(by)
        self.redraw()

    def action_play(self) -> None:
        start = self._start()
        self.app.home.settings.put("sharing", False)
        self._deal(start.solo) if start.name else self._ask(start.solo.people)

    def action_share(self) -> None:
        start = self._start()
        self.app.home.settings.put("sharing", True)
        self._deal(start.shared()) if start.company else self.action_rename()

    def action_rename(self) -> None:
        start = self._start()
        several = start.last.people if len(start.last.people) > 1 else [*start.solo.people, ""]
        self._ask(start.company or several)

    def action_learn(self) -> None:
        self.app.home.settings.put(f"learned {self.game}", True)
        self.post_message(Learn(self.game))

    def action_child(self) -> None:
        rules = find(self.game)
        if rules.for_a_child:
            self._deal(for_a_child(rules, rules.for_a_child))

    def _deal(self, setup: Setup) -> None:
        if setup.damage:
            self.app.notify(setup.damage)
        self.post_message(Play(setup.deal(), **setup.table()))

    def _ask(self, people: Sequence[str]) -> None:
        from cardtable.ui.screens.names import NamesPage

        self.app.push_screen(NamesPage(self._start().last, people))

    def action_set_up(self) -> None:
        from cardtable.ui.screens.setup import SetupForm

        self.app.push_screen(SetupForm(self._start().for_form()))

    async def action_continue(self) -> None:
        await self._find_latest()
        if self._latest:
            self.post_message(Play(*self.app.home.saves.resume(self._latest.path)))

    def action_rules(self) -> None:
        from cardtable import manual
        from cardtable.ui.widgets.help import Help

        self.app.push_screen(Help(manual.page(self.game)))

    def action_saved(self) -> None:
        from cardtable.ui.screens.saved import SavedPage

        self.app.push_screen(SavedPage())

    def action_puzzle(self) -> None:
        self.post_message(ShowPuzzle())

    def action_history(self) -> None:
        from cardtable.ui.screens.history import HistoryPage

        self.app.push_screen(HistoryPage())

    def action_standings(self) -> None:
        from cardtable.ui.screens.standings import StandingsPage, from_records

        self.app.push_screen(StandingsPage({"": from_records(self.app.home.saves)}))

    def action_settings(self) -> None:
        from cardtable.ui.screens.settings import SettingsPage

        self.app.push_screen(SettingsPage())


class _Menu(CanvasWidget):
    def __init__(self, picker: Picker) -> None:
        super().__init__()
        self._picker = picker

    def draw(self, board: Board) -> None:
        if not self._picker.cramped:
            picker_art.draw(board, self._picker.offering(), self._picker.cursor, self.app.unicode)

    def hovered(self, target: Hashable) -> None:
        # The pointer crosses other games on its way down, so those need a click.
        picker = self._picker
        if isinstance(target, Action) and target != picker.cursor:
            rows = picker.rows()
            if any(target in row for row in rows):
                picker.point_at(target)

    async def choose(self, target: Hashable) -> None:
        if isinstance(target, Action):
            await self._picker.run_action(target.name)
        else:
            self._picker.point_at(target)
