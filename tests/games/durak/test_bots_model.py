"""The bots' fast model of the rules, and what they know, against the real game."""

from random import Random

from cardtable import deal
from cardtable.games.durak.bots import features, model
from cardtable.games.durak.bots.habits import sensible
from cardtable.games.durak.bots.knowledge import Knowledge
from tests.bots.playing import truth
from tests.decks import tables


def real_state(match):
    """The model of a game with nothing hidden."""
    known, position = Knowledge(match.sight(match.waiting[0])), truth(match)
    state = known.guess()
    state[: len(position.hands)] = map(known.mask, position.hands)
    state[model.BOTTOM :] = [known.mask([card]) for card in reversed(position.stock)]
    return state


def facts(state):
    moves = model.moves(state, True)
    return features.of_position(state), [features.of_move(state, move) for move in moves]


def play_side_by_side(match, random):
    state, players = real_state(match), match.game.players
    known = Knowledge(match.sight(0))
    while match.waiting:
        sight = match.sight(match.waiting[0])
        if not sight.view.opening:
            assert sorted(model.moves(state, True)) == sorted(map(known.move, sight.moves))
        if random.random() < 0.03:
            known = Knowledge(sight)
            guess = known.guess(random)
            assert state[: model.BOTTOM + state[model.STOCK]] == real_state(match)
            assert facts(guess) == facts(state), "a hidden card changed what the network is told"
            for seat in range(players):
                assert guess[seat].bit_count() == sight.view.counts[seat]
                assert not state[seat] & ~known.may_hold(seat)
        move = sensible(sight) if random.random() < 0.8 else random.choice(sight.moves)
        assert known.real(known.move(move)) == move
        match.play(sight.seat, move)
        model.watch(state, known.move(move))
        model.play(state, known.move(move))
    assert state[model.TURN] == model.OVER
    winners = match.outcome.winners
    sides = len(winners) // (players // 2 if match.outcome.teams else 1)
    shares = [1 / sides if seat in winners else 0 for seat in range(players)]
    assert [model.share(state, seat) for seat in range(players)] == shares


def test_the_model_plays_as_the_rules_do_at_every_table():
    for seed, (players, options) in enumerate(tables("durak")):
        play_side_by_side(deal("durak", players, seed=seed, **options), Random(seed))
