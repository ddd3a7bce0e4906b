"""The levels on offer, rated by `python -m tests.bench.levels memory`."""

RATINGS = {
    "random": -1309,
    "easy": -109,
    "2": 330,
    "3": 760,
    "normal": 1200,
    "5": 1459,
    "6": 1720,
    "7": 1947,
    "expert": 2173,
}
