"""Matches brought to the positions that are hardest to draw."""

from random import Random

from cardtable import deal
from cardtable.engine.cards import pack

LONG_NAMES = [
    "Bartholomew Cubbins",
    "山田太郎",
    "Zoe\u0308 Ångström",
    "Maximilian-Alexander",
    "김민준",
    "Wolfeschlegelstein",
    "José María",
]


def reach(game, seats, wanted, prefer, **options):
    """The first seeded game to reach a `wanted` Sight, when each plays what it most prefers."""
    for seed in range(1000):
        match, luck = deal(game, seats=seats, seed=seed, **options), Random(seed)
        while match.waiting:
            sight = match.sight(match.waiting[0])
            if wanted(sight):
                return match
            match.play(
                sight.seat, max(sight.moves, key=lambda m: (prefer(sight, m), luck.random()))
            )
    raise AssertionError("no game came to that position")


def durak_hand_of(cards):
    return reach(
        "durak",
        ["Ann", "Bob"],
        lambda sight: len(sight.view.hand) >= cards and sight.view.table,
        lambda sight, move: move.verb in ("take", "attack"),
        rules="podkidnoy",
    )


def durak_six_pairs():
    return reach(
        "durak",
        LONG_NAMES[:6],
        lambda s: (last := s.view.last) and len(last.table) == 6 and not last.taken,
        lambda sight, move: -move.card.high if move.card else -99,
    )


def durak_choice():
    """Perevodnoy, where a card can do more than one thing."""
    return reach(
        "durak",
        ["Ann", "Bob", "Cy"],
        lambda s: (
            max(sum(m.card == card for m in s.moves) for card in [*s.view.hand, 0]) > 2
            and any(move.verb == "transfer" for move in s.moves)
        ),
        lambda sight, move: move.verb == "transfer",
        rules="perevodnoy",
    )


def gops_all_prizes():
    match = deal(
        "gops",
        seats=LONG_NAMES,
        seed=1,
        ties="add",
        psych=True,
        aces_high=True,
        bid_gops=True,
        rounds=20,
    )
    for _ in range(11 * 7):
        match.play(match.waiting[0], match.moves(match.waiting[0])[0])
    return match


def endless_war():
    """The two stacks are alike, so one war takes them both."""
    match = deal("war", seats=["Ann", "Bob"], seed=1, deck=" ".join(map(str, pack())))
    while match.sight(None).view.counts != (1, 1):
        match.play(match.waiting[0], "flip")
    return match
