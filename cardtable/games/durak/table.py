"""Durak's table: the stock with the trump under it, the bout, and who attacks whom."""

from collections.abc import Hashable

from textual.geometry import Region, Size

from cardtable.engine.cards import SUITS, Card, Cards
from cardtable.engine.moves import Move
from cardtable.engine.seats import YOU
from cardtable.engine.text import ordinal
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.faces import SHORT, Look, fitting
from cardtable.ui.drawing.hand import Held, hand
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.pile import crosswise, pile, spread
from cardtable.ui.drawing.plates import Plate
from cardtable.ui.drawing.ring import seat_round
from cardtable.ui.widgets.game_table import MoveChosen
from cardtable.ui.widgets.hand_table import HandTable

from .position import Pair, View, cards_of, laid
from .rules import TAKE
from .words import DurakWords


class DurakTable(HandTable[View]):
    usual_hand = 6

    # The hand

    def order(self, card: Card) -> tuple[int, ...]:
        # Trumps last, and red and black by turns before them.
        suits = {"S": "HCDS", "H": "SDCH", "C": "HSDC", "D": "SHCD"}[self.view.trump.suit]
        if self.app.home.settings.choice("sort") == "rank":
            return self._is_trump(card), card.high, suits.index(card.suit)
        return suits.index(card.suit), card.high

    def first_choice(self, cards: list[Card]) -> Card:
        return min(cards, key=lambda c: (self._verbs(c) == {"transfer"}, self._is_trump(c), c.high))

    def attempt(self, cards: Cards) -> Move:
        unbeaten = self.words.unbeaten()
        if self.sight.seat != self.view.defender or not unbeaten or len(cards) != 1:
            return Move("attack", cards)
        if cards[0].rank == unbeaten[0].rank and self.sight.options["rules"] == "perevodnoy":
            return Move("transfer", cards)
        return Move("beat", (unbeaten[0], *cards))

    def label(self, move: Move) -> str:
        if move == TAKE:
            return f"Take {len(laid(self.view.table))} (t)"
        if move.cards:
            return f"Beat {move.cards[0].face}" if move.verb == "beat" else "Transfer"
        return super().label(move)

    def held(self, held: Held) -> Held:
        held = held._replace(badge="★" if self._is_trump(held.card) else "")
        if self.choices or "transfer" not in (verbs := self._verbs(held.card)):
            return held
        word = (
            "»" if self.hand_size().width < 9 else "»transfer" if len(verbs) == 1 else "» or beat"
        )
        look = "special" if held.look == "plain" else held.look
        return held._replace(look=look, under=Button(word, held.card))

    def rows_under_hand(self) -> int:
        options = self.sight.options
        return int(bool(options.get("together")) or options["rules"] == "perevodnoy")

    def dropped(self, target: Hashable, onto: Hashable) -> None:
        defending = self.sight.seat == self.view.defender and target in self.view.hand
        if (
            defending
            and isinstance(target, Card)
            and isinstance(onto, Card)
            and onto in self.words.unbeaten()
        ):
            self.post_message(MoveChosen(Move("beat", (onto, target))))
        else:
            super().dropped(target, onto)

    def _is_trump(self, card: Card) -> bool:
        return card.suit == self.view.trump.suit

    def _verbs(self, card: Card) -> set[str]:
        return {move.verb for move in self.selection.moves(frozenset([card]))}

    # The table

    def table_rows(self, card: Size) -> int:
        return card.height + (3 if self.outer_size.width < NARROW else 4)

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        most = self.table_size()
        seats = [self._plate(seat) for seat in range(len(view.counts))]
        arrow = None if self.sight.outcome else (view.leader, view.defender)
        room = seat_round(board, area, seats, self.scene.holder, most.height + 2, arrow)
        bout = room.middle
        # Six pairs must fit, each showing its corners.
        size = fitting(
            bout.width - 32, max(bout.height - 2, min(SHORT.height, bout.height - 1)), most
        )
        drop = max(1, min(2, bout.height - size.height))
        y = bout.y + max(0, bout.height - size.height - drop) // 2
        board.anchor("deck", area.x - size.width, y)
        board.anchor("swept", area.right, y)
        if self.sight.outcome and self.scene.folded and any(view.counts):
            seats_at_the_sides = len(seats) > 3 and room.left.y > y
            row = bout if seats_at_the_sides else area.shrink((0, 3, 0, 3))
            bout = self._draw_left_over(board, Region(row.x, y, row.width, size.height))
        elif room.left.height > 3:
            self._draw_piles(board, room.left, room.right, size)
        self._draw_bout(board, bout, y, size, drop)
        if view.last and view.last.taken:
            board.anchors["swept"] = board.anchors[view.last.defender]

    def _draw_piles(self, board: Board, left: Region, right: Region, most: Size) -> None:
        view = self.view
        size = fitting(left.width - 7, left.height - 1, most)
        x, y = left.x + 3, left.y + (left.height - size.height - 1) // 2
        if view.stock > 1:
            crosswise(board, x, y, size, view.trump)
        heap = pile(board, x, y, size, max(0, view.stock - 1), "deck")
        if view.stock == 1:
            board.stamp(Sprite(view.trump, x, y, size))
        elif not view.stock:
            board.centre(heap, y + size.height // 2, SUITS[view.trump.suit])
        caption = f"Stock {view.stock}" if view.stock else "No stock"
        board.centre(heap.grow((0, 2, 0, 2)), heap.bottom, caption)
        heap = pile(board, right.right - size.width - 2, y, size, len(view.burned), "swept")
        board.centre(heap.grow((0, 2, 0, 2)), heap.bottom, f"{len(view.burned)} burned", "dim")

    def _draw_left_over(self, board: Board, area: Region) -> Region:
        """The durak's cards, which are all that is not burned. Gives the last bout's room."""
        view = self.view
        size = fitting(area.width // 5, area.height)
        gone = {*view.burned, *laid(view.table)}
        left = tuple(c for c in cards_of(int(self.sight.options["pack"])) if c not in gone)
        bouts = min(len(self._bout()) * (size.width + 5), area.width // 2)
        spare = max(0, area.width - bouts - max(20, len(left) * (size.width + 1) + 4)) // 2
        bout, rest = area.shrink((0, spare, 0, spare)).split_vertical(bouts)
        hand(board, rest, size, [Held(card) for card in self.in_order(left)])
        whose = self.words.whom(*[seat for seat, count in enumerate(view.counts) if count])
        board.centre(rest, rest.y + size.height, f"Left to {whose}", "text bold")
        return bout

    def _draw_bout(self, board: Board, area: Region, y: int, size: Size, drop: int) -> None:
        table = self._bout()
        look: Look = "plain" if self.view.table or self.sight.outcome else "dull"
        # One row down, a card must also lie clear of the corner that it would cover.
        aside = max(2, size.width // 3) if drop > 1 else 4
        step, wide = spread(max(1, len(table)), area.width - aside, size, gap=aside + 2)
        left = area.x + (area.width - wide - aside) // 2
        if not table and not self.sight.outcome:
            board.stamp(Sprite(None, left + 1, y + drop // 2, size, "slot"))
        laying = ("attack", "beat", "transfer")
        mover = next((e.seat for e in reversed(self.sight.events) if e.kind in laying), None)
        for at, (attack, defence) in enumerate(table):
            x = left + at * step
            beat = next(
                (m for m in self.choices if m.verb == "beat" and m.cards[0] == attack), None
            )
            aimed: Look = "cursor" if beat and beat == self.cursor else look
            board.card(Sprite(attack, x, y, size, aimed, attack, mover, "swept"))
            board.target(Region(x, y, *size), beat or attack)
            if defence:
                x += max(1, min(aside, step - 4)) if drop > 1 else aside
                board.card(Sprite(defence, x, y + drop, size, look, defence, mover, "swept"))

    def _bout(self) -> tuple[Pair, ...]:
        """A bout that a beat ended stays until the next, or its last card would never show."""
        view = self.view
        endings = ("beat", "pass", "pickup")
        if view.last and not view.table:
            ending = next(e.kind for e in reversed(self.sight.events) if e.kind in endings)
            return view.last.table if ending == "beat" else ()
        return view.table

    def _plate(self, seat: int) -> Plate:
        view = self.view
        role = "attacks" if seat == view.leader else ""
        if seat == view.defender:
            role = "takes" if view.taking else "defends"
        if view.counts[seat] and self.sight.outcome:
            role = "the durak" if self.sight.outcome.places[seat] > 1 else ""
        elif view.places[seat] or self.sight.outcome:
            role = "out" if self.scene.teams else f"out {ordinal(view.places[seat])}"
        role = role.removesuffix("s") if self.names[seat] == YOU else role
        return self.plate(seat, role, view.counts[seat])

    # Words

    @property
    def words(self) -> DurakWords:
        return DurakWords(self.sight, self.names)

    def status(self) -> str:
        view = self.view
        if self.app.size.width < NARROW and view.stock:
            return f"★ {view.trump.face} · Stock {view.stock}"
        return super().status()

    def ask(self) -> str:
        chosen = self.chosen()
        if self.choices:
            if isinstance(self.cursor, Move) and self.cursor.verb == "transfer":
                return f"Enter transfers the attack with {self.cursor.cards[0].face}"
            return f"what should the {self.choices[0].cards[-1].face} do?"
        if self.selection.marked:
            return self.words.attack_with(chosen)
        if chosen and self._verbs(chosen[0]) == {"transfer"}:
            return f"Enter transfers the attack with {chosen[0].face}"
        return super().ask()
