"""Cards in lettered rows and numbered columns."""

from collections.abc import Callable

from textual.geometry import Region, Size

from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import fitting


def grid(
    board: Board,
    area: Region,
    rows: str,
    columns: int,
    cursor: str,
    card_at: Callable[[str, int, int, Size], Sprite | None],
) -> None:
    """`card_at` gives what lies at a place, such as 'B7', which is also its target."""
    size = fitting((area.width - 1) // columns - 1, (area.height - 1) // len(rows))
    across = size.width + 1 + ((size.width + 2) * columns + 2 <= area.width)
    down = size.height + ((size.height + 1) * len(rows) <= area.height)
    left = area.x + 2 + (area.width - across * columns - 1) // 2
    top = area.y + 1 + (area.height - 1 - down * (len(rows) - 1) - size.height) // 2
    board.anchor("deck", left + across * (columns - 1) // 2, area.bottom - size.height)
    for column in range(columns):
        ink = "ongold on gold bold" if cursor[1:] == str(column + 1) else "dim"
        board.text(left + column * across + (size.width - 3) // 2, top - 1, f"{column + 1:^3}", ink)
    for number, row in enumerate(rows):
        y = top + number * down
        ink = "ongold on gold bold" if cursor[:1] == row else "dim"
        board.text(left - 2, y + (size.height - 1) // 2, row, ink)
        for column in range(columns):
            place, x = f"{row}{column + 1}", left + column * across
            if sprite := card_at(place, x, y, size):
                # Cards that touch would run together, so every other back is darker.
                if down == size.height and (number + column) % 2 and sprite.look == "plain":
                    sprite = sprite._replace(look="dark")
                board.card(sprite)
            else:
                board.text(x + size.width // 2, y + (size.height - 1) // 2, "·", "line")
            board.target(Region(x, y, *size), place)
