"""The options of GOPS, under the names that its players know."""

from cardtable.engine.options import Option, Options
from cardtable.engine.refusal import Refusal

MOST_ROUNDS = 100
"""On the way to a target, since players who always bid alike never score."""

DECLARED = (
    Option(
        "ties",
        title="Ties",
        help="After a tie: add the next prize to it, bid for it again, or throw it out.",
        default=lambda players: "add" if players == 2 else "rebid",
        values=("add", "rebid", "bye-bye"),
        labels={"add": "Tie Add", "rebid": "Rebid", "bye-bye": "Tie Bye Bye"},
        featured=True,
        meanings={
            "add": "After a tie the next prize joins this one, and you bid for them all.",
            "rebid": "After a tie you bid again for the same prize.",
            "bye-bye": "After a tie the prize is thrown out.",
        },
    ),
    Option(
        "aces-high", title="Aces High", help="An ace is 14, as a prize and as a bid.", default=False
    ),
    Option(
        "swops", title="SWOPS", help="After a tie, the two players exchange hands.", default=False
    ),
    Option(
        "bid-gops",
        title="Bid GOPS",
        help="Two suits of prizes, so half are never turned.",
        default=False,
    ),
    Option(
        "psych",
        title="Psych",
        help="A, 2 and 3 beat J, Q and K. Best over several rounds.",
        default=False,
    ),
    Option(
        "rounds",
        title="Rounds",
        help="Play this many rounds with fresh cards; the points add up.",
        default=1,
        values=range(1, 21),
        badge="{} rounds",
    ),
    Option(
        "target",
        title="Points target",
        help="Play rounds until someone has this many points. 0 for none.",
        default=0,
        values=range(1001),
        labels={0: "none"},
        badge="to {}",
    ),
    Option(
        "cards",
        title="Cards",
        help="A shorter game: this many cards each, from the ace up.",
        default=13,
        values=range(2, 14),
        badge="{} cards",
    ),
)


def check(players: int, options: Options) -> None:
    if options["swops"] and players != 2:
        raise Refusal(f"SWOPS is for 2 players only, not {players}: turn swops off, or seat 2")
    if options["target"] and options["rounds"] != 1:
        raise Refusal(
            "rounds and target don't go together: leave rounds at 1, or target at 0 (none)"
        )
