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
from cardtable.coach.words import cost
from cardtable.engine.match import Match
from cardtable.engine.refusal import Refusal
from cardtable.engine.result import headline
from cardtable.engine.seats import table_names
from cardtable.storage.saves import read
from cardtable.table.replay import Replay


@click.command(cls=flags.Command, params=flags.look_flags())
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--print", "as_text", is_flag=True, help="Write every seat's review as text.")
@click.option("--json", "as_json", is_flag=True, help="Write it as JSON.")
def review(file: Path | None, as_text: bool, as_json: bool, **given: Any) -> None:
    """Show the better moves in the latest finished game, or the one in FILE."""
    if as_text and as_json:
        raise Refusal("Choose --print or --json, not both.")
    match, _ = read(file or latest_finished())
    reviews.check(match)
    if as_json:
        click.echo(json.dumps(_report(match)))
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


def _report(match: Match) -> dict[str, object]:
    found = [reviews.reviewed(match, seat) for seat in range(match.game.players)]
    mistakes = reviews.by_cost([each for review in found for each in review.mistakes])
    suggestions = [each for review in found for each in review.suggestions]
    suggestions.sort(key=lambda each: each.number)
    return {
        "mistakes": [
            _fields(each) | {"loss": each.loss, "proved": each.proved} for each in mistakes
        ],
        "suggestions": [_fields(each) for each in suggestions],
    }


def _fields(remark: reviews.Remark) -> dict[str, object]:
    return {
        "number": remark.number,
        "seat": remark.seat + 1,
        "move": str(remark.move),
        "better": str(remark.better),
        "why": remark.why,
    }


def _lines(match: Match) -> Iterator[str]:
    assert match.outcome
    names = table_names(match.header.seats)
    yield f"{match.game.title}: {headline(match.outcome, names)}."
    scope = reviews.scope_of(match)
    if scope.note:
        yield f"{scope.note}."
    if not scope.judges:
        return
    for seat, name in enumerate(names):
        found = reviews.reviewed(match, seat)
        remarks = found.remarks
        yield f"\n{name}" if remarks else f"\n{name}: no better move found."
        if found.scope.note != scope.note:
            yield f"       {found.scope.note}."
        for each in remarks:
            words = match.game.words(match.sight_at(each.number - 1, seat), names)
            made = f"{each.number:5}. {words.move(each.move)}"
            if isinstance(each, reviews.Mistake):
                yield f"{made}; better: {words.move(each.better)}"
                yield f"       {cost(each)}. {each.why}"
            else:
                yield f"{made}; the coach would {words.move(each.better)}"
                yield f"       {each.why}"
