"""The levels on offer, rated by `python -m tests.bench.levels memory`."""

RATINGS = {
    "random": -1372,
    "easy": -141,
    "2": 323,
    "3": 779,
    "normal": 1200,
    "5": 1467,
    "6": 1702,
    "7": 1956,
    "expert": 2183,
}
