"""`cardtable arena`: computer players against each other."""

import json
import sys
from typing import Any

import click

from cardtable.bots import levels
from cardtable.bots.arena.contest import Contest, Foul, Result, checked, run
from cardtable.cli import flags
from cardtable.cli.output import say
from cardtable.engine.catalogue import find, game_names
from cardtable.engine.chance import new_seed
from cardtable.engine.options import variants
from cardtable.engine.text import counted, plain

_ABOUT = """Play computer players against each other, on all cores.

Name a LEVEL for each seat: random, easy, normal, expert, 1 to 8, or your own module:function. Each
deal is played with every level in every seat. See `cardtable rules computers`."""
_INTERRUPTED = 130


class _Games(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(game_names())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing and cmd_name not in game_names():
            return None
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

    offered = flags.completing(lambda: ["random", *levels(game)])
    games_help = "How many to play in all. [default: 200]"
    return flags.Command(
        game,
        callback=play,
        help=_ABOUT,
        short_help=f"{rules.title}, for {rules.size_span()}.",
        params=[
            click.Argument(["level"], nargs=-1, required=True, shell_complete=offered),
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

    return "\n".join([f"{title}: {played}, seed {plain(contest.seed)}", "", *_columns(result)])


def _columns(result: Result) -> list[str]:
    alone = len(result.standings) == 1
    shown = "{:.2f}".format if alone else "{:.1%}".format
    rows = [("Level", "Turns" if alone else "Score", "95% interval", "A move", "Longest")]
    for each in result.standings:
        span = " to ".join(map(shown, each.interval)) if each.interval else "-"
        mean = f"{each.mean_seconds * 1e3:.2f} ms"
        longest = f"{each.longest_seconds * 1e3:.1f} ms"
        rows.append((each.level, shown(each.score), span, mean, longest))

    level_width, *widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for level, *figures in rows:
        cells = [figure.rjust(width) for figure, width in zip(figures, widths, strict=True)]
        lines.append("   ".join([level.ljust(level_width), *cells]))
    return lines
