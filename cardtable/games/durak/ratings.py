"""The levels on offer, rated by `python -m tests.bench.levels durak`."""

RATINGS = {
    "random": 545,
    "easy": 987,
    "2": 1070,
    "3": 1130,
    "normal": 1200,
    "5": 1310,
    "6": 1390,
    "7": 1451,
    "expert": 1521,
}
