"""How the picker looks: the games laid out as cards, and under them the ways to play one."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import entries, find, game_names
from cardtable.ui.drawing.bars import CHOSEN, TALL, Button, button, button_row
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip, flow, width
from cardtable.ui.drawing.faces import SLIM, fitting
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.widgets.controls import spinner

_LABEL = 19
"""The columns of a way's label."""
_FAN = 4
"""The columns that show of a card under another."""
_AROUND_CARD = 2
"""The rows of a game beside its card's: one for the chosen card to rise into, and the title."""
_WIDEST_GAME = 27


class Way(NamedTuple):
    """A row under the chosen game."""

    label: str
    action: str
    note: str = ""
    turn: str = ""
    """An action that takes -1 or 1. With it, the note is a value that can be changed."""
    edit: str = ""
    """An action that the note is a button for."""
    suggested: bool = False
    advice: Sequence[str] = ()
    """Goes beside the value: the first of these wordings that fits."""


class Banner(NamedTuple):
    """The top line: a button, what it is about, and perhaps a lesser button."""

    label: str
    action: str
    text: str
    more: Button | None = None
    damaged: bool = False


class Offering(NamedTuple):
    """All that the picker shows."""

    game: str
    ways: Sequence[Way]
    main: str
    """The action of the way that Enter leads to."""
    summary: Sequence[str] = ()
    """The set-up, which is the last way's note."""
    banner: Banner | None = None
    links: Sequence[Button] = ()
    most_ways: int = 1
    """Of any game, so that nothing moves from one game to the next."""
    start: Hashable = None
    """Where the cursor is until the player moves it. None is on the game."""


class _Plan(NamedTuple):
    """The rows of each part, and the fewest that this must leave for the games."""

    games: int
    way: int
    banner: int
    links: int

    def panel(self, ways: int) -> int:
        """Ways of two rows have their blank one below, so the first needs another above."""
        return ways * self.way + (3 if self.way == 2 else 2)

    def fixed(self, ways: int) -> int:
        return self.banner + self.panel(ways) + self.links


_WIDE_PLANS = (
    _Plan(games=13, way=2, banner=TALL, links=TALL),
    _Plan(games=12, way=1, banner=TALL, links=TALL),
    _Plan(games=10, way=1, banner=1, links=TALL),
    _Plan(games=0, way=1, banner=1, links=1),
)
_NARROW_PLANS = (
    _Plan(games=9, way=TALL, banner=TALL, links=TALL),
    _Plan(games=7, way=2, banner=TALL, links=TALL),
    _Plan(games=8, way=1, banner=TALL, links=TALL),
    _Plan(games=0, way=1, banner=1, links=1),
)


class _Grid(NamedTuple):
    across: int
    down: int
    slot: int
    """The columns of each game."""
    card: Size

    @property
    def height(self) -> int:
        return self.down * (self.card.height + _AROUND_CARD)


