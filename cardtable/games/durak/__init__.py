"""Durak: attack, defend, and don't be the one left holding cards."""

from cardtable.engine.entry import Entry

ENTRY = Entry(
    __name__,
    title="Durak",
    place=1,
    rules="rules:Durak",
    words="words:DurakWords",
    screen="screen:DurakScreen",
    bots="bots",
    coach="coach",
    puzzles="puzzles",
)
