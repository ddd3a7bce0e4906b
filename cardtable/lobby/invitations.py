"""The word that lets a stranger in, the tables' own words, and the guests who have come by them.

Each is a small file of its own, so that `cardtable guests` can change it beside a running server.
"""

import hmac
import json
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.text import plain
from cardtable.lobby import codes
from cardtable.lobby.players import KEPT_FOR
from cardtable.storage import files

FORMAT = 1
WORD = 16
TABLE_WORD = 20
"""Letters in each. That is 68 bits, and 64 beyond a table's code."""

_LETTER = f"[{codes.LETTERS}]"
_LIKE_A_WORD = re.compile(rf"(?<![A-Z0-9+/])(?:{_LETTER}-?){{{codes.PRIVATE},}}(?!\w)", re.I)


class Guest(NamedTuple):
    id: str
    name: str
    fingerprint: str
    """Empty for someone without a key, who comes back by their private code."""
    seen: float = 0.0


def letters(typed: str) -> str:
    """A word or code however it was typed, or nothing if it can't be one."""
    found = re.sub(r"[\s-]", "", typed).upper()
    return found if re.fullmatch(f"{_LETTER}+", found) else ""


def without_words(text: str) -> str:
    """For the log: a word may have been typed where a name belongs."""
    return _LIKE_A_WORD.sub("...", text)


class Invitations:
    """Whatever reads or writes a file raises a Refusal if it can't."""

    def __init__(self, folder: Path) -> None:
        self._word_file = folder / "invitation"
        self._guests = folder / "guests"
        self._command_file = folder / "command"
        self.word = ""
        """As last read, in groups. Without one, no stranger gets in."""

    def start(self, command: str) -> None:
        """Make the word if there is none, and note the command that goes before it."""
        if not self._word_file.exists():
            self._write(self._word_file, _new_word(), expect=b"")
        self._write(self._command_file, command)
        self.read()

    def read(self) -> None:
        self.word = ""
        word = letters(self._read(self._word_file))
        if len(word) != WORD:
            name = plain(str(self._word_file))
            raise Refusal(f"{name} holds no invitation. `cardtable guests --renew` makes one")
        self.word = codes.spelt(word).lower()

    def renew(self) -> None:
        """The tables' words change with it."""
        self._write(self._word_file, _new_word())
        self.read()

    @property
    def command(self) -> str:
        """As the server last printed it, or nothing if it has never invited anyone."""
        return plain(self._read(self._command_file).strip())

    def table_word(self, code: str) -> str:
        """Starts with the code, and gives nothing away of the server's own word."""
        number = int.from_bytes(hmac.digest(self.word.encode(), code.encode(), "sha256"))
        base = len(codes.LETTERS)
        length = TABLE_WORD - codes.TABLE
        rest = "".join(codes.LETTERS[number // base**at % base] for at in range(length)).lower()
        return "-".join([code, *(rest[at : at + 5] for at in range(0, length, 5))])

    def is_word(self, found: str) -> bool:
        """`found` is from `letters`."""
        return bool(self.word) and hmac.compare_digest(found, letters(self.word))

    def is_table_word(self, found: str) -> bool:
        right = letters(self.table_word(found[: codes.TABLE]))
        return bool(self.word) and hmac.compare_digest(found, right)

    def guest(self, player: str) -> Guest | None:
        path = self._guests / f"{player}.json"
        try:
            data = json.loads(path.read_bytes())
            seen = path.stat().st_mtime
            return Guest(player, plain(data["name"]), plain(data["fingerprint"]), seen)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise _unreadable(path, error) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None  # The word lets them in again, and that mends the file.

    def guests(self) -> list[Guest]:
        """The latest first."""
        return sorted(filter(None, map(self.guest, self.ids())), key=lambda guest: -guest.seen)

    def ids(self) -> set[str]:
        try:
            names = os.listdir(self._guests)
        except FileNotFoundError:
            return set()
        except OSError as error:
            raise _unreadable(self._guests, error) from None
        return {name.removesuffix(".json") for name in names if name.endswith(".json")}

    def remember(self, guest: Guest, *, again: bool) -> None:
        """`again` only brings an entry up to date, and so can't undo a removal."""
        path = self._guests / f"{guest.id}.json"
        text = json.dumps({"format": FORMAT, "name": guest.name, "fingerprint": guest.fingerprint})
        if not again:
            self._write(path, text)
        elif (before := self._read(path).strip()) == text:
            with suppress(OSError):
                os.utime(path)
        elif before:
            self._write(path, text, expect=f"{before}\n".encode())

    def remove(self, name: str) -> list[Guest]:
        """By name or fingerprint. They know the word, so it is renewed first."""
        guests = self.guests()
        wanted = " ".join(name.split()).casefold()
        gone = [
            g for g in guests if wanted in (g.name.casefold(), g.fingerprint.casefold() or None)
        ]
        if not gone:
            raise unknown("guest", name, dict.fromkeys(guest.name for guest in guests))
        self.renew()
        for guest in gone:
            try:
                (self._guests / f"{guest.id}.json").unlink(missing_ok=True)
            except OSError as error:
                raise Refusal(f"{guest.name} can't be removed: {files.why(error)}") from None
        return gone

    def tidy(self) -> set[str]:
        """Someone without a key is forgotten when their games are. Gives who was."""
        forgotten = set()
        for path in self._guests.glob("guest-*.json"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > KEPT_FOR:
                    path.unlink()
                    forgotten.add(path.stem)
        return forgotten

    def _read(self, path: Path) -> str:
        try:
            return files.contents(path, 4096).decode("utf-8-sig", "replace")
        except OSError as error:
            raise _unreadable(path, error) from None

    def _write(self, path: Path, text: str, expect: bytes | None = None) -> None:
        try:
            files.replace(path, f"{text}\n".encode(), expect=expect)
            # Root may be doing this for a server that runs as another user.
            if sys.platform != "win32" and os.geteuid() == 0:
                owner = path.parent.stat()
                if owner.st_uid:
                    os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
        except OSError as error:
            raise Refusal(f"{plain(str(path))} can't be written: {files.why(error)}") from None


def _new_word() -> str:
    return codes.spelt(codes.new_code(WORD)).lower()


def _unreadable(path: Path, error: OSError) -> Refusal:
    return Refusal(f"{plain(str(path))} can't be read: {files.why(error)}")
