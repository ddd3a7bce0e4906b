"""The standings: each person at each game, and each pair of rivals."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import groupby

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding

from cardtable.engine.refusal import Refusal
from cardtable.storage import files
from cardtable.storage.history import History
from cardtable.storage.saves import Saves
from cardtable.storage.standings import Rivalry, Standing, Standings, standings
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, flow
from cardtable.ui.widgets.controls import ButtonRow
from cardtable.ui.widgets.listing import Listing
from cardtable.ui.widgets.page import WIDGET_STYLES, Page

Source = Callable[[], Standings]
_Line = Callable[[Canvas], None]
_INKS = {"▇": "title", "▅": "text", "▃": "dim", "▁": "warn"}


def from_records(saves: Saves) -> Source:
    def count() -> Standings:
        past = History(saves)
        return standings(past.counted())._replace(damaged=past.damage())

    return count


class StandingsPage(Page):
    CSS_PATH = WIDGET_STYLES
    BINDINGS = [
        Binding("left", "turn(-1)", "Period", key_display="←→"),
        Binding("right,tab", "turn(1)", show=False),
        Binding("up", "scroll(-1)", "Scroll", key_display="↑↓"),
        Binding("down", "scroll(1)", show=False),
        Binding("pageup", "scroll(-14)", show=False),
        Binding("pagedown,space", "scroll(14)", show=False),
    ]
    heading = "Standings"

    def __init__(self, sources: Mapping[str, Source]) -> None:
        """Each is run in a thread. Several are tabs, by their names."""
        super().__init__()
        self._sources = list(sources.values())
        self._tabs = ButtonRow([(name, f"count({at})") for at, name in enumerate(sources)])
        self._listing = Listing(self._paint, cursor=False)
        self._lines: list[_Line] = []

    def content(self) -> ComposeResult:
        yield self._listing
        if len(self._sources) > 1:
            yield self._tabs

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self._sources) > 1

    def on_mount(self) -> None:
        self._listing.show(0, "Counting…")
        self._listing.hug()
        self._count(0)

    def action_turn(self, by: int) -> None:
        self.action_count((self._tabs.at + by) % len(self._sources))

    def action_count(self, at: int) -> None:
        self._tabs.move(at - self._tabs.at)
        self._count(at)

    def action_scroll(self, rows: int) -> None:
        self._listing.move(rows)

    @work(exclusive=True)
    async def _count(self, at: int) -> None:
        await files.all_written()
        nothing = "No finished games yet."
        try:
            self._lines = list(_lines(await asyncio.to_thread(self._sources[at])))
        except Refusal as reason:
            self._lines = []
            nothing = str(reason)
        self._listing.show(len(self._lines), nothing)
        self._listing.hug()

    def _paint(self, canvas: Canvas, at: int, paper: str) -> None:
        self._lines[at](canvas)


def _lines(table: Standings) -> Iterator[_Line]:
    for who, rows in groupby(table.people, lambda row: row.who):
        yield partial(_person, who.name)
        yield from (partial(_standing, row) for row in rows)
        yield partial(_text, "", "dim")
    if table.rivals:
        yield partial(_text, "Who finished ahead", "title on shade bold")
        yield from (partial(_rivalry, pair) for pair in table.rivals)
        yield partial(_text, "", "dim")
    if table.people:
        yield partial(_text, "Form: ▇ won  ▅ drew  ▃ placed  ▁ last", "dim on shade")
    for damage in table.damaged[:20]:
        for line in flow(f"Not counted: {damage.rpartition('/')[2]}".split(), 39):
            yield partial(_text, line, "warn on shade")


def _columns(canvas: Canvas) -> tuple[list[int], int]:
    """Where each figure ends, and how many games the plot has room for."""
    columns = canvas.area.width
    if columns < 60:
        return [19, 24, 29, 35], columns - 36
    return [28, 34, 41, 48], min(20, (columns - 51) // 2 + 1)


def _figures(canvas: Canvas, figures: tuple[object, ...], ink: str) -> None:
    for end, figure in zip(_columns(canvas)[0], figures, strict=True):
        canvas.text(end - len(str(figure)), 0, str(figure), ink)


def _text(text: str, ink: str, canvas: Canvas) -> None:
    canvas.text(1, 0, text, ink)


def _person(name: str, canvas: Canvas) -> None:
    ends, _ = _columns(canvas)
    canvas.text(1, 0, clip(name, ends[0] - 7), "title on shade bold")
    _figures(canvas, ("Games", "Won", "Rate", "Durak"), "dim on shade")
    canvas.text(ends[-1] + (1 if canvas.area.width < 60 else 3), 0, "Form", "dim on shade")


def _standing(row: Standing, canvas: Canvas) -> None:
    (ends, games) = _columns(canvas)
    narrow = canvas.area.width < 60
    room = ends[0] - len(str(row.games)) - 3
    canvas.text(2, 0, clip(row.title, room), "text on shade")
    _figures(canvas, (row.games, row.won, row.rate, row.times_last.strip()), "text on shade")
    for at, bar in enumerate(row.plot(games)):
        x = ends[-1] + (1 + at if narrow else 3 + 2 * at)
        canvas.text(x, 0, bar, f"{_INKS[bar]} on shade")


def _rivalry(pair: Rivalry, canvas: Canvas) -> None:
    columns = canvas.area.width
    tied = f"  {pair.level} tied" if pair.level else ""
    x = canvas.text(2, 0, f"{clip(pair.one.name, min(20, columns // 4))} ", "text on shade")
    x = canvas.text(x, 0, f"{pair.ahead} – {pair.behind} ", "text on shade bold")
    x = canvas.text(x, 0, clip(pair.other.name, columns - x - len(tied)), "text on shade")
    canvas.text(x, 0, tied, "dim on shade")
