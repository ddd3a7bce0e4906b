"""The screen on which a game is played, watched or looked back over.

key or click → the table widget → MoveChosen → GameScreen → SeatAccess
                      ↑ a Scene ← HandOver, Playback ← one Sight a step ←┘
"""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.message import Message
from textual.timer import Timer

from cardtable.coach.words import hinted
from cardtable.engine.moves import Move, read_move
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import Finish, result_of
from cardtable.engine.sight import Outcome, Sight
from cardtable.table.access import SeatAccess
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.play.hand_over import HandOver
from cardtable.ui.play.part import Part
from cardtable.ui.play.playback import Change, Playback
from cardtable.ui.play.remark import Remark
from cardtable.ui.play.result import ResultPanel, SharedPart
from cardtable.ui.play.scenes import hand_of, hand_over_prompt, scene_at
from cardtable.ui.widgets.game_table import GameTable, MoveChosen
from cardtable.ui.widgets.log import SideLog
from cardtable.ui.widgets.page import Page

T = TypeVar("T", bound=GameTable[Any])


def now() -> float:
    """On the clock that stamps Textual's events."""
    return Message().time


class Revoked(Message):
    """The seat is no longer this terminal's, or the table has closed. For the app to act on."""


class TableChanged(Message, bubble=False):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, TableChanged)


