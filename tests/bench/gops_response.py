"""The exact best response to a two-player GOPS bidder, with ties added."""

from functools import cache

from cardtable.games.gops.bots import duel
from cardtable.games.gops.bots.situation import Situation


def expert_mix(exact_for):
    """The expert's chances of each bid, remembering what does not depend on the lead."""

    @cache
    def outlook(hands, offer, unturned):
        return duel.look_ahead(Situation(hands, (0, 0), offer, unturned), exact_for)

    return lambda hands, offer, unturned, lead: duel.mix(outlook(hands, offer, unturned), lead)


def random_mix(hands, offer, unturned, lead):
    return [1 / len(hands[0])] * len(hands[0])


def best_response(mix, prizes):
    """The score of a player who knows `mix`, from equal hands and no lead, for these prizes."""

    @cache
    def before_turning(hands, carried, unturned, lead):
        if abs(lead) > carried + sum(unturned) or not unturned:
            return 0.5 if lead == 0 else float(lead < 0)
        turns = (
            bidding(hands, carried + prize, _without(unturned, at), lead)
            for at, prize in enumerate(unturned)
        )
        return sum(turns) / len(unturned)

    def bidding(hands, offer, unturned, lead):
        chances = mix(hands, offer, unturned, lead) if unturned else [1]
        scores = [0.0] * len(chances)
        for chance, replies in zip(chances, _next_hands(hands), strict=True):
            for reply, (sign, after) in enumerate(replies if chance else ()):
                carried = 0 if sign else offer
                scores[reply] += chance * before_turning(
                    after, carried, unturned, lead + sign * offer
                )
        return max(scores)

    hand = tuple(range(1, len(prizes) + 1))
    return before_turning((hand, hand), 0, tuple(prizes), 0)


@cache
def _next_hands(hands):
    """For each bid and each reply: 1, 0 or -1 for the bidder, and the hands that are left."""
    mine, theirs = hands
    return [
        [
            ((bid > reply) - (bid < reply), _closed_up(_without(mine, i), _without(theirs, j)))
            for j, reply in enumerate(theirs)
        ]
        for i, bid in enumerate(mine)
    ]


def _closed_up(*hands):
    """Renumbered without gaps, since only the order of the cards matters."""
    order = sorted({card for hand in hands for card in hand})
    return tuple(tuple(order.index(card) + 1 for card in hand) for hand in hands)


def _without(items, at):
    return items[:at] + items[at + 1 :]
