"""The scene of a game in which players hold a hand and play cards from it."""

from collections.abc import Hashable
from typing import Protocol, TypeVar

from textual.geometry import Region, Size

from cardtable.engine.cards import Card, Cards
from cardtable.engine.moves import Move
from cardtable.engine.sight import Sight
from cardtable.ui.drawing.bars import Button, button, button_row
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.faces import fitting
from cardtable.ui.drawing.hand import backs, hand
from cardtable.ui.games.scene import Scene

RANK_KEYS = {"a": 1, "0": 10, "1": 10, "j": 11, "q": 12, "k": 13} | {
    str(n): n for n in range(2, 10)
}
CANCEL = "cancel"


class Holding(Protocol):
    @property
    def hand(self) -> Cards: ...

    @property
    def counts(self) -> tuple[int, ...]: ...


V = TypeVar("V", bound=Holding)


class HandScene(Scene[V]):
    """Moves with a card are made from the hand. Those without get a button, and their initial."""

    verb = "Play"
    bare_moves: tuple[Move, ...] = ()
    choices: tuple[Move, ...] = ()
    """While asking which of several moves a card should make."""
    key_help: tuple[tuple[str, str], ...] = (
        ("← →", "Choose a card"),
        ("↑ ↓", "Next legal move"),
        ("2-9, 0", "Find a 2 to 9, or 10"),
        ("j q k a", "Find a J, Q, K or A"),
        ("Enter", "Play it"),
        ("Space, h", "Show or hide hand"),
    )

    def attempt(self, card: Card) -> Move:
        """What playing this card would mean, so that the rules can say why it can't be played."""
        return Move(self.verb.lower(), (card,))

    def order(self, card: Card) -> tuple[int, ...]:
        return "SHCD".index(card.suit), card.rank

    def first_choice(self, cards: list[Card]) -> Card:
        """Which of the playable cards the cursor starts on."""
        return cards[0]

    def label(self, move: Move) -> str:
        return f"{move.verb.capitalize()} ({move.verb[0]})"

    def show(self, sight: Sight[V]) -> None:
        # Someone else's sealed bid must not move the cursor; a change of seat must.
        same = (sight.seat, sight.moves) == (self.sight.seat, self.sight.moves)
        super().show(sight)
        if not same or self.cursor is None:
            self.choices, legal = (), self._legal()
            cards = [stop for stop in legal if isinstance(stop, Card)]
            self.cursor = self.first_choice(cards) if cards else next(iter(legal), None)

    def control_rows(self, area: Region) -> int:
        return fitting(area.width // 8, max(5, (area.height - 2) // 4)).height + 2

    def draw_controls(self, board: Board, area: Region) -> None:
        cards, size = self._cards(), self._card_size(area)
        if self.choices:
            asked = [Button(self.label(move), move) for move in self.choices]
            button_row(board, area, area.y, [*asked, Button("Cancel", CANCEL)], self.cursor)
            below = Region(area.x, area.y + 1, area.width, area.height - 1)
            hand(board, below, size, cards, playable=self.choices[0].cards[-1:], marks=False)
            return
        buttons = [Button(self.label(move), move) for move in self._bare()]
        playable = {move.card for move in self.sight.moves if move.card}
        right = hand(
            board,
            area,
            size,
            cards,
            playable=playable if self.sight.moves and len(playable) < len(cards) else None,
            cursor=self.cursor,
            new=self.new_cards,
            spare=max((each.width + 2 for each in buttons), default=0),
        )
        for row, each in enumerate(buttons):
            y = area.y + area.height // 2 + 2 * row - len(buttons) + 1
            button(board, right + 2, y, each, chosen=each.target == self.cursor)

    def draw_hidden(self, board: Board, area: Region, seat: int) -> None:
        below = Region(area.x, area.y + 2, area.width, area.height - 2)
        backs(board, below, self._card_size(area), self.view.counts[seat], seat)

    def keys(self) -> list[Key]:
        if not self.sight.moves:
            return []
        return [Key("←→", "Choose"), Key("Enter", self.verb, Action("enter"))]

    def arrow(self, across: int, down: int) -> None:
        stops = self._stops()
        if self.cursor in stops:
            at, step = stops.index(self.cursor), across or down
            wanted = self._legal() if down and not self.choices else stops
            ahead = (stops[(at + step * n) % len(stops)] for n in range(1, len(stops) + 1))
            self.cursor = next(stop for stop in ahead if stop in wanted)

    def typed(self, key: str) -> Move | None:
        cards = [card for card in self._cards() if card.rank == RANK_KEYS.get(key)]
        if cards and self.sight.moves:
            legal, self.choices = self._legal(), ()
            cards.sort(key=lambda card: card not in legal)
            after = next((at + 1 for at, card in enumerate(cards) if card == self.cursor), 0)
            self.cursor = cards[after % len(cards)]
        return next((move for move in self.bare_moves if move.verb[0] == key), None)

    def pick(self, target: Hashable) -> Move | None:
        if target == CANCEL:
            self.cancel()
        if not isinstance(target, Card):
            return super().pick(target)
        moves = tuple(move for move in self.sight.moves if move.card == target)
        if len(moves) > 1:
            self.choices, self.cursor = moves, moves[0]
            return None
        if self.sight.moves:
            self.choices, self.cursor = (), target
        return moves[0] if moves else self.attempt(target)

    def hover(self, target: Hashable) -> None:
        if self.sight.moves and target in self._stops():
            self.cursor = target

    def point_at(self, move: Move) -> None:
        self.choices, self.cursor = (), move.card or move
        if move.card and self.pick(move.card) is None:
            self.cursor = move

    def cancel(self) -> bool:
        asked, self.choices = self.choices, ()
        if asked:
            self.cursor = asked[0].card
        return bool(asked)

    def _card_size(self, area: Region) -> Size:
        return fitting(area.width, area.height - 2)

    def _cards(self) -> list[Card]:
        return sorted(self.view.hand, key=self.order)

    def _bare(self) -> list[Move]:
        return [move for move in self.sight.moves if not move.cards]

    def _stops(self) -> list[Hashable]:
        return [*self.choices, CANCEL] if self.choices else [*self._cards(), *self._bare()]

    def _legal(self) -> list[Hashable]:
        playable = {move.card for move in self.sight.moves}
        return [*[card for card in self._cards() if card in playable], *self._bare()]
