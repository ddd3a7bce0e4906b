"""Nothing that a seat is given depends on what it can't know."""

from contextlib import suppress
from itertools import cycle, islice, product
from random import Random

import pytest

from cardtable import load
from cardtable.games import GAMES, find
from tests.decks import NothingHidden, attempts, positions, tables, twins


def answers(match, seat):
    """What the seat is told when it tries moves, its own and others."""
    step, told = len(match.played), []
    for move in attempts(match, step, 25):
        try:
            match.play(seat, move)
        except ValueError as reason:
            told.append(str(reason))
        else:
            told.append("accepted")
            match.rewind(step)
    return told


def compare_twins(game):
    """Check twins at every table, and count them."""
    random, compared, every = Random(game), 0, list(tables(game))
    for seed, (players, options) in enumerate(islice(cycle(every), max(len(every), 60))):
        # Always at the deal too, since some secrets last only until the first move.
        later = 1 + random.randrange(random.choice([4, 20, 80]))
        for viewer, moves in product((None, random.randrange(players)), (0, later)):
            with suppress(NothingHidden):
                one, other = twins(game, players, options, seed, moves, viewer)
                for step in {0, len(one.played) // 2, len(one.played)}:
                    assert one.sight_at(step, viewer) == other.sight_at(step, viewer), "a Sight"
                if viewer is not None:
                    assert answers(one, viewer) == answers(other, viewer), "a refusal"
                compared += 1
    return compared


@pytest.mark.parametrize("game", GAMES)
def test_twins_look_the_same(game):
    assert compare_twins(game) >= 200


@pytest.mark.parametrize(
    ("game", "leak"),
    [
        ("duo", lambda at: at.pile[0]),
        ("duo", lambda at: at.hands),
        ("durak", lambda at: sum(card.suit == at.trump.suit for card in at.hands[1])),
        ("gops", lambda at: at.bids),
        ("gops", lambda at: at.pile[:1]),
        ("memory", lambda at: at.grid[0].red),
        ("war", lambda at: at.pot),
    ],
)
def test_a_leak_in_a_view_is_caught(game, leak, monkeypatch):
    view = find(game).view
    monkeypatch.setattr(find(game), "view", lambda self, at, seat: (view(self, at, seat), leak(at)))
    monkeypatch.setattr(find(game), "why_not", lambda *_: "No")
    with pytest.raises(AssertionError, match="a Sight"):
        compare_twins(game)


def test_a_leak_in_a_refusal_is_caught(monkeypatch):
    def tell(match, seat, move):
        return f"In the stock: {move.card in positions(match)[-1].stock}"

    monkeypatch.setattr("cardtable.engine.match.Match._why_not", tell)
    with pytest.raises(AssertionError, match="a refusal"):
        compare_twins("durak")


@pytest.mark.parametrize(("game", "moves"), [("duo", 9), ("durak", 9), ("gops", 1)])
def test_a_spectators_twins_differ_in_a_hand_and_can_be_loaded(game, moves):
    for seed in range(10):
        pair = twins(game, ["Ann", "Bob"], {}, seed, moves, None)
        one, other = (load(match.to_text()) for match in pair)
        assert len(one.played) == len(other.played) == moves
        assert any(set(one.sight(s).view.hand) != set(other.sight(s).view.hand) for s in (0, 1))
