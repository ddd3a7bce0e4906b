"""The standings, for a player's own games and for a server's: a ranking at each game."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Size
from textual.widgets import Digits, Static

from cardtable.engine.catalogue import entry_of, find
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import folded
from cardtable.engine.text import counted
from cardtable.storage import files, progress
from cardtable.storage.saves import Saves
from cardtable.storage.tally import Heading, Player, Tally
from cardtable.ui.drawing.bars import TALL, has_room, is_phone, slab
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.widgets.controls import Caption
from cardtable.ui.widgets.form import Spinner
from cardtable.ui.widgets.listing import Listing, ink
from cardtable.ui.widgets.menu import Item, Menu
from cardtable.ui.widgets.page import WIDGET_STYLES, Page

Source = Callable[[], Awaitable[Tally]]
"""Gives the tally of one period, or raises a Refusal."""
_BARS = "▁▂▃▄▅▆"
"""No taller, or the plots of two rows would run together."""
_ROWS_ROUND_THE_LIST = 12
_LEAST_RANGE = 100
"""Points from the foot of a plot to its top, so that a steady rating looks steady."""


def from_records(saves: Saves, count: Callable[[Saves], Tally] = progress.tally_of) -> Source:
    async def source() -> Tally:
        await files.all_written()
        return await asyncio.to_thread(count, saves)

    return source


class _Choice(Spinner):
    FOCUS_ON_CLICK = False  # The keys stay the list's.


class StandingsPage(Page):
    CSS_PATH = [WIDGET_STYLES, "standings.tcss"]
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("left", "game(-1)", "Game", key_display="←→"),
        Binding("right", "game(1)", show=False),
        Binding("tab", "period", "Period", key_display="Tab"),
        Binding("enter", "detail", "Detail", key_display="Enter"),
    ]
    heading = "Standings"

    def __init__(self, periods: Mapping[str, Source], me: str = "", game: str = "") -> None:
        """It opens at the first period, at `game` or else the last one played, and on `me`."""
        super().__init__()
        self._periods = periods
        self._tally = Tally()
        self._ranking: list[tuple[str, Player]] = []
        self._wanted = game
        self._chosen = me
        """The key of the person under the cursor, who is followed from one game to the next."""
        self._game = _Choice("game", "", [("", "")], "")
        self._period = _Choice("period", "", [(name, name) for name in periods], None)
        self._duel = {part: Static(id=part, markup=False) for part in ("one", "score", "other")}
        self._digits = Digits()
        self._list = Listing(self._draw_row)
        self._caption = Caption()
        self.listeners = [self._list]

    @classmethod
    def of(cls, saves: Saves, name: str, game: str = "") -> "StandingsPage":
        periods = {
            "All time": from_records(saves),
            "Tonight": from_records(saves, progress.tally_of_tonight),
        }
        return cls(periods, folded(name), game)

    def content(self) -> ComposeResult:
        yield Horizontal(self._game, self._period, id="choices")
        duel = self._duel
        yield Horizontal(duel["one"], self._digits, duel["score"], duel["other"], id="duel")
        yield self._list
        yield self._caption

    def window_classes(self, window: Size) -> dict[str, bool]:
        # Textual's large digits are made of box lines, which ASCII can't stand in for.
        return {"roomy": has_room(window), "large": self.app.unicode}

    def on_mount(self) -> None:
        self._list.show(0, "Counting…")
        self._count()

    def on_resize(self) -> None:
        """As tall as the longest ranking needs, so that nothing moves from game to game."""
        window = self.app.size
        people = max([2, *map(len, self._tally.players.values())])
        fits_tall = has_room(window) and TALL * people <= window.height - _ROWS_ROUND_THE_LIST
        rows_each = TALL if fits_tall or is_phone(window) else 1
        self._list.set_tall(rows_each)
        self._list.styles.max_height = rows_each * people + 2

    def on_spinner_changed(self, changed: Spinner.Changed) -> None:
        if changed.spinner is self._period:
            self._count()
        else:
            self._wanted = self._game.value
            self._rank()

    @work(exclusive=True)
    async def _count(self) -> None:
        nothing = "No finished games yet."
        try:
            self._tally = await self._periods[self._period.value]()
        except Refusal as reason:
            self._tally = Tally()
            nothing = str(reason)
        games = [(game, entry_of(game).title) for game in self._tally.games()]
        wanted = self._wanted if self._wanted in self._tally.games() else self._tally.latest
        self._game.offer(games or [("", "")], wanted)
        self._game.display = bool(games)
        self.on_resize()
        self._rank(nothing)
        damaged = self._tally.damaged
        if damaged:
            more = f", and {len(damaged) - 1} more" if len(damaged) > 1 else ""
            self._caption.say(f"Not counted: {damaged[0].rpartition('/')[2]}{more}", "warn")
        self._caption.display = bool(damaged)

    def _rank(self, nothing: str = "") -> None:
        self._ranking = self._tally.ranking(self._game.value)
        keys = [key for key, _ in self._ranking]
        self._list.show(len(keys), nothing)
        self._list.move((keys.index(self._chosen) if self._chosen in keys else 0) - self._list.at)
        self._show_duel()
        self.update_keys()

    def on_listing_moved(self) -> None:
        if self._ranking:
            self._chosen, _ = self._ranking[self._list.at]
        self._show_duel_at_rest()

    @work(exclusive=True, group="duel")
    async def _show_duel_at_rest(self) -> None:
        """It costs several times as much as the cursor's move, so a held key goes without."""
        await asyncio.sleep(0.08)
        self._show_duel()

    def on_listing_opened(self) -> None:
        self.action_detail()

    def _show_duel(self) -> None:
        """The person under the cursor, against whoever they have played most."""
        parts = {"one": "", "score": "", "other": ""}
        if self._ranking:
            key, _ = self._ranking[self._list.at]
            for rival, duels in self._tally.rivals(self._game.value, key)[:1]:
                parts["one"] = self._tally.name(key)
                parts["score"] = f"{duels.ahead}-{duels.behind}"
                parts["other"] = self._tally.name(rival)
        for name, text in parts.items():
            self._duel[name].update(text, layout=name == "score")
        self._digits.update(parts["score"])

    def _draw_row(self, canvas: Canvas, at: int, paper: str) -> None:
        key, player = self._ranking[at]
        columns = canvas.area.width
        y = canvas.area.height // 2
        if paper == "gold":
            slab(canvas, canvas.area, "gold", "shade")
            canvas.text(0, y, "▸", ink("text", paper))

        wide = columns >= 60
        fields = [(self._figure(player).rjust(7), ink("title", paper, bold=True))]
        if wide and self._tally.rated:
            fields.append((_plot(player, 12), ink("text", paper)))
        fields.append((counted(player.games, "game").rjust(9), ink("dim", paper)))
        rate = f"{player.won / player.games:.0%}{' won' if wide else ''}" if player.games else ""
        fields.append((rate.rjust(8 if wide else 4), ink("dim", paper)))
        gap = 3 if wide else 1
        x = columns - sum(width(text) + gap for text, _ in fields)
        start = canvas.text(1, y, f"{at + 1:2}  ", ink("dim", paper))
        name = clip(self._tally.name(key), x - start)
        canvas.text(start, y, name, ink("text", paper, bold=True))
        for text, colour in fields:
            x = canvas.text(x + gap - 1, y, text, colour) + 1

    def _figure(self, player: Player) -> str:
        """What the ranking goes by."""
        if player.points is not None:
            return f"{player.points:,}"
        if self._tally.rated and entry_of(self._game.value).bots:
            return "new"
        return f"{player.won} won"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        offered = {"game": len(self._tally.games()) > 1, "detail": bool(self._ranking)}
        return offered.get(action, True)

    def label_for(self, binding: Binding) -> str:
        """On a phone the period's own arrows are there to be tapped."""
        return "" if binding.action == "period" and is_phone(self.app.size) else binding.description

    def action_game(self, by: int) -> None:
        self._game.action_turn(by)

    def action_period(self) -> None:
        self._period.action_turn(1)

    def action_detail(self) -> None:
        key, _ = self._ranking[self._list.at]
        self.app.push_screen(PersonPage(self._tally, self._game.value, key))


