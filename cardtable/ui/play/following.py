"""A screen that follows a table: it trails behind the match at a pace that people can read."""

from time import monotonic
from typing import Any

from textual import events
from textual.message import Message
from textual.timer import Timer

from cardtable.engine.cards import Cards
from cardtable.engine.moves import Move
from cardtable.engine.refusal import Refusal
from cardtable.engine.sight import Sight
from cardtable.table.access import SeatAccess
from cardtable.ui.games import scene_for
from cardtable.ui.play.guard import Guard
from cardtable.ui.play.stage import Stage
from cardtable.ui.play.veil import Veil


class TableChanged(Message, bubble=False):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, TableChanged)


class Following(Stage):
    def __init__(self, access: SeatAccess) -> None:
        super().__init__(access.rules)
        self.access = access
        self.guard = Guard()
        self._next: Timer | None = None
        self._undim: Timer | None = None
        self._trouble = ""
        self._undrawn = False
        self._begin(access.step)

    @property
    def behind(self) -> bool:
        return self.step < self.access.step

    @property
    def just_shown(self) -> bool:
        """Someone else's move is up, and has not yet had the least time that it needs."""
        return not self._own_move and monotonic() - self._shown_at < self.scene.pause(0)

    def on_mount(self) -> None:
        # A message, since the table may call from another player's session.
        self.access.sit(lambda: self.post_message(TableChanged()))
        self._raise_curtain()

    def on_unmount(self) -> None:
        self.access.leave()

    def on_table_changed(self) -> None:
        if self.access.trouble != self._trouble:
            self._trouble = self.access.trouble
            self.table_app.warn(self._trouble)
        # Moves are drawn as they are shown. These are what else can have changed.
        watching, over = not self.access.seats, self.scene.sight.outcome is not None
        self._undrawn |= watching or over or self.scene.tags != self.access.tags()
        self.follow()

    def on_screen_resume(self) -> None:
        self._shown_at = monotonic()
        self.follow()

    def on_resize(self, event: events.Resize) -> None:
        self.follow()

    def follow(self, *, hurry: bool = False) -> None:
        """Show the next move if its time has come, or set a timer for when it will have."""
        self._advance(hurry)
        if self._undrawn:
            self._undrawn = False
            self.redraw()

    def _advance(self, hurry: bool) -> None:
        if self._next:
            self._next.stop()
        self.scene.tags = self.access.tags()
        if self.access.deal_number != self._deal_number:
            self._begin(0)
            self._raise_curtain()
            return
        if not self.is_active or self.cramped:
            return
        if self.step > self.access.step or (self.skipping and self.behind):
            self.go_to(self.access.step, cut=True)
        while self.behind or self.scene.automatic():
            quiet = self.behind and not self.scene.notable(self.access.sight(self.step + 1, None))
            wait = self._shown_at + self.scene.pause(self.table_app.pace) - monotonic()
            if wait > 0 and not quiet and not hurry:
                self._next = self.set_timer(wait, self.follow)
                return
            hurry &= quiet
            if self.behind:
                self.go_to(self.step + 1, quiet=quiet)
            elif not (move := self.scene.automatic()) or not self.play(move):
                return

    def play(self, move: Move) -> bool:
        """Make the holder's move and show it at once, or else say why not."""
        holder, waiting = self.veil.holder, self.scene.sight.waiting
        if holder is None:
            return False
        seats = [s for s in waiting if s in self.access.seats] if self.scene.together else []
        try:
            for seat in seats or [holder]:
                self.access.play(seat, move)
        except Refusal as reason:
            self.say(str(reason), "warn bold")
            return False
        self.veil.saw(_hand(self.scene.sight), self.veil.viewer)
        self.go_to(self.access.step)
        self._own_move = True
        return True

    def go_to(self, step: int, *, quiet: bool = False, cut: bool = False) -> None:
        """`quiet` is for a move that shows nothing, and `cut` for a jump over many."""
        was, shown = self.step, (self.veil.holder, self.veil.viewer)
        after = self.access.sight(step, None)
        if self.veil.follow(after.waiting) or after.outcome:
            self.close_guard()
        if quiet and shown == (self.veil.holder, self.veil.viewer):
            self.look(step)
            self._undrawn = True
            return
        # Cards start from where the new viewer would have seen them, not from the last one's hand.
        self.look(step if cut else was)
        if cut:
            self.scene.tidy()
        before = self.still() if self.may_animate else self.canvas
        self.message, self._shown_at, self._undrawn = None, monotonic(), False
        self._own_move = False
        self.look(step)
        winners = after.outcome.winners if after.outcome else ()
        self.animate_from(before, party=any(seat in self.access.seats for seat in winners))

    def look(self, step: int) -> None:
        """Give the scene the Sight that the veil allows."""
        self.step, sight = step, self.access.sight(step, self.veil.viewer)
        self.scene.show(sight)
        self.scene.new_cards = self.veil.new_in(_hand(sight))

    def close_guard(self) -> None:
        self.guard.close()
        self._watch_guard()

    def _watch_guard(self) -> None:
        if self._undim:
            self._undim.stop()
        if wait := self.guard.wait:
            self._undim = self.set_timer(wait, self._watch_guard)
        elif self._undim:
            self._undim = None
            self.redraw()

    def _begin(self, step: int) -> None:
        access, sight = self.access, self.access.sight(step, None)
        shared = len(access.seats) > 1 and access.rules.hidden_hands and not access.open_hands
        self.veil = Veil(access.seats, shared)
        self.veil.follow(sight.waiting)
        for seat in access.seats if step else ():
            self.veil.saw(_hand(access.sight(access.last_moved(seat), seat)), seat)
        self.scene = scene_for(access.rules.name())(access.names, sight)
        self.scene.tags, self.scene.alone = access.tags(), access.alone
        self.message = None
        self.skipping, self._own_move = False, True
        self._deal_number, self._shown_at = access.deal_number, monotonic()
        self.look(step)
        self.scene.tidy()
        if shared:
            self.guard.close()

    def _raise_curtain(self) -> None:
        if self.veil.shared:
            self.close_guard()
        self.animate_from(self.still() if self.step else None)
        self.follow()


def _hand(sight: Sight[Any]) -> Cards:
    return getattr(sight.view, "hand", ())
