"""From what a player types to the move that they mean."""

import re
from collections.abc import Sequence
from contextlib import suppress

from cardtable.engine.cards import read_card
from cardtable.engine.moves import Move, read_move
from cardtable.engine.refusal import Refusal
from cardtable.engine.text import quoted


def chosen_move(typed: str, moves: Sequence[Move], forms: Sequence[str]) -> Move:
    """By its number, its text, or just its card or place. The rules may still refuse it."""
    if re.fullmatch(r"[0-9]{1,9}", typed):
        if not 1 <= int(typed) <= len(moves):
            choices = f"a number from 1 to {len(moves)}" if len(moves) > 1 else "1"
            raise Refusal(f"There is no move {int(typed)}: choose {choices}")
        return moves[int(typed) - 1]

    examples = [read_move(form) for form in forms]
    first_word = typed.lower().partition(" ")[0]
    if first_word in [example.verb for example in examples]:
        return read_move(typed)

    with suppress(Refusal):
        card = read_card(typed)
        fitting = [move for move in moves if move.card == card]
        fewest = min((len(move.cards) for move in fitting), default=0)
        simplest = [move for move in fitting if len(move.cards) == fewest]
        if len(simplest) == 1:
            return simplest[0]
    with suppress(Refusal):
        move = read_move(f"{moves[0].verb} {typed}")
        if move.place and moves[0].place:
            return move
    raise Refusal(f"{quoted(typed)} is not one of your moves. Type help for what you can type")
