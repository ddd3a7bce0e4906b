"""Flags that several commands share, and those made from a game's declared options."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click

from cardtable.engine.options import SWITCH, Option, written
from cardtable.engine.reading import Rules
from cardtable.engine.refusal import Refusal, unknown
from cardtable.storage.settings import CHOICES, SPEEDS
from cardtable.storage.setup import QUICK_PASSES


class Command(click.Command):
    """Turns a Refusal into a usage error, and takes `--switch on` as well as `--switch`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = self._without_switch_values(ctx, args)
        try:
            return super().parse_args(ctx, words)
        except click.NoSuchOption as error:
            known = [flag for param in self.params for flag in param.opts[:1] if flag[0] == "-"]
            raise click.UsageError(str(unknown("option", error.option_name, known)), ctx) from None

    def _without_switch_values(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--psych off` and `--psych=off` become `--no-psych`, which click knows."""
        negations = {
            param.opts[0]: param.secondary_opts[0] for param in self.params if param.secondary_opts
        }
        words: list[str] = []
        for at, word in enumerate(args):
            if word == "--":
                return words + args[at:]
            flag, _, value = word.partition("=")
            if words and words[-1] in negations and word.lower() in SWITCH:
                flag = words.pop()
                value = word
            if flag not in negations or not value:
                words.append(word)
            elif value.lower() in SWITCH:
                words.append(flag if SWITCH[value.lower()] else negations[flag])
            elif not ctx.resilient_parsing:
                raise click.UsageError(f"{flag} can be on or off, not {value!r}", ctx)
        return words

    def invoke(self, ctx: click.Context) -> Any:
        gc.enable()
        with usage_errors(ctx):
            return super().invoke(ctx)


@contextmanager
def usage_errors(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except Refusal as reason:
        raise click.UsageError(str(reason), ctx) from None


def option_flags(rules: Rules) -> list[click.Parameter]:
    """A flag for each of the game's options. The rules check the values, not click."""
    return [_flag(option, rules) for option in rules.declared]


def chosen_options(rules: Rules, flags: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, as keywords for `deal`."""
    names = [option.name.replace("-", "_") for option in rules.declared]
    return {name: flags[name] for name in names if flags[name] is not None}


def _flag(option: Option, rules: Rules) -> click.Option:
    name = option.name
    small = rules.usual_size()
    large = rules.sizes[-1]
    if option.is_switch:
        text = f"{option.title}: {option.help}"
        return click.Option([f"--{name}/--no-{name}"], default=None, help=text)
    allowed = option.allowed(large)
    default = written(option.usual(small))
    if option.usual(small) != option.usual(large):
        default += f" for {small} players, else {written(option.usual(large))}"
    if isinstance(allowed, range):
        metavar = f"{allowed[0]}..{'SEATS' if callable(option.values) else allowed[-1]}"
    else:
        metavar = "|".join(map(written, allowed))
    return click.Option(
        [f"--{name}"],
        metavar=metavar,
        help=f"{option.help} [default: {default}]",
        shell_complete=completing(lambda: map(written, allowed)),
    )


def completing(
    words: Callable[[], Iterable[str]],
) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """For a parameter's `shell_complete`, where click itself does not know the choices."""
    return lambda ctx, parameter, typed: starting(typed, words())


def starting(typed: str, words: Iterable[str]) -> list[str]:
    return [word for word in words if word.startswith(typed.lower())]


def table_flags(
    hands: bool = True, hints: bool = True, passes: bool = True
) -> list[click.Parameter]:
    """For a game with no hands, hints or passes, that flag is accepted but not advertised."""
    teaching = "Hide no hands: for teaching a child."
    allowing = "Allow hints. [default: if one person plays]"
    return [
        click.Option(["--open-hands"], is_flag=True, help=teaching, hidden=not hands),
        click.Option(["--hints/--no-hints"], default=None, help=allowing, hidden=not hints),
        click.Option(["--quick-passes/--no-quick-passes"], help=QUICK_PASSES, hidden=not passes),
        click.Option(["--plain"], is_flag=True, help="Play line by line, for a screen reader."),
    ]


def chosen_table(flags: Mapping[str, Any]) -> dict[str, Any]:
    """What `table_flags` say, as keywords for a table."""
    return {key: flags[key] for key in ("open_hands", "hints", "quick_passes")}


def look_flags() -> list[click.Parameter]:
    speeds = click.Choice(list(SPEEDS), case_sensitive=False)
    themes = click.Choice(CHOICES["theme"], case_sensitive=False)
    return [
        click.Option(["--speed"], type=speeds, help="How fast cards and computers move."),
        click.Option(["--theme"], type=themes, help="The colours."),
        click.Option(["--ascii"], is_flag=True, help="Draw with plain ASCII only."),
    ]


def chosen_look(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that `look_flags` override for this run."""
    look = {"speed": flags["speed"], "theme": flags["theme"]}
    if flags["ascii"]:
        look["symbols"] = "ascii"
    return {key: value for key, value in look.items() if value}
