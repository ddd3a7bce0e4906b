"""The first screen: choose a game, and Enter plays it."""

import asyncio
import time
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import entries, find, game_names
from cardtable.engine.seats import YOU, Seat
from cardtable.engine.text import listed, plain
from cardtable.storage import files, names
from cardtable.storage.saves import Saved, Saves
from cardtable.storage.setup import CHILD_AND_PARENT, Setup, for_a_child
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.messages import Learn, Play, PlayWithFriends, ShowPuzzle
from cardtable.ui.screens.game_picker import RULES, GamePicker
from cardtable.ui.screens.picker_art import Banner, Offering, Way
from cardtable.ui.screens.quick_start import ALONE, QuickStart
from cardtable.ui.widgets.page import Page

T = TypeVar("T")
LAST_GAME = "last game"
"""The setting that says which game the picker opens at."""
_USUAL_WAYS = 5
_PATIENCE = 1.0
"""Seconds that a key waits to learn whether there is a game to continue."""


class Picker(Page):
    """What the picker offers, and what each offer does. Other screens are imported when opened."""

    BINDINGS = [
        RULES,
        Binding("o", "settings", "Settings"),
        Binding("q", "app.quit", "Quit"),
        Binding("c", "continue", show=False),
        Binding("g", "saved", show=False),
        Binding("h", "history", show=False),
        Binding("s", "standings", show=False),
    ]
    titles = ("♠ ♥ cardtable ♦ ♣", ("Choose a game",))

    def __init__(self, *, can_host: bool = False) -> None:
        """`can_host` offers Play with friends, for an app that answers PlayWithFriends."""
        super().__init__()
        self.menu = GamePicker(self, self.offering)
        self.listeners = [self.menu]
        self._can_host = can_host
        self._latest: Saved | None = None
        self._damaged = False
        self._saves_read = asyncio.Event()
        self._saves_read_at = time.time()
        self._untried: set[str] = set()
        self._puzzle_solved = False
        self._suggested: dict[str, str] = {}
        """For each game, the level that would be an even match."""
        self._taught = set(game_names())
        """Those with a lesson. Finding out would delay the first paint, so it comes after."""

    @property
    def game(self) -> str:
        return self.menu.game

    def content(self) -> ComposeResult:
        last = self.app.home.settings.get(LAST_GAME)
        if last in game_names():
            self.menu.game = last
        self.title_bar.show(*self.titles)
        yield self.menu

    def redraw(self) -> None:
        self.menu.update()

    # What is offered

    def more_ways(self) -> list[Way]:
        """Ways to play the chosen game with people who are elsewhere."""
        if self._can_host:
            return [Way("Play with friends", "friends", "on their own screens")]
        return []

    def more_links(self) -> list[Button]:
        """For a subclass: other places to go."""
        return []

    def banner(self) -> Banner | None:
        """The most pressing thing to do."""
        saved = self._latest
        if saved is None:
            return None
        more = Button("Damaged save" if self._damaged else "All saves", Action("saved"))
        text = f"{saved.summary} · {saved.age}"
        return Banner("Continue", "continue", text, more, damaged=bool(saved.damage))

    def start_at(self, banner: Banner | None) -> Hashable:
        """Where the cursor is until the player moves it. None is on the last game played."""
        return Action(banner.action) if banner and not banner.damaged else None

    def offering(self) -> Offering:
        start = self._start()
        banner = self.banner()
        ways = self._ways(start)
        main = "share" if names.sharing(self.app.home.settings) else "play"
        # The summary is of the way that the cursor is on, or else of the main one.
        shared = main == "share"
        if self.menu.pointed_at in (Action("play"), Action("share"), Action("rename")):
            shared = self.menu.pointed_at != Action("play")
        return Offering(
            self.game,
            ways,
            main,
            start.summary(shared),
            banner,
            self._links(),
            most_ways=max(len(ways), _USUAL_WAYS + len(self.more_ways())),
            start=self.start_at(banner),
        )

    def _ways(self, start: QuickStart) -> list[Way]:
        rules = start.rules
        level = start.level()
        play = "Play alone" if level == ALONE else "Play the computer"
        company = listed(map(plain, start.shared().people)) if start.company else ""
        advice = start.advice(self._suggested.get(self.game, ""))
        share = "Share this screen" if self.app.capabilities.touch else "Share this keyboard"
        ways = [
            Way(play, "play", start.level_label(), turn="level" if level else "", advice=advice),
            Way(share, "share", company, edit="rename" if company else ""),
            *self.more_ways(),
        ]
        if self.game in self._taught:
            new = self.game in self._untried
            note = "New? Start here" if new else ""
            ways.append(Way(f"Learn {rules.title}", "learn", note, suggested=new))
        if rules.for_a_child:
            ways.append(Way("For a small child", "child", rules.for_a_child.title))
        if variant := start.variant():
            ways.append(Way(variant.title, "variant(1)", variant.chosen, turn="variant"))
        ways.append(Way("Players and options", "set_up"))
        return ways

    def _links(self) -> list[Button]:
        links = self.more_links()
        if any(entry.puzzles for entry in entries().values()):
            label = "Puzzle" if self.app.size.width < NARROW else "Daily puzzle"
            links.append(Button(f"{label} ✓" if self._puzzle_solved else label, Action("puzzle")))
        links.append(Button("History", Action("history")))
        links.append(Button("Standings", Action("standings")))
        return links

    def _start(self) -> QuickStart:
        return QuickStart(self.app.home.settings, self.game, self.app.player)

    def label_for(self, binding: Binding) -> str:
        return "" if binding.action == "back" else binding.description

    def another_game(self, seats: Sequence[Seat]) -> None:
        """Make Enter lead to a game for these people."""
        settings = self.app.home.settings
        people = [seat.name for seat in seats if not seat.level]
        if people in ([YOU], CHILD_AND_PARENT):
            settings.put("sharing", False)  # A child's game must not cost anyone their name.
        else:
            names.remember(settings, seats)
        self.menu.point_at(self.game)

    # What is read from the disk, after the first frame

    def on_screen_resume(self) -> None:
        self._saves_read.clear()
        self.redraw()
        self.call_after_refresh(self._look_around)

    def on_resize(self) -> None:
        self.redraw()

    async def ready(self) -> None:
        """A key that is typed ahead must find the cursor where a later one would."""
        if not self._saves_read.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._saves_read.wait(), _PATIENCE)
            self._saves_read.set()

    @work(exclusive=True)
    async def _look_around(self) -> None:
        from cardtable.coach.lessons import has_lesson
        from cardtable.storage.solved import is_solved

        home = self.app.home
        await self._find_latest()
        self._saves_read.set()
        tried = await _from_disk(home.saves.tried)
        self._puzzle_solved = await _from_disk(partial(is_solved, home, time.strftime("%Y-%m-%d")))
        self._taught = set(filter(has_lesson, game_names()))
        self._untried = {game for game in game_names() if not self._learned(game)} - tried
        self.redraw()
        name = self._start().name
        if tried and name:
            self._suggested = await asyncio.to_thread(_suggested_levels, home.saves, name)
            self.redraw()

    async def _find_latest(self) -> None:
        latest, damaged = await _from_disk(self.app.home.saves.latest)
        if latest and latest.when > self._saves_read_at:
            self.menu.pointed_at = None  # That game has just been left, so start again.
        self._saves_read_at = time.time()
        self._latest = latest or next(iter(damaged), None)
        self._damaged = bool(damaged)
        self.redraw()

    def _learned(self, game: str) -> bool:
        return bool(self.app.home.settings.get(f"learned {game}"))

    # What each offer does

    def action_back(self) -> None:
        self.menu.point_at(self.game)

    def action_level(self, by: int) -> None:
        self._start().turn_level(by)
        self.redraw()

    def action_variant(self, by: int) -> None:
        self._start().turn_variant(by)
        self.redraw()

    def action_play(self) -> None:
        start = self._start()
        self._make_main(sharing=False)
        if start.name:
            self._deal(start.solo)
        else:
            self._ask(start.solo.people)

    def action_share(self) -> None:
        start = self._start()
        self._make_main(sharing=True)
        if start.company:
            self._deal(start.shared())
        else:
            self.action_rename()

    def _make_main(self, *, sharing: bool) -> None:
        """Afterwards Enter plays this way again, and the arrows choose a game, not a level."""
        self.app.home.settings.put("sharing", sharing)
        self.menu.point_at(self.game)

    def action_rename(self) -> None:
        start = self._start()
        several = start.last.people if len(start.last.people) > 1 else [*start.solo.people, ""]
        self._ask(start.company or several)

    def action_friends(self) -> None:
        self.post_message(PlayWithFriends(self.game))

    def action_learn(self) -> None:
        self.app.home.settings.put(f"learned {self.game}", True)
        self.post_message(Learn(self.game))

    def action_child(self) -> None:
        from cardtable.ui.widgets.question import Question

        rules = find(self.game)
        preset = rules.for_a_child
        assert preset
        answers = {
            "The computer": partial(self._deal, for_a_child(rules, preset, with_parent=False)),
            "A parent": partial(self._deal, for_a_child(rules, preset, with_parent=True)),
        }
        heading = f"{rules.title} · {preset.title}"
        cards = read_cards(rules.emblem)
        self.app.push_screen(Question(heading, "Who plays with the child?", answers, cards=cards))

    def _deal(self, setup: Setup) -> None:
        self._mention_damage(setup)
        self.app.post_message(Play(setup.deal(), **setup.table()))

    def _ask(self, people: Sequence[str]) -> None:
        from cardtable.ui.screens.names import NamesPage

        setup = self._start().last
        self._mention_damage(setup)
        self.app.push_screen(NamesPage(setup, people))

    def _mention_damage(self, setup: Setup) -> None:
        if setup.damage:
            self.app.notify(setup.damage)

    def action_set_up(self) -> None:
        from cardtable.ui.screens.setup import SetupForm

        setup = self._start().for_form()
        self._mention_damage(setup)
        self.app.push_screen(SetupForm(setup, self._suggested.get(self.game, "")))

    async def action_continue(self) -> None:
        await self._find_latest()
        if self._latest:
            self.post_message(Play(*self.app.home.saves.resume(self._latest.path)))

    def action_rules(self) -> None:
        self.menu.show_rules()

    def action_saved(self) -> None:
        from cardtable.ui.screens.saved import SavedPage

        self.app.push_screen(SavedPage())

    def action_puzzle(self) -> None:
        self.post_message(ShowPuzzle())

    def action_history(self) -> None:
        from cardtable.ui.screens.history import HistoryPage

        self.app.push_screen(HistoryPage())

    def action_standings(self) -> None:
        from cardtable.ui.screens.standings import StandingsPage

        self.app.push_screen(StandingsPage.of(self.app.home.saves, self._start().name, self.game))

    def action_settings(self) -> None:
        from cardtable.ui.screens.settings import SettingsPage

        self.app.push_screen(SettingsPage())


async def _from_disk(read: Callable[[], T]) -> T:
    """On the thread that writes, so that it comes after every save that is on its way."""
    return await asyncio.wrap_future(files.DISK.submit(read))


def _suggested_levels(saves: Saves, name: str) -> dict[str, str]:
    """For a thread, in which even the import is out of the way of the keys."""
    from cardtable.storage.progress import suggested_levels

    return suggested_levels(saves, name)
