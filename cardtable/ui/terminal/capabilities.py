"""What a terminal can show, going by its environment."""

import locale
import sys
from collections.abc import Mapping
from typing import NamedTuple

TRUE_COLOUR = 1 << 24
_TRUE_COLOUR_TERMS = ("direct", "kitty", "alacritty", "ghostty", "foot", "wezterm")
_UTF8_OR_NONE = ("UTF-8", "ANSI_X3.4-1968", "US-ASCII")


class Capabilities(NamedTuple):
    colours: int = TRUE_COLOUR
    """0, 16, 256 or TRUE_COLOUR."""
    unicode: bool = True
    touch: bool = False
    """A touch screen with no keys."""


def detect(environ: Mapping[str, str], *, local: bool = False) -> Capabilities:
    """`local` means that the environment is this process's, and not one sent by a client."""
    if local and sys.platform == "win32":
        return Capabilities(0 if environ.get("NO_COLOR") else TRUE_COLOUR)
    return Capabilities(_colours(environ), _local_unicode(environ) if local else _unicode(environ))


def _colours(environ: Mapping[str, str]) -> int:
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR") or term.startswith(("dumb", "vt1", "vt2")):
        return 0
    named_true = any(name in term for name in _TRUE_COLOUR_TERMS)
    if named_true or environ.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        # GNU screen inherits COLORTERM, but before version 5 it reads true colour as other codes.
        in_screen = ("STY" in environ or term.startswith("screen")) and "TMUX" not in environ
        return 256 if in_screen else TRUE_COLOUR
    return 256 if "256" in term or term == "xterm" else 16


def _unicode(environ: Mapping[str, str]) -> bool:
    """Nearly every terminal shows Unicode, so only a locale that says otherwise is believed.

    But tmux and GNU screen go by the locale too, and without UTF-8 in it they spoil each symbol.
    """
    name = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
    if "." in name or "TMUX" in environ or "STY" in environ:
        return "utf8" in name.lower().replace("-", "")
    return name not in ("C", "POSIX")


def _local_unicode(environ: Mapping[str, str]) -> bool:
    # Python writes one of these over LC_CTYPE as it starts, if the locale is C or is not installed.
    if environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8"):
        environ = {**environ, "LC_CTYPE": _ctype_at_start()}
    # An installed locale such as de_DE has an encoding that its name leaves out.
    return _unicode(environ) and locale.getencoding().upper() in _UTF8_OR_NONE


def _ctype_at_start() -> str:
    """Only Linux keeps it. Elsewhere LANG decides."""
    try:
        with open("/proc/self/environ", "rb") as file:
            before = b"\0" + file.read()
    except OSError:
        return ""
    return before.partition(b"\0LC_CTYPE=")[2].partition(b"\0")[0].decode("latin-1")
