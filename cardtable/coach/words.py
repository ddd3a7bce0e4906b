"""Hints and mistakes, in a player's words."""

from typing import Any

from cardtable.bots import Hint
from cardtable.coach.judge import percent
from cardtable.coach.reviews import Mistake
from cardtable.engine.words import Words


def hinted(hint: Hint, words: Words[Any]) -> str:
    """'Hint: lead 6♣. Gets rid of your cheapest card'."""
    return f"Hint: {words.move(hint.move)}. {hint.why}"


def cost(mistake: Mistake) -> str:
    if mistake.forced:
        return f"Lost a forced {mistake.forced}"
    if mistake.loss < 0.005:
        return "A missed chance"
    about = "" if mistake.proved else "about "
    return f"Cost {about}{percent(mistake.loss)} of a win"
