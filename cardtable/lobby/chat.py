"""What has been said lately, in the lobby or in one room. It is never logged."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted, writing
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
    number: int
    """Counts up from 1 in each chat."""
    sent: float
    """The date."""


class Chat:
    def __init__(self) -> None:
        self.said = deque[Said](maxlen=KEPT)
        self.read: dict[str, int] = {}
        """The number of the last message that each person has seen."""
        self.watchers: list[Callable[[], object]] = []

    @property
    def last_number(self) -> int:
        return self.said[-1].number if self.said else 0

    def add(self, player: Player, text: str) -> Said:
        said = Said(player.id, player.name, text, self.last_number + 1, time.time())
        self.said.append(said)
        for watcher in tuple(self.watchers):
            watcher()
        return said

    def follow_merges(self, current_id: Callable[[str], str]) -> None:
        merged = [said._replace(player=current_id(said.player)) for said in self.said]
        self.said = deque(merged, KEPT)


class ChatLimits:
    """Each player has one allowance, for all rooms and terminals together."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._longest = limits.message_length
        self.buckets = TokenBuckets(limits.messages / 60, min(BURST, limits.messages), clock)

    def spend_on(self, player: Player, typed: str) -> str:
        """Take one message from their allowance. Gives the text to send."""
        if len(typed) > self._longest:
            raise Refusal(f"A message can have {counted(self._longest, 'character')} at most")
        text = " ".join(writing(typed).split())
        if not text:
            raise Refusal("There is nothing to send")
        bucket = self.buckets[player.id]
        if wait := bucket.wait(1):
            raise Refusal(f"Too many messages. Try again in {int(wait) + 1} s")
        bucket.spend(1)
        return text
