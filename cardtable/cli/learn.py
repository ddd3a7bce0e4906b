"""`cardtable learn`: a guided first game."""

from typing import Any

import click

from cardtable.cli import flags
from cardtable.cli.launch import launch
from cardtable.coach.lessons import Lesson, has_lesson
from cardtable.engine.catalogue import game_names
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import YOU
from cardtable.engine.text import listed


def _taught() -> list[str]:
    return [game for game in game_names() if has_lesson(game)]


@click.command(cls=flags.Command, params=flags.look_flags())
@click.argument("game", required=False, shell_complete=flags.completing(_taught))
def learn(game: str | None, **given: Any) -> None:
    """Learn GAME by playing it, in about a minute."""
    if game is None:
        raise Refusal(f"Name a game: {listed(_taught(), 'or')}.")
    lesson = Lesson(game, YOU)
    launch(lambda app: app.teach(lesson), **flags.chosen_look(given))
