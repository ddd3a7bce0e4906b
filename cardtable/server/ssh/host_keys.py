"""The server's own keys, by which clients know it again."""

from pathlib import Path

import asyncssh

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import plain
from cardtable.storage import files

_KINDS = {"host_key": "ssh-ed25519", "host_key_ecdsa": "ecdsa-sha2-nistp256"}
"""The second is for clients that lack the first."""


def host_keys(folder: Path) -> list[asyncssh.SSHKey]:
    return [_host_key(folder / name, kind) for name, kind in _KINDS.items()]


def _host_key(path: Path, kind: str) -> asyncssh.SSHKey:
    """Made at first start. One that can't be read is never replaced: clients would take fright."""
    try:
        if not path.exists():
            made = asyncssh.generate_private_key(kind)
            files.replace(path, made.export_private_key(), expect=b"")
        return asyncssh.import_private_key(path.read_bytes())
    except OSError as error:
        reason = files.why(error)
    except ValueError:
        reason = "it is not a private key"
    raise Refusal(f"The host key {plain(str(path))} can't be used: {reason}")
