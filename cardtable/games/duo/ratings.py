"""The levels on offer, rated from the scores of `python -m tests.bench.strength duo`."""

RATINGS = {
    "random": 1106,
    "easy": 1151,
    "normal": 1200,
    "expert": 1222,
}
