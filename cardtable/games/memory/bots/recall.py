"""Which cards a player can still place."""

from collections import Counter
from typing import NamedTuple

from cardtable.engine.cards import Card, pack
from cardtable.engine.chance import Chance
from cardtable.engine.sight import Sight

from ..rules import View, pair_key
from .odds import Unseen


class Census(NamedTuple):
    """The cards on the table, by their `pair_key`."""

    hidden: Counter[tuple[int, bool]]
    known: Counter[tuple[int, bool]]

    @property
    def unseen(self) -> Unseen:
        sets_of_size = Counter(self.hidden.values())
        return tuple(sets_of_size[size] for size in range(1, 5))

    @property
    def pairs(self) -> int:
        """Those that are known."""
        return sum(cards // 2 for cards in self.known.values())


def census(sight: Sight[View], known: dict[str, Card]) -> Census:
    by_colour = sight.options["match"] == "colour"
    shown = set(known.values()).union(*sight.view.taken)
    deck = pack(range(1, sight.view.columns + 1))
    return Census(
        hidden=Counter(pair_key(card, by_colour) for card in deck if card not in shown),
        known=Counter(pair_key(card, by_colour) for card in known.values()),
    )


def seen(sight: Sight[View]) -> dict[str, Card]:
    """Every card on the table that has ever been turned up."""
    cards = {event.place: event.cards[0] for event in sight.events if event.kind == "flip"}
    return {place: cards[place] for place in sight.view.places if place in cards}


def recalled(sight: Sight[View], half_life: float) -> dict[str, Card]:
    """What a forgetful player still knows. Half the cards seen once last `half_life` turns.

    How long a sighting lasts is fixed by the sighting itself, and not by the move's generator. So
    a card that has slipped the mind can't come back until it is turned again, and then it sticks
    a little better.
    """
    flips = [event for event in sight.events if event.kind == "flip"]
    sightings: dict[str, list[int]] = {}
    for at, flip in enumerate(flips):
        sightings.setdefault(flip.place, []).append(at)

    mind = Chance(f"seat {sight.seat}")
    known = {}
    for place in sight.view.places:
        if times := sightings.get(place):
            card = flips[times[-1]].cards[0]
            age = sight.view.turns - times[-1] // 2
            grip = mind.number(f"{times[-1]} {place} {card}") / 2**256
            if grip <= 0.5 ** (age / (half_life * len(times) ** 0.5)):
                known[place] = card
    return known
