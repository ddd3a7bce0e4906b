"""The levels on offer, rated by `python -m tests.bench.levels durak`."""

RATINGS = {
    "random": 530,
    "easy": 976,
    "2": 1050,
    "3": 1125,
    "normal": 1200,
    "5": 1296,
    "6": 1392,
    "7": 1488,
    "expert": 1585,
}
