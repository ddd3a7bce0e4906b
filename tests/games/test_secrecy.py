"""Nothing that a seat is given depends on what it can't know."""

from contextlib import suppress
from itertools import cycle, islice, product
from random import Random

import pytest

from cardtable import deal, load
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.match import Match
from cardtable.engine.moves import Event
from cardtable.table.replay import Replay
from tests.decks import attempts, cards_in, play_at_random, positions, supplied, tables
from tests.twins import NothingHidden, twins

HINT = ": a leak, or something public that shown() or told() lacks. See tests/twins.py"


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
    for seed, (players, options) in enumerate(islice(cycle(every), max(len(every), 50))):
        # Always at the deal too, since some secrets last only until the first move.
        later = 1 + random.randrange(random.choice([4, 20, 80]))
        for viewer, moves in product((None, random.randrange(players)), (0, later)):
            with suppress(NothingHidden):
                one, other = twins(game, players, options, seed, moves, viewer)
                for step in {0, len(one.played) // 2, len(one.played)}:
                    mine, its = one.sight_at(step, viewer), other.sight_at(step, viewer)
                    assert mine.events == its.events, f"an event{HINT}"
                    assert mine == its, f"a view{HINT}"
                if viewer is None:
                    assert list(Replay(one).lines()) == list(Replay(other).lines()), "the replay"
                else:
                    assert answers(one, viewer) == answers(other, viewer), "a refusal"
                compared += 1
    return compared


@pytest.mark.parametrize("game", game_names())
def test_twins_look_the_same(game):
    assert compare_twins(game) >= 160


@pytest.mark.parametrize("game", game_names())
def test_a_leak_in_a_view_is_caught(game, monkeypatch):
    """A game's own test module may list the subtlest that it can think of, with `secrets(at)`."""
    view, secrets = find(game).view, supplied(game, "secrets", lambda at: [at])
    monkeypatch.setattr(find(game), "why_not", lambda *_: "No")
    for which in range(len(secrets(positions(deal(game))[0]))):

        def leaky(self, at, seat, which=which):
            return view(self, at, seat), secrets(at)[which]

        monkeypatch.setattr(find(game), "view", leaky)
        with pytest.raises(AssertionError, match="a view"):
            compare_twins(game)


@pytest.mark.parametrize("game", game_names())
def test_a_leak_in_a_refusal_is_caught(game, monkeypatch):
    monkeypatch.setattr(Match, "_why_not", lambda match, *_: str(positions(match)[-1]))
    with pytest.raises(AssertionError, match="a refusal"):
        compare_twins(game)


def compare_shuffles(game):
    """Twins share their luck, so try the first shuffle after the deal two ways, and count."""
    compared = 0
    for seed, (players, options) in enumerate(islice(tables(game), 40)):
        match = deal(game, players, seed=seed, **options)
        chance, random, orders = match.game.chance, Random(seed), []
        shuffled = chance.shuffled
        chance.shuffled = lambda *args, s=shuffled, o=orders: o.append(s(*args)) or o[-1]
        while match.waiting and not orders and len(match.played) < 200:
            play_at_random(match, random.random(), 1)
        if not orders or match.outcome:
            continue
        step, last, one = len(match.played), match.played[-1], match.sight(None)
        shown = set(cards_in(match.events_of(step)))
        hidden = [card for card in orders[0] if card not in shown]
        becomes = dict(zip(hidden, [*hidden[1:], *hidden[:1]], strict=True))
        other = tuple(becomes.get(card, card) for card in orders[0])
        chance.shuffled = lambda *_, other=other: other
        match.rewind(step - 1)
        match.play(*last)
        if match.waiting == one.waiting and other != orders[0]:
            assert match.sight(None) == one, "a later shuffle"
            compared += 1
    return compared


@pytest.mark.parametrize("game", game_names())
def test_a_later_shuffle_stays_hidden_and_a_leak_of_it_is_caught(game, monkeypatch):
    if not compare_shuffles(game):
        pytest.skip("It hides no shuffle but the deal")
    monkeypatch.setattr(find(game), "view", lambda self, at, seat: at)
    with pytest.raises(AssertionError, match="a later shuffle"):
        compare_shuffles(game)


WITH_SECRET_MOVES = [game for game in game_names() if find(game).secret]


@pytest.mark.parametrize("game", WITH_SECRET_MOVES)
def test_a_secret_move_told_by_an_event_is_caught(game, monkeypatch):
    play = find(game).play

    def leaky(self, at, seat, move):
        after, events = play(self, at, seat, move)
        return after, [*events, Event("told", seat, move.cards)]

    monkeypatch.setattr(find(game), "play", leaky)
    with pytest.raises(AssertionError, match="an event"):
        compare_twins(game)


@pytest.mark.parametrize("game", WITH_SECRET_MOVES)
def test_a_secret_move_told_by_the_replay_is_caught(game, monkeypatch):
    monkeypatch.setattr(Replay, "move_text", lambda self, step: str(self.match.played[step - 1]))
    with pytest.raises(AssertionError, match="the replay"):
        compare_twins(game)


@pytest.mark.parametrize("game", [game for game in game_names() if find(game).hidden_hands])
def test_a_spectators_twins_differ_in_a_hand_and_can_be_loaded(game):
    seats = ["Ann", "Bob", "Cy", "Dee"][: find(game).usual_size()]
    for seed in range(10):
        pair = [load(match.to_text()) for match in twins(game, seats, {}, seed, 9, None)]
        assert [len(match.played) for match in pair] == [9, 9]
        one, other = ([set(m.sight(s).view.hand) for s in range(len(seats))] for m in pair)
        assert one != other
