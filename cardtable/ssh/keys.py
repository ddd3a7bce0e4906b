"""The server's own key, and the keys of those who may come in."""

import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import asyncssh

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain
from cardtable.lobby.log import Tell
from cardtable.storage import files

_LARGEST = 1_000_000


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made at first start. One that can't be read is never replaced: clients would take fright."""
    try:
        if not path.exists():
            made = asyncssh.generate_private_key("ssh-ed25519")
            files.replace(path, made.export_private_key(), expect=b"")
        return asyncssh.import_private_key(path.read_bytes())
    except OSError as error:
        reason = files.why(error)
    except ValueError:
        reason = "it is not a private key"
    raise Refusal(f"The host key {plain(str(path))} can't be used: {reason}")


class GuestList:
    """An authorized_keys file. It is read again when it changes, so no restart is needed."""

    def __init__(self, path: Path, log: Tell) -> None:
        self._path, self._log = path, log
        self._stamp = self._stamp_now()
        self._keys = self._read()

    def __len__(self) -> int:
        return len(self._keys)

    def allows(self, key: asyncssh.SSHKey, address: str) -> bool:
        if self._stamp != (stamp := self._stamp_now()):
            self._stamp = stamp
            try:
                self._keys = self._read()
            except Refusal as reason:
                # Not the old list, which may hold the very key that was being taken out.
                self._keys = []
                self._log(f"{reason}. Nobody can log in until it is mended")
        found = (line.validate(key, address, address) for line in self._keys)
        return any(options is not None and not _expired(options) for options in found)

    def _stamp_now(self) -> tuple[int, ...]:
        try:
            status = self._path.stat()
        except OSError:
            return ()
        # A pipe, as in --keys <(...), can be read only once.
        return (status.st_ctime_ns, status.st_size) if self._path.is_file() else (0,)

    def _read(self) -> list[asyncssh.SSHAuthorizedKeys]:
        fault = f"The keys file {plain(str(self._path))} can't be used"
        try:
            with self._path.open("rb") as file:
                data = file.read(_LARGEST + 1)
        except OSError as error:
            raise Refusal(f"{fault}: {files.why(error)}") from None
        if len(data) > _LARGEST:
            raise Refusal(f"{fault}: it is over {_LARGEST // 1000} KB")
        keys = []
        for number, line in enumerate(data.decode("utf-8-sig", "replace").splitlines(), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    keys.append(asyncssh.import_authorized_keys(line))
                except ValueError:
                    raise Refusal(f"{fault}: line {number} is not a public key") from None
        if not keys:
            raise Refusal(f"{fault}: it has no keys")
        return keys


def _expired(options: Mapping[str, Any]) -> bool:
    return any(map(_has_passed, options.get("expiry-time", ())))


def _has_passed(when: str) -> bool:
    """OpenSSH's YYYYMMDD[HHMM[SS]], in local time unless it ends in Z."""
    digits, now = when.upper().removesuffix("Z"), time.localtime()
    now = now if digits == when else time.gmtime()
    return not digits.isdigit() or digits.ljust(14, "0") <= time.strftime("%Y%m%d%H%M%S", now)
