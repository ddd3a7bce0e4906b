"""What has been said lately, in the lobby or in one room. It is never logged."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted, plain
from cardtable.lobby.limits import Limits, TokenBuckets
from cardtable.lobby.players import Player
from cardtable.table.seating import Clock

KEPT = 50
BURST = 5
"""Messages that may be sent at once, whatever the rate."""


class Said(NamedTuple):
    player: str
    name: str
    text: str


class Chat:
    def __init__(self, said: Iterable[Said] = ()) -> None:
        self.said = deque(said, KEPT)
        self.watchers: list[Callable[[], object]] = []

    def add(self, said: Said) -> None:
        self.said.append(said)
        for watcher in tuple(self.watchers):
            watcher()


class ChatLimits:
    """Each player has one allowance, for all rooms and terminals together."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._longest = limits.message_length
        self.buckets = TokenBuckets(limits.messages / 60, min(BURST, limits.messages), clock)

    def admit(self, player: Player, typed: str) -> Said:
        if len(typed) > self._longest:
            raise Refusal(f"A message can have {counted(self._longest, 'character')} at most")
        text = " ".join(plain(typed).split())
        if not text:
            raise Refusal("There is nothing to send")
        bucket = self.buckets[player.id]
        if wait := bucket.wait(1):
            raise Refusal(f"Too many messages. Try again in {int(wait) + 1} s")
        bucket.spend(1)
        return Said(player.id, player.name, text)
