"""All that the server knows of SSH keys outside the SSH transport."""

from typing import Protocol


class Key(Protocol):
    """A public key."""

    @property
    def public_data(self) -> bytes: ...

    def get_fingerprint(self) -> str: ...


class KeyList(Protocol):
    """The owner's file of keys that may come in."""

    def __len__(self) -> int: ...

    def lists(self, key: bytes | None, address: str) -> bool:
        """Whether the key is in the file. Raises a Refusal if it is, but may not come in."""

    def keys(self) -> set[bytes]:
        """All that it names, whether or not their lines admit them."""

    def admitted_from(self, address: str) -> set[bytes]:
        """The keys that may come in from there now."""

    def settled_after_change(self) -> bool:
        """To be asked every second or so. True once for each edit, when that seems finished."""
