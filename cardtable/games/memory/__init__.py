"""Memory: turn up two cards, and keep them if they are a pair."""

from cardtable.engine.entry import Entry

ENTRY = Entry(
    __name__,
    title="Memory",
    place=4,
    rules="rules:Memory",
    words="words:MemoryWords",
    screen="screen:MemoryScreen",
    bots="bots",
    coach="coach",
)
