"""Whose hand this terminal is showing, if anyone's."""

from collections.abc import Sequence

from cardtable.engine.cards import Cards


class Veil:
    def __init__(self, seats: Sequence[int], shared: bool) -> None:
        """`shared`: several people at this keyboard must not see each other's cards."""
        self.shared = shared
        self.shown = not shared
        self.holder = seats[0] if seats else None
        """Who has the keyboard, or is to be handed it."""
        self.to_act = False
        self._seats = seats
        self._seen: dict[int, Cards] = {}

    @property
    def viewer(self) -> int | None:
        """Whose Sight the screen gets. None is the spectator's."""
        return self.holder if self.shown else None

    @property
    def may_show(self) -> bool:
        """While computers move, nobody can say in whose hands a shared keyboard is."""
        return self.holder is not None and (self.to_act or not self.shared)

    def follow(self, waiting: Sequence[int]) -> bool:
        """Turn to the first person here who is to act. Gives whether that is a hand-over."""
        actor = next((seat for seat in waiting if seat in self._seats), None)
        changed = actor is not None and actor != self.holder
        arrived = actor is not None and not self.to_act
        self.to_act = actor is not None
        if changed:
            self.holder = actor
        if self.shared and (changed or not waiting):
            self.shown = False
        return self.shared and not self.shown and (changed or arrived)

    def saw(self, hand: Cards, seat: int | None) -> None:
        if seat is not None:
            self._seen[seat] = hand

    def new_in(self, hand: Cards) -> Cards:
        """The cards that the viewer has not seen there. None are new at the first look."""
        if self.viewer is None:
            return ()
        seen = self._seen.setdefault(self.viewer, hand)
        return tuple(card for card in hand if card not in seen)
