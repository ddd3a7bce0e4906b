"""The deal, and the moves of all three rule sets."""

from collections.abc import Sequence

from cardtable.engine.cards import ACE, Cards, pack, without
from cardtable.engine.game import Game, changed, hands_from
from cardtable.engine.moves import Event, Move
from cardtable.engine.options import Option, Options
from cardtable.engine.sight import Outcome
from cardtable.games.durak import bout, reasons
from cardtable.games.durak.position import HAND, Pair, Position, View, beats, laid

TAKE, PASS = Move("take"), Move("pass")
_ATTACK = {card: Move("attack", (card,)) for card in pack()}


class Durak(Game[Position, View]):
    title = "Durak"
    tagline = "Attack, defend, get out first"
    sizes = range(2, 7)
    forms = ("attack 6C", "beat 6C 9C", "transfer 6D", "take", "pass")
    loser = "durak"
    emblem = "6C 9C AD"
    declared = (
        Option(
            "rules", "Rules", "Podkidnoy piles cards on after a take; perevodnoy adds transfers.",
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
    )  # fmt: skip

    @classmethod
    def automatic(cls, moves: Sequence[Move], quick_passes: bool) -> bool:
        return quick_passes and tuple(moves) == (PASS,)

    def rematch(self, outcome: Outcome) -> Options:
        winners = outcome.winners
        return {**self.options, "first": winners[0] + 1 if len(winners) == 1 else 0}

    def deck(self) -> Cards:
        return pack([*range(6, 14), ACE])

    def deal(self, deck: Cards) -> tuple[Position, list[Event]]:
        hands, rest = hands_from(deck, self.players, HAND), deck[HAND * self.players :]
        stock = rest[1:] + rest[:1]
        trump = stock[-1] if stock else deck[-1]
        leader, opening = int(self.options["first"]) - 1, None
        if leader < 0:
            simple = self.options["rules"] == "simple"
            # Simple rules look for the lowest plain card, the others for the lowest trump.
            lowest = min(
                deck[: HAND * self.players],
                key=lambda c: ((c.suit == trump.suit) == simple, c.high, "CSDH".index(c.suit)),
            )
            leader, opening = deck.index(lowest) // HAND, lowest if simple else None
        position = Position(
            hands, (), 0, 0, 0, 0, False, stock, trump, (), (0,) * self.players, opening
        )
        return bout.begin(position, leader), [Event("trump", None, (trump,))]

    def waiting(self, position: Position) -> tuple[int, ...]:
        return (position.turn,)

    def moves(self, position: Position, seat: int) -> tuple[Move, ...]:
        hand, table = position.hands[seat], position.table
        if position.opening:
            return (_ATTACK[position.opening],)
        if not table:
            return tuple([_ATTACK[card] for card in hand])
        if seat != position.defender:
            ranks = [card.rank for card in laid(table)]
            return (*[_ATTACK[card] for card in hand if card.rank in ranks], PASS)

        trumps, unbeaten = position.trump.suit, [pair.attack for pair in table if not pair.defence]
        moves = [
            Move("beat", (a, card)) for a in unbeaten for card in hand if beats(card, a, trumps)
        ]
        if self.options["rules"] == "perevodnoy" and len(unbeaten) == len(table) < len(
            position.hands[position.next_in(seat)]
        ):
            moves += [Move("transfer", (card,)) for card in hand if card.rank == unbeaten[0].rank]
        return (*moves, TAKE)

    def play(self, position: Position, seat: int, move: Move) -> tuple[Position, list[Event]]:
        simple, card = self.options["rules"] == "simple", move.card
        events = [Event(move.verb, seat, move.cards)]
        if move == TAKE:
            position = position._replace(taking=True)
            return bout.ask(
                position, [] if simple else position.attackers(), events, simple
            ), events
        if card is None:
            order = position.attackers()
            return bout.ask(position, order[order.index(seat) + 1 :], events, simple), events

        table = (*position.table, Pair(card))
        if move.verb == "beat":
            at = position.table.index(Pair(move.cards[0]))
            table = changed(position.table, at, Pair(*move.cards))
        hands = changed(position.hands, seat, without(position.hands[seat], card))
        position = position._replace(hands=hands, table=table, turn=position.defender, opening=None)
        if simple and not hands[seat]:
            position = bout.go_out(position, [seat], events, together=False)
            if all(position.places):
                return position, events

        if move.verb == "transfer":
            position = bout.begin(position, seat)
        elif position.taking:
            order = position.attackers()
            position = bout.ask(position, order[order.index(seat) :], events, simple)
        elif all(pair.defence for pair in table):
            position = bout.ask(position, position.attackers(), events, simple)
        return position, events

    def view(self, position: Position, seat: int | None) -> View:
        blind = None
        if position.table and not all(position.places):
            blind = TAKE if position.turn == position.defender else PASS
        return View(
            hand=() if seat is None else position.hands[seat],
            counts=tuple(map(len, position.hands)),
            table=position.table,
            leader=position.leader,
            defender=position.defender,
            limit=position.limit,
            taking=position.taking,
            stock=len(position.stock),
            trump=position.trump,
            burned=position.burned,
            places=position.places,
            opening=position.opening if seat == position.turn else None,
            blind=blind,
            last=position.last,
        )

    def outcome(self, position: Position) -> Outcome | None:
        if not all(position.places):
            return None
        if any(position.hands):
            return Outcome(
                position.places, None, "First out wins; the last with cards is the durak"
            )
        return Outcome(position.places, None, "The last players went out together: no durak")

    def why_not(self, view: View, seat: int, move: Move) -> str:
        return reasons.why_not(view, seat, move, self.options["rules"] == "perevodnoy")
