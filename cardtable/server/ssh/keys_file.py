"""The file of public keys that may come in: OpenSSH's authorized_keys, or PuTTY's blocks."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import asyncssh

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted, plain
from cardtable.lobby.log import Tell
from cardtable.server.ssh.key_options import QUOTED, Conditions, read_options
from cardtable.storage import files

_LARGEST = 1_000_000
_MOST_REPORTED = 50
_SMALLEST_RSA = 1024
_SETTLING = 3.0
"""Seconds. An editor may empty or remove the file for a moment, which must put nobody out."""

_KEY = r"(?P<kind>(?:ssh|ecdsa|sk)-[\w@.-]++)[ \t]++(?P<data>[A-Za-z0-9+/=]++)(?:[ \t]|$)"
_LINE = re.compile(rf'(?:(?P<options>(?:{QUOTED}|[^ \t"])++)[ \t]++)??{_KEY}', re.ASCII)
_ANYWHERE = re.compile(r"\b(?P<kind>(?:ssh|ecdsa|sk)-[\w@.-]{1,60})\s+(?P<data>AAAA[\w+/=]+)")
_BEGIN = "---- BEGIN SSH2 PUBLIC KEY ----"
_END = "---- END SSH2 PUBLIC KEY ----"
_PRIVATE = re.compile(r"-+ ?BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-")
_HEADER = re.compile(r"[\w-]+:")
_BODY = re.compile(r"[A-Za-z0-9+/=]*|-+ ?END [A-Z0-9 ]+-+")


class KeyEntry(NamedTuple):
    line: int
    key: bytes = b""
    """Kept even beside a fault, so that a key whose line is wrong gets in no other way."""
    conditions: Conditions = Conditions()
    fault: str = ""

    def objection(self, address: str) -> str:
        return self.fault or self.conditions.objection(address)


class KeysFile:
    """Read again at each use, since a file's size and times can stay the same in an edit."""

    def __init__(self, path: Path, log: Tell) -> None:
        """Raises a Refusal if the file would let nobody in."""
        self._path = path
        self._log = log
        self._name = f"The keys file {plain(str(path))}"
        self._data: bytes | None = self._read()
        # A pipe, as in --keys <(...), can be read only once.
        self._rereads = path.is_file()
        self._changed_at: float | None = None
        """When it was last found changed, until that change has been acted on."""
        self._entries = list(read_entries(self._data))
        if not len(self):
            faults = self._faults(5)
            reason = faults[0] if len(faults) == 1 else "\n  ".join(["it has no keys", *faults])
            raise Refusal(f"{self._name} can't be used: {reason}")
        self._report()

    def __len__(self) -> int:
        return len([entry for entry in self._entries if not entry.fault])

    def lists(self, key: bytes | None, address: str) -> bool:
        """Whether the key is in the file. Raises a Refusal if it is, but may not come in."""
        self._catch_up()
        if self._admitting(key, address):
            return True
        for entry in self._entries:
            if entry.key == key:
                raise Refusal(f"line {entry.line} of the keys file: {entry.objection(address)}")
        return False

    def keys(self) -> set[bytes]:
        """All that it names, whether or not their lines admit them."""
        return {entry.key for entry in self._entries if entry.key}

    def admitted_from(self, address: str) -> set[bytes]:
        """The keys that may come in from there now. None may while the file can't be read."""
        try:
            self._catch_up()
        except Refusal:
            return set()
        return {entry.key for entry in self._entries if not entry.objection(address)}

    def needs_touch(self, key: bytes, address: str) -> bool:
        """Whether a security key must be touched. As for sshd, the first line that fits decides."""
        entry = self._admitting(key, address)
        return entry is None or entry.conditions.needs_touch

    def settled_after_change(self) -> bool:
        try:
            self._catch_up()
        except Refusal:
            return False
        if self._changed_at is None or monotonic() - self._changed_at < _SETTLING:
            return False
        self._changed_at = None
        return True

    def _admitting(self, key: bytes | None, address: str) -> KeyEntry | None:
        its_lines = (entry for entry in self._entries if entry.key == key)
        return next((entry for entry in its_lines if not entry.objection(address)), None)

    def _catch_up(self) -> None:
        """Raises a Refusal while the file can't be read."""
        if not self._rereads:
            return
        try:
            data = self._read()
        except Refusal as reason:
            # Not the old list, which may hold the very key that was being taken out.
            if self._data is not None:
                self._log(f"{reason}. Nobody can log in until it is mended")
            self._data = None
            raise Refusal("the keys file can't be read") from None
        if data != self._data:
            self._data = data
            self._changed_at = monotonic()
            self._entries = list(read_entries(data))
            self._log(f"{self._name} has changed, and has {counted(len(self), 'key')}")
            self._report()

    def _read(self) -> bytes:
        try:
            with self._path.open("rb") as file:
                data = file.read(_LARGEST + 1)
        except OSError as error:
            raise Refusal(f"{self._name} can't be used: {files.why(error)}") from None
        if len(data) > _LARGEST:
            raise Refusal(f"{self._name} can't be used: it is over {_LARGEST // 1000} KB")
        return data

    def _faults(self, most: int) -> list[str]:
        bad = [entry for entry in self._entries if entry.fault]
        faults = [f"line {entry.line} admits nobody: {entry.fault}" for entry in bad[:most]]
        if len(bad) > most:
            faults.append(f"and {counted(len(bad) - most, 'more bad line')}")
        return faults

    def _report(self) -> None:
        for fault in self._faults(_MOST_REPORTED):
            self._log(f"{self._name}: {fault}")