def _plot(player: Player, columns: int) -> str:
    """How the rating has gone lately."""
    course = player.course[-columns:] if player.points is not None else []
    low = min(course, default=0)
    span = max(_LEAST_RANGE, max(course, default=0) - low)
    steps = [(points - low) * (len(_BARS) - 1) // span for points in course]
    return "".join(_BARS[step] for step in steps).ljust(columns)


class PersonPage(Page):
    """One person at one game: their lines, and their score against each rival."""

    CSS_PATH = [WIDGET_STYLES, "standings.tcss"]

    def __init__(self, tally: Tally, game: str, key: str) -> None:
        super().__init__()
        self.heading = f"{tally.name(key)} · {entry_of(game).title}"
        self._own = Menu("Games, and the latest results", cursor=False)
        self._rivals = Menu("Finished ahead, and behind", cursor=False)
        self.listeners = [self._rivals]
        self._own_items = _own_items(tally, game, key)
        self._rival_items = [
            Item(
                rival,
                tally.name(rival),
                f"  {duels.level} level" if duels.level else "",
                f"{duels.ahead} – {duels.behind}",
            )
            for rival, duels in tally.rivals(game, key)
        ]

    def content(self) -> ComposeResult:
        yield self._own
        yield self._rivals

    def on_mount(self) -> None:
        self._own.offer(self._own_items)
        self._own.styles.height = len(self._own_items) + 2
        self._rivals.offer(self._rival_items, nothing="No games without help yet.")


def _own_items(tally: Tally, game: str, key: str) -> Sequence[Item]:
    items = []
    kinds = {(False, False): "Won", (False, True): "Won with help"}
    kinds |= {(True, False): "Alone", (True, True): "Alone, with help"}
    for (alone, aided), title in kinds.items():
        line = tally.lines.get(Heading(key, game, alone, aided))
        if line is None:
            continue
        figures = counted(line.games, "game") if alone else f"{line.won} of {line.games}"
        items.append(Item(title, title, f"  {figures}", "" if alone else line.plot()[-12:]))
        if line.loser and not aided:
            loser = f"The {find(game).loser}"
            items.append(Item(loser, loser, f"  {counted(line.loser, 'time')}"))
    return items
