"""How the lobby looks."""

from collections.abc import Hashable, Sequence

from textual.geometry import Region

from cardtable.engine.cards import RANKS, SUITS, read_cards
from cardtable.engine.text import counted
from cardtable.lobby.listing import Listing, Presence
from cardtable.ui.drawing.bars import Button, button
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.drawing.faces import LARGE, SHORT, fitting

_SECTIONS = ("Your tables", "Free seats", "Under way")


def section(table: Listing) -> int:
    return 0 if table.mine is not None else 1 if table.free else 2


def verb(table: Listing) -> str:
    return ("Return", "Join", "Watch")[section(table)]


def tables(
    board: Board, area: Region, shown: Sequence[Listing], cursor: Hashable, first: int
) -> int:
    """Draw from the table at `first`, or as near as shows the cursor. Gives where that was."""
    board.panel(area, "Tables")
    if not shown:
        _nothing_yet(board, area)
        return 0
    tall, inside = 4 if area.height > 26 else 2, area.shrink((1, 2, 1, 2))
    fit = (inside.height + 1) // (tall + 1)
    at = next((at for at, table in enumerate(shown) if table.code == cursor), first)
    first = max(0, min(max(first, at - fit + 1), at, len(shown) - fit))
    y, heading, page = inside.y, None, shown[first : first + fit]
    spare = inside.height + 1 - len(page) * (tall + 1)
    airy = spare >= 2 * len(set(map(section, page)))
    for table in page:
        # A section's name goes in the gap over its first table, or in the frame.
        if section(table) != heading:
            ends = "╭╮" if heading is None else "├┤"
            y += airy and heading is not None
            heading = section(table)
            board.text(area.x, y - 1, ends[0] + "─" * (area.width - 2) + ends[1], "line on shade")
            board.text(area.x + 2, y - 1, f" {_SECTIONS[heading]} ", "dim on shade")
            y += airy
        _table(board, Region(inside.x, y, inside.width, tall), table, table.code == cursor)
        y += tall + 1
    if first:
        _more(board, area, area.y, f"▲ {first} more", shown[first - 1])
    if rest := shown[first + fit :]:
        _more(board, area, area.bottom - 1, f"▼ {len(rest)} more", rest[0])
    return first


def company(board: Board, area: Region, people: Sequence[Presence]) -> None:
    board.panel(area, f"Here now: {len(people)}")
    inside = area.shrink((1 + (len(people) + 4 <= area.height), 2, 1, 2))
    beside = inside.width >= 30 or 2 * len(people) > inside.height
    step = 1 if beside else 2
    step += (step + 1) * len(people) <= inside.height
    fit = len(people) if step * len(people) <= inside.height else inside.height - 1
    for at, person in enumerate(people[:fit]):
        y, doing = inside.y + at * step, "you" if person.me else person.doing or "choosing a game"
        board.text(inside.x, y, "●", "accent on shade" if person.me else "dim on shade")
        name = clip(person.name, inside.width - 2)
        board.text(inside.x + 2, y, name, "text on shade bold")
        if beside and inside.width < 30:
            doing = doing.removeprefix("in the ").partition(" ")[0]
        if not beside:
            board.text(inside.x + 2, y + 1, clip(doing, inside.width - 2), "dim on shade")
        elif width(name + doing) + 4 <= inside.width:
            board.text(inside.right - width(doing), y, doing, "dim on shade")
    if len(people) > fit:
        board.text(inside.x + 2, inside.bottom - 1, f"and {len(people) - fit} more", "dim on shade")


def _table(board: Board, box: Region, table: Listing, chosen: bool) -> None:
    strong, weak = "text on shade bold", "dim on shade"
    if chosen:
        strong, weak = "ongold on gold bold", "ongold on gold"
        board.fill(box, weak)
    board.target(box, table.code)
    y = box.y + (box.height > 2)
    board.text(box.x, y, "▸" * chosen, strong)
    x = _emblem(board, box.shrink((0, 0, 0, 2)), table) + 1 + (box.height > 2)

    go = Button(verb(table).center(6), Action(f"go('{table.code}', {bool(table.free)})"))
    right, state = box.right - 1, _state(table)
    button(board, right - go.width, y, go)
    urgent = table.my_move and not chosen
    board.text(right - width(state), y + 1, state, "accent on shade bold" if urgent else weak)

    after = board.text(x, y, table.rules.title, strong)
    details = "".join(f" · {each}" for each in (*table.details, *["by code"] * (not table.listed)))
    board.text(after, y, clip(details, right - go.width - after - 1), weak)
    board.text(x, y + 1, clip(_who(table), right - width(state) - x - 2), weak)


def _emblem(board: Board, box: Region, table: Listing) -> int:
    """The game's cards, as on the picker. Gives the column after them."""
    cards = read_cards(table.rules.emblem)[-2:]
    if box.height > 2:
        for at, card in enumerate(cards):
            board.stamp(Sprite(card, box.x + 4 * at, box.y, SHORT))
        return box.x + 4 + SHORT.width
    card = cards[-1]
    for y, line in enumerate((RANKS[card.rank].ljust(3), SUITS[card.suit].rjust(3)), box.y):
        board.text(box.x, y, line, f"{card.suit} on paper bold")
    return box.x + 3


def _who(table: Listing) -> str:
    people = [each for each in table.sitters if each.kind in ("here", "away")]
    names = [clip(each.name, 14) + " (away)" * (each.kind == "away") for each in people]
    computers = sum(each.kind == "computer" for each in table.sitters)
    return ", ".join(names + [counted(computers, "computer")] * bool(computers))


def _state(table: Listing) -> str:
    if table.free:
        return f"{counted(table.free, 'seat')} free"
    if table.my_move or table.over:
        return "finished" if table.over else "your move"
    return f"{table.spectators} watching" if table.spectators else ""


def _more(board: Board, area: Region, y: int, text: str, table: Listing) -> None:
    x = area.right - width(text) - 4
    board.text(x, y, f" {text} ", "accent on shade bold")
    board.target(Region(x, y, width(text) + 2, 1), table.code)


def _nothing_yet(board: Board, area: Region) -> None:
    size = fitting(area.width // 4, area.height - 10, LARGE)
    step, y = size.width - 2, area.y + (area.height - size.height - 4) // 2
    left = area.x + (area.width - size.width - 2 * step) // 2
    for at in range(3):
        board.stamp(Sprite(None, left + at * step, y + (at + 1) % 2, size))
    y += size.height + 2
    board.centre(area, y, "No table is open yet", "text on shade bold")
    board.centre(area, y + 1, "Open one, and your friends will see it here", "dim on shade")
