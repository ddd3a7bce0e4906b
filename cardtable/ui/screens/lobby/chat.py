"""The chat under the lobby, a waiting room or a table. It has no children until it is used."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from cardtable.engine.refusal import Refusal
from cardtable.lobby.chat import Said
from cardtable.lobby.talk import Talk
from cardtable.ui.base import BaseApp
from cardtable.ui.drawing.bars import Button, button
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Canvas
from cardtable.ui.drawing.columns import clip, flow, width
from cardtable.ui.drawing.strips import strip_of
from cardtable.ui.screens.lobby.people import PeoplePage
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
        Transcript {
            height: 1fr;
            overflow-x: hidden;
            background: $ink-shade;
            scrollbar-size-vertical: 1;
            scrollbar-color: $ink-dim;
            scrollbar-background: $ink-shade;
        }
        Input, Input:focus {
            height: 1;
            padding: 0 1;
            border: none;
            background: $ink-lit;
            background-tint: transparent;
            color: $ink-ongold;
        }
        Input > .input--placeholder {
            color: $ink-ongold;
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
        self.talk, self._lingers = talk, lingers
        self._transcript: Transcript | None = None
        self._line = None if draft is None else self._new_line(draft)
        self.display = self.typing

    @property
    def typing(self) -> bool:
        return self._line is not None

    @property
    def draft(self) -> str | None:
        return self._line.value if self._line else None

    def compose(self) -> ComposeResult:
        if self._line:
            yield from (Phrases(), self._line)

    def on_mount(self) -> None:
        self.catch_up()
        if self._line:
            self.screen.set_focus(self._line)

    def catch_up(self) -> None:
        """Show what has been said."""
        heard = self.talk.read() if self._lingers or self.typing else []
        self.display = bool(heard) or self.typing
        if not self._transcript and (heard or (self.typing and not self._lingers)):
            self._transcript = Transcript()
            self.mount(self._transcript, before=0 if self.children else None)
        if self._transcript:
            self._transcript.display = bool(heard) or not self._lingers
            self._transcript.show(heard)
        if self._lingers:
            wanted = sum(len(_wrapped(said, self.app.size.width - 3)) for said in heard[-9:])
            self.styles.height = min(wanted, self.app.size.height // 4 - 2) + (
                2 if self.typing else 0
            )

    def on_resize(self) -> None:
        self.catch_up()

    async def open(self) -> None:
        if not self._line:
            self._line = self._new_line("")
            self.catch_up()
            await self.mount(Phrases(), self._line)
            self.post_message(ChatToggled())
        self.screen.set_focus(self._line)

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
            transcript.scroll_relative(y=-pages * transcript.size.height, animate=False)

    def action_mute(self) -> None:
        self.app.push_screen(PeoplePage.of(self.talk, self.talk.others))

    def action_close(self) -> None:
        self._line = None
        self.screen.set_focus(None)
        self.remove_children("Phrases, Input")
        self.catch_up()
        self.post_message(ChatToggled())

    def _new_line(self, draft: str) -> Input:
        line = Input(draft, "Say something", select_on_focus=False)
        # One more than is allowed, so that too much is refused with the reason.
        line.max_length, line.cursor_blink = self.talk.longest + 1, False
        line.cursor_position = len(draft)
        return line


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


class Transcript(ScrollView, can_focus=False):
    """Drawn cell by cell, so a message can be nothing but text."""

    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self._said: Sequence[Said] = ()
        self._rows: list[tuple[str, str]] = []
        """Each has a name, if it is the first of its message."""

    def show(self, said: Sequence[Said]) -> None:
        if said != self._said:
            self._said = said
            self.on_resize()

    def on_resize(self) -> None:
        if self.size:
            rows = [row for said in self._said for row in _wrapped(said, self.size.width - 3)]
            self._rows = [("", "")] * (self.size.height - len(rows)) + rows
            self.virtual_size = Size(0, len(self._rows))
            self.scroll_end(animate=False)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        line, at = Canvas(Size(self.size.width, 1)), y + self.scroll_offset.y
        line.fill(line.area, "text on shade")
        if at < len(self._rows):
            name, text = self._rows[at]
            line.text(line.text(1, 0, name, "title on shade bold"), 0, text, "text on shade")
        return strip_of(line, 0, self.app.palette.style)


@lru_cache(maxsize=512)
def _wrapped(said: Said, columns: int) -> list[tuple[str, str]]:
    """Later rows are indented, so that no message can pass for another person's."""
    name = f"{clip(said.name, 14)}: "
    room = max(8, columns - width(name))
    first, *rest = flow(_pieces(said.text, room), room) or [""]
    return [(name, first), *[(" " * width(name), row) for row in rest]]


def _pieces(text: str, most: int) -> Iterator[str]:
    """Its words, with any that is too long for a row cut into several."""
    for word in text.split(" "):
        while width(word) > most:
            cut = next(at for at in range(len(word) + 1) if width(word[:at]) > most) - 1
            yield word[:cut]
            word = word[cut:]
        yield word
