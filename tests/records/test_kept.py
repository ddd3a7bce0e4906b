"""Records written by format 1. They must load for ever, so never edit or remake these files."""

from hashlib import sha256
from pathlib import Path

import pytest

from cardtable import load

HERE = Path(__file__).parent

# The places, the scores, and a digest of the whole playthrough.
KEPT = {
    "war": ((1, 2), (52, 0), "ca7a63bbed9d"),
    "war-short": ((2, 1), (22, 30), "bab453580fd6"),
    "duo": ((1, 2), (0, 2), "1d080951dd46"),
    "duo-four": ((1, 3, 3, 2), (0, 4, 4, 2), "1599d97fd3fe"),
    "memory": ((1, 1), (26, 26), "73beb4cde570"),
    "memory-three": ((3, 2, 1), (2, 4, 10), "917ba2dd9257"),
    "gops": ((2, 1), (40, 51), "1b8871df662a"),
    "gops-swops": ((1, 2), (28, 21), "e67b237c4879"),
    "gops-five": ((5, 4, 3, 1, 2), (16, 30, 38, 84, 40), "76f4b1f9012f"),
    "durak": ((2, 1), None, "41316ce31d03"),
    "durak-podkidnoy": ((2, 1, 3), None, "d4aa9dc9749b"),
    "durak-perevodnoy": ((1, 3, 2, 4), None, "8a3270f0a77c"),
}


def playthrough(match):
    """Each seat's legal moves after every move, and every event that it was told of."""
    seats, lines = range(len(match.header.seats)), []
    for step in range(len(match.played)):
        lines += [sorted(map(str, match.sight_at(step, seat).moves)) for seat in seats]
    for seat in seats:
        lines += [
            (event.kind, event.seat, *map(str, event.cards), event.number, event.place)
            for event in match.sight(seat).events
        ]
    return sha256(repr(lines).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", KEPT)
def test_a_kept_record_ends_as_it_did(name):
    outcome = load((HERE / f"{name}.txt").read_bytes()).outcome
    assert (outcome.places, outcome.scores) == KEPT[name][:2]


@pytest.mark.parametrize("name", KEPT)
def test_the_rules_have_not_drifted(name):
    assert playthrough(load((HERE / f"{name}.txt").read_bytes())) == KEPT[name][2]
