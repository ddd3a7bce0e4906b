"""The chat under the lobby, a waiting room or a table. It has no children until it is used."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input

from cardtable.engine.refusal import Refusal
from cardtable.lobby.chat import Said
from cardtable.lobby.talk import Talk
from cardtable.ui.drawing.bars import Button, button
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.columns import clip, flow, width
from cardtable.ui.lobby.people import PeoplePage
from cardtable.ui.widgets.canvas import CanvasWidget

PHRASES = ("Hi!", "Nice!", "Oops", "Good game", "One moment", "Again?")
CHAT = Binding("slash", "chat", "Chat", key_display="/", tooltip="Talk")
"""For the screen or part that has a ChatPanel."""


class ChatToggled(Message):
    pass


class ChatPanel(Widget):
    """The line stays open after a message, or the next one would be typed at the table."""

    DEFAULT_CSS = """
    ChatPanel {
        height: 4;
        background: $ink-shade;
        Input, Input:focus {
            height: 1;
            padding: 0 1;
            scrollbar-size-horizontal: 0;
            border: none;
            background: $ink-lit;
            background-tint: transparent;
            color: $ink-ongold;
        }
        Input > .input--placeholder {
            color: $ink-edge;
        }
        Input > .input--cursor, Input > .input--selection {
            background: $ink-ongold;
            color: $ink-lit;
            text-style: none;
        }
    }
    """
    BINDINGS = [
        Binding("enter", "send", "Send", key_display="Enter"),
        Binding("up", "phrase(1)", "Phrases", key_display="↑↓"),
        Binding("down", "phrase(-1)"),
        Binding("pageup", "earlier(1)"),
        Binding("pagedown", "earlier(-1)"),
        Binding("tab", "mute", "Mute…", key_display="Tab"),
        Binding("escape", "close", "Close", key_display="Esc"),
    ]

    def __init__(self, talk: Talk, draft: str | None = None, *, lingers: bool = True) -> None:
        """With a `draft`, the line is open from the start. Unless the panel `lingers`, it shows
        only while the line is open."""
        super().__init__()
        self.talk = talk
        self._lingers = lingers
        self._transcript: Transcript | None = None
        self._line = None if draft is None else _Line(draft, talk.longest)
        self.typing = draft is not None
        self.display = self.typing

    @property
    def draft(self) -> str | None:
        return self._line.value if self._line and self.typing else None

    def compose(self) -> ComposeResult:
        if self._line:
            yield from (Phrases(), self._line)

    def on_mount(self) -> None:
        self.catch_up()
        if self._line:
            self.screen.set_focus(self._line)

    def catch_up(self) -> None:
        """Show what has been said."""
        heard = []
        if self._lingers or self.typing:
            heard = self.talk.heard
            self.talk.mark_read()
        self.display = bool(heard) or self.typing
        if not self._transcript and (heard or (self.typing and not self._lingers)):
            self._transcript = Transcript()
            self.mount(self._transcript, before=0 if self.children else None)
        if self._transcript:
            self._transcript.display = bool(heard) or not self._lingers
            self._transcript.show(heard)
        if self._lingers:
            wanted = sum(len(_wrapped(said, self.app.size.width - 4)) for said in heard[-9:])
            transcript_rows = min(wanted, self.app.size.height // 4 - 2)
            typing_rows = 2 if self.typing else 0
            self.styles.height = transcript_rows + typing_rows

    def on_resize(self) -> None:
        if self._lingers:
            self.catch_up()

    async def open(self) -> None:
        self._toggle(True)
        if not self._line:
            self._line = _Line("", self.talk.longest)
            await self.mount(Phrases(), self._line)
        self.screen.set_focus(self._line, scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.typing

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.action_send()

    def action_send(self) -> None:
        if self._line and not self._line.value.strip():
            self.action_close()
        elif self._line and self.action_say(self._line.value):
            self._line.value = ""

    def action_say(self, text: str) -> bool:
        try:
            self.talk.say(text)
        except Refusal as reason:
            self.app.notify(str(reason))
            return False
        return True

    def action_phrase(self, by: int) -> None:
        """Never in place of what has been typed."""
        ring = ("", *PHRASES)
        if self._line and self._line.value in ring:
            self._line.value = ring[(ring.index(self._line.value) + by) % len(ring)]
            self._line.cursor_position = len(self._line.value)

    def action_earlier(self, pages: int) -> None:
        if transcript := self._transcript:
            transcript.go_back(pages * transcript.size.height)

    def action_mute(self) -> None:
        self.app.push_screen(PeoplePage.of(self.talk, self.talk.others))

    def action_close(self) -> None:
        self.screen.set_focus(None)
        self._toggle(False)

    def _toggle(self, typing: bool) -> None:
        """What has been typed stays for next time."""
        self.typing = typing
        for child in self.query_children("Phrases, Input"):
            child.display = typing
        self.catch_up()
        self.post_message(ChatToggled())


class _Line(Input):
    virtual_size = reactive(Size(0, 0))
    """Textual's own would lay out the whole screen for each letter."""

    def __init__(self, draft: str, longest: int) -> None:
        # One more than is allowed, so that too much is refused with the reason.
        super().__init__(draft, "Say something", select_on_focus=False, max_length=longest + 1)
        self.cursor_blink = False
        self.cursor_position = len(draft)
        self.disable_messages(Input.Changed, Input.Blurred)  # Each would wake every ancestor.

    def watch_has_focus(self, has_focus: bool) -> None:
        """It is shown only while it has the focus, so Textual need not restyle it each time."""


