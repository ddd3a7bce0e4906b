"""The levels on offer, rated by `python -m tests.bench.levels memory`."""

RATINGS = {
    "random": -500,
    "easy": 300,
    "2": 600,
    "3": 900,
    "normal": 1200,
    "5": 1480,
    "6": 1760,
    "7": 2040,
    "expert": 2320,
}
