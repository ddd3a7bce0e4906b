"""Durak in sentences. Its refusals are in refusals.py."""

from collections.abc import Iterator

from cardtable.engine.cards import RANKS, SUITS, Card, Cards, faces
from cardtable.engine.moves import Event, Move
from cardtable.engine.text import counted, listed, ordinal
from cardtable.engine.words import Words

from .position import View, laid
from .rules import PASS, TAKE


class DurakWords(Words[View]):
    def status(self) -> str:
        return f"Trumps {SUITS[self.view.trump.suit]}"

    def task(self) -> str:
        if self.view.blind == PASS:
            return "pile on or pass" if self.view.taking else "add a card or pass"
        return "defend" if self.view.blind == TAKE else "attack"

    def prompt(self) -> str:
        view = self.view
        moves = self.sight.moves
        if view.opening:
            return f"open with the {view.opening.face}, the lowest card that is not a trump"
        if not view.table:
            several = any(len(move.cards) > 1 for move in moves)
            cards = "one card or several" if several else "any card"
            return f"attack {self.whom(view.defender)} with {cards}"
        if moves == (PASS,):
            return "you have no card to add: pass"
        if PASS in moves:
            ranks = dict.fromkeys(RANKS[move.card.rank] for move in moves if move.card)
            return f"{'pile on' if view.taking else 'add'} another {listed(ranks, 'or')}, or pass"
        attacks = faces(self.unbeaten())
        if moves == (TAKE,):
            return f"nothing beats the {attacks}: {self.move(TAKE)}"
        ways = {"beat": f"beat the {attacks}", "transfer": "transfer", "take": self.move(TAKE)}
        return listed(dict.fromkeys(ways[move.verb] for move in moves), "or")

    def attack_with(self, cards: Cards) -> str:
        """The prompt, once several cards have been picked out."""
        return f"attack {self.whom(self.view.defender)} with {listed(card.face for card in cards)}"

    def move(self, move: Move) -> str:
        match move.verb:
            case "attack":
                return f"{'add' if self.view.table else 'lead'} {faces(move.cards)}"
            case "beat":
                attack, defence = move.cards
                return f"beat {attack.face} with {defence.face}"
            case "transfer":
                return f"transfer with {faces(move.cards)}"
            case "take":
                return f"take {counted(len(laid(self.view.table)), 'card')}"
        return "pass"

    def unbeaten(self) -> list[Card]:
        return [pair.attack for pair in self.view.table if not pair.defence]

    def story(self) -> Iterator[str]:
        # Who passed is of interest only until the bout goes on or ends.
        events = self.sight.events
        told = (event for event in reversed(events) if event.kind != "pass" or event is events[-1])
        return filter(None, map(self.tell, told))

    def tell(self, event: Event) -> str:
        who = self.who(event)
        cards = faces(event.cards)
        match event.kind:
            case "trump":
                return f"The {cards} sets trumps"
            case "attack":
                return f"{who} attacked with {cards}"
            case "beat":
                attack, defence = event.cards
                return f"{who} beat {attack.face} with {defence.face}"
            case "transfer":
                return f"{who} transferred with {cards}"
            case "take" if self.sight.options["rules"] != "simple":
                return f"{who} gave up the defence"
            case "pass":
                return f"{who} passed"
            case "pickup":
                return f"{who} took {cards}"
            case "burn":
                return f"All beaten: {len(event.cards)} cards burned"
            case "refill" if cards:
                return f"{who} drew the last card, {cards}"
            case "out":
                return f"{who} went out {ordinal(event.number)}"
        return ""

    def announce(self, at: int) -> str:
        """The cards that are taken were each named as they were laid."""
        event = self.sight.events[at]
        if event.kind == "pickup":
            return f"{self.who(event)} took {counted(len(event.cards), 'card')}"
        return self.tell(event)

    def table(self) -> list[str]:
        view = self.view
        stock = f"Stock {view.stock}, with the {view.trump.face} last" if view.stock else "No stock"
        roles = f"Attacker {self.whom(view.leader)}, defender {self.whom(view.defender)}"
        pairs = [
            f"{attack.face} beaten by {defence.face}" if defence else f"{attack.face} unbeaten"
            for attack, defence in view.table
        ]
        return [self.status(), stock, self.holdings(), roles, *pairs]