class Phrases(CanvasWidget):
    def __init__(self) -> None:
        super().__init__()
        self.styles.height = 1

    def draw(self, board: Board) -> None:
        board.fill(board.area, "text on shade")
        x = 1
        for phrase in (Button(text, text) for text in PHRASES):
            if x + phrase.width < board.area.width:
                button(board, x, 0, phrase)
            x += phrase.width + 1

    def clicked(self, target: object) -> None:
        self.query_ancestor(ChatPanel).action_say(str(target))


class Transcript(CanvasWidget):
    """Drawn cell by cell, so a message can be nothing but text."""

    def __init__(self) -> None:
        super().__init__()
        self._said: Sequence[Said] = ()
        self._back = 0
        """Rows between the last one in view and the newest."""

    def show(self, said: Sequence[Said]) -> None:
        if said != self._said:
            self._said = said
            self._back = 0
            self.redraw()

    def go_back(self, rows: int) -> None:
        self._back = max(0, min(self._back + rows, len(self._rows()) - self.size.height))
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.go_back(1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.go_back(-1)

    def clicked(self, target: object) -> None:
        self.go_back(self.size.height if target == "▲" else -self.size.height)

    def draw(self, board: Board) -> None:
        columns, height = board.area.size
        rows = self._rows()
        board.fill(board.area, "text on shade")
        end = max(0, len(rows) - self._back)
        shown = rows[max(0, end - height) : end]
        for y, (name, text) in enumerate(shown, height - len(shown)):
            x = board.text(1, y, name, "title on shade bold")
            board.text(x, y, text, "text on shade")
        for arrow, y, more in (("▲", 0, end > height), ("▼", height - 1, self._back)):
            if more:
                board.text(columns - 2, y, arrow, "title on shade bold")
                board.target(Region(columns - 3, y, 3, 1), arrow)

    def _rows(self) -> list[tuple[str, str]]:
        """Each has a name, if it is the first of its message."""
        return [row for said in self._said for row in _wrapped(said, self.outer_size.width - 4)]


@lru_cache(maxsize=512)
def _wrapped(said: Said, columns: int) -> list[tuple[str, str]]:
    """Later rows are indented, so that no message can pass for another person's."""
    name = f"{clip(said.name, 14)}: "
    room = max(8, columns - width(name))
    first, *rest = flow(pieces(said.text, room), room) or [""]
    return [(name, first), *[(" " * width(name), row) for row in rest]]


def pieces(text: str, most: int) -> Iterator[str]:
    """Its words, with any that is too long for a row cut into several."""
    for word in text.split(" "):
        while width(word) > most:
            cut = next(at for at in range(len(word) + 1) if width(word[:at]) > most) - 1
            yield word[:cut]
            word = word[cut:]
        yield word
