"""One server and a few terminals, led to each screen in turn and shaken there."""

import asyncio
import importlib
import pkgutil
from collections import Counter, deque
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

from cardtable import deal, ui
from cardtable.coach.lessons import has_lesson
from cardtable.engine.catalogue import find, game_names
from cardtable.lobby.room import Terms
from cardtable.server.web.app import BrowserApp
from cardtable.storage import files, settings
from cardtable.storage.saves import Save
from cardtable.table.replay import Replay
from cardtable.ui.base import BaseApp
from cardtable.ui.lobby.messages import CodeEntered, SetTable, ShowInvitation
from cardtable.ui.messages import Learn, Play, ShowPuzzle, ShowReview
from cardtable.ui.play.opening import screen_class
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.screens.list_page import ListPage
from cardtable.ui.widgets.listing import Listing
from cardtable.ui.widgets.page import Page
from tests.decks import play_at_random, supplied, tables
from tests.server.clients import until
from tests.server.hosts import Host
from tests.stress import checks, monkey, terminals

LOCAL, OWNER, REMOTE, ANY = ("local",), ("owner",), ("remote",), ("local", "remote")
ROUTES = {
    "Picker": (LOCAL, []),
    "RemotePicker": (REMOTE, []),
    "NamesPage": (ANY, [":rename"]),
    "SetupForm": (ANY, [":set_up"]),
    "SettingsPage": (ANY, ["o"]),
    "FriendsPage": (LOCAL, [":friends"]),
    "Help": (ANY, ["?"]),
    "TooSmall": (ANY, ["!shrink"]),
    "LogPage": (ANY, ["!deal", "l"]),
    "SavedPage": (ANY, ["!deal", "!home", "g"]),
    "HistoryPage": (ANY, ["!have_played", "h"]),
    "SharePage": (ANY, ["!have_played", "h", "!listed", ":share"]),
    "StandingsPage": (ANY, ["!have_played", "s"]),
    "PersonPage": (ANY, ["!have_played", "s", "!listed", "enter"]),
    "Guide": (ANY, ["!learn"]),
    "PuzzlePanel": (ANY, ["!puzzle"]),
    "ReviewPanel": (ANY, ["!review"]),
    "ReplayBar": (ANY, ["!have_played", "h", "!listed", ":replay"]),
    "ResultPanel": (REMOTE, ["!sit_together", "!finish"]),
    "SharedTable": (REMOTE, ["!sit_together"]),
    "LobbyScreen": (REMOTE, ["l"]),
    "GameChoice": (REMOTE, ["l", "t"]),
    "TableForm": (REMOTE, [":invite"]),
    "WaitingRoom": (REMOTE, ["!open_table"]),
    "InvitePage": (REMOTE, ["!open_table", "!invite"]),
    "QrPage": (REMOTE, ["!open_table", "q"]),
    "Prompt": (REMOTE, ["l", "e"]),
    "PeoplePage": (REMOTE, ["l", "p"]),
    "DevicesPage": (REMOTE, ["l", "p", "down", "enter"]),
    "PrivatePage": (REMOTE, ["l", "p", "down", "enter", "enter"]),
    "Question": (ANY, ["!choose_for_a_child", ":child"]),
    "LeavingPage": (OWNER, [":back"]),
}
"""Who can get to each screen, or to a game's screen with that part, and how from their first.

A step is a key, an action after a colon, or a method of Night's after a mark.
"""


def every_screen():
    """The name of each Page that can be shown, with a game's for each game."""
    for module in pkgutil.walk_packages(ui.__path__, "cardtable.ui."):
        importlib.import_module(module.name)
    pages = [Page]
    for page in pages:
        pages += page.__subclasses__()
    ours = [page for page in pages if page.__module__.startswith("cardtable.ui.")]
    shown = {page.__name__ for page in ours if page not in (Page, ListPage, GameScreen)}
    return shown | {screen_class(game).__name__ for game in game_names()}


