"""Durak: the stock with the trump under it, the bout, and everyone's role."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from cardtable.engine.cards import RANKS, SUITS, Card, faces
from cardtable.engine.moves import Event, Move
from cardtable.engine.text import counted, listed, ordinal
from cardtable.games.durak import PASS, TAKE, Pair, View
from cardtable.games.durak.position import laid
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.faces import GRAND, Look, fitting
from cardtable.ui.drawing.pile import crosswise, mat, pile, spread
from cardtable.ui.drawing.plates import plates
from cardtable.ui.games.holding import HandScene


class DurakScene(HandScene[View]):
    least_rows = 13
    bare_moves = (TAKE, PASS)
    key_help = (*HandScene.key_help, ("t", "Take"), ("p", "Pass"))

    def order(self, card: Card) -> tuple[int, ...]:
        # Trumps last, and red and black by turns before them.
        suits = {"S": "HCDS", "H": "SDCH", "C": "HSDC", "D": "SHCD"}[self.view.trump.suit]
        return suits.index(card.suit), card.high

    def first_choice(self, cards: list[Card]) -> Card:
        return min(cards, key=lambda card: (card.suit == self.view.trump.suit, card.high))

    def attempt(self, card: Card) -> Move:
        if self.sight.seat != self.view.defender or not self._unbeaten():
            return Move("attack", (card,))
        attack = self._unbeaten()[0]
        if card.rank == attack.rank and self.sight.options["rules"] == "perevodnoy":
            return Move("transfer", (card,))
        return Move("beat", (attack, card))

    def label(self, move: Move) -> str:
        if move == TAKE:
            return f"Take {len(laid(self.view.table))} (t)"
        if move.cards:
            return f"Beat {move.cards[0].face}" if move.verb == "beat" else "Transfer"
        return super().label(move)

    def blind(self) -> Button | None:
        return Button(self.label(self.view.blind), self.view.blind) if self.view.blind else None

    def automatic(self) -> Move | None:
        return PASS if self.alone and self.sight.moves == (PASS,) else None

    def skippable(self, seats: Sequence[int]) -> bool:
        return bool(seats) and all(self.view.places[seat] for seat in seats)

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        seats = [self.plate(s, self._role(s), n) for s, n in enumerate(view.counts)]
        area = plates(board, area, seats, spare=8)
        size = fitting((area.width - 16) // 7, area.height - 3, GRAND)
        area = mat(board, area, size.height + 3)
        y = area.y + (area.height - size.height - 2) // 2
        stock, bout = area.split_vertical(size.width + 10)
        self._draw_stock(board, stock, y, size)
        # The burned cards get a pile of their own only while the bout leaves room.
        if (size.width + 3) * max(3, len(self._bout())) + stock.width <= bout.width:
            bout, aside = bout.split_vertical(-stock.width)
            heap = pile(board, aside.right - size.width - 3, y, size, len(view.burned), "swept")
            board.centre(heap.grow((0, 2, 0, 2)), heap.bottom, f"{len(view.burned)} burned", "dim")
        else:
            board.anchor("swept", area.right, y)
        self._draw_bout(board, bout, y, size)
        if view.last:
            if view.last.taken:
                board.anchors["swept"] = board.anchors[view.last.defender]
            pairs = "  ".join("/".join(c.face for c in pair if c) for pair in view.last.table)
            did = (
                f"{clip(self.whom(view.last.defender), 12)} {'took' if view.last.taken else 'beat'}"
            )
            board.centre(area, y + size.height + 2, f"Last bout: {did} {pairs}", "dim")

    def _draw_stock(self, board: Board, area: Region, y: int, size: Size) -> None:
        view, x = self.view, area.x + 3
        if view.stock > 1:
            crosswise(board, x, y, size, view.trump)
        pile(board, x, y, size, max(0, view.stock - 1), "deck")
        if view.stock == 1:
            board.stamp(Sprite(view.trump, x, y, size))
        elif not view.stock:
            board.centre(Region(x, y, *size), y + size.height // 2, SUITS[view.trump.suit])
        board.text(x - 1, y + size.height, f"Stock {view.stock}" if view.stock else "No stock")

    def _draw_bout(self, board: Board, area: Region, y: int, size: Size) -> None:
        table = self._bout()
        look: Look = "plain" if self.view.table or self.sight.outcome else "dull"
        step = spread(max(1, len(table)), area.width - 2, size, gap=6)[0]
        left = area.x + (area.width - step * (len(table) - 1) - size.width - 2) // 2
        if not table and not self.sight.outcome:
            board.stamp(Sprite(None, area.x + (area.width - size.width - 2) // 2, y, size, "slot"))
        laying = ("attack", "beat", "transfer")
        mover = next((e.seat for e in reversed(self.sight.events) if e.kind in laying), None)
        for at, (attack, defence) in enumerate(table):
            x = left + at * step
            board.card(Sprite(attack, x, y, size, look, attack, mover, "swept"))
            if defence:
                board.card(Sprite(defence, x + 2, y + 2, size, look, defence, mover, "swept"))
            for move in self.choices:
                if move.verb == "beat" and move.cards[0] == attack:
                    board.target(Region(x, y, *size), move)
                    if move == self.cursor:
                        board.stamp(Sprite(attack, x, y, size, "cursor"))

    def _bout(self) -> tuple[Pair, ...]:
        """A bout that a beat ended stays until the next, or its last card would never show."""
        moves = (
            e.kind for e in reversed(self.sight.events) if e.kind in ("beat", "pass", "pickup")
        )
        view = self.view
        return (
            view.last.table
            if view.last and not view.table and next(moves) == "beat"
            else view.table
        )

    def _role(self, seat: int) -> str:
        view, cards = self.view, counted(self.view.counts[seat], "card")
        if view.places[seat]:
            return f"{cards} · durak" if view.counts[seat] else f"out, {ordinal(view.places[seat])}"
        if seat == view.defender:
            return f"{cards} · {'takes' if view.taking else 'defends'}"
        return f"{cards} · {'attacks' if seat == view.leader else 'helps'}"

    def _unbeaten(self) -> list[Card]:
        return [pair.attack for pair in self.view.table if not pair.defence]

    def status(self) -> str:
        return f"Trumps {SUITS[self.view.trump.suit]}"

    def task(self) -> str:
        if self.view.blind == PASS:
            return "pile on or pass" if self.view.taking else "add a card or pass"
        return "defend" if self.view.blind else "attack"

    def prompt(self) -> str:
        view, moves = self.view, self.sight.moves
        if self.choices:
            return f"what should the {self.choices[0].cards[-1].face} do?"
        if view.opening:
            return f"open with the {view.opening.face}, the lowest card that is not a trump"
        if not view.table:
            return f"attack {self.whom(view.defender)} with any card"
        if moves == (PASS,):
            return "nothing to add: passing…" if self.alone else "you have no card to add: pass"
        if PASS in moves:
            ranks = dict.fromkeys(RANKS[move.card.rank] for move in moves if move.card)
            return f"{'pile on' if view.taking else 'add'} another {listed(ranks, 'or')}, or pass"
        take, attacks = counted(len(laid(view.table)), "card"), faces(self._unbeaten())
        if moves == (TAKE,):
            return f"nothing beats the {attacks}: take {take}"
        ways = {"beat": f"beat the {attacks}", "transfer": "transfer", "take": f"take {take}"}
        return listed(dict.fromkeys(ways[move.verb] for move in moves), "or")

    def tell(self, event: Event) -> str:
        who, cards = self.who(event), event.cards
        match event.kind:
            case "trump":
                return f"The {cards[0].face} sets trumps"
            case "attack":
                return f"{who} attacked with {cards[0].face}"
            case "beat":
                return f"{who} beat {cards[0].face} with {cards[1].face}"
            case "transfer":
                return f"{who} transferred with {cards[0].face}"
            case "take" if self.sight.options["rules"] != "simple":
                return f"{who} gave up the defence"
            case "pass":
                return f"{who} passed"
            case "pickup":
                return f"{who} took {counted(len(cards), 'card')}"
            case "burn":
                return f"{who} beat it all: {len(cards)} burned"
            case "refill" if cards:
                return f"{who} drew the last card, {cards[0].face}"
            case "out":
                return f"{who} went out {ordinal(event.number)}"
        return ""
