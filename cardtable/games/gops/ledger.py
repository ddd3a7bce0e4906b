"""GOPS's ledger: a row a seat, with its points, unspent cards, last bid and past rounds."""

from collections.abc import Callable, Collection
from itertools import takewhile
from typing import NamedTuple

from textual.geometry import Region

from cardtable.engine.cards import RANKS
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.scene import Scene

from .bidding import worth
from .rules import View

_ROUND = 4


class _Column(NamedTuple):
    title: str
    width: int
    cell: Callable[[int], tuple[str, str]]
    """A seat's text and its ink."""
    footer: str = ""


def ledger(board: Board, area: Region, scene: Scene[View], sheet: bool) -> Region:
    """With `sheet`, the rounds take the room of the cards and bids. Gives the area below."""
    view = scene.sight.view
    players = len(scene.seats)
    narrow = area.width < NARROW
    points = "Pts" if narrow else "Points"
    columns = [_Column(points, len(points), lambda seat: (f"{view.points[seat]:>3}", "text bold"))]
    if not sheet and not scene.sight.outcome:
        columns += _bidding(scene, narrow)
    footer = any(column.footer for column in columns)
    headed = area.height > players + footer + 3 or sheet
    boxed = area.height >= players + 16
    tagged = [f"{seat.name} {seat.tag}".strip() for seat in scene.seats]
    spare = area.width - 3 - 4 * boxed - sum(column.width for column in columns)
    gap = 2 if max(width(seat.name) for seat in scene.seats) + 2 * len(columns) < spare else 1
    spare -= gap * len(columns)
    named = min(spare, 12 if narrow else 99, max(7, *map(width, tagged)))
    rounds = range(len(view.sheet) if view.sheet[1:] or not scene.sight.outcome else 0)
    fit = rounds[max(0, len(rounds) - (spare - named) // (_ROUND + gap)) :]
    columns += [_round(view, number) for number in fit]
    wide, tall = (
        2 + named + sum(column.width + gap for column in columns),
        players + headed + footer,
    )
    box = Region(area.x + (area.width - wide) // 2, area.y + boxed, wide, tall)
    if boxed:
        board.panel(box.grow((1, 2, 1, 2)))
    else:
        board.fill(Region(area.x, box.y, area.width, box.height), "text on shade")
    top = box.y + headed
    for seat, (name, tag, _) in enumerate(scene.seats):
        waiting = seat in scene.sight.waiting
        board.anchor(seat, box.x, top + seat)
        ink = "accent on shade bold" if waiting else "text on shade bold"
        x = board.text(box.x, top + seat, ("▸ " if waiting else "  ") + clip(name, named), ink)
        if width(tagged[seat]) <= named:
            board.text(x + 1, top + seat, tag, "dim on shade")
    if footer:
        board.text(box.x + 2, top + players, "Prizes", "dim on shade")
    x = box.x + 2 + named + gap
    for column in columns:
        if headed:
            board.text(x, box.y, column.title, "dim on shade")
        for seat in range(players):
            text, ink = column.cell(seat)
            role, *bold = ink.split()
            board.prose(x, top + seat, text, " ".join([role, "on shade", *bold]))
        board.text(x, top + players, column.footer, "d on shade")
        x += column.width + gap
    return area.shrink((tall + 2 * boxed, 0, 0, 0))


def _bidding(scene: Scene[View], narrow: bool) -> list[_Column]:
    sight = scene.sight
    view = scene.sight.view
    aces_high = bool(sight.options["aces-high"])
    ranks = sorted(range(1, int(sight.options["cards"]) + 1), key=lambda r: worth(r, aces_high))

    def row(held: Collection[int]) -> str:
        shown = (RANKS[r] if r in held else "·".rjust(len(RANKS[r])) for r in ranks)
        return ("" if narrow else " ").join(shown)

    def unspent(seat: int) -> tuple[str, str]:
        return row({card.rank for card in view.unspent[seat]}), "text"

    def last_bid(seat: int) -> tuple[str, str]:
        if view.last is None:
            return "", "dim"
        last = view.last
        bid = view.last.bids[seat].face.rjust(3)
        if seat == last.winner:
            return f"{bid} {'★' if narrow else 'won'}", "text bold"
        fate = "tied" if seat in last.cancelled else "psyched" if seat in last.psyched else ""
        return bid if narrow else f"{bid} {fate}", "dim"

    def now(seat: int) -> tuple[str, str]:
        if seat == sight.seat and view.bid:
            return f"laid {view.bid.face}", "text"
        if scene.seats[seat].absent:
            return "away", "warn"
        return ("choosing", "dim") if seat in sight.waiting else ("bid laid", "text")

    # With two suits of prizes, nobody knows which will be turned.
    known = not sight.options["bid-gops"]
    this_round = takewhile(lambda event: event.kind != "round", reversed(sight.events))
    to_come = set(ranks) - {event.cards[0].rank for event in this_round if event.kind == "prize"}
    cards = _Column("Cards left", max(10, len(row(()))), unspent, row(to_come) if known else "")
    if narrow:
        return [cards, _Column("Last", 5, last_bid)]
    last = _Column("Last bid", 11 if sight.options["psych"] else 8, last_bid)
    return [cards, last, _Column("Now", 8, now)]


def _round(view: View, number: int) -> _Column:
    def won(seat: int) -> tuple[str, str]:
        before = view.sheet[number - 1][seat] if number else 0
        return f"{view.sheet[number][seat] - before:>{_ROUND}}", "text"

    return _Column(f"R{number + 1}".rjust(_ROUND), _ROUND, won)
