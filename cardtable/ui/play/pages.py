"""The pages behind `?` and `l` at a table."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from cardtable import manual
from cardtable.engine.reading import Rules
from cardtable.ui.actions import Offer
from cardtable.ui.drawing.scene import Scene
from cardtable.ui.widgets.help import HOW_TO_PLAY, Help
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
    """A few lines on how to play, the options in force, the full rules, and the keys."""
    in_force = _options_in_force(rules, scene)
    without_flags, _, _ = manual.page(rules.name()).partition("\n## Options")
    opening, *sections = without_flags.split("\n## ")
    title, _, how_to_play = opening.partition("\n\n")
    unplayed = {name for name in _variant_names(rules) if name not in in_force.lower()}
    sections = [each for each in sections if each.splitlines()[0].lower() not in unplayed]
    if in_force:
        sections.insert(0, f"At this table\n{in_force}")
    opening = "\n\n".join([title, *notes, how_to_play])
    return Help("\n\n## ".join([opening, *sections]), _keys(offers), about=HOW_TO_PLAY)


def _options_in_force(rules: Rules, scene: Scene[Any]) -> str:
    items = []
    for option in rules.declared:
        value = scene.sight.options[option.name]
        if option.worth_naming(value, len(scene.seats)):
            items.append(f"- **{option.title}: {option.label(value)}.** {option.meaning(value)}")
    return "\n".join(items)


def _variant_names(rules: Rules) -> set[str]:
    """A section with one of these headings is left out unless that is being played."""
    values = {str(value) for option in rules.declared for value in option.meanings}
    switches = {option.title.lower() for option in rules.declared if option.is_switch}
    return values | switches


def _keys(offers: Sequence[Offer]) -> list[tuple[str, str]]:
    """Each key with what it does. Of two actions for one key, the first has it."""
    keys: dict[str, str] = {}
    for offer in offers:
        if offer.binding.tooltip and offer.enabled:
            keys.setdefault(offer.shown, offer.binding.tooltip)
    return list(keys.items())
