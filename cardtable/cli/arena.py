"""`cardtable arena`: computer players against each other."""

import json
import sys
from typing import Any

import click

from cardtable.bots.arena.contest import Contest, Foul, Result, checked, run
from cardtable.cli import flags
from cardtable.cli.output import say
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.chance import new_seed
from cardtable.engine.options import variants
from cardtable.engine.text import counted, plain

_ABOUT = """Play computer players against each other, on all cores.

Name a LEVEL for each seat: random, easy, normal, expert, or your own module:function. Each deal
is played with every level in every seat. See `cardtable rules computers`."""
_INTERRUPTED = 130


class _Games(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(game_names())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        with flags.usage_errors(ctx):
            return _command(find(cmd_name).name())


arena = _Games("arena", help=_ABOUT, subcommand_metavar="GAME LEVEL...")


def _command(game: str) -> click.Command:
    rules = find(game)

    def play(level: tuple[str, ...], games: int, seed: str | None, **given: Any) -> None:
        seed = new_seed()[:8] if seed is None else seed
        contest = checked(Contest(game, level, games, seed, flags.chosen_options(rules, given)))
        hidden = not sys.stderr.isatty()
        bar = click.progressbar(length=games, file=sys.stderr, hidden=hidden, show_pos=True)
        try:
            with bar:
                result = run(contest, bar.update)
        except Foul as foul:
            raise click.ClickException(str(foul)) from None
        say(_as_json(contest, result) if given["json"] else _as_table(contest, result))
        if result.games < games:
            sys.exit(_INTERRUPTED)

    games_help = "How many to play in all. [default: 200]"
    return flags.Command(
        game,
        callback=play,
        help=_ABOUT,
        short_help=f"{rules.title}, for {rules.size_span()}.",
        params=[
            click.Argument(["level"], nargs=-1, required=True),
            click.Option(["--games"], type=click.IntRange(1), default=200, help=games_help),
            click.Option(["--seed"], help="Any text. The same seed gives the same scores."),
            click.Option(["--json"], is_flag=True, help="Print the result as JSON."),
            *flags.option_flags(rules),
        ],
    )


def _as_json(contest: Contest, result: Result) -> str:
    report = {
        "game": contest.game,
        "options": contest.options,
        "seed": contest.seed,
        "games": result.games,
        "interrupted": result.games < contest.games,
        "players": [standing._asdict() for standing in result.standings],
    }
    return json.dumps(report, indent=2)


def _as_table(contest: Contest, result: Result) -> str:
    if not result.games:
        return "Stopped before any game was finished"
    rules = find(contest.game)
    players = len(contest.levels)
    title = ", ".join([rules.title, *variants(rules.declared, contest.options, players)])
    played = counted(result.games, "game")
    if result.games < contest.games:
        played = f"stopped after {played} of {contest.games}"

    shown = "{:.2f}".format if players == 1 else "{:.1%}".format
    rows = [("Level", "Turns" if players == 1 else "Score", "95% interval", "A move", "Longest")]
    for level, _, score, interval, mean, longest in result.standings:
        span = " to ".join(map(shown, interval)) if interval else "-"
        rows.append((level, shown(score), span, f"{mean * 1e3:.2f} ms", f"{longest * 1e3:.1f} ms"))
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["   ".join([name.ljust(first), *map(str.rjust, row, widths)]) for name, *row in rows]
    return "\n".join([f"{title}: {played}, seed {plain(contest.seed)}", "", *lines])
