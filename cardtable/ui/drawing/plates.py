"""Name plates: who sits in a seat, how they stand, and whether they are to move."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from cardtable.engine.cards import Cards
from cardtable.ui.drawing.bars import CHOSEN
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip, clip_apart, width
from cardtable.ui.drawing.scene import SeatLabel

ATTACKING = "onwarn on warn bold"
DEFENDING = "onnotice on notice bold"
_SHORTEST_NAME = 5


class Role(NamedTuple):
    """What a seat is doing: 'attacks Bob'."""

    words: str = ""
    short: str = ""
    """For a crowded table, if the words won't do."""
    ink: str = "dim"


NO_ROLE = Role()


class Plate(NamedTuple):
    seat: int
    label: SeatLabel
    to_move: bool = False
    yours: bool = False
    """It is the seat of whoever has the keyboard."""
    score: str = ""
    """A number and its unit: '6 cards'."""
    role: Role = NO_ROLE
    side: str = ""
    """Such as 'partner'."""
    held: int = 0
    """How many cards the seat holds face down."""
    hand: Cards | None = None
    """The same face up: with open hands, or when looking back."""


class _Piece(NamedTuple):
    text: str
    ink: str


@lru_cache(maxsize=256)
def _details(plate: Plate) -> list[str]:
    """What may follow the name, from the fullest to nothing."""
    label = plate.label
    bot = "bot" if label.computer else ""
    level = f"{label.level} {bot}".strip()
    number = plate.score.partition(" ")[0]
    ally = "ally" if plate.side == "partner" else plate.side.replace("team ", "T")
    forms = [
        (plate.side, level, label.tag, plate.score),
        (plate.side, bot, label.tag, plate.score),
        (plate.side, bot, label.tag, number),
    ]
    tight = [(ally, bot, label.tag, number), (ally or label.tag or bot, number), (number,), ()]
    return [" · ".join(filter(None, form)) for form in forms] + [
        " ".join(filter(None, form)) for form in tight
    ]


def _role(plate: Plate, columns: int) -> _Piece:
    words, short, ink = plate.role
    forms = [f" {words} ", f" {short or words} ", short or words] if words else [""]
    return _Piece(next((form for form in forms if width(form) <= columns), ""), ink)


def _pieces(plate: Plate, names: Sequence[str], columns: int) -> list[_Piece]:
    """The name and as much after it as fits. The details give way first, and then the name."""
    name = plate.label.name
    lead = "▸ " if plate.to_move else " "
    details = _details(plate)
    # A name is cut short only to keep the briefest details.
    needs = [width(name)] * 3 + [min(width(name), _SHORTEST_NAME)] * (len(details) - 3)
    fitting = (
        detail
        for detail, need in zip(details, needs, strict=True)
        if need + width(detail) + 4 <= columns
    )
    detail = next(fitting, "")
    room = columns - len(lead) - 1 - (width(detail) + 1 if detail else 0)
    if width(name) > room:
        name = clip_apart([name, *names], room)[0]
    ink = "key on bar bold"
    if plate.to_move:
        ink = CHOSEN if plate.yours else "onbutton on button bold"
    if detail and plate.to_move and width(name) < room:
        detail = " " + detail
    return [_Piece(f"{lead}{name} ", ink), _Piece(detail and f"{detail} ", "bartext on bar")]


def fits_one_row(plates: Sequence[Plate], columns: int) -> bool:
    """Whether each has room for its role beside its name and its score."""
    return all(_needs(plate, _details(plate)[1], with_role=True) <= columns for plate in plates)


def _needs(plate: Plate, detail: str, with_role: bool) -> int:
    role = width(plate.role.words) + 3 if with_role else 0
    return width(plate.label.name) + width(detail) + 5 + role


def name_plate(
    board: Board, box: Region, plate: Plate, others: Sequence[Plate] = (), *, role_at: int = 0
) -> Region:
    """Centred in the box's first row, with its role beside it or `role_at` rows away.

    Its name stays different from those of the `others`. Gives its place.
    """
    names = [other.label.name for other in others]
    # Computers all give their levels, or none does.
    computers = [other for other in others if other.label.computer]
    if not all(_needs(other, _details(other)[0], not role_at) <= box.width for other in computers):
        plate = plate._replace(label=plate.label._replace(level=""))
    if role_at:
        pieces = _pieces(plate, names, box.width)
        _write(board, box, box.y + role_at, [_role(plate, box.width)])
    else:
        least = min(width(plate.label.name), _SHORTEST_NAME) + width(_details(plate)[-3]) + 4
        role = _role(plate, box.width - least)
        pieces = [*_pieces(plate, names, box.width - width(role.text)), role]
    place = _write(board, box, box.y, pieces)
    board.anchor(plate.seat, place.x + place.width // 2 - 3, box.y)
    return place


def _write(board: Board, box: Region, y: int, pieces: Sequence[_Piece]) -> Region:
    wide = min(box.width, sum(width(piece.text) for piece in pieces))
    left = x = box.x + (box.width - wide) // 2
    for text, ink in pieces:
        x = board.text(x, y, clip(text, box.right - x), ink)
    return Region(left, y, wide, 1)


def side_by_side(area: Region, count: int) -> list[Region]:
    """Equal shares of the area."""
    columns = area.width // max(1, count)
    left = area.x + (area.width - columns * count) // 2
    return [Region(left + at * columns, area.y, columns, area.height) for at in range(count)]
