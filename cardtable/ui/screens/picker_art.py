"""How the picker looks."""

import time
from collections.abc import Hashable, Sequence

from textual.geometry import Region

from cardtable.engine.cards import read_cards
from cardtable.engine.reading import Rules
from cardtable.engine.text import counted, listed
from cardtable.games import GAMES, find
from cardtable.storage.saves import Saved
from cardtable.ui.drawing.bars import Button, button, title_bar
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.faces import HUGE, fitting

_LOGO = (
    "┏━━╸ ┏━━┓ ┏━━┓ ╺┳━┓ ╺━┳━╸ ┏━━┓ ┏━┓  ╻    ┏━━╸",
    "┃    ┣━━┫ ┣━┳┛  ┃ ┃   ┃   ┣━━┫ ┣━┻┓ ┃    ┣━╸ ",
    "┗━━╸ ╹  ╹ ╹ ┗╸ ╺┻━┛   ╹   ╹  ╹ ┗━━┛ ┗━━╸ ┗━━╸",
)


def heading(board: Board, drawn: bool) -> Region:
    """Gives the area left for the rest. `drawn` allows the name in large letters."""
    columns, rows = min(board.area.width - 4, 112), min(board.area.height - 2, 38)
    area = Region((board.area.width - columns) // 2, (board.area.height - rows) // 2, columns, rows)
    title_bar(board, "♠ ♥ cardtable ♦ ♣")
    if not drawn or rows < 30:
        return area.shrink((1, 0, rows > 20, 0))
    for y, line in enumerate(_LOGO, area.y):
        board.centre(area, y, f"♠ ♥   {line}   ♦ ♣" if line is _LOGO[1] else line, "accent bold")
    return area.shrink((5, 0, 0, 0))


def continue_line(
    board: Board, area: Region, saved: Saved, go_on: Hashable, last: Button, cursor: Hashable
) -> None:
    first = Button("Continue (c)", go_on)
    button(board, area.x, area.y, first, chosen=cursor == go_on)
    button(board, area.right - last.width, area.y, last, chosen=cursor == last.target)
    room, when = area.width - first.width - last.width - 2, f" · {ago(saved.when)}"
    text = clip(describe(saved), room - width(when)) + when
    board.text(area.x + first.width + 1, area.y, text, "warn" if saved.damage else "text")


def describe(saved: Saved) -> str:
    return "A damaged save" if saved.damage else f"{saved.title}: {listed(saved.names)}"


def ago(when: float) -> str:
    seconds = time.time() - when
    for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def game_list(board: Board, area: Region, chosen: str, has_cursor: bool) -> None:
    board.panel(area, "Choose a game")
    inside = area.shrink((1, 1, 1, 1))
    step = max(1, min(6, (inside.height + 1) // len(GAMES)))
    tall = 4 if step > 4 else min(2, step)
    top = inside.y + (inside.height - step * (len(GAMES) - 1) - tall) // 2
    for at, name in enumerate(GAMES):
        rules, box = find(name), Region(inside.x + 1, top + at * step, inside.width - 2, tall)
        title, tagline, y = "text on shade bold", "dim on shade", box.y + (tall > 2)
        if name == chosen:
            title, tagline = "accent on felt bold", "text"
            if has_cursor:
                title, tagline = "ongold on gold bold", "ongold on gold"
            board.fill(box, tagline)
        board.text(box.x, y, f"{'▸' if name == chosen else ' '} {rules.title}", title)
        if tall > 1:
            board.text(box.x + 2, y + 1, clip(rules.tagline, box.width - 2), tagline)
        board.target(box, name)


def showcase(
    board: Board, area: Region, rules: Rules, buttons: Sequence[Button], cursor: Hashable
) -> None:
    """The game's cards, and under them the ways to play it."""
    # Room for four buttons at least, so that the cards keep still from game to game.
    count = max(4, len(buttons))
    spaced = 1 + (area.height >= 6 + 2 * count)
    below = 2 + spaced * (count - 1) + (area.height >= 10 + 2 * count)
    cards, size = read_cards(rules.emblem), fitting(area.width // 3, area.height - below - 1, HUGE)
    step = min(size.width - 1, (area.width - size.width) // max(1, len(cards) - 1))
    left = area.x + (area.width - size.width - step * (len(cards) - 1)) // 2
    y = area.y + (area.height - size.height - 1 - below) // 2
    for at, card in enumerate(cards):
        board.stamp(Sprite(card, left + at * step, y + (at + 1) % 2, size))
    y += size.height + 1
    board.centre(area, y, rules.size_span() + " · hidden hands" * rules.hidden_hands, "dim")
    y += below - 1 - spaced * (count - 1)
    wide = max(22, *[width(each.label) for each in buttons])
    for row, (label, target) in enumerate(buttons):
        shown = Button(label.center(wide), target)
        x = area.x + (area.width - shown.width) // 2
        button(board, x, y + row * spaced, shown, chosen=target == cursor)
