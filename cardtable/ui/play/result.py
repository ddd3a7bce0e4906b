"""The panel that says who won and why."""

from collections.abc import Hashable, Sequence

from textual.geometry import Region

from cardtable.engine.result import headline, standings, tally
from cardtable.engine.sight import Outcome
from cardtable.ui.drawing.bars import Button, button_row
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import flow

BUTTONS = (
    Button("Rematch", Action("rematch")),
    Button("Replay", Action("replay")),
    Button("Back", Action("back")),
)


def lines(results: Sequence[Outcome], names: Sequence[str], columns: int) -> list[tuple[str, str]]:
    """Each with its ink. The last result is this game's."""
    outcome, room = results[-1], min(columns, 100) - 6
    wins = tally(results, names)
    places = flow(standings(outcome, names), room, "   ") if len(names) > 1 else []
    return [
        (f"★ {headline(outcome, names)} ★", "accent on shade bold"),
        (outcome.reason, "text on shade"),
        *[(line, "text on shade bold") for line in places],
        *[(line, "dim on shade") for line in flow([f"Tally: {wins[0]}", *wins[1:]], room, " · ")],
    ]


def draw(
    board: Board,
    area: Region,
    text: Sequence[tuple[str, str]],
    buttons: Sequence[Button],
    cursor: Hashable,
    dimmed: bool,
) -> None:
    margin = max(1, (area.width - 100) // 2)
    box = area.shrink((0, margin, 0, margin))
    board.panel(box, edge="accent")
    for y, (line, ink) in enumerate(text, box.y + 1):
        board.centre(box.shrink((0, 2, 0, 2)), y, line, ink)
    button_row(board, box, box.bottom - 2, buttons, cursor, dimmed=dimmed)
