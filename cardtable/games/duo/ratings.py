"""The levels on offer, rated by `python -m tests.bench.levels duo`."""

RATINGS = {
    "random": 1106,
    "easy": 1151,
    "normal": 1200,
    "expert": 1222,
}
