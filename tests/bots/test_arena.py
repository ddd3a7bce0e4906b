"""The arena's sums and its referee. The command has its own tests."""

from random import Random

import pytest

from cardtable.bots.arena import contest as arena
from cardtable.bots.arena import referee
from cardtable.bots.arena.referee import Contest, Foul, Record, Referee
from cardtable.bots.arena.scores import standing


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_the_scores_do_not_depend_on_the_cores():
    contest = Contest("duo", ("normal", "easy", "random"), 31, "cores")
    one, three = (arena.run(contest, cores=cores) for cores in (1, 3))
    assert one.games == 31
    assert [each[:4] for each in one.standings] == [each[:4] for each in three.standings]
    assert sum(each.score for each in one.standings) == pytest.approx(1)


def test_every_level_gets_every_hand_of_a_deal():
    referee = Referee(Contest("durak", ("normal",) * 3, 30, "rotation"))
    for number in range(10):
        assert [record.score for record in referee.play_deal(number)] == [1, 1, 1]


def test_an_interrupt_keeps_the_games_that_are_finished():
    def progress(games):
        raise KeyboardInterrupt

    result = arena.run(Contest("duo", ("easy", "easy"), 10**9, "stop"), progress, cores=1)
    assert result.games == 2


@pytest.mark.parametrize("chance", [0.5, 0.98])
def test_the_interval_holds_the_true_score_19_times_in_20(chance):
    random, held = Random(1), 0
    for _ in range(400):
        wins = [sum(random.random() < chance for _ in range(2)) for _ in range(100)]
        low, high = standing("", [Record(2, won) for won in wins], alone=False).interval
        held += low <= chance <= high
        assert high - low < 0.17
    assert held >= 370


def test_a_game_that_never_ends_is_a_foul(here, monkeypatch):
    (here / "stalls.py").write_text("def bot(sight, random): return sight.moves[0]")
    monkeypatch.setattr(referee, "MOST_MOVES", 100)
    with pytest.raises(Foul, match="still going after 100 moves"):
        Referee(Contest("memory", ("stalls:bot",), 1, "stall")).play_deal(0)


def test_a_bot_that_never_answers_is_a_foul(here, monkeypatch):
    (here / "sleeps.py").write_text("import time\ndef bot(sight, random): time.sleep(60)")
    monkeypatch.setattr(arena, "PATIENCE", 0.2)
    with pytest.raises(Foul, match=r"sleeps:bot thought for over 0\.2 seconds"):
        arena.run(Contest("memory", ("sleeps:bot",), 1, "sleep"))
