"""The options of GOPS, under the names that its players know."""

from cardtable.engine.options import Option, Options
from cardtable.engine.refusal import Refusal

MOST_ROUNDS = 100
"""On the way to a target, since players who always bid alike never score."""

DECLARED = (
    Option(
        "ties", "Ties",
        "After a tie: add the next prize to it, bid for it again, or throw it out.",
        lambda players: "add" if players == 2 else "rebid", ("add", "rebid", "bye-bye"),
        {"add": "Tie Add", "rebid": "Rebid", "bye-bye": "Tie Bye Bye"}, featured=True,
        meanings={
            "add": "After a tie the next prize joins this one, and you bid for them all.",
            "rebid": "After a tie you bid again for the same prize.",
            "bye-bye": "After a tie the prize is thrown out.",
        },
    ),
    Option("aces-high", "Aces High", "An ace is 14, as a prize and as a bid.", False),
    Option("swops", "SWOPS", "After a tie, the two players exchange hands.", False),
    Option("bid-gops", "Bid GOPS", "Two suits of prizes, so half are never turned.", False),
    Option("psych", "Psych", "A, 2 and 3 beat J, Q and K. Best over several rounds.", False),
    Option(
        "rounds", "Rounds", "Play this many rounds with fresh cards; the points add up.",
        1, range(1, 21), badge="{} rounds",
    ),
    Option(
        "target", "Points target", "Play rounds until someone has this many points. 0 for none.",
        0, range(1001), {0: "none"}, badge="to {}",
    ),
    Option(
        "cards", "Cards", "A shorter game: this many cards each, from the ace up.",
        13, range(2, 14), badge="{} cards",
    ),
)  # fmt: skip


def check(players: int, options: Options) -> None:
    if options["swops"] and players != 2:
        raise Refusal(f"SWOPS is for 2 players only, not {players}: turn swops off, or seat 2")
    if options["target"] and options["rounds"] != 1:
        raise Refusal(
            "rounds and target don't go together: leave rounds at 1, or target at 0 (none)"
        )
