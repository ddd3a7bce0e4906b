"""One game from deal to result: its history, and the only judge of what is legal."""

from numbers import Integral
from typing import Any, NamedTuple

from cardtable.engine import record
from cardtable.engine.cards import ACE, RANKS, Card, check_deck, not_a_card, pack
from cardtable.engine.chance import Chance
from cardtable.engine.game import Game
from cardtable.engine.moves import Event, Move, read_move
from cardtable.engine.options import recorded
from cardtable.engine.record import AIDS, Header
from cardtable.engine.refusal import Refusal, unknown
from cardtable.engine.seats import names
from cardtable.engine.sight import Outcome, Sight
from cardtable.engine.text import listed, quoted

_PACK = pack()


class Played(NamedTuple):
    seat: int
    move: Move


class _Step(NamedTuple):
    position: Any
    waiting: tuple[int, ...]
    outcome: Outcome | None
    events: int
    """How many had happened by now."""


class _Heard(NamedTuple):
    upto: int
    """How many of the match's events had happened."""
    events: tuple[Event, ...]
    """Those of them that one seat witnessed."""


_NOTHING_HEARD = _Heard(0, ())


class Match:
    """Public: `waiting`, `moves`, `play`, `sight`, `outcome` and `to_text`.

    A step is a number of moves made, so step 0 is the deal.
    """

    def __init__(self, rules: type[Game[Any, Any]], header: Header) -> None:
        players = len(header.seats)
        self.header = header._replace(options=rules.settle(players, header.options))
        self.game = rules(players, self.header.options, Chance(header.seed))
        if header.deck is not None:
            check_deck(header.deck, self.game.deck())
        self.played: list[Played] = []
        self._steps: list[_Step] = []
        self._events: list[Event] = []
        self._lines: list[str] = []
        self._legal: dict[int, tuple[Move, ...]] = {}
        self._heard: dict[int | None, _Heard] = {}
        deck = header.deck or self.game.chance.shuffled(self.game.deck(), "deal")
        self._arrive(*self.game.deal(deck))

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move now, ascending. Empty at the end."""
        return self._steps[-1].waiting

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self._steps[-1].outcome

    def moves(self, seat: int) -> tuple[Move, ...]:
        """This seat's legal moves. Empty if it is not waiting."""
        self._check_seat(seat)
        if seat not in self._legal:
            self._legal[seat] = self._moves(self._steps[-1], seat)
        return self._legal[seat]

    def play(self, seat: int, move: Move | str) -> None:
        """Make a move, or raise a ValueError that says why not and change nothing."""
        if not isinstance(move, Move):
            move = read_move(str(move))
        if move not in self.moves(seat):
            move = self._as_listed(seat, move)
        self._arrive(*self.game.play(self._steps[-1].position, seat, move))
        self.played.append(Played(seat, move))

    def sight(self, seat: int | None) -> Sight[Any]:
        """All that this seat may know. None is a spectator."""
        return self.sight_at(len(self.played), seat)

    def to_text(self) -> str:
        """The record from which `load` makes this match again."""
        self._lines += [record.move_line(*each) for each in self.played[len(self._lines) :]]
        named = recorded(self.game.declared, self.header.options, self.game.players)
        return record.write(self.header._replace(options=named), self.outcome, self._lines)

    def sight_at(self, step: int, seat: int | None) -> Sight[Any]:
        if seat is not None:
            self._check_seat(seat)
        then = self._steps[step]
        # Carried on from the last Sight, or a game with one for each move would be quadratic.
        heard = self._heard.get(seat, _NOTHING_HEARD)
        if heard.upto > then.events:
            heard = _NOTHING_HEARD
        news = self._events[heard.upto : then.events]
        events = heard.events + tuple([e for e in news if not e.private or e.seat == seat])
        self._heard[seat] = _Heard(then.events, events)
        view = self.game.view(then.position, seat)
        options = dict(self.header.options)
        now = then is self._steps[-1]
        moves = self.moves(seat) if now and seat is not None else self._moves(then, seat)
        return Sight(seat, view, moves, then.waiting, events, then.outcome, options)

    def events_of(self, step: int) -> list[Event]:
        """What everyone saw happen as this step was reached."""
        start = self._steps[step - 1].events if step else 0
        return [e for e in self._events[start : self._steps[step].events] if not e.private]

    def is_sealed(self, step: int, at: int) -> bool:
        """Whether the move that reached `step` was secret, and is still so at step `at`."""
        shown_by = self.game.secret.get(self.played[step - 1].move.verb)
        since = (event.kind for each in range(step, at + 1) for event in self.events_of(each))
        return shown_by is not None and shown_by not in since

    def rewind(self, step: int) -> None:
        """Take back every move after this step."""
        del self.played[step:]
        del self._lines[step:]
        del self._steps[step + 1 :]
        del self._events[self._steps[-1].events :]
        self._legal = {}
        self._heard = {}

    def note_help(self, kind: str) -> None:
        """Mark the record with one of record.AIDS."""
        if kind not in AIDS:
            raise unknown("kind of help", kind, AIDS)
        self.header = self.header._replace(used=tuple(sorted({*self.header.used, kind})))

    def note_open_hands(self) -> None:
        """Mark the record. For one person alone, seeing the computers' cards is a hint."""
        people = [seat for seat in self.header.seats if not seat.level]
        if self.game.hidden_hands and people and not self.outcome:
            self.note_help("open-hands" if len(people) > 1 else "hints")

    def note_stand_in(self, seat: int) -> None:
        """Mark the record: a computer moved for this person."""
        self.header = self.header._replace(stood_in=tuple(sorted({*self.header.stood_in, seat})))

    def note_resignation(self, seat: int) -> None:
        """Mark the record: this person left for good, and counts as last."""
        if seat not in self.header.resigned and not self.outcome:
            self.header = self.header._replace(resigned=(*self.header.resigned, seat))

    def _arrive(self, position: Any, events: list[Event]) -> None:
        ending = self.game.outcome(position)
        outcome = self.game.complete(ending) if ending else None
        waiting = () if outcome else self.game.waiting(position)
        self._events += events
        self._steps.append(_Step(position, waiting, outcome, len(self._events)))
        self._legal = {}

    def _moves(self, step: _Step, seat: int | None) -> tuple[Move, ...]:
        if seat is None or seat not in step.waiting:
            return ()
        return self.game.moves(step.position, seat)

    def _check_seat(self, seat: object) -> None:
        # numpy's integers are seats too.
        whole = type(seat) is int or (isinstance(seat, Integral) and not isinstance(seat, bool))
        if not whole or seat not in range(self.game.players):
            last = self.game.players - 1
            raise Refusal(f"There is no seat {quoted(seat)}: seats count from 0 to {last}")

    def _as_listed(self, seat: int, move: Move) -> Move:
        """The legal move that this is with its cards in another order, or else a refusal."""
        if _well_made(move) and move.verb in self.game.sets:
            for legal in self.moves(seat):
                if _sorted(legal) == _sorted(move):
                    return legal
        raise Refusal(self._why_not(seat, move))

    def _why_not(self, seat: int, move: Move) -> str:
        if self.outcome:
            return "The game is over"
        if seat not in self.waiting:
            called = names(self.header.seats)
            others = listed(called[other] for other in self.waiting)
            return f"{called[seat]} can't move now: the table is waiting for {others}"
        if not _well_made(move):
            return "A move is one of those that moves() lists, or its text"
        examples = [read_move(form) for form in self.game.forms]
        if move.rank and not any(example.rank for example in examples):
            return not_a_card(RANKS[move.rank])
        if self._shape(move) not in map(self._shape, examples):
            forms = listed(self.game.forms, "or")
            return f"{quoted(move)} is not a move in {self.game.title}. Moves look like {forms}"
        if move.verb in self.game.sets and len(set(move.cards)) < len(move.cards):
            return f"{quoted(move)} names a card twice"
        if move.player is not None and move.player >= self.game.players:
            return f"There is no seat {move.player + 1} at this table"
        return self.game.why_not(self.game.view(self._steps[-1].position, seat), seat, move)

    def _shape(self, move: Move) -> Move:
        """The same for all moves of one kind. How many cards a set may have is for the game."""
        cards = move.cards[:1] if move.verb in self.game.sets else move.cards
        return Move(
            move.verb,
            _PACK[: len(cards)],
            place="A1" if move.place else "",
            rank=ACE if move.rank else 0,
            player=None if move.player is None else 0,
        )


def _sorted(move: Move) -> Move:
    return move._replace(cards=tuple(sorted(move.cards)))


def _well_made(move: Move) -> bool:
    """False for a Move that a caller put together from the wrong things."""
    kinds = (str, tuple, str, int, int | None)
    if not all(isinstance(field, kind) for field, kind in zip(move, kinds, strict=True)):
        return False
    cards_are_real = all(isinstance(card, Card) and card in _PACK for card in move.cards)
    return cards_are_real and move.rank in range(len(RANKS))
