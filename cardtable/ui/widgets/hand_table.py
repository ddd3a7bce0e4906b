"""The table of a game in which players hold a hand and play cards from it."""

from collections.abc import Hashable
from typing import NamedTuple, Protocol, TypeVar

from textual.binding import Binding
from textual.geometry import Region, Size

from cardtable.engine.cards import Card, Cards
from cardtable.engine.moves import Move
from cardtable.engine.text import counted, ordinal
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.faces import LARGE, Look, fitting
from cardtable.ui.drawing.hand import Held, backs
from cardtable.ui.drawing.hand_plan import HandPlan, plan_hand
from cardtable.ui.drawing.plates import NO_ROLE, Role
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.drawing.seats import seat_round
from cardtable.ui.drawing.selection import Selection
from cardtable.ui.widgets.game_table import TABLE, GameTable, KeysChanged, MoveChosen

_RANK_KEYS = {"a": 1, "0,1": 10, "j": 11, "q": 12, "k": 13} | {str(n): n for n in range(2, 10)}
CANCEL = "cancel"
CONFIRM = "confirm"


class Holding(Protocol):
    @property
    def hand(self) -> Cards: ...
    @property
    def counts(self) -> tuple[int, ...]: ...


class _Box(NamedTuple):
    """The target under a card that marks it."""

    card: Card


V = TypeVar("V", bound=Holding)


