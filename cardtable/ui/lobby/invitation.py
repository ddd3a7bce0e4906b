"""The line and the link to send a friend: as a panel, and as a page that has nothing else."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region

from cardtable import manual
from cardtable.lobby.addresses import UNENCRYPTED, Invitation, Reach
from cardtable.lobby.attendance import Attendance
from cardtable.lobby.visitor import Visitor
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action
from cardtable.ui.drawing.columns import flow
from cardtable.ui.lobby.clipboard import copy
from cardtable.ui.lobby.qr import QrPage
from cardtable.ui.widgets.canvas import CanvasWidget
from cardtable.ui.widgets.help import Help
from cardtable.ui.widgets.page import Page

INVITE = Binding("i", "invite", "Invite")
"""For a page whose action opens an InvitePage."""
_WIDEST = 78
_BORDER = 2
_TALL_WINDOW = 32
_SPACING = 5
"""Blank rows: round the panel, inside it, and before the notes."""


class _Paragraph(NamedTuple):
    rows: list[str]
    ink: str
    action: str = ""


class InvitationPanel(CanvasWidget):
    """Put it among its page's `listeners`."""

    DEFAULT_CSS = "InvitationPanel { height: 0; }"
    BINDINGS = [
        Binding("c", "copy", "Copy"),
        Binding("q", "scan", "QR code"),
        Binding("a", "next_address", "Address"),
    ]

    def __init__(self, next_address: Callable[[], object]) -> None:
        super().__init__()
        self._next_address = next_address
        self._invitation: Invitation | None = None
        self._paragraphs: list[_Paragraph] = []
        self._spaced = False
        self.rows = 0
        self.is_whole = False
        """Whether all of it is on the screen."""

    def show(self, invitation: Invitation | None, most_rows: int) -> None:
        """The notes under the line and the link give way, from the last, if rows are short."""
        paragraphs = _paragraphs(invitation, self._width - _BORDER) if invitation else []
        whole = len(paragraphs)
        while len(paragraphs) > _to_send(invitation) and _height(paragraphs) > most_rows:
            paragraphs.pop()
        self.is_whole = 0 < len(paragraphs) == whole
        self.rows = _height(paragraphs)
        tall = self.app.size.height >= _TALL_WINDOW
        self._spaced = tall and 0 < self.rows <= most_rows - _SPACING
        if self._spaced:
            self.rows += _SPACING
        self.styles.height = self.rows
        if invitation != self._invitation or paragraphs != self._paragraphs:
            self._invitation = invitation
            self._paragraphs = paragraphs
            self.redraw()

    @property
    def _width(self) -> int:
        return min(self.app.size.width, _WIDEST)

    def draw(self, board: Board) -> None:
        if self._invitation is None:
            return
        gap = 1 if self._spaced else 0
        x = (board.area.width - self._width) // 2
        box = Region(x, gap, self._width, board.area.height - 2 * gap)
        what = "this line or link" if self._invitation.web_link else "this line"
        # It has no sides, which would be selected along with the line.
        board.fill(box, "text on shade")
        for y in (box.y, box.bottom - 1):
            board.text(box.x, y, "─" * box.width, "line on shade")
        board.centre(box, box.y, f" Send your friends {what} ", "text on shade")
        y = box.y + 1 + gap
        for at, (rows, ink, action) in enumerate(self._paragraphs):
            if at == _to_send(self._invitation):
                y += gap
            if action:
                board.target(Region(box.x, y, box.width, len(rows)), Action(action))
            for row in rows:
                board.centre(box, y, row, ink)
                y += 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        invitation = self._invitation
        if invitation is None:
            return False
        if action == "scan":
            return bool(invitation.web_link)
        return invitation.has_other_addresses if action == "next_address" else True

    def action_copy(self) -> None:
        """Both, so that one message does for every friend."""
        if invitation := self._invitation:
            copy(self.app, "\n".join(filter(None, [invitation.line, invitation.web_link])))

    def action_copy_line(self) -> None:
        if self._invitation:
            copy(self.app, self._invitation.line)

    def action_copy_link(self) -> None:
        if self._invitation:
            copy(self.app, self._invitation.web_link)

    def action_scan(self) -> None:
        if self._invitation:
            self.app.push_screen(QrPage(self._invitation.web_link))

    def action_next_address(self) -> None:
        self._next_address()

    def action_read_more(self) -> None:
        self.app.push_screen(Help(manual.page("hosting")))


class InvitePage(Page):
    DEFAULT_CSS = "InvitePage { align-vertical: middle; }"
    heading = "Invite a friend"

    def __init__(self, source: Attendance | Visitor) -> None:
        super().__init__()
        self._source = source
        self._panel = InvitationPanel(self._change_address)
        self.listeners = [self._panel]

    def content(self) -> ComposeResult:
        yield self._panel

    def fit(self) -> None:
        self._panel.show(self._source.invitation, self.app.size.height - 3)

    def _change_address(self) -> None:
        self._source.next_address()
        self.fit()


def _paragraphs(invitation: Invitation, columns: int) -> list[_Paragraph]:
    """In the order of their importance."""
    strong = "title on shade bold"
    faint = "dim on shade"
    paragraphs = [_Paragraph(_folded(invitation.line, " ", columns), strong, "copy_line")]
    if invitation.web_link:
        link = _folded(invitation.web_link, "#", columns)
        paragraphs.append(_Paragraph(link, strong, "copy_link"))
    if invitation.reach is not Reach.UNKNOWN:
        sentences = [f"It reaches {invitation.reach.value} only."]
        if invitation.host_key:
            sentences.append("To go further: cardtable rules hosting")
        paragraphs.append(_Paragraph(flow(sentences, columns), "text on shade", "read_more"))
    if invitation.host_key:
        paragraphs.append(_Paragraph(_cut(f"Host key {invitation.host_key}", columns), faint))
    if invitation.web_link.startswith("http:"):
        paragraphs.append(_Paragraph(flow(UNENCRYPTED.split(), columns - 2), faint))
    return paragraphs


def _to_send(invitation: Invitation | None) -> int:
    """How many paragraphs come before the notes."""
    return 2 if invitation and invitation.web_link else 1


def _height(paragraphs: list[_Paragraph]) -> int:
    return sum(len(each.rows) for each in paragraphs) + _BORDER if paragraphs else 0


def _folded(text: str, before_word: str, columns: int) -> list[str]:
    """On one row, or else with the word on a row of its own. Nothing is left out."""
    if len(text) <= columns:
        return [text]
    address, mark, word = text.rpartition(before_word)
    return [*_cut(address, columns), *_cut(f"{mark}{word}".strip(), columns)]


def _cut(text: str, columns: int) -> list[str]:
    """Into as few rows as hold it, of even lengths."""
    rows = max(1, ceil(len(text) / max(1, columns)))
    each = max(1, ceil(len(text) / rows))
    return [text[at : at + each] for at in range(0, len(text), each)]
