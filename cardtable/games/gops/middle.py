"""Drawing the middle of GOPS's table: the prizes on offer, and the last bids."""

from textual.geometry import Region, Size

from cardtable.engine.cards import Cards
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.columns import clip_apart
from cardtable.ui.drawing.faces import MEDIUM, UNCOVERED, Look, fitting
from cardtable.ui.drawing.layout import NARROW
from cardtable.ui.drawing.pile import caption, pile, spread
from cardtable.ui.drawing.scene import Scene

from .bidding import worth
from .ledger import prizes_to_come, rank_row
from .rules import View

_CORNER = 3
"""The columns of a covered prize that must show."""


def rows_for(card: Size, columns: int) -> int:
    """A row of cards with their captions. A narrow window has the prizes to come above."""
    return card.height + 2 if columns < NARROW else card.height + 1


def to_come_label(sight: Sight[View], columns: int) -> str:
    """The prizes that have not been turned, if that is known."""
    ranks = prizes_to_come(sight)
    if ranks is None or sight.outcome:
        return ""
    return f" Prizes {rank_row(sight, ranks, close=NARROW <= columns < 78)} "


def draw_middle(board: Board, area: Region, scene: Scene[View], bids: bool) -> None:
    """With `bids`, the last ones lie beside the prizes until the next are shown."""
    view = scene.sight.view
    players = len(scene.seats)
    if scene.sight.outcome:
        _draw_bids(board, area, scene, fitting(area.width // players - 2, area.height - 1))
    elif not bids:
        captions = area.height >= 5
        rows = area.height - 1 if captions else area.height
        _draw_offer(board, area, scene.sight, fitting(area.width // 4, rows), captions)
    else:
        if area.width < NARROW:
            area = area.shrink((1, 0, 0, 0))
        # Each card has a ring's room round it. The pile gets a share only if there is plenty.
        corners = _CORNER * (len(view.offer) - 1)
        share = (area.width - corners) // (players + 2) - 2
        without_pile = (area.width - corners) // (players + 1) - 2
        size = fitting(max(share, min(without_pile, MEDIUM.width)), area.height - 1)
        spare = area.width - (players + 2) * (size.width + 3) - corners
        offer, shown = area.split_vertical(-players * (size.width + 2) - max(0, spare // 2))
        _draw_offer(board, offer, scene.sight, size, captions=True)
        _draw_bids(board, shown, scene, size)


def _draw_offer(board: Board, area: Region, sight: Sight[View], size: Size, captions: bool) -> None:
    """The pile, then the prizes, with their words below or else to either side."""
    view = sight.view
    words = 0 if captions else 11
    before = words + (max(size.width + 5, 14) if captions else size.width + 4)
    # A long row of prizes takes the room of the pile and the words too.
    if _CORNER * (len(view.offer) - 1) + size.width + before + words + 2 > area.width:
        before = words = 0
    step, wide = spread(len(view.offer), area.width - before - words - 2, size)
    x = area.x + (area.width - before - wide - words) // 2
    y = area.y + (area.height - size.height + (0 if captions else 1)) // 2
    fan = Region(x + before, y, wide, size.height)
    board.anchor("prize", *board.anchors.get(view.last and view.last.winner, (x, y)))
    for at, card in enumerate(view.offer):
        sprite = Sprite(card, fan.x + at * step, y, size, key=("prize", card, at), source="deck")
        showing = step if at < len(view.offer) - 1 else UNCOVERED
        board.card(sprite._replace(sink="prize", turn=1, showing=showing))
    points = counted(_worth(sight, view.offer), "point")
    if captions:
        worth_words = f"for {points}"
        caption(board, fan, worth_words if len(worth_words) < area.width else points, "text bold")
    if not before:
        return
    heap = pile(board, x + words + 2, y, size, view.pile, "deck")
    left = f"{min(view.pile, len(view.unspent[0]) - 1)} to come"
    if captions:
        caption(board, heap, left)
    else:
        board.text(x, y + size.height // 2, left, "dim")
        board.text(fan.right + 1, y + size.height // 2, points, "text bold")


def _draw_bids(board: Board, area: Region, scene: Scene[View], size: Size) -> None:
    last = scene.sight.view.last
    players = len(scene.seats)
    step = min(size.width + 4, area.width // players)
    left = area.x + (area.width - step * players) // 2
    y = area.y + (area.height - size.height) // 2
    names = clip_apart([seat.name for seat in scene.seats], max(4, step - 5))
    for seat, name in enumerate(names):
        box = Region(left + seat * step, y, step, size.height)
        x = box.x + (step - size.width) // 2
        if last is None:
            board.stamp(Sprite(None, x, y, size, "slot"))
            board.centre(box, box.bottom, name, "dim")
            continue
        won = last.winner == seat
        look: Look = "won" if won else "plain"
        if seat in last.cancelled + last.psyched:
            look = "dull"
        board.card(Sprite(last.bids[seat], x, y, size, look, ("bid", seat, last.bids, last.prizes)))
        if won:
            taken = f"{name} +{_worth(scene.sight, last.prizes)}"
            board.centre(box, box.bottom, taken.center(size.width + 2), "onnotice on notice bold")
        else:
            caption(board, Region(x, y, *size), f"{name} bid")


def _worth(sight: Sight[View], prizes: Cards) -> int:
    return sum(worth(card.rank, bool(sight.options["aces-high"])) for card in prizes)
