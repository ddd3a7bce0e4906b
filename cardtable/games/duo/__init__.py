"""Duo: match the discard, and be first to shed your hand."""

from cardtable.engine.entry import Entry

ENTRY = Entry(
    __name__,
    title="Duo",
    place=3,
    rules="rules:Duo",
    words="words:DuoWords",
    screen="screen:DuoScreen",
    bots="bots",
    coach="coach",
)
