"""One list of a screen's actions, from which come its keys, its key bar and the keys under `?`.

Each is a Textual Binding of the screen or of one of its widgets. `description` is its word in the
bar, `tooltip` its line under `?`, and `check_action` says whether it exists at this table.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from textual.actions import parse
from textual.binding import Binding
from textual.dom import DOMNode


class Offer(NamedTuple):
    owner: DOMNode
    binding: Binding

    @property
    def shown(self) -> str:
        return self.binding.key_display or self.binding.key.partition(",")[0]

    @property
    def enabled(self) -> bool:
        _, name, parameters = parse(self.binding.action)
        return bool(self.owner.check_action(name, parameters))

    @property
    def label(self) -> str:
        """Its word in the bar just now. An owner's `label_for` may change that, or withhold it."""
        binding = self.binding
        relabel = getattr(self.owner, "label_for", None)
        if not (binding.show and binding.description and self.enabled):
            return ""
        return relabel(binding) if relabel else binding.description


def offers(owners: Iterable[DOMNode], key: str | None = None) -> list[Offer]:
    """Those for this key, or else all that have words. Of two, the first that is enabled has it."""
    found = []
    for owner in owners:
        for binding in _by_key(type(owner)).get(key, ()):
            found.append(Offer(owner, binding))
    return found


@cache
def _by_key(owner: type) -> dict[str | None, list[Binding]]:
    found: dict[str | None, list[Binding]] = {}
    for binding in _declared(owner):
        for key in binding.key.split(","):
            found.setdefault(key, []).append(binding)
        if binding.description or binding.tooltip:
            found.setdefault(None, []).append(binding)
    return found


def _declared(owner: type) -> list[Binding]:
    """A subclass's first. Textual's own widgets have only keys that go without saying."""
    ours = [each for each in owner.__mro__ if not each.__module__.startswith("textual.")]
    return [binding for each in ours for binding in vars(each).get("BINDINGS", ())]
