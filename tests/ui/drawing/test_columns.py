"""Names that are clipped still differ."""

import pytest

from cardtable.ui.drawing.columns import clip_apart, width

CROWDS = [
    ["Alexandria Smith", "Alexandria Jones", "Bob"],
    ["Alexandria", "Alexandria (2)", "Alexandria (3)"],
    ["Bartholomew Cubbins", "Bartholomew Cubbons", "Bartholomeus"],
    ["山田山田山田太郎", "山田山田山田次郎"],
]


@pytest.mark.parametrize("names", CROWDS)
def test_names_that_start_alike_are_clipped_apart(names):
    for most in range(6, 22):
        clipped = clip_apart(names, most)
        assert len(set(clipped)) == len(names), clipped
        assert max(map(width, clipped)) <= most, clipped


def test_only_names_that_would_be_alike_are_clipped_oddly():
    names = ["Alexandria Smith", "Alexandria Jones", "Maximilian Alexander"]
    assert clip_apart(names, 10) == ["Alex…Smith", "Alex…Jones", "Maximilia…"]
