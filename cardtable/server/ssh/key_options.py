"""The options before a key in an authorized_keys line, as sshd(8) defines them.

asyncssh's reader is no use here: it minds the case of a name and ignores one that it doesn't
know, so a mistyped restriction would restrict nothing.
"""

import re
import time
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import quoted

QUOTED = r'"(?:\\"|[^"])*+"'
_OPTION = re.compile(rf'(?:{QUOTED}|[^,"])++')

_PERMISSIONS = ("agent-forwarding", "port-forwarding", "pty", "user-rc", "x11-forwarding")
_FLAGS = {"restrict", "no-verify-required"} | {
    f"{no}{name}" for no in ("", "no-") for name in (*_PERMISSIONS, "touch-required")
}
_UNCHECKABLE = ("cert-authority", "principals", "verify-required")

_HOST = r"(?:\[[^]]*\]|[^:/]*)[:/]"
_PORT = r"(?:\*|(?P<port>\d{1,9}))"
_TIME = r"\d{4}(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(([01]\d|2[0-3])[0-5]\d([0-5]\d|6[01])?)?"
_VALUES = {
    "command": (r".*", "a command"),
    "environment": (r"\w+=.*", "NAME=value"),
    "expiry-time": (rf"{_TIME}(Z|UTC)?", "YYYYMMDD or YYYYMMDDHHMM[SS], with Z for UTC"),
    "from": (r"!?[^,!][^,]*(,!?[^,!][^,]*)*,?", "addresses with commas between"),
    "permitlisten": (rf"(?:{_HOST})?{_PORT}", "a port, or host:port"),
    "permitopen": (_HOST + _PORT, "host:port"),
    "tunnel": (r"any|\d{1,9}", "a number"),
}
_ONCE = ("command", "from")
_LONGEST = 8192


class Conditions(NamedTuple):
    """What a line demands of a login. Other options govern things that are never offered here."""

    sources: tuple[str, ...] = ("*",)
    expiries: tuple[str, ...] = ()
    needs_touch: bool = True
    """For a security key."""

    def objection(self, address: str) -> str:
        """Why a login from there is refused now, or nothing."""
        if any(map(_has_passed, self.expiries)):
            return "its expiry-time has passed"
        matched = [each for each in self.sources if _matches(each.removeprefix("!"), address)]
        if not matched or any(each.startswith("!") for each in matched):
            return "its from= does not allow that address"
        return ""


def read_options(text: str) -> Conditions:
    """Raises a Refusal if they are malformed, or can't be enforced."""
    if len(text) > _LONGEST:
        raise Refusal(f"its options are over {_LONGEST} characters")
    values: dict[str, list[str]] = {name: [] for name in _VALUES}
    needs_touch = True
    for option in _OPTION.findall(text):
        typed, equals, value = option.partition("=")
        name = typed.lower() if typed.isascii() else typed
        if name in _UNCHECKABLE:
            raise Refusal(f"cardtable can't check {name}")
        if name in _VALUES:
            values[name].append(_read_value(name, value))
        elif name not in _FLAGS:
            raise Refusal(f"there is no option {quoted(typed)}")
        elif equals:
            raise Refusal(f"{name} takes no value")
        elif name.endswith("touch-required"):
            needs_touch = name == "touch-required"
    for name in _ONCE:
        if len(values[name]) > 1:
            raise Refusal(f"{name}= is there twice")
    sources = _read_sources(values["from"][0]) if values["from"] else ("*",)
    return Conditions(sources, tuple(values["expiry-time"]), needs_touch)


def _read_value(name: str, text: str) -> str:
    if not re.fullmatch(QUOTED, text):
        raise Refusal(f'{name} needs a value in double quotes, as in {name}="..."')
    pattern, wanted = _VALUES[name]
    value = text[1:-1]
    found = re.fullmatch(pattern, value, re.ASCII | re.IGNORECASE)
    port = found.groupdict().get("port") if found else None
    if not found or (port and not 0 < int(port) <= 65535):
        raise Refusal(f"{name} must be {wanted}, not {quoted(value)}")
    return value


def _read_sources(text: str) -> tuple[str, ...]:
    sources = tuple(text.lower().removesuffix(",").split(","))
    for source in sources:
        if "/" in source:
            try:
                ip_network(source.removeprefix("!"))
                int(source.partition("/")[2])  # Python takes a mask there too, and sshd does not.
            except ValueError:
                raise Refusal(f"{quoted(source)} is not a network such as 10.1.0.0/16") from None
    return sources


def _matches(pattern: str, address: str) -> bool:
    """Host names are not looked up, as with sshd's default of UseDNS no."""
    address, _, _zone = address.partition("%")
    try:
        return ip_address(address) in ip_network(pattern)
    except ValueError:
        return fnmatchcase(address, pattern.replace("[", "[[]"))


def _has_passed(when: str) -> bool:
    digits = when.upper().rstrip("ZUTC")
    now = time.localtime() if digits == when else time.gmtime()
    return digits.ljust(14, "0") < time.strftime("%Y%m%d%H%M%S", now)
