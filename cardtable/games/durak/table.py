"""Durak's table: the stock with the trump under it, the bout, and who attacks whom."""

from collections.abc import Hashable

from textual.geometry import Region, Size

from cardtable.engine.cards import Card, Cards
from cardtable.engine.moves import Move
from cardtable.engine.seats import YOU
from cardtable.engine.text import listed, ordinal
from cardtable.ui.drawing.bars import Button, is_phone
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.faces import MEDIUM, Look, fitting
from cardtable.ui.drawing.hand import Held, hand
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.pile import SIGN, caption
from cardtable.ui.drawing.plates import ATTACKING, DEFENDING, NO_ROLE, Role
from cardtable.ui.widgets.game_table import MoveChosen
from cardtable.ui.widgets.hand_table import HandTable

from .middle import draw_bout, draw_piles
from .position import Pair, View, cards_of, laid
from .rules import TAKE
from .words import DurakWords

_TALL_PHONE = 45
"""Rows: with fewer, a second line for the hand matters more than the piles."""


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
        if move.verb == "beat":
            return f"Beat {move.cards[0].face}"
        return super().label(move)

    def held(self, held: Held) -> Held:
        held = held._replace(badge="★" if self._is_trump(held.card) else "")
        verbs = self._verbs(held.card)
        if self.choices or "transfer" not in verbs:
            return held
        word = "»transfer" if len(verbs) == 1 else "» or beat"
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

    def middle_rows(self, card: Size) -> int:
        """A phone has the height to put the piles over the bout."""
        if is_phone(self.app.size) and self.app.size.height >= _TALL_PHONE:
            return card.height + 2 + SIGN.height + 1
        return card.height + (2 if card.height > MEDIUM.height else 1)

    def role(self, seat: int) -> Role:
        view = self.view
        outcome = self.sight.outcome
        if outcome and (view.counts[seat] or len(view.counts) == 2):
            return NO_ROLE  # The result names the durak.
        if outcome or view.places[seat]:
            words = "out" if self.scene.teams else f"out {ordinal(view.places[seat])}"
            return Role(words, "out", "text on shade")
        ending = "" if self.names[seat] == YOU else "s"
        if seat == view.leader:
            whom = self.shorten(self.words.whom(view.defender), 12)
            return Role(f"attack{ending} {whom}", f"attack{ending}", ATTACKING)
        if seat == view.defender:
            return Role(f"take{ending}" if view.taking else f"defend{ending}", ink=DEFENDING)
        if seat in self.sight.waiting:
            return Role("may add", "adds", ATTACKING)
        return Role("next", ink="text on shade") if seat == self._next_in_turn() else NO_ROLE

    def _next_in_turn(self) -> int:
        """Who is attacked next if the defence holds, and attacks next if it fails."""
        view = self.view
        count = len(view.places)
        after = ((view.defender + step) % count for step in range(1, count + 1))
        return next(seat for seat in after if not view.places[seat])

    def draw_table(self, board: Board, area: Region) -> None:
        view = self.view
        middle = self.draw_seats(board, area)
        board.anchor("deck", area.x - MEDIUM.width, middle.y)
        board.anchor("swept", area.right, middle.y)
        pairs = self._bout()
        if self.sight.outcome and self.scene.folded and any(view.counts):
            middle = self._draw_left_over(board, middle, len(pairs))
        else:
            middle = draw_piles(board, middle, view, self.table_size(), len(pairs))
        laying = ("attack", "beat", "transfer")
        mover = next((e.seat for e in reversed(self.sight.events) if e.kind in laying), None)
        look: Look = "plain" if view.table or self.sight.outcome else "dull"
        if pairs or not self.sight.outcome:
            draw_bout(board, middle, pairs, self.table_size(), look, mover)
        if view.last and view.last.taken:
            board.anchors["swept"] = board.anchors[view.last.defender]

    def draw_cursor(self, board: Board) -> None:
        """While a card could beat several, each of those can be chosen on the table too."""
        for move in self.choices:
            if move.verb == "beat":
                attack = board.sprites[move.cards[0]]
                board.target(attack.region, move)
                if move == self.cursor:
                    board.card(attack._replace(look="cursor"))

    def _draw_left_over(self, board: Board, area: Region, pairs: int) -> Region:
        """The durak's cards, which are all that is not burned. Gives the last bout's room."""
        view = self.view
        gone = {*view.burned, *laid(view.table)}
        left = [card for card in cards_of(int(self.sight.options["pack"])) if card not in gone]
        if area.width < NARROW and area.height >= 2 * MEDIUM.height + 2:
            bout, rest = area.split_horizontal(area.height // 2)
        else:
            bout, rest = area.split_vertical(min(pairs * area.width // 4, area.width // 2))
        size = fitting(max(MEDIUM.width, rest.width // 3), rest.height - 1, self.table_size())
        row = Region(rest.x, rest.y + (rest.height - size.height) // 2, rest.width, size.height)
        hand(board, row, size, [Held(card) for card in self.in_order(tuple(left))])
        holders = [self.names[seat] for seat, count in enumerate(view.counts) if count]
        whose = "Your" if holders == [YOU] else f"{self.shorten(listed(holders), rest.width - 8)}'s"
        caption(board, row, f"{whose} cards", "text bold")
        return bout

    def _bout(self) -> tuple[Pair, ...]:
        """A bout that a beat ended stays until the next, or its last card would never show."""
        view = self.view
        endings = ("beat", "pass", "pickup")
        if view.last and not view.table:
            ending = next(e.kind for e in reversed(self.sight.events) if e.kind in endings)
            return view.last.table if ending == "beat" else ()
        return view.table

    # Words

    @property
    def words(self) -> DurakWords:
        return DurakWords(self.sight, self.names, self.shorten)

    def status(self) -> str:
        view = self.view
        window = self.app.size
        # In a small window the table has no room for the stock.
        if window.width < NARROW and window.height < _TALL_PHONE and view.stock:
            return f"★ {view.trump.face} · Stock {view.stock}"
        return super().status()

    def ask(self) -> str:
        chosen = self.chosen()
        has_keys = not self.app.capabilities.touch
        if self.choices:
            if has_keys and isinstance(self.cursor, Move) and self.cursor.verb == "transfer":
                return f"Enter transfers the attack with {self.cursor.cards[0].face}"
            return super().ask()
        if self.selection.marked:
            return self.words.attack_with(chosen)
        if has_keys and chosen and self._verbs(chosen[0]) == {"transfer"}:
            return f"Enter transfers the attack with {chosen[0].face}"
        return super().ask()
