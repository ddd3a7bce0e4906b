"""How people reach the server, for making the lines and links that they are sent."""

from typing import NamedTuple


class Addresses(NamedTuple):
    command: str = ""
    """What is typed into a terminal, up to the code."""
    page: str = ""
    """Empty if none is served."""

    def line(self, code: object) -> str:
        return f"{self.command} {code}".strip()

    def web_link(self, code: object) -> str:
        """Empty if no page is served."""
        return f"{self.page}#{code}" if self.page and code else self.page
