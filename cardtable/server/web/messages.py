"""What the page and the server say to each other.

The page sends keys and clicks as binary messages, in the bytes that a terminal would send. Its
text messages are JSON lists:

    ["hello", token, word, columns, rows, touch]    first, and only once
    ["size", columns, rows]
    ["beat"]                                        asks for a beat

The server sends text, with one JSON list on each line:

    ["say", text]  ["ask", question]  ["confirm", question]    the prompt, before the app
    ["in"]                            the app has the screen
    ["cells", runs]                   see cells.py
    ["field", field or null]          the text field that has the focus
    ["drags", region or null]         where a finger drags, and does not scroll
    ["title", text]  ["bell"]  ["copy", text]
    ["ping"]                          answered as a terminal answers "where is the cursor?"
    ["beat", seconds]                 a sign of life, and how soon the next is due
    ["end", words, temporary]
"""

import json
import re
from typing import NamedTuple

from cardtable.engine.refusal import Refusal

LONGEST = 4096
"""Bytes in one message from the page."""
_TOKEN = re.compile(r"[0-9a-f]{64}")
_LONGEST_WORD = 200
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Resize(NamedTuple):
    columns: int
    rows: int


class Hello(NamedTuple):
    token: str
    """Who is there. The page makes it at random, and keeps it."""
    word: str
    """What they came with: the fragment of the link."""
    size: Resize
    touch: bool


class Beat:
    pass


def read(data: bytes) -> Hello | Resize | Beat:
    """A text message from the page. Raises a Refusal if it is none of the above."""
    try:
        message = json.loads(data.decode())
    except (ValueError, RecursionError):
        message = None
    match message:
        case ["hello", str(token), str(word), columns, rows, bool(touch)]:
            if _TOKEN.fullmatch(token) and len(word) <= _LONGEST_WORD:
                return Hello(token, word, _size(columns, rows), touch)
        case ["size", columns, rows]:
            return _size(columns, rows)
        case ["beat"]:
            return Beat()
    raise malformed()


def line(kind: str, *details: object) -> str:
    """A message for the page."""
    return _to_json([kind, *details]) + "\n"


def malformed() -> Refusal:
    return Refusal("The page sent a malformed message. Reload it.")


def _size(columns: object, rows: object) -> Resize:
    if type(columns) is int and type(rows) is int and columns > 0 and rows > 0:
        return Resize(columns, rows)
    raise malformed()
