"""Who a player is, and what is stored for them."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME
from cardtable.engine.text import plain
from cardtable.lobby import codes
from cardtable.storage.saves import records_in

DAY = 86400
KEPT_FOR = 30 * DAY
"""Seconds for which a guest's files, and a game at which nobody sits, are kept."""


class Player(NamedTuple):
    id: str
    """Also the name of their folder. Nothing that a client types goes into it unhashed."""
    name: str
    private_code: str = ""
    """Only a guest has one."""


class Notice(NamedTuple):
    text: str
    bell: bool = False


@dataclass(eq=False)
class Login:
    """One connection, as the others see and reach it."""

    player: Player
    doing: str = ""
    tell: Callable[[Notice], object] | None = None
    """None until their screen is up."""


def key_holder(public_key: bytes, name: str) -> Player:
    return Player(f"key-{sha256(public_key).hexdigest()[:32]}", name)


def guest(name: str, code: str = "") -> Player:
    code = code or codes.new_code(codes.PRIVATE)
    return Player(f"guest-{sha256(code.encode()).hexdigest()[:32]}", name, code)


def is_guest(player: str) -> bool:
    return player.startswith("guest-")


def read_name(user: str) -> str:
    """What to call whoever logs in as `user`."""
    name = " ".join(plain(user).split()) or "guest"
    name = name[0].upper() + name[1:]
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have {LONGEST_NAME} characters at most. Try ssh ann@HOST.")
    return name


def forget_old_guests(folder: Path, keep: set[str]) -> None:
    for home in folder.glob("guest-*"):
        with suppress(OSError):
            used = max(each.stat().st_mtime for each in (home, *home.iterdir()))
            if home.name not in keep and time.time() - used > KEPT_FOR:
                shutil.rmtree(home)


def forget_old_games(finished: Path, most: int) -> None:
    """Records are named by their date."""
    for path in sorted(records_in(finished))[:-most]:
        with suppress(OSError):
            os.unlink(path)
