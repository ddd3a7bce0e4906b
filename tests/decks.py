"""Stacked decks, scripted and random play, and twin matches for the secrecy tests."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from cardtable import deal
from cardtable.engine.cards import Card, read_cards
from cardtable.engine.chance import Chance
from cardtable.engine.match import Match, Played
from cardtable.games import find


def text(cards):
    return " ".join(map(str, cards))


def stack(game, top, players=2, **options):
    """A whole deck as text: these cards on top, then the rest in the pack's order."""
    rules = find(game)
    rest = list(rules(players, rules.settle(players, options), Chance("")).deck())
    for card in read_cards(top):
        rest.remove(card)
    return f"{top} {text(rest)}"


def stacked(game, top, players=2, **options):
    deck = stack(game, top, players, **options)
    return deal(game, players, seed="stacked", deck=deck, **options)


def play(match, script):
    """Make moves written as in a record, with seats from 1: '1 attack 6C, 2 take'."""
    for line in script.split(","):
        seat, move = line.split(maxsplit=1)
        match.play(int(seat) - 1, move)
    return match


def offered(match):
    """Every legal move, as `play` would take it."""
    return {f"{seat + 1} {move}" for seat in match.waiting for move in match.moves(seat)}


def refusal(match, line):
    """Why this move is refused."""
    with pytest.raises(ValueError) as refused:
        play(match, line)
    return str(refused.value)


def play_at_random(match, seed, moves=100_000):
    """Make this many moves, or fewer if the game ends."""
    random = Random(seed)
    for _ in range(moves):
        if not match.waiting:
            break
        seat = random.choice(match.waiting)
        match.play(seat, random.choice(match.moves(seat)))
    return match


def tables(game):
    """(players, options) for each table size with each allowed mix of the switches and choices.

    Numbers have too many values for that, so each is picked from its ends and its default.
    """
    rules, random = find(game), Random(game)
    for players in rules.sizes:
        allowed = {option.name: option.allowed(players) for option in rules.declared}
        few = {name: values for name, values in allowed.items() if len(values) <= 7}
        numbers = [option for option in rules.declared if option.name not in few]
        for values in product(*few.values()):
            options = dict(zip(few, values, strict=True))
            if not allows(game, players, options):
                continue
            for option in random.sample(numbers, len(numbers)):
                span = allowed[option.name]
                more = {option.name: random.choice([span[0], span[-1], option.usual(players)])}
                if allows(game, players, options | more):
                    options |= more
            yield players, options


def allows(game, players, options):
    with suppress(ValueError):
        find(game).settle(players, options)
        return True
    return False


def positions(match):
    """The whole truth after each move, which only tests may look at."""
    return [step.position for step in match._steps]


def cards_in(value):
    """Every card anywhere in a position, a Sight or a part of one."""
    if isinstance(value, Card):
        return [value]
    if isinstance(value, tuple | list):
        return [card for part in value for card in cards_in(part)]
    return cards_in(list(vars(value).values())) if hasattr(value, "__dict__") else []


class NothingHidden(Exception):
    """The viewer could work out everything from the deal on, so there is no twin."""


