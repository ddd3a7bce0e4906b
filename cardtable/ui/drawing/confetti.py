"""A shower of suits for a winner."""

from cardtable.ui.drawing.canvas import Canvas

LENGTH = 1.4
_PIECES = (("♠", "text"), ("♥", "warn"), ("♣", "accent"), ("♦", "warn"), ("★", "accent"))


def draw(canvas: Canvas, time: float) -> None:
    """On bare felt only, so that it hides nothing."""
    _, _, columns, rows = canvas.area
    for piece in range(columns // 2):
        # Irrational steps scatter the pieces evenly.
        start, drift = piece * 0.618 % 1, piece * 0.414 % 1
        fallen = (time / LENGTH - start / 2) * 2
        x, y = int(piece * 2 + 6 * (drift - 0.5) * fallen), int(fallen * (1 + drift / 2) * rows)
        if 0 < y < rows - 1 and 0 < x < columns - 1 and canvas.chars[y][x - 1 : x + 2] == [" "] * 3:
            char, ink = _PIECES[piece % len(_PIECES)]
            if canvas.inks[y][x] == "text":
                canvas.text(x, y, char, ink)
