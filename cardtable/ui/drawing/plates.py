"""Name plates: who sits at the table, how they stand, and who is to move."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.pile import spread


class Plate(NamedTuple):
    name: str
    tag: str
    detail: str
    to_move: bool
    cards: int = 0
    """Drawn as backs under the plate, where there is room."""


def name_plate(board: Board, area: Region, y: int, plate: Plate) -> None:
    name = clip(plate.name, area.width - 3)
    tag = f" {plate.tag}" if plate.tag and width(name + plate.tag) + 4 <= area.width else ""
    x = area.x + max(0, (area.width - width(name + tag) - 4) // 2)
    if plate.to_move:
        x = board.text(x, y, f"▸ {name} ", "ongold on gold bold")
    else:
        x = board.text(x, y, f"  {name} ", "text bold")
    board.text(x - (not plate.to_move), y, tag, "dim")


def plates(board: Board, area: Region, shown: Sequence[Plate], spare: int) -> Region:
    """Side by side, or in two rows if that is the only way to fit. Gives the area below.

    `spare` rows of the area are left for the rest of the table.
    """
    rows = area.height - spare
    details = [plate.detail for plate in shown]
    brief = [detail.replace(" cards", "").replace(" card", "") for detail in details]
    # By the brief form, so that the layout does not jump when a hand grows to ten.
    needed = max(*[width(plate.name) + 3 for plate in shown], *[width(b) + 1 for b in brief])
    across = len(shown)
    if needed * across > area.width and rows >= 4:
        across = (across + 1) // 2
    columns = min(area.width // across, max(needed + 8, 34))
    if max(map(width, details)) >= columns:
        details = brief
    with_backs = across == len(shown) and rows >= 9 and any(plate.cards for plate in shown)
    left = area.x + (area.width - columns * across) // 2
    for seat, plate in enumerate(shown):
        box = Region(left + seat % across * columns, area.y + seat // across * 2, columns, 2)
        name_plate(board, box, box.y, plate)
        board.centre(box, box.y + 1, details[seat], "text" if plate.to_move else "dim")
        board.anchor(seat, box.x + columns // 2 - 3, box.y)
        if with_backs:
            size = Size(5, 3)
            count = min(plate.cards, columns - 6)
            step, wide = spread(count, columns - 2, size, gap=-3)
            for at in range(count):
                board.stamp(
                    Sprite(None, box.x + (columns - wide) // 2 + at * step, box.y + 2, size)
                )
    return area.split_horizontal(5 if with_backs else 2 if across == len(shown) else 4)[1]
