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
    title, _, page = manual.page(rules.name()).partition("\n## Options")[0].partition("\n\n")
    goal, _, page = page.partition("\n\n")
    parts = [title, goal, *["## At this table"] * bool(in_force), "\n".join(in_force), "## Keys"]
    parts.append(" ".join(f"`{key}` {does}." for key, does in keys))
    return "\n\n".join([*parts, *["## How to play"] * (not page.startswith("#")), page])