def twins(game, seats, options, seed, moves, viewer):
    """Two matches that differ, but only in what `viewer` (a seat, or None) can't know.

    `seats` is a number of players, or a list as for `deal`. Both have the same seed and a stacked
    deck, so their records load. They stand after `moves` random moves; or earlier, if by then the
    game is over or the viewer has seen every card.
    """
    table = {"players" if isinstance(seats, int) else "seats": seats}
    dealt = deal(game, **table, seed=seed, **options)
    rules, random = type(dealt.game), Random(seed)
    deck = dealt.game.chance.shuffled(dealt.game.deck(), "deal")
    one = play_at_random(Match(rules, dealt.header._replace(deck=deck)), seed, moves)
    if one.outcome:
        one.rewind(len(one.played) - 1)
    while not (other := _twin(one, viewer, random)):
        if not one.played:
            raise NothingHidden
        one.rewind(len(one.played) * 3 // 4)
    return one, other


def _twin(one, viewer, random):
    deck, played = one.header.deck, _other_bids(one, viewer, random)
    hidden = UNSEEN.get(one.header.game, _unseen_in_any_game)(one, viewer)
    random.shuffle(hidden)
    # Moving every hidden card shows any leak. Where the moves made rule that out (a player who
    # drew held nothing to play), change as many pairs as they allow.
    other = _replayed(one, _rotated(deck, hidden), played)
    if not other:
        other = _replayed(one, deck, played)
        for pair in zip(hidden[::2], hidden[1::2], strict=False):
            other = _replayed(one, _rotated(other.header.deck, pair), played) or other
    return other if positions(other)[-1] != positions(one)[-1] else None


def _rotated(deck, places):
    source = dict(zip(places, [*places[1:], *places[:1]], strict=True))
    return tuple(deck[source.get(at, at)] for at in range(len(deck)))


def _replayed(one, deck, played):
    other = Match(type(one.game), one.header._replace(deck=deck))
    if other.waiting != one.sight_at(0, None).waiting:
        return None  # In Durak the cards decide who starts, and everyone sees who does.
    with suppress(ValueError):
        for seat, move in played:
            other.play(seat, move)
        return other
    return None


def _other_bids(one, viewer, random):
    """The moves made, with another card for each bid that is sealed from the viewer."""
    played = list(one.played)
    if one.header.game == "gops":
        for step in range(len(played) - len(played) % one.game.players, len(played)):
            seat, bid = played[step]
            others = [move for move in one.sight_at(step, seat).moves if move != bid]
            if seat != viewer and others:
                played[step] = Played(seat, random.choice(others))
    return played


# Which places in the deck a viewer has not seen. These go by the rules and never by a Sight,
# since a leaked card would then count as seen.


def _except(match, seen):
    return [at for at, card in enumerate(match.header.deck) if card not in seen]


def _unseen_in_durak(match, viewer):
    turned_up = match.header.deck[min(6 * match.game.players, 35)]
    held = [] if viewer is None else [position.hands[viewer] for position in positions(match)]
    return _except(match, {turned_up, *cards_in(held), *cards_in(match.played)})


def _unseen_in_memory(match, viewer):
    deck, flipped = match.header.deck, {move.place for _, move in match.played}
    places = [f"{row}{column + 1}" for row in "ABCD" for column in range(len(deck) // 4)]
    return [at for at, place in enumerate(places) if place not in flipped]


def _unseen_in_gops(match, viewer):
    first_round = positions(match)[: match.game.players * match.header.options["cards"]]
    size = len(match.header.deck)
    return list(range(size - len(first_round[-1].pile), size))


def _unseen_in_war(match, viewer):
    seen = set()
    for before, after in zip(positions(match), positions(match)[1:], strict=False):
        if len(after.waiting) == 2:
            reach = 1 + match.header.options["down"] * bool(before.pot)
            seen |= {cards[:reach][-1] for cards in before.stacks}
    return _except(match, seen)


def _unseen_in_any_game(match, viewer):
    """What no event has shown, and whatever was dealt to another and not played, even so."""
    shown = {*cards_in(match.played), *cards_in(match.sight(None).events)}
    hands = [getattr(position, "hands", ()) for position in positions(match)]
    own = set(cards_in([each[viewer] for each in hands if each and viewer is not None]))
    return _except(match, own | shown - (set(cards_in(hands[0])) - set(cards_in(match.played))))


UNSEEN = {
    "durak": _unseen_in_durak,
    "gops": _unseen_in_gops,
    "memory": _unseen_in_memory,
    "war": _unseen_in_war,
}


def attempts(match, seed, count):
    """Well-formed moves of this game, mostly illegal. They depend on nothing that is hidden."""
    random, cards = Random(seed), [*match.game.deck(), *read_cards("2S 2C 2H AS KS KC KH")]
    for _ in range(count):
        verb, *parts = random.choice(match.game.forms).split()
        words = [
            f"{random.choice('ABCDE')}{random.randrange(15)}"
            if part[-1].isdigit()
            else str(random.choice(cards))
            for part in parts
        ]
        yield " ".join([verb, *words])
