"""Whose hand this terminal may show, and which input counts."""

from collections.abc import Callable, Sequence

from cardtable.engine.cards import Cards

QUIET = 0.4
"""After a hand-over, input counts only once there have been this many seconds without any."""


class HandOver:
    def __init__(self, seats: Sequence[int], hot_seat: bool, clock: Callable[[], float]) -> None:
        """`hot_seat`: several people at this keyboard must not see each other's cards."""
        self.hot_seat = hot_seat
        self.shown = not hot_seat
        self.holder = seats[0] if seats else None
        """Who has the keyboard, or is to be handed it."""
        self.to_act = False
        self.keeps_keyboard = False
        """The holder's hand was covered for all to look at the table, and they are next too."""
        self._clock = clock
        self._opens = 0.0
        self._seen: dict[int, Cards] = {}

    @property
    def viewer(self) -> int | None:
        """Whose Sight the screen gets. None is the spectator's."""
        return self.holder if self.shown else None

    @property
    def hidden(self) -> bool:
        return self.holder is not None and not self.shown

    @property
    def may_show(self) -> bool:
        """While computers move, nobody can say in whose hands a shared keyboard is."""
        return self.holder is not None and (self.to_act or not self.hot_seat)

    def follow(self, asked: Sequence[int], over: bool = False) -> None:
        """Turn to one of the people here who are to act: the holder, if that saves a hand-over."""
        actor = self.holder if self.holder in asked else next(iter(asked), None)
        changed = actor is not None and actor != self.holder
        arrived = actor is not None and not self.to_act
        self.to_act = actor is not None
        if changed:
            self.holder = actor
            self.keeps_keyboard = False
        if self.hot_seat and (changed or over):
            self.shown = False
        if self.hot_seat and not self.shown and (changed or arrived):
            self.hold_input()

    def toggle(self) -> None:
        self.shown = self.may_show and not self.shown
        self.keeps_keyboard = False

    def cover(self) -> None:
        """After a secret move, since the others will want to see how it turned out."""
        if self.hot_seat:
            self.shown = False
            self.keeps_keyboard = True
            self.hold_input()

    def hold_input(self) -> None:
        self._opens = self._clock() + QUIET if QUIET else 0.0

    @property
    def wait(self) -> float:
        """Seconds until input counts again."""
        return max(0.0, self._opens - self._clock())

    def too_soon(self, time: float) -> bool:
        """By when the input arrived, not when it is handled, so a stall lets nothing through."""
        return time < self._opens

    def hold_input_after(self, time: float) -> None:
        """Input that came too soon starts the quiet moment again."""
        self._opens = max(self._opens, time + QUIET)

    def saw(self, hand: Cards, seat: int | None) -> None:
        if seat is not None:
            self._seen[seat] = hand

    def new_in(self, hand: Cards) -> Cards:
        """The cards that the viewer has not seen there. None are new at the first look."""
        if self.viewer is None:
            return ()
        seen = self._seen.setdefault(self.viewer, hand)
        return tuple(card for card in hand if card not in seen)
