"""What every game in GAMES must do, at every table size and with any options."""

import pickle
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardtable import deal, load
from cardtable.games import GAMES, find
from tests.decks import allows, attempts, cards_in, play_at_random, positions, tables

pytestmark = pytest.mark.parametrize("game", GAMES)
examples = settings(
    max_examples=20,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

# Where the cards are, for an exact count. A game that is not here gets the looser check only.
PILES = {
    "duo": lambda at: (at.hands, at.pile, at.discards),
    "durak": lambda at: (at.hands, at.table, at.stock, at.burned),
    "memory": lambda at: (
        [at.grid["ABCD".index(m.place[0]) * len(at.grid) // 4 + int(m.place[1:]) - 1]
         for m in at.left],
        at.taken,
    ),
    "war": lambda at: (at.stacks, at.pot),
}  # fmt: skip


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
    assert dealt >= set(match.game.deck()), "the first position must hold even undealt cards"
    for step, position in enumerate(positions(match)):
        shown |= set(cards_in(match.events_of(step)))
        now = set(cards_in(position))
        assert now <= dealt
        assert dealt - now <= shown, "a card may leave the game only in full view"
        if game in PILES:
            assert Counter(cards_in(PILES[game](position))) == Counter(match.game.deck())


@examples
@given(data=st.data())
def test_every_listed_move_is_accepted_and_so_is_its_text(game, data):
    match = data.draw(matches(game))
    step = len(match.played)
    for seat in match.waiting:
        assert len(set(match.moves(seat))) == len(match.moves(seat))
        for move in match.moves(seat):
            for written in (move, str(move).lower()):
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
    tries = [*near, *attempts(match, len(match.played), 60), data.draw(st.text(max_size=9)) + "?"]
    for seat in seats:
        for move in sorted(set(tries) - set(map(str, match.moves(seat)))):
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
        places, scores, reason = match.outcome
        assert places == tuple(1 + sum(other < place for other in places) for place in places)
        assert len(places) == players
        assert scores is None or len(scores) == players
        assert reason
        assert match.waiting == ()
        assert allows(game, players, match.game.rematch(match.outcome))
