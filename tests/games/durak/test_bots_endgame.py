"""The solver of Durak's endings, against plain minimax on the real rules."""

import pytest

from cardtable.games.durak.bots.endgame import DRAW, LOSS, WIN, Ending, is_open, solve
from tests.bots.playing import truth, turns
from tests.games.durak.test_endings import late

TABLES = [
    {"rules": "simple"},
    {"rules": "podkidnoy", "together": True},
    {"rules": "perevodnoy"},
    {"rules": "perevodnoy", "together": True, "pack": 24},
]


def by_the_rules(game, start):
    """The result of each move, worked backwards from the ends, so that a circle stays a draw."""

    def after(position, move):
        position = game.play(position, position.turn, move)[0]
        hands = tuple(tuple(sorted(hand)) for hand in position.hands)
        return position._replace(hands=hands, burned=(), last=None)

    graph, results, todo = {}, {}, [start]
    while todo:
        position = todo.pop()
        if position.over:
            lost, left = bool(position.hands[start.turn]), any(position.hands)
            results[position] = LOSS if lost else WIN if left else DRAW
        elif position not in graph:
            graph[position] = [after(position, m) for m in game.moves(position, position.turn)]
            todo += graph[position]
    settled = None
    while settled != results:
        settled = dict(results)
        for position, children in reversed(graph.items()):
            best = max if position.turn == start.turn else min
            results[position] = best(results.get(child, DRAW) for child in children)
    return {move: results[after(start, move)] for move in game.moves(start, start.turn)}


def small_endings(options, games):
    for seed in range(games):
        for match, sight in turns("durak", 2 + seed % 3, seed, "easy", **options):
            view = sight.view
            if is_open(view) and sum(view.counts) + 2 * len(view.table) <= 6:
                yield match, sight


@pytest.mark.parametrize("options", TABLES)
def test_the_solver_agrees_with_minimax_on_the_real_rules(options):
    results = []
    for match, sight in small_endings(options, 24):
        solved = solve(sight)
        assert solved == by_the_rules(match.game, truth(match))
        results += solved.values()
    assert min(results.count(WIN), results.count(LOSS)) > 10


def test_a_best_line_comes_to_the_result_that_was_proved():
    for match, sight in small_endings(TABLES[3], 6):
        step = len(match.played)
        for move, result in solve(sight).items():
            for seat, each in Ending(sight).line(move):
                match.play(seat, each)
            hands = truth(match).hands
            assert result == (LOSS if hands[sight.seat] else WIN if any(hands) else DRAW)
            match.rewind(step)


def test_transfers_that_can_go_round_condemn_no_move_wrongly():
    """These are the results of `by_the_rules`, which is too slow here to ask each time."""
    solved = solve(late("perevodnoy", "8S 8H 7H 6C 8D", "6D 8C 7D 7C").sight(0))
    assert list(solved.values()) == [LOSS, LOSS, WIN, LOSS, LOSS]


def test_there_is_no_answer_past_the_nodes_or_while_cards_are_hidden():
    sight = late("podkidnoy", "6C 7D 8H AS", "7C 8D 9H KS").sight(0)
    assert solve(sight) and solve(sight, nodes=5) is None
    assert solve(next(turns("durak", 2, 1))[1]) is None
