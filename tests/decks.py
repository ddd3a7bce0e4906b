"""Stacked decks, scripted and random play, and the tables that a game is tested at."""

from collections import Counter
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random

import pytest

from cardtable import deal
from cardtable.engine.cards import Card, read_cards
from cardtable.engine.catalogue import find
from cardtable.engine.chance import Chance
from cardtable.engine.moves import Move, read_move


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
    """(players, options) for each allowed mix of the switches and choices, at two table sizes.

    The sizes go round, so that each meets each value. Seats and numbers have too many values for
    every mix, so each is picked from its ends and its default.
    """
    rules, random, sizes = find(game), Random(game), {}
    numbers = [o for o in rules.declared if o.seat_verb or len(o.allowed(rules.sizes[-1])) > 7]
    choices = [option for option in rules.declared if option not in numbers]
    for players in rules.sizes:
        for values in product(*[option.allowed(players) for option in choices]):
            mix = tuple(zip([option.name for option in choices], values, strict=True))
            if allows(game, players, dict(mix)):
                sizes.setdefault(mix, []).append(players)
    used = Counter()
    for mix, allowed in sizes.items():
        by_need = sorted(allowed, key=lambda size: sorted(used[size, pair] for pair in mix))
        for players in by_need if len(sizes) < 12 else by_need[:2]:
            used.update((players, pair) for pair in mix)
            options = dict(mix)
            for option in random.sample(numbers, len(numbers)):
                span = option.allowed(players)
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


def supplied(game, name, default=None):
    """What a game's own test module, tests/games/GAME/test_rules.py, tells the suites about it."""
    module = f"tests.games.{game}.test_rules"
    if not (Path(__file__).parent / "games" / game / "test_rules.py").exists():
        return default
    return getattr(import_module(module), name, default)


def attempts(match, seed, count):
    """Well-formed moves of this game, mostly illegal. They depend on nothing that is hidden."""
    random, cards = Random(seed), [*match.game.deck(), *read_cards("2S 2C 2H AS KS KC KH")]
    for _ in range(count):
        form = read_move(random.choice(match.game.forms))
        move = Move(form.verb, tuple(random.choice(cards) for _ in form.cards))
        if form.place:
            move = move._replace(place=f"{random.choice('ABCDE')}{random.randrange(15)}")
        if form.rank:
            move = move._replace(rank=random.randint(1, 13))
        if form.player is not None:
            move = move._replace(player=random.randrange(match.game.players + 1))
        yield str(move)
