"""What follows a move: who is asked next, the end of a bout, the refill, and going out."""

from cardtable.engine.game import changed
from cardtable.engine.moves import Event

from .position import HAND, Bout, Position, laid


def begin(position: Position, lead: int) -> Position:
    """Hand the attack on the table, or a new one, to the player after `lead`."""
    if position.teams:
        leader = position.playing_for(lead)
        defender = position.playing_for(lead + 1)
    else:
        leader = lead
        defender = position.next_in(lead)
    return position._replace(
        turn=defender if position.table else leader,
        lead=lead,
        leader=leader,
        defender=defender,
        limit=min(position.most, len(position.hands[defender])),
    )


def ask(position: Position, seats: list[int], events: list[Event], simple: bool) -> Position:
    """Ask the first of these attackers who has any card for another, or else end the bout."""
    if len(position.table) < position.limit:
        for seat in seats:
            if position.hands[seat]:
                return position._replace(turn=seat)
    return end(position, events, simple)


def end(position: Position, events: list[Event], simple: bool) -> Position:
    cards = laid(position.table)
    defender = position.defender
    taken = position.taking
    hands = list(position.hands)
    stock = position.stock
    burned = position.burned
    events.append(Event("pickup" if taken else "burn", defender, cards))
    if taken:
        hands[defender] += cards
    else:
        burned += cards

    order = [*position.others(), defender]
    for seat in order:
        drawn = stock[: max(0, HAND - len(hands[seat]))]
        if drawn:
            hands[seat] = hands[seat] + drawn
            stock = stock[len(drawn) :]
            # Everyone sees who gets the trump card.
            events.append(Event("refill", seat, () if stock else drawn[-1:], len(drawn)))
            events.append(Event("drawn", seat, drawn, private=True))

    position = position._replace(
        hands=tuple(hands),
        stock=stock,
        burned=burned,
        table=(),
        taking=False,
        last=Bout(position.table, defender, taken),
        most=position.most if taken else HAND,
    )
    position = go_out(position, order, events, together=not simple)
    if position.over:
        return position
    if position.teams:
        seats_on = 2 if taken else 1
        return begin(position, (position.lead + seats_on) % len(hands))
    skipped = taken or position.places[defender]
    return begin(position, position.next_in(defender) if skipped else defender)


def go_out(position: Position, seats: list[int], events: list[Event], together: bool) -> Position:
    """Give places to those of these seats who are out, and to the durak if one is left."""
    if position.stock:
        return position
    places = position.places
    for seat in seats:
        if not position.hands[seat] and not places[seat]:
            # Those who go out together share the place behind all who were out before.
            before = position.places if together else places
            ahead = len([place for place in before if place])
            places = changed(places, seat, ahead + 1)
            events.append(Event("out", seat, number=places[seat]))
    if places.count(0) == 1 and not position.teams:
        places = changed(places, places.index(0), len(places))
    return position._replace(places=places)
