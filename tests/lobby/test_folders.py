"""A person's own folder: pruning it, and merging two."""

from cardtable.lobby import folders
from cardtable.lobby.moments import DAY


def test_games_are_forgotten_in_the_order_of_their_coming_whatever_the_clock_said(tmp_path):
    dates = [1000 * DAY, 3000 * DAY, 600 * DAY, 1001 * DAY, 1002 * DAY]
    for number, ended in enumerate(dates):
        folders.deliver(tmp_path, f"20260101-000000-war-{number}.txt", ended, str(number), most=3)
    assert sorted(path.read_text() for path in tmp_path.glob("finished/*")) == ["2", "3", "4"]


def test_a_merge_keeps_the_puzzles_that_either_solved(tmp_path):
    for name, days in (("ann", "2026-01-01\n2026-01-03\n"), ("phone", "2026-01-02\n2026-01-03\n")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "puzzles.txt").write_text(days)
    folders.merge(tmp_path / "phone", tmp_path / "ann")
    assert (tmp_path / "ann/puzzles.txt").read_text() == "2026-01-01\n2026-01-02\n2026-01-03\n"
