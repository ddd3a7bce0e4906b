"""The options, the mixes of them that have names, and the mixes that can't be played."""

from cardtable.engine.game import Preset
from cardtable.engine.options import Option, Options
from cardtable.engine.refusal import Refusal

from .position import HAND

OPTIONS = (
    Option(
        "rules", "Variant", "Podkidnoy piles cards on after a take; perevodnoy adds transfers.",
        "simple", ("simple", "podkidnoy", "perevodnoy"), featured=True,
        meanings={
            "simple": "A take ends the bout, and an empty hand is out at once.",
            "podkidnoy": "After a take, the attackers may pile on more cards.",
            "perevodnoy": "Podkidnoy, and a card of the attack's rank can pass it on.",
        },
    ),
    Option(
        "first", "Who starts", "This seat starts, with any card. 0 lets the cards decide.",
        0, lambda players: range(players + 1), {0: "cards decide"}, badge="seat {} first",
        seat_verb="lead",
    ),
    Option(
        "together", "Cards together", "Attack with several cards of one rank in one move.",
        False, badge="together", quiet=True,
    ),
    Option(
        "teams", "Teams", "Odd seats against even. Podkidnoy for 4 or 6 only.",
        False, badge="teams", quiet=True,
    ),
    Option(
        "neighbours", "Neighbours only", "Only the two players beside the defender may attack.",
        False, badge="neighbours", quiet=True, since="1.1",
    ),
    Option(
        "pack", "Pack", "24 cards from the 9, 36 from the 6, or all 52.",
        36, (24, 36, 52), badge="{} cards", quiet=True,
    ),
    Option(
        "first-five", "First five", "At most five attacks in a bout until one has been burned.",
        False, badge="first five", quiet=True,
    ),
)  # fmt: skip

PRESETS = (
    Preset("Simple", 2, {"rules": "simple"}),
    Preset("Podkidnoy", 2, {"rules": "podkidnoy", "together": True}),
    Preset("Perevodnoy", 2, {"rules": "perevodnoy", "together": True}),
    Preset("Two against two", 4, {"rules": "podkidnoy", "together": True, "teams": True}),
)


def check(players: int, options: Options) -> None:
    rules = options["rules"]
    pack = int(options["pack"])
    if options["teams"] and rules != "podkidnoy":
        raise Refusal(f"teams needs rules podkidnoy, not {rules}")
    if options["teams"] and players not in (4, 6):
        raise Refusal(f"teams is for 4 or 6 players, not {players}")
    if options["together"] and rules == "simple":
        raise Refusal("together needs rules podkidnoy or perevodnoy, not simple")
    if options["neighbours"] and rules == "simple":
        raise Refusal("neighbours needs rules podkidnoy or perevodnoy, not simple")
    if options["neighbours"] and options["teams"]:
        raise Refusal("neighbours and teams don't go together: turn one of them off")
    if players * HAND > pack:
        raise Refusal(f"A pack of {pack} is for {pack // HAND} players at most, not {players}")
