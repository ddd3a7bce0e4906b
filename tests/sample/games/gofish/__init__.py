"""Go Fish: a sample game whose moves name a rank and a player, and whose answers tell of a hand."""

from cardtable.engine.entry import Entry

ENTRY = Entry(
    __name__,
    title="Go Fish",
    place=7,
    rules="rules:GoFish",
    words="words:GoFishWords",
    screen="screen:GoFishScreen",
)
