"""Which cards a player can still place."""

from cardtable.engine.cards import Card
from cardtable.engine.chance import Chance
from cardtable.engine.sight import Sight

from ..rules import View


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
