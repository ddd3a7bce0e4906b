"""The modes that cardtable keeps a terminal in."""

# The mouse, its motion and its modern reports; the focus; bracketed paste. No cursor, no wrapping.
_ON = (1000, 1003, 1006, 1004, 2004)
_OFF = (25, 7)


def _switch(modes: tuple[int, ...], to: str) -> str:
    return "".join(f"\x1b[?{mode}{to}" for mode in modes)


MODES_ON = _switch(_ON, "h") + _switch(_OFF, "l")
MODES_OFF = _switch(_OFF, "h") + _switch(_ON[::-1], "l")

TIDY = f"\x18\x1b(B\x0f\x1b[r\x1b[?6l\x1b[4l{MODES_ON}\x1b[0m\x1b[2J"
"""Undoes what stray output may have done: a sequence left open, the line-drawing character set,
margins, origin and insert modes, changes to our own modes, colours, and whatever it wrote."""
