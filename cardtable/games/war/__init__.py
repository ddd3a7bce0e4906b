"""War: the higher card takes both."""

from cardtable.engine.entry import Entry

ENTRY = Entry(
    __name__,
    title="War",
    place=5,
    rules="rules:War",
    words="words:WarWords",
    screen="screen:WarScreen",
    coach="coach",
)
