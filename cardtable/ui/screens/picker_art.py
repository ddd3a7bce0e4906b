"""How the picker looks: the games laid out as cards, and under them the ways to play one."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from cardtable.engine.cards import read_cards
from cardtable.engine.catalogue import find, game_names
from cardtable.ui.drawing.bars import Button
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.faces import GRAND, fitting
from cardtable.ui.widgets.controls import spinner

_LOGO = (
    "┏━━╸ ┏━━┓ ┏━━┓ ╺┳━┓ ╺━┳━╸ ┏━━┓ ┏━┓  ╻    ┏━━╸",
    "┃    ┣━━┫ ┣━┳┛  ┃ ┃   ┃   ┣━━┫ ┣━┻┓ ┃    ┣━╸ ",
    "┗━━╸ ╹  ╹ ╹ ┗╸ ╺┻━┛   ╹   ╹  ╹ ┗━━┛ ┗━━╸ ┗━━╸",
)
_CHOSEN = "ongold on gold bold"


class Way(NamedTuple):
    """A row under the chosen game."""

    label: str
    action: str
    note: str = ""
    turn: str = ""
    """An action that takes -1 or 1. With it, the note is a value that can be changed."""
    edit: str = ""
    """An action that the note is a button for."""
    suggested: bool = False


class Banner(NamedTuple):
    """The top line: a button, what it is about, and perhaps a lesser button."""

    label: str
    action: str
    text: str
    more: Button | None = None
    ink: str = "text"


class Offering(NamedTuple):
    """All that the picker shows."""

    game: str
    ways: Sequence[Way]
    main: str
    """The action of the way that Enter leads to."""
    summary: Sequence[str]
    """The set-up, which is the last way's note."""
    banner: Banner | None
    links: Sequence[Button]
    most_ways: int
    """Of any game, so that nothing moves from one game to the next."""


