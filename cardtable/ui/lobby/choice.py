"""Which game a table is for, and for whom."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cardtable.engine.catalogue import find
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.listing import ListedTable
from cardtable.lobby.room import Terms
from cardtable.lobby.visitor import Visitor
from cardtable.storage.settings import Settings
from cardtable.storage.setup import recall
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.columns import clip_apart
from cardtable.ui.lobby.messages import SetTable
from cardtable.ui.lobby.table_form import TableForm
from cardtable.ui.screens.game_picker import GameChoice
from cardtable.ui.widgets.question import Question


def choose_game(app: BaseApp, room: ListedTable | None = None) -> None:
    """For a new table, or for the next game of this room. The table's form comes next."""

    def set_up(game: str) -> None:
        app.switch_screen(TableForm(game, app.home.settings, room))

    heading = "Another game" if room else "Open a table"
    game = room.rules.name() if room else ""
    app.push_screen(GameChoice(heading, "Set up the table", set_up, game))


def choose_who_sits_out(app: BaseApp, wish: SetTable, people: Mapping[str, str]) -> None:
    """`people` are the names, by id, of too many for the game. It asks again if they still are."""

    def leave_out(person: str) -> None:
        app.post_message(replace(wish, sitting_out=[*wish.sitting_out, person]))

    # Back comes first, so that one Enter too many costs nobody their seat.
    answers: dict[str, Callable[[], object] | None] = {"Go back": None}
    for person, name in zip(people, clip_apart(list(people.values()), 16), strict=True):
        answers[f"{name} sits out"] = partial(leave_out, person)
    question = f"That is {counted(wish.seats_for_people, 'seat')} for {len(people)} people"
    notes = ["Whoever sits out stays at the table, and can watch."]
    app.push_screen(Question(find(wish.game).title, question, answers, notes))


def table_for_friends(visitor: Visitor, game: str, settings: Settings) -> Attendance:
    """The table of this game that the host was cut off from, or else a new one.

    A new one has every seat that the game allows, since it can start with whoever has come.
    """
    code = visitor.interrupted()
    for table in visitor.listings():
        goes_on = table.rules.name() == game and not (table.over or table.terms.slow)
        if table.code == code and goes_on:
            return visitor.attend(table.code)
    rules = find(game)
    options = recall(settings, rules, "-").featured()
    for size in reversed(rules.sizes):
        with suppress(Refusal):
            rules.settle(size, options)
            break
    return visitor.open(game, [""] * (size - 1), options, Terms())