class GameScreen(Page, Generic[T]):
    """A game's own screen names its table widget, and declares its keys."""

    table_class: type[T]
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding(
            "space,h", "show_or_hide", "Hide hand", key_display="Space", tooltip="Show or hide hand"
        ),
        Binding("i", "hint", "Hint", tooltip="Ask for a hint"),
        Binding("i", "say('There are no hints at this table')", show=False),
        Binding("u", "undo", "Undo", tooltip="Undo your last move"),
        Binding("u", "say('Undo is for one person at the table, or for open hands')", show=False),
        Binding("s,enter", "skip", show=False),
        Binding("l", "log", "Log", tooltip="All that has happened"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
    ]

    def __init__(self, access: SeatAccess, *parts: Part, live: bool = True) -> None:
        """Unless it is `live`, it starts at the deal, and stays wherever `go_to` puts it."""
        super().__init__()
        self.access = access
        self.rules = access.rules
        self.live = live
        self.parts: list[Part] = list(parts)
        self._result: ResultPanel | None = None
        self._side_log = SideLog()
        self._timer: Timer | None = None
        self._trouble = ""
        self._unshown_change = False
        self._begin(access.step if live else 0)
        self.table = self.table_class(self.rules, scene_at(self.step, access, self.hand_over))
        self.parts += self.own_parts()
        self.least_size = self.table.least_size()

    def _begin(self, step: int) -> None:
        access = self.access
        hot_seat = len(access.seats) > 1 and self.rules.hidden_hands and not access.open_hands
        self.playback = Playback(step, now, lambda at: self.notable(access.sight(at, None)))
        self.hand_over = HandOver(access.seats, hot_seat, now)
        self.hand_over.follow(access.asked(step))
        for seat in access.seats if step else ():
            self.hand_over.saw(hand_of(access.sight(access.last_moved(seat), seat)), seat)
        self._deal_number = access.deal_number
        self._remark = Remark(now)
        self._hurried = False

    def content(self) -> ComposeResult:
        yield self.table
        yield from self.parts

    def key_owners(self) -> list[DOMNode]:
        if self.focused:
            return super().key_owners()
        owners: list[DOMNode] = [*reversed(self.parts)]
        if self.live:
            owners.append(self.table)
        return [*owners, self, self.app]

    @property
    def step(self) -> int:
        return self.playback.step

    @property
    def behind(self) -> bool:
        return self.live and self.step < self.access.step

    @property
    def over(self) -> bool:
        return self.table.sight.outcome is not None

    @property
    def takes_moves(self) -> bool:
        """Whether the key or click in hand may make one."""
        answers_old_news = self._hurried or self.playback.has_news(self.access.step)
        return self.live and not (answers_old_news or self.over)

    # What games differ in

    def own_parts(self) -> list[Part]:
        """Any that this game adds under its table."""
        return []

    def notable(self, sight: Sight[Any]) -> bool:
        """Whether the move that led to this Sight is worth a pause before it is shown."""
        return True

    def pause(self, pace: float) -> float:
        """Seconds for which what is shown stays, before someone else's move replaces it.

        No key can cut it shorter than at a `pace` of 0, unless it shows one's own move.
        """
        return 0.9 * pace

    def may_skip(self) -> bool:
        """Whether the people here have no choices left."""
        return not self.access.seats and self.access.step > self.step + 1

    def buttons(self) -> Iterator[Button]:
        """What can be done without looking at a hand."""
        holder = self.hand_over.holder
        if self.check_action("skip", ()):
            yield Button("Skip to the result (s)", Action("screen.skip"))
        elif holder is not None and self.hand_over.hidden and self.hand_over.may_show:
            whose = f"{self.table.names[holder]}'s" if self.hand_over.hot_seat else "my"
            yield Button(f"Show {whose} hand (Space)", Action("screen.show_or_hide"))

    # Following the table

    def on_mount(self) -> None:
        if self.live:
            self.access.sit(self._hear_of_change)
        if self.hand_over.hot_seat:
            self.hand_over.hold_input()
        self.update()
        if not self.step:
            self.table.fly_from(None)

    def on_unmount(self) -> None:
        if self.live:
            self.access.leave()

    def on_screen_resume(self) -> None:
        self.playback.restart_pause()
        self.follow()

    def _hear_of_change(self) -> None:
        """By a message, since the table may call from another player's session."""
        self._unshown_change = True
        self.post_message(TableChanged())

    def on_table_changed(self) -> None:
        if self.access.trouble != self._trouble:
            self._trouble = self.access.trouble
            self.app.notify(self._trouble)
        if self._unshown_change:
            self.follow()

    def on_resize(self) -> None:
        self.table.beside_log = self._side_log.fit(self, self.table.least_columns)
        self.table.redraw()
        self.update()

    def show_notice(self) -> None:
        self.update()

    def follow(self, *, hurry: bool = False) -> None:
        """Show whatever moves are due, or the next one at once."""
        if self.access.revoked:
            self.post_message(Revoked())
            return
        if self.access.deal_number != self._deal_number:
            self._begin(0)
            self.update()
            self.table.fly_from(None)
        while self.live and self.is_active and not self.cramped:
            was = self.step
            change = self.playback.advance(
                self.access.step, 0 if hurry else self.pause(self.app.pace)
            )
            if change is None:
                break
            hurry = hurry and change is Change.QUIET
            self._arrive(was, change)
        self.update()

    def go_to(self, step: int) -> None:
        was = self.step
        self.playback.jump(step, own_move=True)
        self._arrive(was, Change.MOVE)

    def _arrive(self, was: int, change: Change) -> None:
        table = self.table
        outcome = self.access.sight(self.step, None).outcome
        self.hand_over.follow(self.access.asked(self.step), over=bool(outcome))
        if outcome and self.live:
            self.hand_over.hold_input()
        if change is Change.QUIET:
            return
        self._remark.clear()
        before = None
        if change is Change.MOVE and table.may_animate:
            if table.scene.holder != self.hand_over.holder or self.hand_over.hidden:
                # Cards start where the new viewer would have seen them, not in the last one's hand.
                table.show(scene_at(was, self.access, self.hand_over))
            before = table.still()
        self.update()
        if before:
            table.fly_from(before, party=self._won_here(outcome))
        else:
            table.end_animation()

    def _won_here(self, outcome: Outcome | None) -> bool:
        """Whether someone at this keyboard has won. A draw is not celebrated."""
        return outcome is not None and any(
            result_of(outcome, seat).finish is Finish.WON for seat in self.access.seats
        )

    def update(self) -> None:
        """Bring every widget into line with the step, the hand-over and the parts."""
        if self.access.revoked or self.access.deal_number != self._deal_number:
            return  # `follow` is about to hear of it.
        if not all(part.is_attached for part in self.parts):
            return  # The screen is closing, as it may be when a hint arrives.
        self._remark.clear_if_due()
        step = min(self.step, self.access.step)
        self.hand_over.follow(self.access.asked(step))
        table = self.table
        scene = scene_at(step, self.access, self.hand_over)
        over = self.live and scene.sight.outcome is not None
        self._put_up_result(over and not any(part.has_result for part in self.parts))
        was = table.scene
        table.scene = scene  # So that its words, which follow, are about this step.
        prompt = self._remark.prompt or hand_over_prompt(self.hand_over, table.words)
        scene = scene._replace(
            prompt=("Skipping to the result…", "dim") if self.playback.skipping else prompt,
            folded=over,
            buttons=tuple(self.buttons()),
            notice=self.app.notice,
        )
        for part in self.parts:
            part.catch_up(scene)
            scene = part.amend(scene)
        table.show(scene)
        self.title_bar.show(self.heading or self.rules.title, scene.variants, table.status())
        self._side_log.show(table.story)
        if self.parts or table.scene != was:  # A part's keys may depend on more than the scene.
            self.update_keys()
        self._wake_when_due()

    def _put_up_result(self, over: bool) -> None:
        if over and not self._result:
            self._result = ResultPanel(
                self.access, next((p for p in self.parts if isinstance(p, SharedPart)), None)
            )
            self.parts.append(self._result)
            self.mount(self._result, after=self.table)
            self.table.on_terminal = False  # It is about to shrink, and be sent whole.
        elif self._result and not over:
            self.parts.remove(self._result)
            self._result.remove()
            self._result = None

    def _wake_when_due(self) -> None:
        """One timer serves the next move, the end of a hand-over's wait and a passing message."""
        waits = [self.hand_over.wait] if self.hand_over.wait else []
        if self._remark.wait is not None:
            waits.append(self._remark.wait)
        if self.behind and self.is_active and not self.cramped:
            waits.append(self.playback.wait(self.pause(self.app.pace)))
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(max(0.001, min(waits)), self.follow) if waits else None

    # Input

    def filter_input(self, event: events.Key | events.MouseDown) -> bool:
        if not all(part.filter_input(event) for part in self.parts):
            return False
        if self.focused and isinstance(event, events.Key):
            return True  # Typing is no move, and must not hurry the table.
        self.table.end_animation()
        if self.access.revoked:
            return False
        if self.hand_over.too_soon(event.time):
            self.hand_over.hold_input_after(event.time)
            return False
        said = self._remark.prompt
        self._remark.clear()
        # A key that cuts a pause short must not also answer a move that nobody has seen yet.
        if self.behind:
            self.follow()
        self._hurried = self.behind
        if self._hurried:
            self.follow(hurry=not self.playback.unseen(self.pause(0)))
        elif said:
            self.update()
        return not self.hand_over.wait

    def on_keys_changed(self) -> None:
        self.update_keys()

    def on_move_chosen(self, chosen: MoveChosen) -> None:
        chosen.stop()
        self.attempt(chosen.move)

    def attempt(self, move: Move) -> None:
        """A move that the player has asked for, whether or not they may make it."""
        table = self.table
        holder = self.hand_over.holder
        if not self.takes_moves:
            return
        if holder is None or not self.hand_over.to_act:
            self.action_say(f"Waiting for {table.words.awaited()}")
        elif self.hand_over.hidden:
            # Whether it is legal depends on the hand, so not even a refusal may be shown.
            touch = self.app.capabilities.touch
            self.action_say(f"{'Show' if touch else 'Press Space to show'} the hand first")
        elif move in table.sight.moves or move not in self.access.sight(self.step, holder).moves:
            self.play(move, holder)
        else:
            self.action_say("That is allowed too, but this time play the one that is pointed out")

    def play(self, move: Move, *seats: int) -> None:
        """Make the move for these seats and show it at once, or else say why not."""
        try:
            for seat in seats:
                self.access.play(seat, move)
        except Refusal as reason:
            self.action_say(str(reason))
            return
        self.hand_over.saw(hand_of(self.table.sight), self.hand_over.viewer)
        if self.rules.is_secret(move):
            self.hand_over.cover()
        self._unshown_change = False  # It is this move, which is shown at once.
        self.go_to(self.access.step)

    def say(self, text: str, ink: str, seconds: float | None = 4) -> None:
        """In the prompt's place, until the next key or move, or for this long."""
        self._remark.say(text, ink, seconds)
        self.update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        playing = self.live and not self.over
        if action == "skip":
            return playing and not self.playback.skipping and self.may_skip()
        has_hand = self.rules.hidden_hands and bool(self.access.seats)
        offered = {
            "show_or_hide": has_hand and not self.table.scene.hands,
            "hint": self.access.may_hint,
            "undo": self.access.may_undo,
            "move": bool(self.access.seats),
            "say": True,
        }
        return playing and offered[action] if action in offered else True

    def label_for(self, binding: Binding) -> str:
        if binding.action == "show_or_hide" and self.hand_over.hidden:
            return "Show hand" if self.hand_over.may_show else ""
        if binding.action == "show_or_hide" and not self.hand_over.hot_seat:
            return ""
        if binding.action == "hint" and not (self.table.sight.moves and self.hand_over.to_act):
            return ""
        return binding.description

    def action_say(self, refusal: str) -> None:
        self.say(refusal, "warn bold")

    def action_move(self, text: str) -> None:
        self.attempt(read_move(text))

    def action_show_or_hide(self) -> None:
        self.table.end_animation()
        self.hand_over.saw(hand_of(self.table.sight), self.hand_over.viewer)
        self.hand_over.toggle()
        self.update()

    def action_undo(self) -> None:
        try:
            self.access.undo()
        except Refusal as reason:
            self.action_say(str(reason))
            return
        self.playback.skipping = False
        self.playback.jump(self.access.step, own_move=True)
        self._arrive(self.step, Change.JUMP)
        self.say("Move taken back", "accent bold")

    def action_hint(self) -> None:
        sight = self.table.sight
        if sight.seat is not None and sight.moves:
            self.say("Thinking…", "dim", None)
            self._hint(sight.seat, sight.moves)

    @work(exclusive=True)
    async def _hint(self, seat: int, moves: tuple[Move, ...]) -> None:
        try:
            hint = await self.access.hint(seat)
        except Refusal as reason:
            if self.table.sight.moves == moves:
                self.action_say(str(reason))
            return
        # Meanwhile the move may have been made, or the hand hidden.
        if (self.table.sight.seat, self.table.sight.moves) == (seat, moves):
            self.table.point_at(hint.move)
            self.say(hinted(hint, self.table.words), "accent bold", None)

    def action_skip(self) -> None:
        self.playback.skipping = True
        self.access.hurry()
        self.follow()

    def action_log(self) -> None:
        from cardtable.ui.play.pages import LogPage

        self.look_away(LogPage(self.rules.title, list(self.table.story())))

    def action_rules(self) -> None:
        from cardtable.ui.play.pages import rules_page  # Markdown takes 4 MB to import.

        notes = [part.note for part in self.parts if part.note]
        self.look_away(rules_page(self.rules, self.table.scene, self.offers(), notes))

    def look_away(self, page: Page) -> None:
        """The keyboard may change hands while another page is up."""
        if self.hand_over.hot_seat and self.hand_over.shown:
            self.action_show_or_hide()
        self.app.push_screen(page)
