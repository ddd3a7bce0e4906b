"""Name plates: who sits in a seat, how they stand, and whether they are to move."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.engine.cards import Cards
from cardtable.engine.seats import LEVELS
from cardtable.engine.text import counted
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.faces import CHIP, fitting
from cardtable.ui.drawing.hand import Held, hand


class Plate(NamedTuple):
    seat: int
    name: str
    tag: str
    to_move: bool
    detail: str = ""
    held: int | None = None
    """How many cards the seat holds."""
    hand: Cards | None = None
    """The same face up: with open hands, or when looking back."""
    side: str = ""
    """Such as 'partner'."""

    @property
    def words(self) -> str:
        """'5 cards', or '5 · defends'."""
        if not self.held:
            return self.detail
        return f"{self.held} · {self.detail}" if self.detail else counted(self.held, "card")


def name_plate(board: Board, box: Region, plate: Plate, *after: str) -> Region:
    """The name, and as many of the words after it as fit, centred in a row. Gives its place."""
    words = [word for word in (plate.side, *after) if word]
    crowded = width(plate.name) + width(" · ".join(words)) + 5 > box.width
    if crowded and plate.tag in words and plate.tag in LEVELS:
        words.remove(plate.tag)
    while words and min(width(plate.name), 6) + width(" · ".join(words)) + 4 > box.width:
        words.pop()
    words.sort(key=lambda word: word != plate.tag)
    rest = f"{' · '.join(words)} " if words else ""
    name = _shortened(plate.name, box.width - width(rest) - (3 if plate.to_move else 2))
    name = f"▸ {name} " if plate.to_move else f" {name} "
    rest = f" {rest}" if rest and plate.to_move and width(name + rest) < box.width else rest
    x = box.x + (box.width - width(name + rest)) // 2
    end = board.text(x, box.y, name, "ongold on gold bold" if plate.to_move else "text bold")
    end = board.text(end, box.y, rest, "dim")
    board.anchor(plate.seat, (x + end) // 2 - 3, box.y)
    return Region(x, box.y, end - x, 1)


def _shortened(name: str, most: int) -> str:
    """The number stays, since it is all that tells two computers apart."""
    stem, _, number = name.rpartition(" ")
    if width(name) > most > 3 and stem and len(number) == 1:
        return clip(stem, most - 1) + number
    return clip(name, most)


def plate_row(board: Board, area: Region, plates: Sequence[Plate], most_rows: int) -> Region:
    """Side by side, in two rows if that is allowed and says more. Gives the area below."""
    columns = min(area.width // max(1, len(plates)), 40)
    longest = max(width(f"{p.name} {p.side}".strip()) + len(" 00 · defends") + 3 for p in plates)
    two_rows = most_rows > 1 and longest > columns
    left = area.x + (area.width - columns * len(plates)) // 2
    for at, plate in enumerate(plates):
        box = Region(left + at * columns, area.y, columns, 1)
        if two_rows:
            plate = plate if plate.detail else plate._replace(detail=plate.side, side="")
            if plate.side == "partner" and columns < min(width(plate.name), 6) + 11:
                plate = plate._replace(side="ally")
            name_plate(board, box, plate, plate.tag)
            board.centre(
                box,
                box.y + 1,
                plate.words if len(plate.words) < columns else str(plate.held),
                "dim",
            )
        else:
            name_plate(
                board, box, plate, plate.words if longest <= columns else str(plate.held), plate.tag
            )
    return area.shrink((1 + two_rows, 0, 0, 0))


def open_hands(board: Board, area: Region, plates: Sequence[Plate], keep: int) -> Region:
    """Each seat's cards beside its name, leaving `keep` rows of the area. Gives those."""
    each = max(1, (area.height - keep) // len(plates))
    gap = int(each > 3)
    size = fitting(area.width // 7, each - gap) if each > 2 else CHIP
    named = min(area.width // 4, max(max(width(p.name) + 3, len(p.detail)) for p in plates))
    # As wide as a usual hand at least, so that the names keep still from move to move.
    wide = max(6, *[len(plate.hand or ()) for plate in plates]) * (size.width + 1)
    left = area.x + max(0, (area.width - wide) // 2 - named - 2)
    y = area.y
    for plate in plates:
        cards = [Held(card) for card in plate.hand or ()]
        room = Region(left + named + 2, y, min(wide, area.right - left - named - 3), size.height)
        if size == CHIP and len(cards) * CHIP.width > room.width:
            room = room.grow((0, 0, len(cards) * CHIP.width // room.width, 0))
        box = Region(left + 1, y + (size.height - 1) // 2, named, 1)
        name_plate(board, box, plate)
        if size != CHIP:
            board.centre(box, box.y + 1, plate.detail, "dim")
        hand(board, room, size, cards)
        y = room.bottom + gap
    return area.shrink((min(y - area.y, area.height - 3), 0, 0, 0))
