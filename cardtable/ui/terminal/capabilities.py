"""What a terminal can show, going by its environment."""

import sys
from collections.abc import Mapping
from typing import NamedTuple

TRUE_COLOUR = 1 << 24


class Capabilities(NamedTuple):
    colours: int = TRUE_COLOUR
    """0, 16, 256 or TRUE_COLOUR."""
    unicode: bool = True


def detect(environ: Mapping[str, str], *, local: bool = False) -> Capabilities:
    """`local` means that the environment is this process's, and not one sent by a client."""
    if local and sys.platform == "win32":
        return Capabilities(0 if environ.get("NO_COLOR") else TRUE_COLOUR)
    return Capabilities(_colours(environ), _unicode(environ, local))


def _colours(environ: Mapping[str, str]) -> int:
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR") or term.startswith(("dumb", "vt1", "vt2")):
        return 0
    if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return TRUE_COLOUR
    if any(name in term for name in ("direct", "kitty", "alacritty", "ghostty", "foot", "wezterm")):
        return TRUE_COLOUR
    return 256 if "256" in term else 16


def _unicode(environ: Mapping[str, str], local: bool) -> bool:
    # Python swaps the C locale for a UTF-8 one as it starts, which leaves only this trace.
    if local and sys.flags.utf8_mode and not environ.get("PYTHONUTF8"):
        return False
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG")
    # Many clients send no locale at all, and nearly all of those can show Unicode.
    return "utf8" in locale.lower().replace("-", "") if locale else not local
