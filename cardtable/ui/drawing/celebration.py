"""For a winner: a card of each suit bounces across the table, leaving a trail, under confetti."""

from math import cos, pi

from textual.geometry import Region

from cardtable.engine.cards import SUITS
from cardtable.ui.drawing import art
from cardtable.ui.drawing.canvas import Canvas

_PAUSE, _CROSSING, _APART = 0.7, 1.5, 0.35
"""Seconds: for the last move to be seen, for a card to cross, and from one card to the next."""
LENGTH = _PAUSE + _CROSSING + 3 * _APART + 0.4
_TRAIL = 26
_PIECES = (("♠", "text"), ("♥", "warn"), ("♣", "title"), ("♦", "warn"), ("★", "title"))


def draw(canvas: Canvas, time: float) -> None:
    _confetti(canvas, time / LENGTH)
    for at, suit in enumerate("SHCD"):
        for step in range(int(_TRAIL * (time - _PAUSE - at * _APART) / _CROSSING) + 1)[:_TRAIL]:
            _bounce(canvas, suit, step / (_TRAIL - 1), at)


def _bounce(canvas: Canvas, suit: str, part: float, number: int) -> None:
    _, _, columns, rows = canvas.area
    picture, wide = (art.suit(suit), 13) if rows > 24 else (["", SUITS[suit], ""], 7)
    tall = len(picture) + (4 if rows > 24 else 2)
    height = abs(cos(part * pi * (1.5 + number / 2))) * (1 - 0.6 * part)
    x = round((columns - wide) * (1 - part if number % 2 else part))
    card = Region(x, round((rows - tall) * (1 - height)), wide, tall)
    canvas.panel(card, edge="edge", paper="paper")
    for y, line in enumerate(picture, card.y + (tall - len(picture)) // 2):
        canvas.text(x + (wide - len(line)) // 2, y, line, f"{suit} on paper bold")


def _confetti(canvas: Canvas, part: float) -> None:
    """On bare felt only."""
    _, _, columns, rows = canvas.area
    for piece in range(columns // 2):
        # Irrational steps scatter the pieces evenly.
        start, drift = piece * 0.618 % 1, piece * 0.414 % 1
        fallen = (part - start * 0.6) * 3
        x, y = int(piece * 2 + 6 * (drift - 0.5) * fallen), int(fallen * (1 + drift / 2) * rows)
        if 0 < y < rows and 0 < x < columns - 1 and canvas.chars[y][x - 1 : x + 2] == [" "] * 3:
            char, ink = _PIECES[piece % len(_PIECES)]
            if canvas.inks[y][x] == "text":
                canvas.text(x, y, char, ink)
