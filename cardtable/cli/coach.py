"""`cardtable review` and `cardtable puzzle`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from cardtable.cli import flags
from cardtable.cli.launch import launch
from cardtable.cli.output import say
from cardtable.cli.records import latest_finished
from cardtable.coach import puzzles, reviews
from cardtable.coach.words import cost, spoken
from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import headline
from cardtable.engine.seats import names
from cardtable.storage.saves import read
from cardtable.table.replay import Replay


@click.command(cls=flags.Command, params=flags.look_flags())
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--print", "as_text", is_flag=True, help="Write every seat's mistakes as text.")
@click.option("--json", "as_json", is_flag=True, help="Write them as JSON.")
def review(file: Path | None, as_text: bool, as_json: bool, **given: Any) -> None:
    """Show the costliest moves of the latest finished game, or the one in FILE."""
    if as_text and as_json:
        raise Refusal("Choose --print or --json, not both.")
    match = read(file or latest_finished())[0]
    reviews.check(match)
    if as_json:
        seats = range(match.game.players)
        found = [each for seat in seats for each in reviews.reviewed(match, seat).mistakes]
        click.echo(json.dumps({"mistakes": [_fields(each) for each in reviews.by_cost(found)]}))
    elif as_text:
        say("\n".join(_lines(match)), ascii=given["ascii"])
    else:
        launch(lambda app: app.review(Replay(match)), **flags.chosen_look(given))


@click.command(cls=flags.Command, params=flags.look_flags())
@click.option("--seed", help="Any text. The same seed sets the same puzzle. [default: today]")
def puzzle(seed: str | None, **given: Any) -> None:
    """Find the forced win in the ending of a game."""
    found = puzzles.from_seed(puzzles.today() if seed is None else seed)

    def opening(app: Any) -> Any:
        from cardtable.ui.play.puzzle import puzzle_screen

        return puzzle_screen(found, app.player)

    launch(opening, **flags.chosen_look(given))


def _fields(mistake: reviews.Mistake) -> dict[str, object]:
    return {
        "number": mistake.number,
        "seat": mistake.seat + 1,
        "move": str(mistake.move),
        "better": str(mistake.better),
        "loss": mistake.loss,
        "proved": mistake.proved,
        "why": mistake.why,
    }


def _lines(match: Match) -> Iterator[str]:
    assert match.outcome
    called = names(match.header.seats)
    yield f"{match.game.title}: {headline(match.outcome, called)}."
    scope = reviews.scope_of(match)
    if scope.note:
        yield f"{scope.note}."
    for seat, name in enumerate(called if scope.judges else ()):
        mistakes = reviews.reviewed(match, seat).mistakes
        yield f"\n{name}" if mistakes else f"\n{name}: no costly move found."
        for each in mistakes:
            yield f"{each.number:5}. {spoken(each.move)}; better: {spoken(each.better)}"
            yield f"       {cost(each)}. {each.why}"
