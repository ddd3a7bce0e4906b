"""A one-cell ASCII stand-in for every symbol that cardtable or Textual draws."""

_STAND_INS = {
    "S": "♠", "H": "♥", "C": "♣", "D": "♦", "K": "♚", "Q": "♛", "J": "♞",
    "-": "─━–—▔▀▃▄", "=": "═▅▆", "|": "│┃║▏▕▊▎", ".": "┄·…", ":": "┆",
    "<": "←◂‹◄", ">": "→▸›►»", "^": "↑▲", "v": "↓▼", "*": "•●★✦◆", "x": "╳×✓",
    "'": "‘’", '"': "“”", " ": "\xa0\u2800", "_": "▁▂", "/": "░",
}  # fmt: skip

ASCII: dict[int, str] = {
    **dict.fromkeys(range(0x2190, 0x2C00), "*"),
    **dict.fromkeys(range(0x2500, 0x2580), "+"),
    **dict.fromkeys(range(0x2580, 0x25A0), "#"),
    **{ord(symbol): plain for plain, symbols in _STAND_INS.items() for symbol in symbols},
}
"""For `str.translate`. Letters of any alphabet pass, so names stay as they were typed."""
