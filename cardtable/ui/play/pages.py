"""The pages behind `?` and `l` at a table."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable import manual
from cardtable.engine.reading import Rules
from cardtable.ui.actions import Offer
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.widgets.help import Help
from cardtable.ui.widgets.log import GameLog
from cardtable.ui.widgets.page import Page


class LogPage(Page):
    BINDINGS = [
        Binding("up", "scroll(-1)", "Earlier", key_display="↑"),
        Binding("down", "scroll(1)", "Later", key_display="↓"),
        Binding("pageup", "scroll(-15)"),
        Binding("pagedown,space", "scroll(15)"),
        Binding("home", "scroll(-99999)", "Start", key_display="Home"),
        Binding("end", "scroll(99999)"),
        Binding("l,q,enter", "back"),
    ]

    def __init__(self, title: str, story: Sequence[str]) -> None:
        super().__init__()
        self.heading = f"{title} · log"
        self._story = story

    def content(self) -> ComposeResult:
        yield GameLog(self._story).add_class("sheet")


def rules_page(
    rules: Rules, scene: Scene[Any], offers: Sequence[Offer], notes: Sequence[str]
) -> Help:
    """The options in force, the keys, and the game's page of the manual."""
    in_force = "\n".join(
        f"- **{option.title}: {option.label(value)}.** {option.meaning(value)}"
        for option in rules.declared
        if option.worth_naming(value := scene.sight.options[option.name], len(scene.seats))
    )
    page, *sections = manual.page(rules.name()).partition("\n## Options")[0].split("\n## ")
    title, goal, start = [*page.split("\n\n", 2), ""][:3]
    # A section named after a variant is left out unless that is being played.
    variants = {str(value) for option in rules.declared for value in option.meanings}
    variants |= {option.title.lower() for option in rules.declared if option.is_switch}
    unplayed = {name for name in variants if name not in in_force.lower()}
    sections = [each for each in sections if each.partition("\n")[0].lower() not in unplayed]
    opening = [f"At this table\n{in_force}"] if in_force else []
    head = "\n\n".join([title, *notes, goal])
    text = "\n\n## ".join([head, *opening, "Keys\n", f"How to play\n{start}", *sections])
    keys = {o.shown: o.binding.tooltip for o in reversed(offers) if o.binding.tooltip and o.enabled}
    return Help(text, list(reversed(keys.items())))
