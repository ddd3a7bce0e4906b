"""How people reach the server, for making the lines and links that they are sent."""

from enum import Enum
from typing import NamedTuple

UNENCRYPTED = (
    "The link is not encrypted: others on the network could see your cards, and play as you."
)


class Reach(Enum):
    """From where an address works."""

    MACHINE = "this machine"
    NETWORK = "this network"
    UNKNOWN = ""
    """It is a public one, or the owner has given it."""


class Invitation(NamedTuple):
    """What to send a friend."""

    line: str
    web_link: str
    """Empty if no page is served."""
    reach: Reach
    host_key: str = ""
    """Its fingerprint. This and the next are for the server's owner."""
    has_other_addresses: bool = False


class Addresses(NamedTuple):
    command: str = ""
    """What is typed into a terminal, up to the code."""
    page: str = ""
    """Empty if none is served."""
    reach: Reach = Reach.UNKNOWN

    def line(self, code: object) -> str:
        return f"{self.command} {code}".strip()

    def web_link(self, code: object) -> str:
        """Empty if no page is served."""
        return f"{self.page}#{code}" if self.page and code else self.page
