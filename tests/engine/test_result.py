"""How an outcome counts for each seat, and what it is called."""

import pytest

from cardtable import deal
from cardtable.engine.options import variants
from cardtable.engine.result import headline, losers, result_of
from cardtable.engine.sight import Outcome

NAMES, PAIRS = ["Ann", "Bob", "Cy", "You"], ((0, 2), (1, 3))


@pytest.mark.parametrize(
    ("places", "teams", "loser", "finishes", "last", "words"),
    [
        ((1,), None, "", "won", (), "Well done, Ann"),
        ((2, 1), None, "", "lost won", (), "Bob wins"),
        ((1, 1), None, "durak", "drew drew", (), "It's a draw"),
        ((1, 1, 3), None, "", "drew drew lost", (), "Ann and Bob draw for first place"),
        ((1, 1, 3), None, "durak", "drew drew lost", (2,), "Cy is the durak"),
        ((1, 2, 2), None, "durak", "won lost lost", (), "Ann wins"),
        ((1, 2, 3, 4), None, "durak", "won placed placed lost", (3,), "You are the durak"),
        ((3, 1, 3, 1), PAIRS, "", "lost won lost won", (), "Bob and You win"),
        ((3, 1, 3, 1), PAIRS, "durak", "lost won lost won", (0, 2), "Ann and Cy are the duraks"),
        ((1, 1, 1, 1), PAIRS, "durak", "drew drew drew drew", (), "It's a draw"),
    ],
)
def test_how_a_game_counts(places, teams, loser, finishes, last, words):
    outcome = Outcome(places, None, "", teams, loser)
    assert [result_of(outcome, seat).finish for seat in range(len(places))] == finishes.split()
    assert losers(outcome) == last
    assert headline(outcome, NAMES[: len(places)]) == words


@pytest.mark.parametrize(
    ("names", "badge"), [((), "seat 2 first"), ("AB", "B leads"), (["A", "You"], "You lead")]
)
def test_who_leads_is_said_by_name(names, badge):
    game = deal("durak", first=2).game
    assert badge in variants(game.declared, game.options, 2, names)


@pytest.mark.parametrize(("battles", "badge"), [(1, "1 battle"), (2, "2 battles")])
def test_a_badge_counts_properly(battles, badge):
    game = deal("war", battles=battles).game
    assert variants(game.declared, game.options, 2) == [badge]
