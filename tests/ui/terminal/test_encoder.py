"""What the encoder sends is what a terminal shows, in few bytes."""

from itertools import product

import pyte
import pytest
from rich.segment import Segment
from textual.geometry import Offset, Region, Size

from cardtable import deal
from cardtable.engine.cards import pack
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import HUGE, LARGE, MEDIUM, SLIM
from cardtable.ui.drawing.palette import palette
from cardtable.ui.drawing.strips import changes, runs
from cardtable.ui.terminal.capabilities import TRUE_COLOUR, Capabilities
from cardtable.ui.terminal.encoder import Run, encode
from tests.pilot import playing

STYLE = palette("felt", False, TRUE_COLOUR).style


@pytest.mark.parametrize("size", [HUGE, LARGE, MEDIUM, SLIM])
def test_every_pixel_card_has_its_name_as_text_and_reaches_the_terminal_in_its_colours(size):
    cards = [card for card in pack() if card.rank >= 10 or card.suit == "H"]
    board = Board(Size(size.width * len(cards), size.height), pixels=True)
    for at, card in enumerate(cards):
        board.stamp(Sprite(card, at * size.width, 0, size))
    rows = [Region(0, y, board.area.width, 1) for y in board.area.line_range]
    screen = pyte.Screen(*board.area.size)
    pyte.Stream(screen).feed(encode(runs(board, rows, STYLE, Offset()), Capabilities()))
    assert all(card.face in "".join(screen.display) for card in cards)
    for y, x in product(board.area.line_range, board.area.column_range):
        cell, wanted = screen.buffer[y][x], STYLE(board.inks[y][x])
        ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
        assert f"#{paper}" == wanted.bgcolor.name
        assert cell.data == " " or f"#{ink}" == wanted.color.name


@pytest.mark.parametrize(("size", "most"), [((80, 24), 2500), ((140, 45), 6000)])
@pytest.mark.parametrize("game", ["durak", "duo", "gops"])
async def test_a_move_of_the_cursor_is_sent_in_few_bytes(game, size, most):
    async with playing(
        deal(game, seats=["Ann", "Bob"], seed=3), size=size, open_hands=True
    ) as player:
        table = player.table
        for step in [1] * 14 + [-1] * 14:
            before = table.board
            table.action_step(step)
            sent = runs(table.board, changes(before, table.board), STYLE, Offset())
            assert 0 < len(encode(sent, Capabilities()).encode()) <= most


@pytest.mark.parametrize("name", ["דוד כהן", "مريم"])
def test_a_right_to_left_name_is_followed_by_a_mark_that_keeps_the_score_in_place(name):
    line = [Run(0, 0, 20, [Segment(f"{name}  3 – 1  Bob")])]
    sent = encode(line, Capabilities())
    assert sent.endswith(f"{name}\x1b[1;{len(name) + 1}H \u200e\x1b[0m")
    assert "\u200e" not in encode(line, Capabilities(unicode=False))
