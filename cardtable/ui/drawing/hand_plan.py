"""How much of a window the holder's hand and its buttons get, and where each goes."""

from collections.abc import Callable, Hashable, Sequence
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.ui.drawing.bars import TALL, Button, button, button_row
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.faces import HUGE, LARGE, MEDIUM, SHORT, SMALL, smaller
from cardtable.ui.drawing.hand import Held, hand
from cardtable.ui.drawing.layout import NARROW

_SEATS_HANDS = 4
"""Rows for the others' cards, which they get before the holder's grow beyond MEDIUM."""
_ON_A_LINE = 4
"""How many cards lie side by side on a phone."""


class HandPlan(NamedTuple):
    window: Size
    card: Size
    line_rows: int
    """For a line of cards: raised, and with any marks under them."""
    under: int
    lines: int = 1
    button_rows: int = 0
    """Under the hand, in a narrow window."""

    @property
    def rows(self) -> int:
        return self.lines * self.line_rows + self.button_rows

    def by_the_prompt(self, buttons: Sequence[Button]) -> bool:
        """A lone button stands at the right of the prompt, and leaves the hand all its width."""
        return len(buttons) == 1 and not self.button_rows

    def draw(
        self,
        board: Board,
        area: Region,
        cards: Sequence[Held],
        buttons: Sequence[Button],
        cursor: Hashable,
    ) -> None:
        if self.button_rows:
            area, below = area.split_horizontal(-self.button_rows)
            self._draw_lines(board, area, cards)
            # After the cards, since the frames of a long hand's last line reach into this row.
            button_row(board, below, below.y, buttons, cursor, tall=below.height == TALL)
            return
        spare = 0
        if self.by_the_prompt(buttons):
            # Only the half row that a ring leaves free is its to use, in the hand's first row.
            tall = board.pixel_fronts(self.card)
            _column(board, area.right, area.y - 2 if tall else area.y - 1, buttons, cursor, tall)
        elif buttons:
            spare = max(each.width for each in buttons) + 2
            tall = len(buttons) * TALL <= area.height
            rows = len(buttons) * (TALL if tall else 1)
            _column(board, area.right, area.y + (area.height - rows) // 2, buttons, cursor, tall)
        self._draw_lines(board, area.shrink((0, spare, 0, 0)), cards)

    def _draw_lines(self, board: Board, area: Region, cards: Sequence[Held]) -> None:
        lines = max(1, min(self.lines, ceil(len(cards) / _ON_A_LINE)))
        across = ceil(len(cards) / lines)
        top = area.y + (area.height - lines * self.line_rows) // 2
        card = self.card
        # A long hand takes smaller cards sooner than show too little of each.
        while card.height > MEDIUM.height and _usual_width(card, across) > area.width:
            card = smaller(card)
        if card in (SMALL, SHORT):
            area = area.grow((0, 1, 0, 1))  # The margins are for a ring, which these never have.
        for line in range(lines):
            room = Region(area.x, top + line * self.line_rows, area.width, self.line_rows)
            room = room.shrink((0, 0, self.under, 0))
            hand(board, room, card, cards[line * across : (line + 1) * across])


def _column(
    board: Board, right: int, top: int, buttons: Sequence[Button], cursor: Hashable, tall: bool
) -> None:
    for at, each in enumerate(buttons):
        y = top + at * (TALL if tall else 1)
        button(board, right - each.width, y, each, chosen=each.target == cursor, tall=tall)


def plan_hand(
    window: Size,
    usual: int,
    rest: Callable[[Size], int],
    *,
    pixels: bool,
    under: int,
    choosing: bool,
    buttons: bool,
) -> HandPlan:
    """The largest cards of which a `usual` hand fits, and which leave the rest its rows.

    `rest` gives those for cards of a size. Without `choosing`, no card is raised, and
    without `buttons` a narrow window keeps no rows for any.
    """
    narrow = window.width < NARROW
    columns = window.width - 2
    upright = narrow and choosing and window.height >= 27
    button_rows = 0
    if narrow and choosing and buttons:
        button_rows = TALL if upright else 1
    on_a_line = min(usual, 7) if upright else usual
    for card in (HUGE, LARGE, MEDIUM, SMALL, SHORT):
        # A raised card takes a row, and a pixel card's ring another.
        above = 2 if pixels and card.height >= MEDIUM.height else 1
        if not choosing:
            above = 1 if pixels and card.height >= MEDIUM.height else 0  # For a review's labels.
        line_rows = card.height + under + above
        spare = window.height - line_rows - button_rows
        seats = _SEATS_HANDS if card.height > MEDIUM.height else 0
        if _usual_width(card, on_a_line) <= columns and rest(smaller(card)) + seats <= spare:
            break
    lines = 1
    if upright:
        lines += max(0, min(ceil(usual / _ON_A_LINE) - 1, (spare - rest(card)) // line_rows))
    return HandPlan(window, card, line_rows, under, lines, button_rows)


def _usual_width(card: Size, usual: int) -> int:
    """Larger cards are worth having only if enough of each shows."""
    if card.height <= MEDIUM.height:
        return card.width + 3 * (usual - 1)
    if card == HUGE:
        return usual * card.width
    step = card.width * 3 // 4 if usual < 10 else card.width // 2
    return 2 * card.width + step * (usual - 2)
