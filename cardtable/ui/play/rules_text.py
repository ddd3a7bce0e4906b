"""What `?` says in a game: the options in force, the keys, and the game's page."""

from itertools import zip_longest
from typing import Any

from cardtable import manual
from cardtable.table.access import SeatAccess
from cardtable.ui.games.scene import Scene


def rules_text(scene: Scene[Any], access: SeatAccess) -> str:
    rules, options, players = access.rules, scene.sight.options, len(access.names)
    in_force = "\n".join(
        f"- **{option.title}: {option.label(value)}.** {option.meaning(value)}"
        for option in rules.declared
        if option.worth_naming(value := options[option.name], players)
    )
    page, *sections = manual.page(rules.name()).partition("\n## Options")[0].split("\n## ")
    title, goal, start = [*page.split("\n\n", 2), ""][:3]
    # A section named after a variant is left out unless that is being played.
    unplayed = {
        str(v) for o in rules.declared for v in o.meanings if str(v) not in in_force.lower()
    }
    sections = [each for each in sections if each.partition("\n")[0].lower() not in unplayed]
    opening = [f"At this table\n{in_force}"] * bool(in_force) + [f"Keys\n{_keys(scene, access)}"]
    return "\n\n## ".join([f"{title}\n\n{goal}", *opening, f"How to play\n{start}", *sections])


def _keys(scene: Scene[Any], access: SeatAccess) -> str:
    """In two columns, so that the rules start on the first screen."""
    keys = [*scene.key_help]
    keys += [("i", "Ask for a hint")] * access.may_hint
    keys += [("u", "Undo your last move")] * access.may_undo
    keys += [("Esc", "Leave; the game is kept"), ("Ctrl+C", "Quit")]
    half, rows = (len(keys) + 1) // 2, []
    for (key, does), (other, what) in zip_longest(keys[:half], keys[half:], fillvalue=("", "")):
        # Markdown keeps a run of spaces only in code.
        rows.append(f"`{key:10}`{does}`{' ' * (28 - len(does))}{other:10}`{what}")
    return "\\\n".join(rows)
