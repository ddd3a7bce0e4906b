"""The sample game whose moves name a rank and a player, and whose answers tell of a hand."""

import pytest
from click.testing import CliRunner

from cardtable import load
from cardtable.cli.commands import cardtable
from cardtable.engine.catalogue import find
from tests.decks import cards_in, play, positions, refusal, stacked
from tests.games.test_secrecy import compare_twins
from tests.pilot import playing

pytestmark = pytest.mark.sample
HANDS = "6S 7S 8S 9S QS  6H 7H 8H 9H KH  QH QC 6C 7C 8C"


def piles(at):
    return at.hands, at.pond, at.books


def secrets(at):
    return [at.pond[:1], [len({card.rank for card in hand}) for hand in at.hands]]


def told(match):
    """The answer to each question, and the books."""
    return [
        (sorted(card for card in at.hands[move.player] if card.rank == move.rank), after.books)
        for (_, move), at, after in zip(
            match.played, positions(match), positions(match)[1:], strict=False
        )
    ]


def shown(match):
    return cards_in(told(match))


def test_a_move_names_a_player_and_a_rank_and_is_recorded_so():
    match = play(stacked("gofish", HANDS, 3), "1 ASK @3 q")
    assert (match.played[0].move.player, match.played[0].move.rank) == (2, 12)
    assert match.sight(0).view.counts == (7, 5, 3)
    assert match.to_text().endswith("\n1 ask @3 Q\n")
    assert load(match.to_text()).played == match.played


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("ask @2 K", "You hold no K"),
        ("ask @1 Q", "Ask someone else"),
        ("ask @4 Q", "There is no seat 4"),
        ("ask Q", "Moves look like ask @2 Q"),
        ("ask @2 QS", "Moves look like ask @2 Q"),
    ],
)
def test_a_wrong_question_is_refused_with_the_reason(move, reason):
    assert reason in refusal(stacked("gofish", HANDS, 3), f"1 {move}")


def test_an_answer_that_tells_more_than_was_asked_is_caught(monkeypatch):
    honest = find("gofish").play

    def leaky(self, at, seat, move):
        after, (ask, *events) = honest(self, at, seat, move)
        holds_a_king = any(card.rank == 13 for card in at.hands[move.player])
        return after, [ask._replace(place="K" if holds_a_king else ""), *events]

    monkeypatch.setattr(find("gofish"), "play", leaky)
    with pytest.raises(AssertionError, match="an event"):
        compare_twins("gofish")


def test_help_lists_a_game_whose_class_has_two_words():
    assert "Ask, and collect all four" in CliRunner().invoke(cardtable, ["--help"]).output


async def test_a_card_stands_for_its_rank_and_then_a_button_names_the_player():
    match = stacked("gofish", HANDS, 3)
    async with playing(match, open_hands=True) as player:
        await player.press("q", "enter")
        await player.click("Ask Player 3")
        assert [str(move) for _, move in match.played] == ["ask @3 Q"]
