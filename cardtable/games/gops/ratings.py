"""The levels on offer, rated by `python -m tests.bench.levels gops`."""

RATINGS = {
    "random": 828,
    "easy": 894,
    "2": 985,
    "3": 1095,
    "normal": 1200,
    "5": 1229,
    "6": 1261,
    "7": 1301,
    "expert": 1362,
}
