"""What must hold whatever anybody presses: no hidden card is drawn, and no room is stuck."""

import re
from weakref import WeakKeyDictionary

from cardtable.lobby.attendance import Attendance
from cardtable.lobby.players import Player
from cardtable.ui.play.pages import LogPage
from cardtable.ui.play.screen import GameScreen
from tests.decks import cards_in

_FACE = re.compile(r"(?:10|[2-9JQKA])[♠♥♣♦]")


class Secrecy:
    """Holds each frame to the Sights of the seat that is rightly this terminal's.

    That Sights themselves keep secrets is for tests/games/test_secrecy.py.
    """

    def __init__(self):
        self.frames = 0
        self._known = WeakKeyDictionary()
        self._pictures = WeakKeyDictionary()
        """The one that each table had in its last frame."""

    def leaks(self, app, runs):
        """What this frame shows of an unfinished game, and should not."""
        screens = app.screen_stack[:-1] if isinstance(app.screen, LogPage) else app.screen_stack
        screen = screens[-1]
        if not has_secrets(screen):
            return set()
        if isinstance(app.screen, LogPage) and app.screen.deal_number != screen._deal_number:
            return set()  # The finished game's log stays up while a rematch is dealt under it.
        table = screen.table
        is_due = table.flush in app.painter._due
        if is_due and self._pictures.get(table) is table._shown and _covers(runs, table):
            # A repaint has sent again what the terminal had, just ahead of the new picture.
            return set()
        self.frames += 1
        match = screen.access._table.match
        text = "\n".join("".join(segment.text for segment in run.segments) for run in runs)
        shown = set(_FACE.findall(text))
        if _covers(runs, table):
            self._pictures[table] = table._shown
            # A frame may change half a card, and a card's rank may stand above its suit.
            shown |= {each.card.face for each in table._shown.sprites.values() if each.card}
        if match.header.seed in text:
            shown.add("the seed")
        seat = _rightful_seat(app, screen)
        known = self._known.setdefault(match, {}).setdefault(seat, set())
        for step in reversed(range(len(match.played) + 1)):
            if shown <= known:
                break
            known.update(card.face for card in cards_in(match.sight_at(step, seat)))
        return shown - known


def _covers(runs, table):
    return table.screen.is_active and any(run.y in table.region.line_range for run in runs)


def has_secrets(screen):
    """Not a lesson or a puzzle, which talks of other hands, nor a game with open ones."""
    if not (isinstance(screen, GameScreen) and screen.live):
        return False
    access = screen.access
    teaches = {"Guide", "PuzzlePanel"} & {type(part).__name__ for part in screen.parts}
    current = screen._deal_number == access.deal_number and not access._table.match.outcome
    return current and not (teaches or access.open_hands or access.revoked)


def _rightful_seat(app, screen):
    """None is the spectator's."""
    table = screen.access._table
    if screen is getattr(app, "_room", None):
        me = app.visitor.player.id
        return next((at for at, place in enumerate(table.seating) if place.player == me), None)
    if len(table.people) == 1:
        return table.people[0]
    hand_over = screen.hand_over
    return hand_over.holder if hand_over.shown else None


def is_astray(app):
    """Whether its screen is not the one that its room calls for, or lags behind its game."""
    screen = app.screen
    if isinstance(screen, GameScreen) and screen.live and not screen.cramped:
        table = screen.access._table
        if screen.behind or table._next_unattended() is not None:
            return True
    attendance = getattr(app, "attendance", None)
    if attendance is None:
        return False
    return attendance.void or getattr(app._room, "access", None) is not attendance.current_access()


def check_one_can_go_on(lobby, room):
    """Once all have long gone, one who comes back must not have to wait for the others."""
    assert not room.terminals and not room.watchers and not room.chat.watchers
    if not room.seating.people:
        return
    place = room.seating[room.seating.people[0]]
    last = Attendance(lobby, room, Player(place.player, place.seat.name))
    if not room.started:
        last.start()
    for holdup in last.holdups:
        if holdup.grace == 0 and not room.over:
            last.let_computer_play(holdup.seat)
    awaited = {holdup.seat for holdup in last.holdups} - {last.seat}
    assert room.over or room.terms.slow or not awaited
    room.table.close()