def draw(board: Board, shown: Offering, cursor: Hashable, logo: bool) -> None:
    columns, rows = board.area.size
    logo = logo and rows >= 36 and columns >= 60
    step = 2 if rows >= 30 else 1
    panel = shown.most_ways * step + 2 + (step - 1)
    fixed = (4 if logo else 0) + 1 + 2 + panel + 1  # Banner, a raised card's row and titles, links.
    slot = min(26, columns // len(game_names()))
    size = fitting(slot - 1, rows - fixed - (3 if rows > 20 else 1), GRAND)
    spare = rows - fixed - size.height
    # Above the banner, the cards, the panel and the links, and at the foot.
    gaps = [spare // 5 + (spare % 5 > turn) for turn in (4, 0, 3, 1, 2)]
    wide = min(columns, 64 if columns < 110 else 72)
    y = gaps[0]
    if logo:
        for line in _LOGO:
            board.centre(
                board.area, y, f"♠ ♥   {line}   ♦ ♣" if line is _LOGO[1] else line, "title"
            )
            y += 1
        y += 1
    if shown.banner:
        _banner(board, Region((columns - wide) // 2, y, wide, 1), shown.banner, cursor)
    y += 1 + gaps[1]
    for at, game in enumerate(game_names()):
        place = Region(
            (columns - slot * len(game_names())) // 2 + at * slot, y, slot, size.height + 2
        )
        _game(board, place, size, game, game == shown.game, cursor == game)
    y += size.height + 2 + gaps[2]
    _ways(board, Region((columns - wide) // 2, y, wide, panel), step, shown, cursor)
    _links(board, y + panel + gaps[3], shown.links, cursor)


def _banner(board: Board, area: Region, banner: Banner, cursor: Hashable) -> None:
    x = _link(board, area.x, area.y, Button(banner.label, Action(banner.action)), cursor) + 1
    end = area.right
    if banner.more:
        end -= width(banner.more.label) + 2
        _link(board, end, area.y, banner.more, cursor)
    # What follows the last dot is the first to go.
    text = banner.text if width(banner.text) < end - x else banner.text.rsplit(" · ", 1)[0]
    board.text(x, area.y, clip(text, end - x - 1), banner.ink)


def _game(board: Board, area: Region, size: Size, game: str, chosen: bool, cursor: bool) -> None:
    rules = find(game)
    step = 4
    cards = read_cards(rules.emblem)[-1 - max(0, area.width - 2 - size.width) // step :]
    left = area.x + (area.width - size.width - step * (len(cards) - 1)) // 2
    for at, card in enumerate(cards):
        top = card is cards[-1]
        sprite = Sprite(card, left + at * step, area.y + (not chosen), size)
        sprite = sprite._replace(look="cursor") if chosen and top else sprite
        board.stamp(sprite if top else sprite._replace(showing=step - 1))
    title = f"▸ {rules.title} ◂" if area.width > 10 else f"▸{rules.title}◂"
    ink = _CHOSEN if cursor else "text bold"
    x = area.x + (area.width - width(title if chosen else rules.title)) // 2
    board.text(x, area.bottom - 1, title if chosen else rules.title, ink if chosen else "dim")
    board.target(area, game)


def _ways(board: Board, area: Region, step: int, shown: Offering, cursor: Hashable) -> None:
    rules = find(shown.game)
    roomy = area.width > 52
    board.panel(area)
    title = f"{rules.tagline} · {rules.size_span()}" if roomy else rules.tagline
    board.centre(area.shrink((0, 1, 0, 1)), area.y, f" {title} ", "text on shade")
    left = area.x + (3 if roomy else 1)
    right = left + (27 if roomy else 24)
    room = area.right - right - (2 if roomy else 1)
    y = area.y + step
    # As much of the summary as fits is the last row's note, and the rest goes under it.
    fits = sum(width(" · ".join(shown.summary[: n + 1])) <= room for n in range(len(shown.summary)))
    summary = " · ".join(shown.summary[:fits])
    rest = " · ".join(shown.summary[fits:])
    for way in shown.ways:
        target = Action(way.action)
        note = summary if way is shown.ways[-1] else way.note
        ends = "  "
        ink = "text on shade"
        if cursor == target:
            ends = "▸◂"
            ink = _CHOSEN
        elif way.action == shown.main and cursor == shown.game:
            ends = "[]"
            ink = "onbutton on button bold"
        label = f"{ends[0]} {way.label:19} {ends[1]}"
        board.text(left, y, label, ink)
        board.target(Region(left, y, right + room - left, 1), target)
        if way.turn:
            back = Action(f"{way.turn}(-1)")
            on = Action(f"{way.turn}(1)")
            ink = "text on felt bold" if cursor == target else "text on felt"
            spinner(board, Region(right, y, min(room, 19), 1), note, ink, back, on)
        elif way.edit:
            ink = _CHOSEN if cursor == Action(way.edit) else "dim on shade"
            end = board.text(right, y, f"{clip(note, room - 2)} ›", ink)
            board.target(Region(right, y, end - right, 1), Action(way.edit))
        else:
            ink = "text on shade bold" if way.suggested else "dim on shade"
            board.text(right, y, clip(note, room), ink)
        y += step
    if rest:
        y -= step - 1
        rest = clip(rest, area.width - 4)
        x = min(right - 1, area.right - width(rest) - 3)
        board.text(x, y, f" {rest} ", "dim on shade")


def _links(board: Board, y: int, links: Sequence[Button], cursor: Hashable) -> None:
    filled = sum(width(link.label) + 2 for link in links)
    gap = max(0, min(4, (board.area.width - filled) // len(links)))
    x = (board.area.width - filled - gap * (len(links) - 1)) // 2
    for link in links:
        x = _link(board, x, y, link, cursor) + gap


def _link(board: Board, x: int, y: int, link: Button, cursor: Hashable) -> int:
    chosen = cursor == link.target
    text = f"▸{link.label}◂" if chosen else f" {link.label} "
    end = board.text(x, y, text, _CHOSEN if chosen else "text on shade")
    board.target(Region(x, y, end - x, 1), link.target)
    return end
