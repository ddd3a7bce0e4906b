"""What one client may use. manual/remote.md states each of these."""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import NamedTuple

from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.text import quoted


class Limits(NamedTuple):
    connections: int = 200
    per_address: int = 16
    loopback: int = 128
    """In place of `per_address` for this machine, from which tunnels bring everybody."""
    logins: int = 10
    """A second, for each address. Later ones wait their turn."""
    login_time: int = 60
    idle_time: int = 3600
    keepalive: int = 15
    away_time: int = 60
    turn_time: int = 180
    """Seconds without a key on their turn, after which a person is as good as away."""
    message_length: int = 200
    messages: int = 20
    """A minute, for each player."""
    nudges: int = 4
    """A minute, for each player."""
    input_rate: int = 4096
    processor: int = 25
    """Per cent of a core for each connection, over more than a moment."""
    columns: int = 250
    rows: int = 80
    tables: int = 5
    all_tables: int = 1000
    saved_games: int = 20
    finished_games: int = 1000
    wrong_codes: int = 5
    """A minute, for each address and for each player."""
    wrong_words: int = 5
    """A minute, for each address. Only strangers are counted, and only they are kept waiting."""
    guests: int = 1000


def read_limits(changes: Iterable[str]) -> Limits:
    """From words such as 'idle-time=600'."""
    chosen = {}
    for change in changes:
        name, _, value = change.lower().replace("_", "-").partition("=")
        field = name.replace("-", "_")
        if field not in Limits._fields:
            raise unknown("limit", name, (each.replace("_", "-") for each in Limits._fields))
        if not (value.isascii() and value.isdigit() and len(value) < 10 and int(value)):
            raise Refusal(f"{name} must be a number from 1 to 999999999, not {quoted(value)}")
        chosen[field] = int(value)
    return Limits(**chosen)


class TokenBucket:
    """Fills at `rate` a second, up to `most`. Spending more than it holds leaves a debt."""

    def __init__(self, rate: float, most: float, clock: Callable[[], float] = monotonic) -> None:
        self._rate = rate
        self._most = most
        self._clock = clock
        self._left = most
        self._when = clock()

    @property
    def left(self) -> float:
        now = self._clock()
        self._left = min(self._most, self._left + (now - self._when) * self._rate)
        self._when = now
        return self._left

    @property
    def full(self) -> bool:
        return self.left >= self._most

    def spend(self, amount: float) -> None:
        self._left = self.left - amount

    def wait(self, amount: float = 0) -> float:
        """Seconds until it holds this much."""
        return max(0.0, (amount - self.left) / self._rate)


class TokenBuckets:
    """One for each address or player, forgotten once it is full again."""

    def __init__(self, rate: float, most: float, clock: Callable[[], float] = monotonic) -> None:
        self._rate = rate
        self._most = most
        self._clock = clock
        self._each: dict[str, TokenBucket] = {}

    def __getitem__(self, whose: str) -> TokenBucket:
        return self._each.setdefault(whose, TokenBucket(self._rate, self._most, self._clock))

    def tidy(self) -> None:
        self._each = {whose: each for whose, each in self._each.items() if not each.full}