def showing(app):
    """Nothing, once it has quit, which is a moment before its session ends."""
    if not app.screen_stack:
        return []
    screen = app.screen
    return [type(each).__name__ for each in (screen, *getattr(screen, "parts", ()))]


async def _soon(condition):
    """Waits for it, but not for long: a full table or a refusal may rightly stand in the way."""
    with suppress(TimeoutError):
        await asyncio.wait_for(until(condition), 5)


@cache
def _tables(game, players):
    """Each has a number of players from this range, and options for them."""
    return [(size, options) for size, options in tables(game) if size in players]


class Tally:
    def __init__(self):
        self.inputs, self.kinds, self.screens = Counter(), Counter(), Counter()
        self.frames = 0

    def add(self, terminal, kind, screens):
        self.inputs[terminal.kind] += 1
        self.kinds[kind] += 1
        self.screens.update((screen, terminal.kind) for screen in screens)

    @property
    def unreached(self):
        return (every_screen() | set(ROUTES)) - {screen for screen, _ in self.screens}


class Night:
    def __init__(self, seed, folder, tally, browser=None):
        self.luck, self.tally = Random(seed), tally
        self.story = deque(maxlen=25)
        """The last things that were done, for the report of a fault."""
        self._seeds = (f"secret-seed-{seed}-{number}" for number in count())
        self._secrecy, self._leaks = checks.Secrecy(), []
        self._links, self._skipped = [], 0
        limits = {"wrong_codes": 1000, "input_rate": 10**6, "tables": 100, "saved_games": 100}
        self.host = host = Host(folder / "server", web=True, invite=True, **limits)
        clock = host.lobby.clock
        host.lobby.clock = lambda: clock() + self._skipped
        remote = [
            terminals.Ssh("ann", host),
            terminals.Ssh("bob", host, has_key=False),
            terminals.Page("Cy", host),
            terminals.Page("Dee", host, touch=True),
        ]
        if browser:
            remote[1:] = [terminals.Chromium("Eve", host, browser)]
        self._roles = {
            "local": [terminals.Local("Lou", host)],
            "owner": [terminals.Owner("Hal", host)],
            "remote": remote,
        }
        self._browser = remote[-1] if browser else None
        self.terminals = [each for role in self._roles.values() for each in role]

    async def run(self, inputs_a_screen):
        with self._watched():
            await self.host.start()
            try:
                for terminal in self.terminals:
                    await terminal.connect()
                games = {screen_class(game).__name__: game for game in game_names()}
                goals = [*ROUTES, *games]
                self.luck.shuffle(goals)
                for goal in goals:
                    self._game = games.get(goal) or self.luck.choice(game_names())
                    at_table = goal in games or goal == "SharedTable"
                    await self._shake_at(goal, inputs_a_screen * (4 if at_table else 1))
                await self._check_nothing_is_stuck()
            finally:
                for terminal in self.terminals:
                    if terminal.app and terminal.alive:
                        await terminal.close()
                await self.host.stop()
                self.tally.frames += self._secrecy.frames
            self._check()

    @contextmanager
    def _watched(self):
        def watching(encode):
            def watched(app, runs):
                runs = [run._replace(segments=list(run.segments)) for run in runs]
                if leaked := self._secrecy.leaks(app, runs):
                    self._leaks.append(
                        f"{type(app).__name__} of {app.player} showed {leaked} on {showing(app)}"
                    )
                return encode(app, iter(runs))

            return watched

        def look_away(screen, page, really=GameScreen.look_away):
            page.deal_number = screen._deal_number  # For `checks.Secrecy`.
            really(screen, page)

        quick = {
            "cardtable.engine.catalogue.new_seed": lambda: next(self._seeds),
            "cardtable.ui.play.hand_over.QUIET": 0,
            "cardtable.games.durak.screen.REPEAT_DELAY": 0,
            "cardtable.games.durak.endings.NODES": 6000,
            "cardtable.games.duo.coach._DEALS": 25,
        }
        with ExitStack() as stack:
            for name, value in quick.items():
                stack.enter_context(patch(name, value))
            stack.enter_context(patch.dict(settings.SPEEDS, slow=0.1, normal=0.0, fast=0.03))
            stack.enter_context(patch.object(GameScreen, "look_away", look_away))
            for app in (BaseApp, BrowserApp):
                stack.enter_context(patch.object(app, "encode", watching(app.encode)))
            yield

    # Shaking

    async def _shake_at(self, goal, inputs):
        roles, steps = ROUTES.get(goal, (ANY, ["!deal"]))
        able = self._roles[self.luck.choice(roles)]
        lead = self._browser if self._browser and "remote" in roles else self.luck.choice(able)
        await self._lead(lead, goal, steps)
        await self._shake(lead)
        for _ in range(inputs - 1):
            roll = self.luck.random()
            other = self.luck.choice(self.terminals)
            if roll < 0.01:
                await self._upset(other)
            elif roll < 0.06 and not (lead.alive and goal in showing(lead.app)):
                await self._lead(lead, goal, steps)
            await self._shake(other if roll > 0.7 else lead)

    async def _shake(self, terminal):
        await self._revive(terminal)
        screens = showing(terminal.app)
        codes = [room.code for room in self.host.lobby.rooms.values()] + self._links[-1:]
        self.story.append([terminal.name, *screens, tuple(terminal.app.size)])
        kind, what = await monkey.shake(terminal, self.luck, codes)
        self.story[-1].append(what)
        self.tally.add(terminal, kind, screens)
        self._check()

    async def _upset(self, terminal):
        """What keys alone would seldom bring about."""
        upsets = [self._reconnect, self._let_time_pass, self.finish]
        if terminal in self._roles["remote"]:
            upsets.append(self._use_device_link)
        upset = self.luck.choice(upsets)
        self.story.append([terminal.name, upset.__name__])
        await self._revive(terminal)
        await upset(terminal)

    async def _reconnect(self, terminal):
        await terminal.close()
        await terminal.connect()

    async def _revive(self, terminal):
        if not terminal.alive or terminal.app._exit:
            await self._reconnect(terminal)

    async def _let_time_pass(self, terminal):
        self._skipped += 200
        for room in list(self.host.lobby.rooms.values()):
            self.host.lobby.tick(room)

    # Checking

    def _check(self):
        assert not self._leaks, self._leaks[0]
        crashes = [line for line in self.host.log if "crashed" in line or "Error" in line]
        assert not crashes, crashes[0]
        for terminal in self.terminals:
            if terminal.app.crash:
                raise terminal.app.crash

    async def _check_nothing_is_stuck(self):
        def astray():
            here = [each for each in self.terminals if each.alive and not each.app._exit]
            return [(each.name, showing(each.app)) for each in here if checks.is_astray(each.app)]

        await until(lambda: not astray(), lambda: f"for {astray()} to catch up")
        for terminal in self.terminals:
            await terminal.close()
        lobby = self.host.lobby
        await until(lambda: not lobby.visitors)
        self._skipped += 200
        for room in list(lobby.rooms.values()):
            checks.check_one_can_go_on(lobby, room)

    # Steering

    async def _lead(self, terminal, goal, steps):
        self.story.append([terminal.name, f"is led to {goal}"])
        await self.home(terminal)
        for step in steps:
            self._check()
            if step.startswith("!"):
                await getattr(self, step[1:])(terminal)
            elif step.startswith(":"):
                await self._do(terminal, lambda app, step=step: app.screen.run_action(step[1:]))
            else:
                await terminal.press(step)
        await _soon(lambda: not terminal.alive or goal in showing(terminal.app))

    async def _do(self, terminal, deed):
        """In the app's own task, as a handler would."""
        app, done = terminal.app, asyncio.Event()

        async def do():
            if asyncio.iscoroutine(result := deed(app)):
                await result
            done.set()

        app.call_later(do)
        await until(lambda: done.is_set() or not terminal.alive)
        await terminal.press("f1")

    async def _post(self, terminal, message):
        await self._do(terminal, lambda app: app.post_message(message))

    async def home(self, terminal):
        def pop_all(app):
            while len(app.screen_stack) > 1:
                app.pop_screen()

        await self._revive(terminal)
        if terminal.app.size.width < 44 or terminal.app.size.height < 20:
            await terminal.resize((80, 24))
        await self._do(terminal, pop_all)
        await self._revive(terminal)

    async def shrink(self, terminal):
        await terminal.resize((30, 10))

    async def deal(self, terminal):
        most = 7 if terminal.app.size.width >= 80 else 4
        players, options = self.luck.choice(_tables(self._game, range(1, most + 1)))
        others = [self.luck.choice(["bot:easy", f"山田{seat}"]) for seat in range(1, players)]
        match = deal(self._game, seats=["Ann", *others], **options)
        await self._post(terminal, Play(match, hints=not match.game.secret))

    def _played(self, game):
        seats = ["Ann"] + ["bot:easy"] * (find(game).usual_size() - 1)
        match = deal(game, seats=seats, **supplied(game, "SHORT", {}))
        return play_at_random(match, self.luck.random())

    async def have_played(self, terminal):
        Save(terminal.app.home.saves)(self._played(self._game))
        await files.all_written()

    async def listed(self, terminal):
        """Wait for a page that reads from the disk."""
        await _soon(lambda: any(each.count for each in terminal.app.screen.query(Listing)))

    async def learn(self, terminal):
        await self._post(terminal, Learn(self.luck.choice([*filter(has_lesson, game_names())])))

    async def puzzle(self, terminal):
        await self._post(terminal, ShowPuzzle())

    async def review(self, terminal):
        await self._post(terminal, ShowReview(Replay(self._played("durak"))))

    async def open_table(self, terminal, friends=1):
        players, options = self.luck.choice(_tables(self._game, range(2, 5)))
        others = ["" if seat < friends else "easy" for seat in range(players - 1)]
        terms = Terms(hints=not find(self._game).secret, slow=self.luck.random() < 0.1)
        await self._post(terminal, SetTable(self._game, others, options, terms))

    async def invite(self, terminal):
        await self._post(terminal, ShowInvitation())

    async def choose_for_a_child(self, terminal):
        game = self.luck.choice([game for game in game_names() if find(game).for_a_child])
        await self._do(terminal, lambda app: app.screen.menu.point_at(game))

    async def sit_together(self, terminal):
        """With some of the others, of whom any that find no seat watch."""
        others = [each for each in self._roles["remote"] + self._roles["owner"] if each != terminal]
        others = self.luck.sample(others, 2)
        await self.open_table(terminal, friends=self.luck.randint(1, 2))
        for other in others if terminal.app.attendance else ():
            await self.home(other)
            await self._enter(other, terminal.app.attendance.listing.code)
        await terminal.press("f1")

    async def _enter(self, terminal, code):
        def enter(app):
            try:
                app.post_message(CodeEntered(app.visitor.enter(code)))
            except ValueError as refusal:
                app.notify(str(refusal))

        await self._do(terminal, enter)

    async def _use_device_link(self, terminal):
        other = self.luck.choice([each for each in self._roles["remote"] if each != terminal])
        await self._revive(other)
        self._links.append(str(other.app.visitor.new_link()))
        await self._enter(terminal, self._links[-1])

    async def finish(self, terminal):
        """Play to the end for everyone, and spare all who sit there the watching of it."""
        screen = terminal.app.screen
        if not checks.has_secrets(screen):
            return
        table = screen.access._table
        for other in self.terminals:
            for each in other.app.screen_stack:
                if isinstance(each, GameScreen) and each.access._table is table:
                    each.playback.skipping = True
        table.stop()
        play_at_random(table.match, self.luck.random())
        table.changed()
        await until(lambda: not (screen.is_active and screen.behind and not screen.cramped))
