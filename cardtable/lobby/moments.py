"""Telling the time in two ways, so that a wrong clock deletes nothing and prolongs no link."""

import time
from typing import NamedTuple

from cardtable.table.seating import Clock

DAY = 86400


class Moment(NamedTuple):
    date: float
    """By the machine's clock, which may jump either way."""
    uptime: float
    """Seconds for which the server had run, over all its starts."""

    def surely_passed(self, seconds: float, since: "Moment") -> bool:
        """By both counts. For deleting."""
        return self.date - since.date > seconds and self.uptime - since.uptime > seconds

    def maybe_passed(self, seconds: float, since: "Moment") -> bool:
        """By either count. For ending a secret."""
        return self.date - since.date > seconds or self.uptime - since.uptime > seconds


class Timekeeper:
    def __init__(self, earlier_uptime: float, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._origin = clock() - earlier_uptime

    def uptime(self) -> float:
        return self._clock() - self._origin

    def now(self) -> Moment:
        return Moment(time.time(), self.uptime())
