"""GOPS, the Game of Pure Strategy: secret bids for prizes that everyone can see."""

from cardtable.engine.entry import Entry

ENTRY = Entry(
    __name__,
    title="GOPS",
    place=2,
    rules="rules:Gops",
    words="words:GopsWords",
    screen="screen:GopsScreen",
    bots="bots",
    coach="coach",
)
