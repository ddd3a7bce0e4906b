"""What every game in the catalogue must do, at every table size and with any options.

For an exact count of its cards, a game's own test module says where they are with `piles(at)`.
"""

import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardtable import bot, deal, load
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.reading import Reading
from cardtable.engine.seats import LEVELS
from tests.decks import allows, attempts, cards_in, play_at_random, positions, supplied, tables

pytestmark = pytest.mark.parametrize("game", game_names())
examples = settings(
    max_examples=20,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def matches(draw, game):
    """A match at any table, after some random moves."""
    rules, options = find(game), {}
    players = draw(st.sampled_from(rules.sizes))
    for option in draw(st.permutations(rules.declared)):
        more = {option.name: draw(st.sampled_from(option.allowed(players)))}
        if allows(game, players, options | more):
            options |= more
    seed = draw(st.integers(0, 10**6))
    match = deal(game, players, seed=seed, **options)
    return play_at_random(match, seed, draw(st.integers(0, 20) | st.integers(20, 200)))


def sights(match):
    return [match.sight(seat) for seat in (None, *range(match.game.players))]


@examples
@given(data=st.data())
def test_cards_are_conserved(game, data):
    match = data.draw(matches(game))
    dealt, shown = set(cards_in(positions(match)[0])), set()
    piles = supplied(game, "piles")
    assert dealt >= set(match.game.deck()), "the first position must hold even undealt cards"
    for step, position in enumerate(positions(match)):
        shown |= set(cards_in(match.events_of(step)))
        now = set(cards_in(position))
        assert now <= dealt
        assert dealt - now <= shown, "a card may leave the game only in full view"
        if piles:
            assert Counter(cards_in(piles(position))) == Counter(match.game.deck())


@examples
@given(data=st.data())
def test_every_listed_move_is_accepted_and_so_is_its_text(game, data):
    match = data.draw(matches(game))
    step = len(match.played)
    for seat in match.waiting:
        assert len(set(match.moves(seat))) == len(match.moves(seat))
        for move in match.moves(seat):
            any_order = move.cards[::-1] if move.verb in match.game.sets else move.cards
            for written in (move, str(move._replace(cards=any_order)).lower()):
                match.play(seat, written)
                assert match.played[step:] == [(seat, move)]
                match.rewind(step)


@examples
@given(data=st.data())
def test_any_other_move_is_refused_and_changes_nothing(game, data):
    match = data.draw(matches(game))
    before = sights(match), match.to_text(), positions(match)
    # Moves that were legal a moment ago, or are for someone else, are the nearest misses.
    steps = range(len(match.played) + 1)[-4:]
    seats = range(match.game.players)
    near = {str(m) for step in steps for seat in seats for m in match.sight_at(step, seat).moves}
    tries = [*near, *attempts(match, len(match.played), 30), data.draw(st.text(max_size=9)) + "?"]
    for seat in seats:
        legal = [sorted(str(move).split()) for move in match.moves(seat)]
        for move in sorted({move for move in tries if sorted(move.split()) not in legal}):
            with pytest.raises(ValueError, match=r"\w+ \w+"):
                match.play(seat, move)
    assert (sights(match), match.to_text(), positions(match)) == before


@examples
@given(data=st.data())
def test_a_seat_has_a_move_exactly_when_it_is_waiting(game, data):
    match = data.draw(matches(game))
    seats = range(match.game.players)
    for step in range(len(match.played) + 1):
        spectator = match.sight_at(step, None)
        assert spectator.moves == ()
        assert spectator.waiting == tuple(s for s in seats if match.sight_at(step, s).moves)
        assert bool(spectator.waiting) == (spectator.outcome is None)


@examples
@given(data=st.data())
def test_a_move_that_the_others_dont_see_is_declared_secret(game, data):
    match = data.draw(matches(game))
    for step, (seat, move) in enumerate(match.played):
        if not match.game.is_secret(move):
            assert set(move.cards) <= set(cards_in(match.events_of(step + 1)))
            sight = match.sight_at(step, seat)
            assert len(sight.waiting) == 1 or len(sight.moves) == 1, "choices made at once"


@examples
@given(data=st.data())
def test_the_table_never_makes_a_choice_for_a_person(game, data):
    match = data.draw(matches(game))
    for step, (seat, _) in enumerate(match.played):
        moves = match.sight_at(step, seat).moves
        assert len(moves) == 1 or not match.game.automatic(moves, True)


@examples
@given(data=st.data())
def test_a_record_replays_to_the_same_match(game, data):
    match = data.draw(matches(game))
    again = load(match.to_text())
    assert again.to_text() == match.to_text()
    assert positions(again) == positions(match)
    assert sights(play_at_random(again, 1, 30)) == sights(play_at_random(match, 1, 30))


@examples
@given(data=st.data())
def test_sights_pickle(game, data):
    for sight in sights(data.draw(matches(game))):
        assert pickle.loads(pickle.dumps(sight)) == sight


def test_random_play_ends_at_every_table_with_proper_places(game):
    for seed, (players, options) in enumerate(tables(game)):
        match = play_at_random(deal(game, players, seed=seed, **options), seed)
        assert match.outcome, (players, options)
        places, scores, reason, teams, _ = match.outcome
        assert places == tuple(1 + sum(other < place for other in places) for place in places)
        assert len(places) == players
        assert scores is None or len(scores) == players
        assert reason
        if teams:
            assert sorted(sum(teams, ())) == list(range(players))
            assert all(len({places[seat] for seat in team}) == 1 for team in teams)
        assert Reading(match.to_text(), find).outcome() == match.outcome._replace(
            scores=None, reason=""
        )
        assert match.waiting == ()
        assert allows(game, players, match.game.rematch(match.outcome))


def test_every_level_makes_a_legal_move(game):
    match = play_at_random(deal(game, seed="levels"), 0, 3)
    for level in LEVELS:
        sight = match.sight(match.waiting[0])
        match.play(sight.seat, bot(game, level)(sight, Random(0)))


def test_the_presets_can_be_dealt_and_the_tables_cover_every_size(game):
    rules = find(game)
    assert all(allows(game, preset.players, preset.options) for preset in rules.presets)
    assert {players for players, _ in tables(game)} == set(rules.sizes)
