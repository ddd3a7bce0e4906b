"""GOPS's ledger: a row a seat, with its points, unspent cards, last bid and past rounds."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region

from cardtable.engine.cards import RANKS
from cardtable.games.gops import View, worth
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.games.scene import Scene

_ROUND = 4


class _Column(NamedTuple):
    title: str
    width: int
    cell: Callable[[int], tuple[str, str]]
    """A seat's text and its ink."""


def ledger(board: Board, area: Region, scene: Scene[View], sheet: bool) -> int:
    """With `sheet`, the rounds take the room of the cards and bids. Gives the rows taken."""
    view, players = scene.view, len(scene.names)
    columns = [_Column("Points", 6, lambda seat: (f"{view.points[seat]:>4}", "text bold"))]
    if not sheet:
        columns += _bidding(scene)
    boxed = area.height >= players + 12
    tagged = [f"{name} {tag}".strip() for name, tag in zip(scene.names, scene.tags, strict=True)]
    spare = area.width - 2 - 4 * boxed - sum(column.width for column in columns)
    gap = 2 if max(map(width, scene.names)) + 2 * len(columns) < spare else 1
    spare -= gap * len(columns)
    named = min(spare, max(6, *map(width, tagged)))
    rounds = range(len(view.sheet))
    fit = rounds[max(0, len(rounds) - (spare - named) // (_ROUND + gap)) :]
    columns += [_round(view, number) for number in fit]

    wide = 2 + named + sum(column.width + gap for column in columns)
    box = Region(area.x + (area.width - wide) // 2, area.y + boxed, wide, players + 1)
    if boxed:
        board.panel(box.grow((1, 2, 1, 2)))
    else:
        board.fill(Region(area.x, box.y, area.width, box.height), "text on shade")
    board.text(box.x + 2, box.y, "Player", "dim on shade")
    for seat, name in enumerate(scene.names):
        y, waiting = box.y + 1 + seat, seat in scene.sight.waiting
        board.anchor(seat, box.x, y)
        ink = "accent on shade bold" if waiting else "text on shade bold"
        x = board.text(box.x, y, ("▸ " if waiting else "  ") + clip(name, named), ink)
        if width(tagged[seat]) <= named:
            board.text(x + 1, y, scene.tags[seat], "dim on shade")
    x = box.x + 2 + named + gap
    for column in columns:
        board.text(x, box.y, column.title, "dim on shade")
        for seat in range(players):
            text, ink = column.cell(seat)
            role, *bold = ink.split()
            board.prose(x, box.y + 1 + seat, text, " ".join([role, "on shade", *bold]))
        x += column.width + gap
    return box.height + 2 * boxed


def _bidding(scene: Scene[View]) -> list[_Column]:
    view, sight = scene.view, scene.sight
    aces_high = bool(sight.options["aces-high"])
    ranks = sorted(range(1, int(sight.options["cards"]) + 1), key=lambda r: worth(r, aces_high))

    def unspent(seat: int) -> tuple[str, str]:
        held = {card.rank for card in view.unspent[seat]}
        shown = (RANKS[r] if r in held else "·".rjust(len(RANKS[r])) for r in ranks)
        return " ".join(shown), "text"

    def last_bid(seat: int) -> tuple[str, str]:
        if view.last is None:
            return "", "dim"
        last, bid = view.last, view.last.bids[seat].face.rjust(3)
        if seat == last.winner:
            return f"{bid} won", "accent bold"
        fate = "tied" if seat in last.cancelled else "psyched" if seat in last.psyched else ""
        return f"{bid} {fate}", "dim"

    def now(seat: int) -> tuple[str, str]:
        if sight.outcome:
            return "", "dim"
        if seat == sight.seat and view.bid:
            return f"laid {view.bid.face}", "text"
        if scene.tags[seat] == "away":
            return "away", "warn"
        return ("choosing", "dim") if seat in sight.waiting else ("bid laid", "text")

    return [
        _Column("Cards left", max(10, width(unspent(0)[0])), unspent),
        _Column("Last bid", 11 if sight.options["psych"] else 8, last_bid),
        _Column("Now", 8, now),
    ]


def _round(view: View, number: int) -> _Column:
    def won(seat: int) -> tuple[str, str]:
        before = view.sheet[number - 1][seat] if number else 0
        return f"{view.sheet[number][seat] - before:>{_ROUND}}", "text"

    return _Column(f"R{number + 1}".rjust(_ROUND), _ROUND, won)
