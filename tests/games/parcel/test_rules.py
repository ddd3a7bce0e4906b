"""The sample game: partners, and a secret move of several cards."""

import pytest

from cardtable import deal, load
from cardtable.engine.catalogue import find
from cardtable.engine.result import Finish, headline, result_of
from cardtable.table.replay import Replay
from tests.decks import cards_in, play, play_at_random, refusal, stacked
from tests.games.test_secrecy import compare_twins

pytestmark = pytest.mark.sample


def secrets(at):
    return [at.parcels[:1], at.hands[3]]


def test_a_set_is_taken_in_any_order_and_recorded_as_listed():
    match = stacked("parcel", "9S 10S JS", 4)
    assert "twice" in refusal(match, "1 pass 9S 9S")
    assert "exactly 2" in refusal(match, "1 pass 9S 10S JS")
    assert "Moves look like" in refusal(match, "1 pass")
    text = play(match, "1 pass JS 9S").to_text()
    assert text.endswith("1 pass 9S JS\n")
    assert load(text.replace("pass 9S JS", "pass JS 9S")).played == match.played
    assert find("parcel").from_hand(match.played[0].move) == match.played[0].move.cards


def test_partners_win_together_and_are_not_rivals():
    outcomes = (play_at_random(deal("parcel", seed=seed), seed).outcome for seed in range(20))
    outcome = next(each for each in outcomes if each.places == (1, 3, 1, 3))
    assert outcome.teams == ((0, 2), (1, 3))
    assert result_of(outcome, 2) == (Finish.WON, 1, (1, 3), False)
    assert headline(outcome, ["Ann", "Bob", "Cy", "Dee"]) == "Ann and Cy win"


def test_only_the_players_own_finished_replay_tells_what_was_passed():
    match = play_at_random(deal("parcel", seed=1), 1)
    assert Replay(match, public=True).move_text(1) == "pass (sealed)"
    assert Replay(match).move_text(1) == str(match.played[0].move)


def test_a_replay_that_tells_a_pass_once_its_cards_are_played_is_caught(monkeypatch):
    def leaky(self, step):
        move = self.match.played[step - 1].move
        played = cards_in(self.sight(self.steps).events)
        return str(move) if set(move.cards) <= set(played) else move.verb

    monkeypatch.setattr(Replay, "move_text", leaky)
    with pytest.raises(AssertionError, match="the replay"):
        compare_twins("parcel")
