"""The short code of a table, and the long private one that stands in for a guest's key."""

import secrets

LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so no code spells a word, and nothing that looks like a digit."""
TABLE = 5
PRIVATE = 12


def new_code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def read(typed: str) -> str:
    """A code as it is stored, from one in any case, with or without its dashes."""
    return "".join(typed.replace("-", " ").split()).upper()


def spelt(code: str) -> str:
    """A long code in groups of four."""
    if len(code) <= TABLE:
        return code
    return "-".join(code[at : at + 4] for at in range(0, len(code), 4))
