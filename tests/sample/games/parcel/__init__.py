"""Parcel: a sample game with partners, and cards that are passed face down."""

from cardtable.engine.entry import Entry

ENTRY = Entry(
    __name__,
    title="Parcel",
    place=6,
    rules="rules:Parcel",
    words="words:ParcelWords",
    screen="screen:ParcelScreen",
)
