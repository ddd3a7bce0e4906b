"""For a winner: court cards bounce across the table in trains, under confetti."""

from math import cos, pi

from cardtable.engine.cards import ACE, JACK, KING, QUEEN, Card
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.faces import fitting

_PAUSE = 0.7
_CROSSING = 1.8
_APART = 0.6
"""Seconds: for the last move to be seen, for a train to cross, and from one train to the next."""
LENGTH = _PAUSE + _CROSSING + 3 * _APART + 0.4
_TRAIN = (JACK, QUEEN, KING, ACE)
_PIECES = (("♠", "text"), ("♥", "warn"), ("♣", "title"), ("♦", "warn"), ("★", "title"))


def draw(board: Board, time: float) -> None:
    _confetti(board, time / LENGTH)
    for at, suit in enumerate("SHCD"):
        _train(board, suit, (time - _PAUSE - at * _APART) / _CROSSING, at)


def _train(board: Board, suit: str, part: float, number: int) -> None:
    """From beyond one side to beyond the other, as `part` goes from 0 to 1."""
    columns, rows = board.area.size
    size = fitting(columns // 6, max(5, rows // 2))
    step = size.width * 2 // 3
    head = part * (columns + size.width + step * len(_TRAIN))
    for behind, rank in zip(range(len(_TRAIN) - 1, -1, -1), _TRAIN, strict=True):
        gone = round(head) - behind * step
        if 0 < gone < columns + size.width:
            height = abs(cos(gone / columns * pi * (1.5 + number / 3)))
            x = columns - gone if number % 2 else gone - size.width
            y = round((rows - size.height) * (1 - height))
            board.stamp(Sprite(Card(rank, suit), x, y, size))


def _confetti(canvas: Canvas, part: float) -> None:
    """Only where nothing lies."""
    columns, rows = canvas.area.size
    for piece in range(columns // 2):
        # Irrational steps scatter the pieces evenly.
        start = piece * 0.618 % 1
        drift = piece * 0.414 % 1
        fallen = (part - start * 0.6) * 3
        x = int(piece * 2 + 6 * (drift - 0.5) * fallen)
        y = int(fallen * (1 + drift / 2) * rows)
        if not (0 < y < rows and 0 < x < columns - 1):
            continue
        bare = canvas.chars[y][x - 1 : x + 2] == [" "] * 3
        if bare and canvas.paper_at(x, y) == canvas.grounds[y]:
            canvas.text(x, y, *_PIECES[piece % len(_PIECES)])
