"""The screen on which every game is played: its keys and clicks."""

from collections.abc import Hashable
from string import ascii_lowercase, digits

from textual import events, work
from textual.timer import Timer

from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.felt import ALWAYS, ARROWS, bind
from cardtable.ui.play.guard import now
from cardtable.ui.play.rules_text import rules_text
from cardtable.ui.play.showing import Showing

_OWN_KEYS = {
    "h": "show_or_hide",
    "u": "undo",
    "i": "hint",
    "s": "skip",
    "r": "rematch",
    "v": "replay",
}
_REPEAT_DELAY, _REPEAT_GAP = 1.0, 0.15
"""A held key repeats after a first delay, which can outlast the guard, and then quickly."""


class PlayScreen(Showing):
    BINDINGS = [
        *ARROWS,
        bind("enter", "enter"),
        bind("space", "space"),
        bind("tab", "typed('tab')"),
        *[bind(key, f"typed('{key}')") for key in digits],
        *[bind(f"{k},{k.upper()}", _OWN_KEYS.get(k, f"typed('{k}')")) for k in ascii_lowercase],
    ]

    _spent: set[Hashable] | None = None
    """Targets on which the key or click in hand has done its work already. None: on all."""
    _last_typed = ("", 0.0)
    _if_not_held: Timer | None = None

    def help_text(self) -> str:
        return rules_text(self.scene, self.access)

    async def passes_on(self, key: events.Key) -> bool:
        return key.key in ALWAYS or self._admits(key.time)

    def admits_click(self, click: events.Click, target: Hashable) -> bool:
        return self._admits(click.time)

    def _admits(self, time: float) -> bool:
        self.end_animation()
        if self._if_not_held:
            self._if_not_held.stop()
            self._if_not_held = None
            self.close_guard()
        if self.cramped or not self.guard.admits(time):
            return False
        self.follow()
        self._spent, had_message, self.message = set(), self.message, None
        if self.behind:
            # It cuts the pause short, and must not also answer a move that nobody has seen yet.
            self._spent = None
            self.follow(hurry=not self.just_shown)
        elif self.scene.lingering() and not self.just_shown:
            before = self.still()
            self._spent = self.scene.tidy()
            self.animate_from(before)
        elif had_message:
            self.redraw()
        return not self.guard.wait

    def clicked(self, target: Hashable) -> None:
        if (
            target is not None
            and not self.over
            and self._spent is not None
            and target not in self._spent
        ):
            self._try(self.scene.pick(target))

    def hovered(self, target: Hashable) -> None:
        cursors = self.result_cursor, self.scene.cursor
        targets = [button.target for button in self.result_buttons()]
        if not self.over:
            self.scene.hover(target)
        elif target in targets:
            self.result_cursor = targets.index(target)
        if cursors != (self.result_cursor, self.scene.cursor):
            self.redraw()

    def action_arrow(self, across: int, down: int) -> None:
        if self.over:
            self.result_cursor += across + down
        else:
            self.scene.arrow(across, down)
        self.redraw()

    async def action_enter(self) -> None:
        buttons, target = self.result_buttons(), self.scene.cursor
        if self.over:
            target = buttons[self.result_cursor % len(buttons)].target
        elif self.skippable and not self.scene.together:
            target = Action("skip")
        elif self.hidden and self.veil.may_show:
            self.say("Press Space to show the hand", "warn bold")
        if isinstance(target, Action):
            await self.run_action(target.name)
        elif self._spent == set():
            self.clicked(target)

    def action_space(self) -> None:
        if self.rules.hidden_hands:
            self.action_show_or_hide()
        else:
            self.action_typed("space")

    def action_typed(self, key: str) -> None:
        if self.over:
            return
        move, (last_key, last_time) = self.scene.typed(key), self._last_typed
        self._last_typed = key, now()
        if move and self.hidden and key == last_key and now() - last_time < _REPEAT_DELAY:
            self._if_not_held = self.set_timer(_REPEAT_GAP, lambda: self._try(move))
        else:
            self._try(None if self._spent is None else move)
            self.follow()

    def _try(self, move: Move | None) -> None:
        blind, self._if_not_held = self.blind_button(), None
        if move is None or self.behind:
            self.redraw()
        elif not self.veil.to_act:
            self.say(self.prompt()[0], "warn bold")
        elif self.hidden and not (blind and move == blind.target):
            # Whether it is legal depends on the hand, so not even a refusal may be shown.
            self.say("Press Space to show the hand first", "warn bold")
        elif self.play(move):
            self.follow()

    def action_show_or_hide(self) -> None:
        veil = self.veil
        if self.rules.hidden_hands and not self.over and (veil.viewer is not None or veil.may_show):
            self.end_animation()
            veil.saw(self.scene.view.hand, veil.viewer)
            veil.shown, self.message = not veil.shown, None
            self.look(self.step)
            self.redraw()
            self.follow()

    def action_undo(self) -> None:
        try:
            self.access.undo()
        except Refusal as reason:
            self.say(str(reason), "warn bold")
            return
        self.skipping = False
        self.go_to(self.access.step, cut=True)
        self.scene.stop_automatic()
        self.say("Move taken back", "accent bold")

    def action_hint(self) -> None:
        if not self.access.may_hint:
            self.say("There are no hints at this table", "warn bold")
        elif self.veil.viewer is not None and self.scene.sight.moves:
            self.say("Thinking…", "dim", None)
            self._hint(self.veil.viewer, self.scene.sight.moves)

    @work(exclusive=True)
    async def _hint(self, seat: int, moves: tuple[Move, ...]) -> None:
        try:
            hint = await self.access.hint(seat)
        except Refusal as reason:
            if self.scene.sight.moves == moves:
                self.say(str(reason), "warn bold")
            return
        # Meanwhile the move may have been made, or the hand hidden.
        if (self.scene.sight.seat, self.scene.sight.moves) == (seat, moves):
            self.scene.point_at(hint.move)
            self.say(f"Hint: {hint.why}", "accent bold", None)

    def action_skip(self) -> None:
        if self.skippable:
            self.skipping = True
            self.access.hurry()
            self.redraw()

    def action_rematch(self) -> None:
        if self.over:
            self.result_cursor = 0
            self.access.rematch()
            self.follow()

    def action_replay(self) -> None:
        if self.over:
            self.app.push_screen(self.table_app.review(self.access.replay()))

    def action_rules(self) -> None:
        if self.veil.shared and self.veil.shown:
            # The keyboard may change hands while the rules are up.
            self.action_show_or_hide()
        super().action_rules()

    def action_back(self) -> None:
        if self.scene.cancel():
            self.redraw()
        else:
            super().action_back()