def read_entries(data: bytes) -> Iterator[KeyEntry]:
    """One for each line or block that is not a comment."""
    text = data.decode(json.detect_encoding(data), "replace")
    # Not splitlines(), which would end a comment at a form feed and take the rest for a key.
    # Files that were joined have a byte order mark in the middle.
    lines = [line.strip(" \t\r\ufeff") for line in text.split("\n" if "\n" in text else "\r")]
    at = 0
    while at < len(lines):
        line = lines[at]
        at += 1
        if line == _BEGIN or _PRIVATE.match(line):
            body, end = _block(lines, at)
            yield _read_block(at, line, body)
            at = end
        elif line and not line.startswith("#"):
            yield _read_line(at, line)


def _block(lines: list[str], at: int) -> tuple[list[str], int]:
    """What a block holds besides headers, and where it ends. One cut short takes no other key."""
    body = list[str]()
    continued = False
    while at < len(lines) and _END not in body[-1:]:
        line = lines[at]
        if continued or _HEADER.match(line):
            continued = line.endswith("\\")
        elif _BODY.fullmatch(line):
            body.append(line)
        else:
            break
        at += 1
    return body, at


def _read_block(number: int, first: str, body: list[str]) -> KeyEntry:
    if first != _BEGIN:
        return KeyEntry(number, fault="it is a private key. Keep that secret, and list its .pub")
    try:
        return KeyEntry(number, _read_key("\n".join([first, *filter(None, body), ""])))
    except Refusal as reason:
        return KeyEntry(number, fault=str(reason))


def _read_line(number: int, line: str) -> KeyEntry:
    key = b""
    whole = _LINE.match(line)
    try:
        found = whole or _ANYWHERE.search(line)
        key = _read_key(f"{found['kind']} {found['data']}" if found else "")
        if not whole:
            raise Refusal("its options have a space outside quotes, or a quote that never ends")
        return KeyEntry(number, key, read_options(whole["options"] or ""))
    except Refusal as reason:
        return KeyEntry(number, key, fault=str(reason))


def _read_key(text: str) -> bytes:
    if "-cert-v01@" in text:
        raise Refusal("cardtable can't check a certificate")
    try:
        key = asyncssh.import_public_key(text)
    except (ValueError, OverflowError):
        raise Refusal("it is not a public key") from None
    if key.algorithm == b"ssh-rsa" and getattr(key.pyca_key, "key_size", 0) < _SMALLEST_RSA:
        raise Refusal(f"an RSA key needs {_SMALLEST_RSA} bits at least")
    return key.public_data
