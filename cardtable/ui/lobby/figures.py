"""People drawn on the cloth: a court card for a person, a back for a computer, a gap for nobody."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from cardtable.engine.cards import read_cards
from cardtable.ui.drawing.bars import CHOSEN
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.columns import clip, clip_apart, width
from cardtable.ui.drawing.faces import MEDIUM, TINY, Look, fitting

_FACES = read_cards("KH QC JD QH KS JC QS KD JH KC QD JS")
_CARD_TEXT = frozenset("KQJ♠♥♦♣")
_AROUND_CARD = 3
"""Rows: one above it, and two for the name and a note."""
_NARROWEST = 10
_WIDEST = 26
_IN_A_LIST = 20
"""The fewest columns for a name and its note, where there is no room for cards."""


class Figure(NamedTuple):
    name: str
    note: str = ""
    look: Look = "plain"
    is_person: bool = True


def rows_for_figures(count: int) -> int:
    """The fewest that show them all, in the narrowest window."""
    return ceil(count / 2)


def draw_figures(
    board: Board, area: Region, figures: Sequence[Figure], cursor: Hashable = None
) -> None:
    """Each one's target is its number."""
    for y in area.line_range:
        board.grounds[y] = "baize"
    board.fill(area, "text")
    count = len(figures)
    cards = {down: _card(area.size, ceil(count / down), down) for down in (1, 2, 3)}
    down = max(cards, key=lambda each: cards[each].area)
    if cards[down]:
        _draw_cards(board, area, figures, cursor, ceil(count / down), cards[down])
    else:
        _draw_list(board, area, figures, cursor)


def _card(room: Size, across: int, down: int) -> Size:
    """The largest that fits and has no rank drawn on it. It has no area if none does."""
    columns = room.width // across
    rows = room.height // down - _AROUND_CARD
    if columns < _NARROWEST or rows < TINY.height:
        return Size(0, 0)
    return fitting(columns - 2, rows, MEDIUM)


def _draw_cards(
    board: Board, area: Region, figures: Sequence[Figure], cursor: Hashable, across: int, card: Size
) -> None:
    count = len(figures)
    step = min(_WIDEST, area.width // across)
    pitch = card.height + _AROUND_CARD
    top = area.y + (area.height - pitch * ceil(count / across)) // 2
    for at, figure in enumerate(figures):
        row, column = divmod(at, across)
        in_row = min(across, count - row * across)
        left = area.x + (area.width - step * in_row) // 2
        place = Region(left + column * step, top + row * pitch, step, pitch)
        sprite = Sprite(None, place.x + (step - card.width) // 2, place.y + 1, card, figure.look)
        if figure.is_person:
            _portrait(board, sprite._replace(card=_FACES[at % len(_FACES)]), figure.name)
        else:
            board.stamp(sprite)
        y = place.bottom - 2
        board.fill(Region(place.x, y, step, 1), "text")  # Over the card's shadow.
        name = _called(figures, at, step - 1, cursor)
        board.text(place.x + (step - width(name)) // 2, y, name, _ink(figure, at == cursor))
        board.centre(place, y + 1, clip(figure.note, step - 1), "dim")
        board.target(place, at)
        if at == cursor:
            board.caret = Offset(place.x + step // 2, y)


def _portrait(board: Board, sprite: Sprite, name: str) -> None:
    """A court card without its text, which a screen reader would give as a card in play."""
    board.stamp(sprite)
    area = sprite.region
    for y in area.line_range:
        for x in area.column_range:
            if board.chars[y][x] in _CARD_TEXT:
                board.chars[y][x] = " "
    if not board.pixel_fronts(sprite.size):
        x = area.x + area.width // 2
        y = area.y + area.height // 2
        board.text(x, y, name[:1], board.inks[y][x])


def _draw_list(board: Board, area: Region, figures: Sequence[Figure], cursor: Hashable) -> None:
    across = max(1, min(len(figures), area.width // _IN_A_LIST))
    fit = across * area.height
    if len(figures) > fit > 1:
        figures = [*figures[: fit - 1], Figure("", f"and {len(figures) - fit + 1} more")]
    step = min(area.width // across, _WIDEST)
    left = area.x + (area.width - step * across) // 2
    top = area.y + max(0, area.height - ceil(len(figures) / across)) // 2
    for at, figure in enumerate(figures[:fit]):
        row, column = divmod(at, across)
        place = Region(left + column * step, top + row, step, 1)
        name = _called(figures, at, step * 3 // 5, cursor)
        note = clip(f" {figure.note}".rstrip(), step - 1 - width(name))
        x = place.x + (step - width(name + note)) // 2
        x = board.text(x, place.y, name, _ink(figure, at == cursor))
        board.text(x, place.y, note, "dim")
        board.target(place, at)
        if at == cursor:
            board.caret = place.offset


def _called(figures: Sequence[Figure], at: int, most: int, cursor: Hashable) -> str:
    names = [figure.name for figure in figures]
    return f"▸{clip_apart(names, most - 2)[at]}◂" if at == cursor else clip_apart(names, most)[at]


def _ink(figure: Figure, has_cursor: bool) -> str:
    if has_cursor:
        return CHOSEN
    return "dim" if figure.look == "slot" else "text bold"
