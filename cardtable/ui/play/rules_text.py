"""What `?` says in a game: the options in force, the keys, and the game's page."""

from typing import Any

from cardtable import manual
from cardtable.engine.reading import Rules
from cardtable.table.chair import Chair
from cardtable.ui.games.scene import Scene


def rules_text(rules: Rules, scene: Scene[Any], chair: Chair) -> str:
    keys = [*scene.key_help]
    keys += [("s", "Skip to the result, when you have no choices left")]
    keys += [("i", "Ask for a hint")] * chair.may_hint
    keys += [("u", "Take back your last move")] * chair.may_undo
    keys += [("Esc", "Leave the table; the game is kept"), ("Ctrl+C", "Quit")]

    options = scene.sight.options
    in_force = [
        f"- **{option.title}: {option.label(options[option.name])}.** {option.help}"
        for option in rules.declared
        if options[option.name] is not False
    ]
    page = manual.page(rules.name()).partition("\n## Options")[0]
    opening, heading, rest = page.partition("\n## ")
    return "\n".join(
        [
            opening,
            *["## At this table\n"] * bool(in_force),
            *in_force,
            "\n## Keys\n",
            *[f"- `{key}` {does}" for key, does in keys],
            heading + rest,
        ]
    )
