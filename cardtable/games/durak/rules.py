"""The deal, and the moves of all three rule sets."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations

from cardtable.engine.cards import Card, Cards, pack, without
from cardtable.engine.game import Game, changed, hands_from
from cardtable.engine.moves import Event, Move
from cardtable.engine.options import Options
from cardtable.engine.sight import Outcome, Teams

from . import ENTRY, bout, refusals, variants
from .position import HAND, Pair, Position, View, beats, cards_of, laid

TAKE = Move("take")
PASS = Move("pass")
_ATTACK = {card: Move("attack", (card,)) for card in pack()}


class Durak(Game[Position, View]):
    entry = ENTRY
    tagline = "Attack, defend, get out first"
    sizes = range(2, 7)
    forms = ("attack 6C", "beat 6C 9C", "transfer 6D", "take", "pass")
    sets = ("attack",)
    loser = "durak"
    emblem = "6C 9C JH"
    declared = variants.OPTIONS
    presets = variants.PRESETS

    @classmethod
    def settle(cls, players: int, given: Mapping[str, object]) -> Options:
        options = super().settle(players, given)
        variants.check(players, options)
        return options

    @classmethod
    def automatic(cls, moves: Sequence[Move], quick_passes: bool) -> bool:
        return quick_passes and tuple(moves) == (PASS,)

    @property
    def teams(self) -> Teams | None:
        seats = tuple(range(self.players))
        return (seats[::2], seats[1::2]) if self.options["teams"] else None

    def rematch(self, outcome: Outcome) -> Options:
        winners = outcome.winners
        outright = winners in self.teams if self.teams else len(winners) == 1
        return {**self.options, "first": winners[0] + 1 if outright else 0}

    def deck(self) -> Cards:
        return cards_of(int(self.options["pack"]))

    def deal(self, deck: Cards) -> tuple[Position, list[Event]]:
        hands = hands_from(deck, self.players, HAND)
        rest = deck[HAND * self.players :]
        stock = rest[1:] + rest[:1]
        trump = stock[-1] if stock else deck[-1]
        leader, opening = self._first_lead(deck[: HAND * self.players], trump.suit)
        position = Position(
            hands=hands,
            table=(),
            turn=leader,
            leader=leader,
            defender=leader,  # Until the bout begins, which sets the limit too.
            limit=0,
            taking=False,
            stock=stock,
            trump=trump,
            burned=(),
            places=(0,) * self.players,
            opening=opening,
            teams=bool(self.teams),
            most=5 if self.options["first-five"] else HAND,
            neighbours=bool(self.options["neighbours"]),
        )
        return bout.begin(position, leader), [Event("trump", None, (trump,))]

    def _first_lead(self, dealt: Cards, trumps: str) -> tuple[int, Card | None]:
        """Who starts, and the card with which they must, if any."""
        if self.options["first"]:
            return int(self.options["first"]) - 1, None
        simple = self.options["rules"] == "simple"
        if simple:
            sought = [card for card in dealt if card.suit != trumps]
        else:
            sought = [card for card in dealt if card.suit == trumps]
        lowest = min(sought or dealt, key=lambda card: (card.high, "CSDH".index(card.suit)))
        return dealt.index(lowest) // HAND, lowest if simple else None

    def waiting(self, position: Position) -> tuple[int, ...]:
        return (position.turn,)

    def moves(self, position: Position, seat: int) -> tuple[Move, ...]:
        hand = position.hands[seat]
        table = position.table
        if position.opening:
            return (_ATTACK[position.opening],)
        if not table:
            return self._attacks(hand, position.limit)
        if seat != position.defender:
            ranks = [card.rank for card in laid(table)]
            fitting = [card for card in hand if card.rank in ranks]
            return (*self._attacks(fitting, position.limit - len(table)), PASS)

        trumps = position.trump.suit
        unbeaten = [pair.attack for pair in table if not pair.defence]
        moves = [
            Move("beat", (a, card)) for a in unbeaten for card in hand if beats(card, a, trumps)
        ]
        none_beaten = len(unbeaten) == len(table)
        next_holds_enough = len(position.hands[position.next_in(seat)]) > len(table)
        if self.options["rules"] == "perevodnoy" and none_beaten and next_holds_enough:
            moves += [Move("transfer", (card,)) for card in hand if card.rank == unbeaten[0].rank]
        return (*moves, TAKE)

    def _attacks(self, cards: Sequence[Card], room: int) -> tuple[Move, ...]:
        attacks = [_ATTACK[card] for card in cards]
        if self.options["together"]:
            for rank in dict.fromkeys(card.rank for card in cards):
                # In the pack's order, since a hand's order would tell which card came first.
                same = [card for card in pack([rank]) if card in cards]
                for size in range(2, min(room, len(same)) + 1):
                    attacks += [Move("attack", each) for each in combinations(same, size)]
        return tuple(attacks)

    def play(self, position: Position, seat: int, move: Move) -> tuple[Position, list[Event]]:
        simple = self.options["rules"] == "simple"
        card = move.card
        events = [Event(move.verb, seat, move.cards)]
        if move == TAKE:
            position = position._replace(taking=True)
            piling_on = [] if simple else position.attackers()
            return bout.ask(position, piling_on, events, simple), events
        if card is None:
            order = position.attackers()
            return bout.ask(position, order[order.index(seat) + 1 :], events, simple), events

        if move.verb == "beat":
            at = position.table.index(Pair(move.cards[0]))
            table = changed(position.table, at, Pair(*move.cards))
        else:
            table = (*position.table, *map(Pair, move.cards))
        hand = reduce(without, self.from_hand(move), position.hands[seat])
        hands = changed(position.hands, seat, hand)
        position = position._replace(hands=hands, table=table, turn=position.defender, opening=None)
        if simple and not hands[seat]:
            position = bout.go_out(position, [seat], events, together=False)
            if position.over:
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
        if position.table and not position.over:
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
            lead=position.lead,
        )

    def outcome(self, position: Position) -> Outcome | None:
        if not position.over:
            return None
        if self.teams:
            out = [all(position.places[seat] for seat in team) for team in self.teams]
            places = tuple(1 if each else 1 + self.players // 2 for each in out)
            reason = "Both teams went out together" if all(out) else "The first team out wins"
            return Outcome(places * (self.players // 2), None, reason)
        if any(position.hands):
            return Outcome(
                position.places, None, "First out wins; the last with cards is the durak"
            )
        return Outcome(position.places, None, "The last players went out together: no durak")

    def why_not(self, view: View, seat: int, move: Move) -> str:
        return refusals.why_not(view, seat, move, self.options)
