"""The word that lets a stranger in, and the rooms' own words, which are made from it.

The word is a small file, so that `cardtable guests --renew` needs neither server nor database.
"""

import hmac
import os
import sys
from pathlib import Path

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain
from cardtable.lobby import codes
from cardtable.lobby.codes import Code, Kind
from cardtable.storage import files


class Invitations:
    """Whatever reads or writes a file raises a Refusal if it can't."""

    def __init__(self, folder: Path) -> None:
        self._word_file = folder / "invitation"
        self._command_file = folder / "command"
        self.word = ""
        """As last read, in groups. Without one, no stranger gets in."""

    def start(self, command: str) -> None:
        """Make the word if there is none, and note the command that goes before it."""
        if not self._word_file.exists():
            self._write(self._word_file, str(codes.new(Kind.INVITATION)), expect=b"")
        self.note_command(command)
        self.read()

    def note_command(self, command: str) -> None:
        if command != self.command:
            self._write(self._command_file, command)

    def read(self) -> None:
        self.word = ""
        code = codes.read(self._read(self._word_file))
        if code is None or code.kind is not Kind.INVITATION:
            name = plain(str(self._word_file))
            raise Refusal(f"{name} holds no invitation. `cardtable guests --renew` makes one")
        self.word = str(code)

    def renew(self) -> None:
        """The rooms' words change with it."""
        self._write(self._word_file, str(codes.new(Kind.INVITATION)))
        self.read()

    @property
    def command(self) -> str:
        """As the server last printed it, or nothing if it has never invited anyone."""
        return plain(self._read(self._command_file).strip())

    def table_word(self, code: str) -> str:
        """Starts with the table's code, and gives nothing away of the server's own word."""
        number = int.from_bytes(hmac.digest(self.word.encode(), code.encode(), "sha256"))
        letters = code
        while len(letters) < Kind.ROOM_INVITATION.value:
            number, digit = divmod(number, len(codes.LETTERS))
            letters += codes.LETTERS[digit]
        return str(Code(Kind.ROOM_INVITATION, letters))

    def is_right(self, code: Code) -> bool:
        """Whether it is the word, or was made from it for a room."""
        right = self.table_word(code.table) if code.kind is Kind.ROOM_INVITATION else self.word
        return bool(self.word) and hmac.compare_digest(str(code), right)

    def _read(self, path: Path) -> str:
        try:
            return files.contents(path, 4096).decode("utf-8-sig", "replace")
        except OSError as error:
            raise Refusal(f"{plain(str(path))} can't be read: {files.why(error)}") from None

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