class HandTable(GameTable[V]):
    """Moves with cards are made from the hand. Those without get a button."""

    BINDINGS = [
        Binding("left", "step(-1)", "Choose", key_display="←→", tooltip="Choose a card"),
        Binding("right", "step(1)"),
        Binding("up", "step(-1, True)", key_display="↑↓", tooltip="Next legal move"),
        Binding("down", "step(1, True)"),
        Binding("2", "find(2)", key_display="2-9 0", tooltip="Find a 2 to 9, or 10"),
        Binding("j", "find(11)", key_display="j q k a", tooltip="Find a J, Q, K or A"),
        *[Binding(keys, f"find({rank})") for keys, rank in _RANK_KEYS.items()],
        Binding("m", "mark", "Mark", tooltip="Mark to play together"),
        Binding("enter", "choose", "Play", key_display="Enter", tooltip="Play it"),
        Binding("escape", "cancel"),
    ]
    verb = "Play"
    usual_hand = 7
    """The cards are as large as lets this many lie comfortably."""
    has_buttons = True
    """Whether any move is made by a button, for which a narrow window must keep room."""

    selection = Selection((), lambda move: ())
    choices: tuple[Move, ...] = ()
    """While asking which of several moves a card should make."""
    _asked: Card | None = None
    """That card."""
    _turn: object = None
    _pointed: Card | None = None
    """In a secret choice on a shared screen, the card that the mouse chose last."""
    _by_mouse = False
    _clicked = False
    _plan: HandPlan | None = None
    _sorted: Cards | None = None

    # What games differ in

    def order(self, card: Card) -> tuple[int, ...]:
        return "SHCD".index(card.suit), card.rank

    def first_choice(self, cards: list[Card]) -> Card:
        """Which of the playable cards the cursor starts on."""
        return cards[0]

    def attempt(self, cards: Cards) -> Move:
        """What playing these would mean, so that the rules can say why they can't be played."""
        return Move(self.verb.lower(), cards)

    def label(self, move: Move) -> str:
        """For a button. The game's screen binds the initial of a move without cards."""
        if move.player is not None:
            return f"{move.verb.capitalize()} {self.shorten(self.names[move.player], 10)}"
        if move.cards:
            return move.verb.capitalize()
        return f"{move.verb.capitalize()} ({move.verb[0]})"

    def held(self, held: Held) -> Held:
        """A chance to change how a card in the hand looks."""
        return held

    def middle_rows(self, card: Size) -> int:
        """What the middle of the table needs for cards of this size."""
        return card.height + 1

    def role(self, seat: int) -> Role:
        """What to say under a seat's name."""
        outcome = self.sight.outcome
        if outcome is None or not (outcome.scores or len(self.names) > 2):
            return NO_ROLE
        place = ordinal(outcome.places[seat])
        return Role(f"{place}, with {outcome.scores[seat]}" if outcome.scores else place, place)

    def rows_under_hand(self) -> int:
        """For the boxes that mark cards."""
        return 1 if self.rules.sets else 0

    # Drawing

    def in_order(self, cards: Cards) -> Cards:
        return tuple(sorted(cards, key=self.order))

    @property
    def confirming(self) -> bool:
        """The pointer would give a secret away by resting on it, so a button makes the move."""
        return self.scene.hot_seat and self.rules.is_secret(*self.sight.moves)

    def draw_seats(
        self, board: Board, area: Region, *, open_hands: bool = True, indent: int = 0
    ) -> Region:
        """The table, with every seat round it. Gives its middle. See `seat_round`."""
        plates = [
            self.plate(seat, self.score(seat), self.role(seat))._replace(held=count)
            for seat, count in enumerate(self.view.counts)
        ]
        if not open_hands:
            plates = [plate._replace(hand=None) for plate in plates]
        keep = self.middle_rows(self.table_size())
        return seat_round(board, area, plates, self.scene.holder, keep, indent)

    def score(self, seat: int) -> str:
        """Beside a seat's name."""
        count = self.view.counts[seat]
        return counted(count, "card") if count else ""

    def redraw(self) -> None:
        self._plan = None
        self._sorted = None
        super().redraw()

    @property
    def plan(self) -> HandPlan:
        if self._plan is None or self._plan.window != self.outer_size:
            self._plan = plan_hand(
                self.outer_size,
                self.usual_hand,
                rest=lambda card: self._table_rows(card) + 2,
                pixels=self.app.pixels,
                under=self.rows_under_hand(),
                choosing=not self.scene.looking_back,
                buttons=self.has_buttons or self.scene.hot_seat,
            )
        return self._plan

    def hand_size(self) -> Size:
        return self.plan.card

    def table_size(self) -> Size:
        """What the middle has room kept for. The largest cards are for the hand."""
        if self.scene.folded or self.scene.holder is None:
            return fitting(self.outer_size.width // 5, self.outer_size.height - 9)
        return min(self.hand_size(), LARGE)

    def least_rows(self) -> int:
        return self._table_rows(self.table_size())

    def _table_rows(self, card: Size) -> int:
        """The middle, the rail above and below it, and a row for roles or for an open hand."""
        return self.middle_rows(card) + 3

    def control_rows(self) -> int:
        return super().control_rows() if self.scene.holder is None else self.plan.rows

    def beside_words(self) -> int:
        buttons = self._buttons() if self.sight.seat is not None else []
        return buttons[0].width + 1 if self.plan.by_the_prompt(buttons) else 0

    def draw_controls(self, board: Board, area: Region) -> None:
        holder = self.scene.holder
        if holder is None:
            return
        if self.sight.seat is None:
            # They slide down out of the way of the buttons.
            below = area.shrink((max(2, self.button_rows()), 0, 0, 0))
            backs(board, below, self.hand_size(), self.view.counts[holder], holder)
        else:
            cards = self._held()
            self.plan.draw(board, area, cards, self._buttons(), self.cursor)

    def _held(self) -> list[Held]:
        selection = self.selection
        asked = self._asked if self.choices else None
        playable = {asked} if asked else selection.playable
        chosen = selection.chosen(self.cursor)
        cards = []
        for card in self._cards():
            cursor = card == self.cursor
            marked = card in selection.marked
            # A hand with nothing to play stays white, since grey is only there for contrast.
            look: Look = "dull" if playable and card not in playable else "plain"
            if marked or (cursor and card in playable and card in chosen):
                look = "cursor" if cursor else "marked"
            box = None
            if card in selection.markable and not asked:
                box = Button("[✓]" if marked else "[ ]", _Box(card))
            new = card in self.scene.new_cards
            held = Held(card, look, card in playable, marked, cursor, new=new, under=box)
            cards.append(self.held(held))
        return cards

    def _buttons(self) -> list[Button]:
        if self.choices:
            return [*[Button(self.label(m), m) for m in self.choices], Button("Cancel", CANCEL)]
        buttons = [Button(self.label(move), move) for move in self.selection.bare]
        if self.confirming:
            return [Button(self.verb, CONFIRM), *buttons]
        if self.selection.marked:
            return [Button(f"{self.verb} {len(self.chosen())}", CONFIRM), *buttons]
        return buttons

    def ask(self) -> str:
        if self.choices and self._asked:
            return f"what should the {self._asked.face} do?"
        if self._needs_click():
            return f"click {self.verb}, so that the pointer gives nothing away"
        return super().ask()

    # Keys and clicks

    def show(self, scene: Scene[V]) -> None:
        super().show(scene)
        # Someone else's sealed bid must not move the cursor; a change of seat must.
        moves = scene.sight.moves if scene.to_act else ()
        turn = (scene.sight.seat, moves)
        if turn != self._turn:
            self._turn = turn
            self._pointed = None
            self.selection = Selection(moves, self.rules.from_hand, self.view.hand)
            self._start_afresh()

    def _start_afresh(self) -> None:
        playable = [card for card in self._cards() if card in self.selection.playable]
        self.cursor = self.first_choice(playable) if playable else next(iter(self._legal()), None)
        self.choices = ()
        self.selection.marked = frozenset()
        self._by_mouse = self._clicked = False

    def chosen(self) -> Cards:
        return self.in_order(tuple(self.selection.chosen(self.cursor)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "cancel":
            return bool(self.choices or self.selection.marked)
        if action == "mark" and not (self.rules.sets and self.rows_under_hand()):
            return False
        # With no cursor, Enter is the screen's, which may have something to skip.
        return self.scene.holder is not None and (action != "choose" or self.scene.to_act)

    def label_for(self, binding: Binding) -> str:
        if binding.action == "mark" and not self.selection.markable:
            return ""
        if binding.action == "choose" and isinstance(self.cursor, Card):
            return "" if self._needs_click() else self.verb
        if binding.action == "choose" and self.cursor is not None:
            return "Select"
        return super().label_for(binding)

    def move_cursor(self, to: Hashable) -> None:
        if isinstance(to, Card) != isinstance(self.cursor, Card):
            self.post_message(KeysChanged())
        super().move_cursor(to)

    def action_step(self, by: int, legal_only: bool = False) -> None:
        self._back_to_keys()
        stops: list[Hashable] = [*self._cards(), *self.selection.bare]
        if self.choices:
            stops = [*self.choices, CANCEL]
        if self.cursor in stops:
            at = stops.index(self.cursor)
            wanted = self._legal() if legal_only else stops
            ahead = (stops[(at + by * n) % len(stops)] for n in range(1, len(stops) + 1))
            self.move_cursor(next(stop for stop in ahead if stop in wanted or self.choices))

    def action_find(self, rank: int) -> None:
        self._back_to_keys()
        cards = [card for card in self._cards() if card.rank == rank]
        if cards and self.cursor is not None:
            cards.sort(key=lambda card: card not in self.selection.playable)
            after = next((at + 1 for at, card in enumerate(cards) if card == self.cursor), 0)
            self.choices = ()
            self.move_cursor(cards[after % len(cards)])
            self.redraw()

    def action_mark(self) -> None:
        """On a card that goes with no other, the cursor first moves to one that does."""
        markable = [card for card in self._cards() if card in self.selection.markable]
        if markable and not self.choices:
            card = next((each for each in markable if each == self.cursor), markable[0])
            self.cursor = card
            self.selection.toggle(card)
            self.changed()

    def action_cancel(self) -> None:
        if self.choices:
            self.cursor = self._asked
            self.choices = ()
        else:
            self.selection.marked = frozenset()
        self.changed()

    async def action_choose(self) -> None:
        if self.cursor is None:
            self.post_message(MoveChosen(self.attempt(())))  # The screen says to show the hand.
        elif not isinstance(self.cursor, Card):
            self.clicked(self.cursor)
        elif not self._needs_click():
            self._play(self.chosen())

    def clicked(self, target: Hashable) -> None:
        if target == CANCEL:
            self.action_cancel()
        elif target == CONFIRM:
            self._play(self.chosen())
        elif isinstance(target, _Box):
            self._mark(target.card)
        elif isinstance(target, Card) and target in self.view.hand:
            self._click_card(target)
        else:
            super().clicked(target)

    def _click_card(self, card: Card) -> None:
        selection = self.selection
        alone = selection.moves(frozenset([card]))
        if card in selection.markable and (selection.marked or not alone):
            self._mark(card)
        elif card not in selection.playable:
            self.post_message(MoveChosen(self.attempt((card,))))
        else:
            selection.marked = frozenset()
            self.choices = ()
            self._point(card, clicked=True)
            if not self.confirming:
                self._play((card,))

    def dropped(self, target: Hashable, onto: Hashable) -> None:
        on_table = onto == TABLE or (isinstance(onto, Card) and onto not in self.view.hand)
        if not (isinstance(target, Card) and target in self.view.hand and on_table):
            return
        if target in self.selection.marked and not self.confirming:
            self._play(self.in_order(tuple(self.selection.marked)))
        else:
            self._click_card(target)

    def hovered(self, target: Hashable) -> None:
        # On its way to a button the pointer crosses other cards, which must not undo a choice.
        if self.choices and (target in self.choices or target == CANCEL):
            self.move_cursor(target)
        elif target in self._legal() and not (
            self.choices or self._clicked or self.selection.marked
        ):
            self._point(target)

    def point_at(self, move: Move) -> None:
        cards = self.rules.from_hand(move) or tuple(self.selection.cards_for(move))
        self._start_afresh()
        self.cursor = cards[-1] if cards else move
        self.selection.marked = frozenset(cards if len(cards) > 1 else ())
        if len(moves := self.selection.moves(frozenset(cards))) > 1:
            self._asked = cards[-1]
            self.choices = tuple(moves)
            self.cursor = move
        self.changed()

    def _point(self, target: Hashable, clicked: bool = False) -> None:
        if self.confirming and isinstance(target, Card):
            self._pointed = target
            self._by_mouse = True
            self._clicked = self._clicked or clicked
            self.changed()
        self.move_cursor(target)

    def _mark(self, card: Hashable) -> None:
        if isinstance(card, Card):
            self.selection.toggle(card)
            marked = self.in_order(tuple(self.selection.marked))
            # Left on a card just unmarked, the cursor would put it back among the chosen.
            self._point(card if card in marked or not marked else marked[-1], clicked=True)
            self.changed()

    def _needs_click(self) -> bool:
        return self._by_mouse or self._pointed in self.selection.chosen(self.cursor)

    def _back_to_keys(self) -> None:
        """A step from where the pointer rests would tell nearly as much as the pointer."""
        if self._by_mouse:
            self._start_afresh()
            self.changed()

    def _play(self, cards: Cards) -> None:
        moves = self.selection.moves(frozenset(cards))
        cursor = self.cursor
        if len(moves) > 1:
            self._asked = cards[-1]
            self.choices = tuple(moves)
            self.cursor = moves[0]
            self.changed()
        elif not moves and cursor in self.selection.markable - self.selection.marked:
            self.action_mark()
        else:
            self.post_message(MoveChosen(moves[0] if moves else self.attempt(cards)))

    def _cards(self) -> Cards:
        if self._sorted is None:
            self._sorted = self.in_order(self.view.hand)
        return self._sorted

    def _legal(self) -> list[Hashable]:
        return [*[c for c in self._cards() if c in self.selection.playable], *self.selection.bare]
