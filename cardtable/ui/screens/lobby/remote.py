"""What the remote screens have in common."""

from typing import Any, Protocol, cast

from textual.geometry import Region
from textual.screen import Screen

from cardtable import manual
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.visitor import Visitor
from cardtable.ui.drawing.board import Board
from cardtable.ui.screens.canvas_screen import CanvasScreen


class Host(Protocol):
    visitor: Visitor
    knows_code: bool

    def table_screen(self, attendance: Attendance) -> Screen[Any]: ...
    def return_to_table(self) -> None: ...
    def move_home(self) -> None: ...
    def set_window_title(self, text: str) -> None: ...


class Remote(CanvasScreen):
    @property
    def remote_app(self) -> Host:
        return cast(Host, self.app)

    @property
    def visitor(self) -> Visitor:
        return self.remote_app.visitor


def lobby_help() -> str:
    """The part of the manual that is for players rather than for the server's owner."""
    section = manual.page("remote").partition("\n## Playing with friends\n")[2]
    return "# Playing with friends\n" + section.partition("\n## ")[0]


def stage(board: Board) -> Region:
    """The middle of the window, between the bars."""
    columns, rows = min(board.area.width - 4, 120), min(board.area.height - 3, 39)
    return Region(
        (board.area.width - columns) // 2, (board.area.height - rows + 1) // 2, columns, rows
    )
