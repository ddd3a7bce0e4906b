"""From a seat's access and the hand-over to the Scene that a table widget gets."""

from functools import lru_cache
from typing import Any

from cardtable.bots import levels
from cardtable.engine.cards import Cards
from cardtable.engine.options import variants
from cardtable.engine.seats import SeatState, Sitter, level_title
from cardtable.engine.sight import Sight
from cardtable.engine.words import Words
from cardtable.table.access import SeatAccess
from cardtable.ui.drawing.columns import clip_apart
from cardtable.ui.drawing.scene import Scene, SeatLabel
from cardtable.ui.play.hand_over import HandOver


def scene_at(step: int, access: SeatAccess, hand_over: HandOver) -> Scene[Any]:
    """The one place where a screen takes a Sight to show, and only the one that is allowed."""
    sight = access.sight(step, hand_over.viewer)
    seats = _seat_labels(access.rules.name(), access.names, access.sitters)
    # After the first move, "Ann leads" would be taken for whose turn it is.
    named = [option for option in access.rules.declared if not (step and option.seat_verb)]
    return Scene(
        sight,
        seats,
        hand_over.holder,
        hand_over.to_act,
        hand_over.hot_seat,
        hand_over.new_in(hand_of(sight)),
        dimmed=bool(hand_over.wait),
        hands=access.open_cards(step) if access.sees_all and not sight.outcome else (),
        variants=variants(named, sight.options, len(seats), [s.name for s in seats]),
        teams=access.teams,
    )


def hand_of(sight: Sight[Any]) -> Cards:
    return getattr(sight.view, "hand", ())


def hand_over_prompt(hand_over: HandOver, words: Words[Any]) -> tuple[str, str] | None:
    holder = hand_over.holder
    if holder is None or not (hand_over.hot_seat and hand_over.hidden and hand_over.to_act):
        return None
    name = words.names[holder]
    if hand_over.keeps_keyboard:
        return f"{name} keeps the keyboard, to {words.task()}", "accent bold"
    return f"Pass the keyboard to {name}, to {words.task()}", "accent bold"


@lru_cache(maxsize=256)
def _seat_labels(
    game: str, names: tuple[str, ...], sitters: tuple[Sitter, ...]
) -> tuple[SeatLabel, ...]:
    has_levels = bool(levels(game))
    labels = []
    for name, sitter in zip(clip_apart(names, 24), sitters, strict=True):
        away = sitter.state is SeatState.AWAY
        own_seat = sitter.state is SeatState.PRESENT
        level = level_title(sitter.level) if has_levels and own_seat else ""
        labels.append(SeatLabel(name, "away" if away else "", away, bool(sitter.level), level))
    return tuple(labels)
