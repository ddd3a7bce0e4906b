"""Checking what is read from the server's files, which a disk or an editor may have damaged."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME
from cardtable.engine.text import plain
from cardtable.storage import files

LARGEST = 50_000_000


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
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise Unreadable("it is damaged") from None


def read(path: Path, newest: int) -> dict[str, Any]:
    """A JSON object of a format up to `newest`."""
    if path.stat().st_size > LARGEST or not path.is_file():
        raise ValueError
    data: dict[str, Any] = json.loads(path.read_bytes())
    if whole(data["format"], 1) > newest:
        raise Unreadable("it is from a newer version")
    return data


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


def player(value: Any) -> str:
    """An id is also the name of a folder."""
    if not re.fullmatch(r"[A-Za-z0-9-]{0,80}", value):
        raise ValueError
    return text(value)


def moment(value: Any) -> float:
    """A time that makes no sense counts as now, so that nothing is lost or expires over it."""
    now = time.time()
    return float(value) if type(value) in (int, float) and 0 <= value <= now else now
