"""A hand of cards, which fans out more tightly as it grows, and then takes two rows."""

from collections.abc import Collection, Hashable, Sequence

from textual.geometry import Region, Size

from cardtable.engine.cards import Card
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import Look
from cardtable.ui.drawing.pile import spread

_TIGHTEST = 3
"""An edge and two columns, which a 10 needs."""


def hand(
    board: Board,
    area: Region,
    size: Size,
    cards: Sequence[Card],
    *,
    playable: Collection[Card] | None = None,
    cursor: Hashable = None,
    new: Collection[Card] = (),
    spare: int = 0,
    marks: bool = True,
) -> int:
    """Draw the hand, leaving `spare` columns on its right, and give the column after it.

    The area has a row over the cards, into which the cursor lifts one, and a row for marks below.
    """
    room, rows = area.width - spare, [cards]
    if spread(len(cards), room, size)[0] < _TIGHTEST:
        half = (len(cards) + 1) // 2
        rows, size = [cards[:half], cards[half:]], Size(5, area.height // 2)
        if spread(half, room, size)[0] < 4:
            size = Size(5, max(4, size.height))
    step, wide = spread(len(rows[0]), room, size)
    left = area.x + min((area.width - wide) // 2, room - wide)
    # The chosen card is drawn out from under the next, as far as the one before stays readable.
    out = max(0, min(size.width - step, step - _TIGHTEST, left - area.x))
    for number, row in enumerate(rows):
        top = area.y + 1 if len(rows) == 1 else area.y + number * (area.height // 2)
        for at, card in enumerate(row):
            chosen, last = card == cursor, at == len(row) - 1
            x = left + at * step - out * (chosen and not last)
            y = top - (chosen and len(rows) == 1)
            next_is_out = at + 2 < len(row) and row[at + 1] == cursor
            showing = size.width if last else step + out * (chosen - next_is_out)
            look: Look = "plain" if playable is None or card in playable else "dull"
            board.card(
                Sprite(
                    card, x, y, size, "cursor" if chosen else look, card, "deck", showing=showing
                )
            )
            visible = min(showing, size.width)
            if card in new:
                board.text(x + 1, y, "new" if visible > 4 else "+", "ongold on gold bold")
            board.target(Region(x, top - (len(rows) == 1), size.width, size.height + 1), card)
            if marks and len(rows) == 1 and chosen:
                gap = left + at * step + min(size.width // 2, step - 1)
                board.text(gap, top + size.height - 1, "▲", "accent bold")
            elif marks and len(rows) == 1 and card in (playable or ()):
                board.text(x + 1, top + size.height, "▔" * max(1, visible - 2), "accent")
    return left + wide


def backs(board: Board, area: Region, size: Size, count: int, seat: int) -> None:
    """A hidden hand: all that it shows is how many cards there are."""
    step, wide = spread(count, area.width, size)
    left = area.x + (area.width - wide) // 2
    for at in range(count):
        board.card(Sprite(None, left + at * step, area.y, size, key=(seat, at), source="deck"))
