"""Checking what is read from the server's folder, which a disk or an editor may have damaged."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardtable.engine.catalogue import game_names
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME
from cardtable.engine.text import plain
from cardtable.storage import files

_LATEST_DATE = 32_503_680_000
"""The year 3000, beyond which Windows can't print one."""
_WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class Unreadable(Refusal):
    """Its message never quotes the file, which may hold moves and messages."""


@contextmanager
def checked() -> Iterator[None]:
    """Turn whatever a wrong shape or value raises into Unreadable."""
    try:
        yield
    except Unreadable:
        raise
    except OSError as error:
        raise Unreadable(files.why(error)) from None
    except (*_WRONG_SHAPE, zlib.error):
        raise Unreadable("it is damaged") from None


def game(value: Any) -> str:
    """The name of a game that this version has."""
    if text(value) not in game_names():
        raise Unreadable("its game is not installed")
    return text(value)


def whole(value: Any, least: int = 0, most: int = 10**9) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError
    return value


def text(value: Any) -> str:
    if type(value) is not str:
        raise TypeError
    return value


def name(value: Any) -> str:
    return plain(text(value))[:LONGEST_NAME]


def person_id(value: Any) -> str:
    """An id is also the name of a folder."""
    if not re.fullmatch(r"[A-Za-z0-9-]{0,80}", value):
        raise ValueError
    return text(value)


def date(value: Any, otherwise: float) -> float:
    """As written, even if the clock says that it is yet to come."""
    makes_sense = type(value) in (int, float) and 0 <= value <= _LATEST_DATE
    return float(value) if makes_sense else otherwise
