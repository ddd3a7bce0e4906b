"""The levels on offer, rated by `python -m tests.bench.levels gops`."""

RATINGS = {
    "random": 862,
    "easy": 922,
    "2": 1015,
    "3": 1107,
    "normal": 1200,
    "5": 1232,
    "6": 1264,
    "7": 1296,
    "expert": 1328,
}
