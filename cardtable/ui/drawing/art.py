"""Pictures for large cards, on which a pip or a figure of one cell would be lost."""

_SUITS = {
    "S": "....X.... ...XXX... ..XXXXX.. .XXXXXXX. XXXXXXXXX XXXXXXXXX .XX.X.XX. ...XXX...",
    "H": ".XXX.XXX. XXXXXXXXX XXXXXXXXX XXXXXXXXX .XXXXXXX. ..XXXXX.. ...XXX... ....X....",
    "C": "...XXX... ..XXXXX.. ...XXX... .XX.X.XX. XXXXXXXXX XXXXXXXXX .XX.X.XX. ...XXX...",
    "D": "....X.... ...XXX... ..XXXXX.. .XXXXXXX. .XXXXXXX. ..XXXXX.. ...XXX... ....X....",
}
# A plumed cap, a tiara and a crown.
_HATS = {
    11: ".....XX ....XX. .XXXX.. XXXXXX. ....... XXXXXXX",
    12: "...X... .X.X.X. .XXXXX. ..XXX.. ....... .XXXXX.",
    13: "X..X..X XX.X.XX XXXXXXX XXXXXXX ....... XXXXXXX",
}
_LETTERS = "A23456789JQK"
_FONT = (
    "┏━┓ ┏━┓ ┏━┓ ╻_╻ ┏━╸ ┏━┓ ┏━┓ ┏━┓ ┏━┓ __╻ ┏━┓ ╻┏_",
    "┣━┫ ┏━┛ _━┫ ┗━┫ ┗━┓ ┣━┓ __┃ ┣━┫ ┗━┫ __┃ ┃┓┃ ┣┻┓",
    "╹_╹ ┗━╸ ┗━┛ __╹ ┗━┛ ┗━┛ __╹ ┗━┛ ┗━┛ ┗━┛ ┗┻┛ ╹_╹",
)
_TEN = ["╺┓ ┏━┓", " ┃ ┃ ┃", "╺┻╸┗━┛"]


def suit(letter: str) -> list[str]:
    """9 columns by 4 rows."""
    return _blocks(_SUITS[letter])


def hat(rank: int) -> list[str]:
    """7 by 3, for a jack, queen or king."""
    return _blocks(_HATS[rank])


def rank(name: str) -> list[str]:
    """3 rows."""
    if name == "10":
        return _TEN
    return [row.split()[_LETTERS.index(name)].replace("_", " ") for row in _FONT]


def _blocks(picture: str) -> list[str]:
    """Two rows of dots to each row of cells."""
    rows = picture.split()
    return [
        "".join(" ▀▄█"[(a == "X") + 2 * (b == "X")] for a, b in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
