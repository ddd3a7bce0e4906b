"""Hints and mistakes, in a player's words."""

from collections.abc import Sequence
from typing import Any

from cardtable.bots import Hint
from cardtable.coach.judge import percent
from cardtable.coach.reviews import Mistake, Review, by_cost
from cardtable.engine.cards import RANKS, faces
from cardtable.engine.moves import Move
from cardtable.engine.seats import YOU
from cardtable.engine.text import counted
from cardtable.engine.words import Words


def hinted(hint: Hint, words: Words[Any]) -> str:
    """'Hint: lead 6♣. Gets rid of your cheapest card'."""
    return f"Hint: {words.move(hint.move)}. {hint.why}"


def spoken(move: Move) -> str:
    """'beat 6♣ 9♣'."""
    parts = [move.verb, faces(move.cards), RANKS[move.rank], move.place]
    return " ".join(part for part in parts if part)


def cost(mistake: Mistake) -> str:
    if mistake.forced:
        return f"Lost a forced {mistake.forced}"
    if mistake.loss < 0.005:
        return "A missed chance"
    about = "" if mistake.proved else "about "
    return f"Cost {about}{percent(mistake.loss)} of a win"


def worst(reviews: Sequence[Review], names: Sequence[str]) -> str:
    """A line on the costliest move of all these players. Empty where none can be judged."""
    mistakes = by_cost([mistake for review in reviews for mistake in review.mistakes])
    if not mistakes:
        if suggestions := sum(len(review.suggestions) for review in reviews):
            return f"The coach has {counted(suggestions, 'suggestion')}"
        return "The coach found no better move" if reviews[0].scope.judges else ""
    mistake = mistakes[0]
    name = names[mistake.seat]
    if mistake.forced:
        return f"{name} had a forced {mistake.forced} at move {mistake.number}"
    whose = "Your" if name == YOU else f"{name}'s"
    return f"{whose} worst was move {mistake.number}: {spoken(mistake.move)}"