def draw(board: Board, shown: Offering, cursor: Hashable) -> None:
    columns, rows = board.area.size
    plan = _plan(board.area.size, shown.most_ways)
    room = rows - plan.fixed(shown.most_ways)
    grid = _grid(Size(columns, room), board.pixels)
    over_banner, over_games, over_panel, over_links = _gaps(room - grid.height)
    wide = min(columns, 68)
    left = (columns - wide) // 2

    y = over_banner + plan.banner + over_games
    if board.pixels:
        _baize(board, Region(0, 0, columns, y + grid.height + over_panel // 2))
    _games(board, y, grid, shown.game, cursor)
    if shown.banner:
        _banner(board, Region(left, over_banner, wide, plan.banner), shown.banner, cursor)
    y += grid.height + over_panel
    panel = Region(left, y, wide, plan.panel(shown.most_ways))
    if len(shown.ways) > 1:
        _ways(board, panel, plan.way, shown, cursor)
        buttons = [link._replace(quiet=True) for link in shown.links]
    else:
        rules = find(shown.game)
        board.centre(panel, _text_row(panel), rules.tagline)
        board.centre(panel, _text_row(panel) + 1, rules.size_span(), "dim")
        buttons = [Button(way.label, Action(way.action)) for way in shown.ways]
    y = panel.bottom + over_links
    button_row(board, board.area, y, buttons, cursor, tall=plan.links == TALL)


def _plan(size: Size, ways: int) -> _Plan:
    plans = _NARROW_PLANS if size.width < NARROW else _WIDE_PLANS
    for plan in plans:
        if plan.fixed(ways) + plan.games <= size.height:
            return plan
    return plans[-1]


def _gaps(spare: int) -> list[int]:
    """Rows to spare are dealt out in turn. The last share is left at the foot."""
    each, odd = divmod(max(0, spare), 5)
    turns = (2, 0, 1, 3)
    return [each + 1 if turn < odd else each for turn in turns]


def _grid(room: Size, pixels: bool) -> _Grid:
    """One line of games, or two if that makes the cards larger. The rest go on further pages."""
    games = len(entries())
    narrowest = max(width(entry.title) for entry in entries().values()) + 1
    grids = []
    for down in (1, 2):
        rows = room.height // down - _AROUND_CARD
        if down > 1 and rows < SLIM.height:
            break
        across = ceil(games / down)
        columns = room.width
        if across * narrowest > columns:
            columns -= 6  # For the arrows to the other pages.
            pages = ceil(across / max(1, columns // narrowest))
            across = ceil(across / pages)
        slot = min(_WIDEST_GAME, columns // across)
        card = fitting(slot - 1, rows)
        if pixels and slot == SLIM.width:
            card = fitting(slot, rows)  # Pixel cards have an edge, so they may touch.
        grids.append(_Grid(across, down, slot, card))
    return max(grids, key=lambda grid: (min(games, grid.across * grid.down), grid.card.area))


def _banner(board: Board, area: Region, banner: Banner, cursor: Hashable) -> None:
    tall = area.height == TALL
    if area.width < NARROW:
        padding = ""
        area = area.shrink((0, 1, 0, 1)) if tall else area
    else:
        padding = " "
    first = Button(banner.label, Action(banner.action), padding=padding)
    button(board, area.x, area.y, first, chosen=cursor == first.target, tall=tall)
    x = area.x + first.width + 1
    end = area.right
    if banner.more:
        more = banner.more._replace(quiet=True, padding=padding)
        end -= more.width
        button(board, end, area.y, more, chosen=cursor == more.target, tall=tall)
    room = end - x - 1
    # What follows the last dot is the first to go.
    text = banner.text if width(banner.text) <= room else banner.text.rsplit(" · ", 1)[0]
    lines = flow(text.split(), room)[:TALL] if tall else [clip(text, room)]
    for y, line in enumerate(lines, area.y + (area.height - len(lines) + 1) // 2):
        board.text(x, y, line, "warn" if banner.damaged else "text")


def _baize(board: Board, area: Region) -> None:
    """The games lie on the table's cloth."""
    for y in area.intersection(board.area).line_range:
        board.grounds[y] = "baize"
    board.fill(area, "text")


def _games(board: Board, top: int, grid: _Grid, chosen: str, cursor: Hashable) -> None:
    games = game_names()
    columns = board.area.width
    per_page = grid.across * grid.down
    first = games.index(chosen) // per_page * per_page
    page = games[first : first + per_page]
    rows = grid.card.height + _AROUND_CARD
    areas = {}
    for down in range(grid.down):
        line = page[down * grid.across : (down + 1) * grid.across]
        x = (columns - grid.slot * len(line)) // 2
        for game in line:
            areas[game] = Region(x, top + down * rows, grid.slot, rows)
            x += grid.slot
    others = [game for game in page if game != chosen]
    for game in [*others, chosen]:
        _game(board, areas[game], grid.card, game, chosen=game == chosen, has_cursor=game == cursor)
    if len(page) < len(games):
        before = games[first - 1]
        after = games[(first + len(page)) % len(games)]
        for x, arrow, game in ((0, "◂", before), (columns - 3, "▸", after)):
            board.text(x + 1, top + grid.height // 2, arrow, "text bold")
            board.target(Region(x, top, 3, grid.height), game)


def _game(
    board: Board, area: Region, size: Size, game: str, *, chosen: bool, has_cursor: bool
) -> None:
    rules = find(game)
    fanned = max(0, area.width - 4 - size.width) // _FAN
    *under, top = read_cards(rules.emblem)[-1 - fanned :]
    x = area.x + (area.width - size.width - _FAN * len(under)) // 2
    y = area.y if chosen else area.y + 1
    for card in under:
        board.stamp(Sprite(card, x, y, size, showing=_FAN))
        x += _FAN
    board.stamp(Sprite(top, x, y, size, "cursor" if has_cursor else "plain"))
    title = rules.title
    ink = "dim"
    if chosen:
        title = f"▸ {title} ◂" if width(title) + 4 <= area.width else f"▸{title}◂"
        ink = CHOSEN if has_cursor else "text bold"
    board.fill(Region(area.x, area.bottom - 1, area.width, 1), "text")  # Over the card's shadow.
    board.text(area.x + (area.width - width(title)) // 2, area.bottom - 1, title, ink)
    board.target(area, game)
    if has_cursor:
        board.caret = Offset(area.x + area.width // 2, area.bottom - 1)


def _ways(board: Board, area: Region, pitch: int, shown: Offering, cursor: Hashable) -> None:
    rules = find(shown.game)
    roomy = area.width >= NARROW
    board.panel(area)
    title = f"{rules.tagline} · {rules.size_span()}" if roomy else rules.tagline
    board.centre(area.shrink((0, 1, 0, 1)), area.y, f" {title} ", "text on shade")

    margin = 3 if roomy else 1
    label = Region(area.x + margin, area.y + (2 if pitch == 2 else 1), _LABEL + 4, pitch)
    note_x = label.right + margin - 1 if roomy else label.right + 1
    note = Region(note_x, label.y, area.right - margin - note_x, pitch)
    summary, rest = _parted(shown.summary, note.width)
    ways = list(shown.ways)
    if shown.summary:
        ways[-1] = ways[-1]._replace(note=summary)
    for at, way in enumerate(ways):
        down = (0, at * pitch)
        next_press = way.action == shown.main and cursor == shown.game
        board.target(label.union(note).translate(down), Action(way.action))
        _way_label(board, label.translate(down), way, cursor, next_press)
        _way_note(board, note.translate(down), way, cursor)
    if rest:
        rest = clip(rest, area.width - 4)
        x = min(note.x - 1, area.right - width(rest) - 3)
        y = _text_row(note) + (len(ways) - 1) * pitch + 1
        board.text(x, y, f" {rest} ", "dim on shade")


def _parted(summary: Sequence[str], room: int) -> tuple[str, str]:
    """As much of the summary as fits, and the rest."""
    count = len(summary)
    while count and width(" · ".join(summary[:count])) > room:
        count -= 1
    return " · ".join(summary[:count]), " · ".join(summary[count:])


def _text_row(area: Region) -> int:
    return area.y + (area.height - 1) // 2


def _way_label(board: Board, area: Region, way: Way, cursor: Hashable, next_press: bool) -> None:
    """A button while it has the cursor, or is what Enter leads to. Otherwise only words."""
    shown = Button(clip(way.label, _LABEL).ljust(_LABEL), Action(way.action))
    chosen = cursor == shown.target
    y = _text_row(area)
    if not (chosen or next_press):
        board.text(area.x + 2, y, shown.label, "text on shade")
        return
    tall = area.height > 1  # Then it has a blank row above and below to grow into.
    button(board, area.x, y - 1 if tall else y, shown, chosen=chosen, tall=tall, paper="shade")
    if chosen and way.turn:
        board.text(area.right - 1, y, " ", CHOSEN)  # Its ◂ would be taken for the value's.


def _way_note(board: Board, area: Region, way: Way, cursor: Hashable) -> None:
    y = _text_row(area)
    if way.turn:
        field = Region(area.x, area.y, min(area.width, 19), area.height)
        if way.advice and area.width < 30:
            field = Region(area.x, area.y, 12, area.height)
        ink = "text on felt bold" if cursor == Action(way.action) else "text on felt"
        spinner(board, field, way.note, ink, Action(f"{way.turn}(-1)"), Action(f"{way.turn}(1)"))
        room = area.right - field.right - 1
        advice = next((words for words in way.advice if width(words) <= room), "")
        board.text(field.right + 1, y, advice, "dim on shade")
    elif way.edit:
        words = f"{clip(way.note, area.width - 2)} ›"
        link = Region(area.x, area.y, width(words), area.height)
        chosen = cursor == Action(way.edit)
        if chosen:
            board.caret = Offset(area.x, y)
        board.text(area.x, y, words, CHOSEN if chosen else "dim on shade")
        board.target(link, Action(way.edit))
    else:
        ink = "text on shade bold" if way.suggested else "dim on shade"
        board.text(area.x, y, clip(way.note, area.width), ink)
