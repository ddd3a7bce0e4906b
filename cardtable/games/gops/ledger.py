"""GOPS's ledger: a row a seat, with its points, unspent cards, last bid and past rounds."""

from collections.abc import Callable, Collection
from itertools import takewhile
from typing import NamedTuple

from textual.geometry import Region

from cardtable.engine.cards import RANKS
from cardtable.engine.sight import Sight
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import on_paper
from cardtable.ui.drawing.columns import clip_apart, width
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.scene import Scene, SeatLabel

from .bidding import worth
from .rules import View

_ROUND = 4


class _Column(NamedTuple):
    title: str
    width: int
    cell: Callable[[int], tuple[str, str]]
    """A seat's text and its ink."""
    footer: str = ""


def rank_row(sight: Sight[View], held: Collection[int], *, close: bool) -> str:
    """Every rank in the game from the lowest, with dots for those that are not held."""
    aces_high = bool(sight.options["aces-high"])
    ranks = sorted(range(1, int(sight.options["cards"]) + 1), key=lambda r: worth(r, aces_high))
    shown = (RANKS[rank] if rank in held else "·".rjust(len(RANKS[rank])) for rank in ranks)
    return ("" if close else " ").join(shown)


def prizes_to_come(sight: Sight[View]) -> set[int] | None:
    """Their ranks. With two suits of prizes, nobody knows which will be turned."""
    if sight.options["bid-gops"]:
        return None
    this_round = takewhile(lambda event: event.kind != "round", reversed(sight.events))
    turned = {event.cards[0].rank for event in this_round if event.kind == "prize"}
    return set(range(1, int(sight.options["cards"]) + 1)) - turned


def ledger(board: Board, area: Region, scene: Scene[View], sheet: bool) -> Region:
    """With `sheet`, the rounds take the room of the cards and bids. Gives the area below."""
    view = scene.sight.view
    players = len(scene.seats)
    narrow = area.width < NARROW
    points = "Pts" if narrow else "Points"
    columns = [_Column(points, len(points), lambda seat: (f"{view.points[seat]:>3}", "text bold"))]
    if not sheet and not scene.sight.outcome:
        columns += _bidding(scene, narrow)

    spare = area.width - 3 - sum(column.width for column in columns)
    gap = 2 if max(width(seat.name) for seat in scene.seats) + 2 * len(columns) < spare else 1
    spare -= gap * len(columns)
    longest = max(width(f"{seat.name} {_tag(seat)}".strip()) for seat in scene.seats)
    named = min(spare, max(7, longest), 12 if narrow else spare)
    one_round_only = scene.sight.outcome and len(view.sheet) == 1
    rounds = 0 if one_round_only else len(view.sheet)
    first = max(0, rounds - (spare - named) // (_ROUND + gap))
    columns += [_round(view, number) for number in range(first, rounds)]

    footers = 1 if any(column.footer for column in columns) else 0
    headings = 1 if sheet or area.height > players + footers + 3 else 0
    wide = 2 + named + sum(column.width + gap for column in columns)
    box = Region(area.x + (area.width - wide) // 2, area.y, wide, headings + players + footers)
    board.fill(Region(area.x, box.y, area.width, box.height), "text on shade")
    top = box.y + headings
    _draw_names(board, Region(box.x, top, named, players), scene)
    if footers:
        board.text(box.x + 2, top + players, "Prizes", "dim on shade")
    x = box.x + 2 + named + gap
    for column in columns:
        if headings:
            board.text(x, box.y, column.title, "dim on shade")
        for seat in range(players):
            text, ink = column.cell(seat)
            board.prose(x, top + seat, text, on_paper(ink, "shade"))
        board.text(x, top + players, column.footer, "d on shade")
        x += column.width + gap
    return area.shrink((box.height, 0, 0, 0))


def _tag(seat: SeatLabel) -> str:
    return seat.tag or ("bot" if seat.computer else "")


def _draw_names(board: Board, area: Region, scene: Scene[View]) -> None:
    names = clip_apart([seat.name for seat in scene.seats], area.width)
    for seat, (name, label) in enumerate(zip(names, scene.seats, strict=True)):
        y = area.y + seat
        waiting = seat in scene.sight.waiting
        ink = "accent" if waiting and seat == scene.holder else "text"
        board.anchor(seat, area.x, y)
        x = board.text(area.x, y, f"{'▸' if waiting else ' '} {name}", f"{ink} on shade bold")
        if width(f"{name} {_tag(label)}") <= area.width:
            board.text(x + 1, y, _tag(label), "dim on shade")


def _bidding(scene: Scene[View], narrow: bool) -> list[_Column]:
    sight = scene.sight
    view = sight.view

    def unspent(seat: int) -> tuple[str, str]:
        return rank_row(sight, {card.rank for card in view.unspent[seat]}, close=narrow), "text"

    def last_bid(seat: int) -> tuple[str, str]:
        last = view.last
        if last is None:
            return "", "dim"
        bid = last.bids[seat].face.rjust(3)
        if seat == last.winner:
            return f"{bid} {'★' if narrow else 'won'}", "text bold"
        if narrow or seat not in last.cancelled + last.psyched:
            return bid, "dim"
        return f"{bid} {'tied' if seat in last.cancelled else 'psyched'}", "dim"

    def now(seat: int) -> tuple[str, str]:
        if seat == sight.seat and view.bid:
            return f"laid {view.bid.face}", "text"
        if scene.seats[seat].absent:
            return "away", "warn"
        if seat in sight.waiting:
            return "choosing", "dim"
        return "" if scene.seats[seat].computer else "bid laid", "text"

    to_come = prizes_to_come(sight)
    footer = "" if to_come is None else rank_row(sight, to_come, close=narrow)
    cards = _Column("Cards left", max(10, len(rank_row(sight, (), close=narrow))), unspent, footer)
    if narrow:
        return [cards, _Column("Last", 5, last_bid)]
    last = _Column("Last bid", 11 if sight.options["psych"] else 8, last_bid)
    return [cards, last, _Column("Now", 8, now)]


def _round(view: View, number: int) -> _Column:
    def won(seat: int) -> tuple[str, str]:
        before = view.sheet[number - 1][seat] if number else 0
        return f"{view.sheet[number][seat] - before:>{_ROUND}}", "text"

    return _Column(f"R{number + 1}".rjust(_ROUND), _ROUND, won)
