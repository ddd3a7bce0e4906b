"""The chat under the lobby, a waiting room or a table. It has no children until it is used."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input

from cardtable.engine.refusal import Refusal
from cardtable.engine.text import counted, is_writing
from cardtable.lobby.talk import Talk
from cardtable.ui.drawing.bars import TALL, Button, is_phone
from cardtable.ui.lobby.messages import ShowPeople
from cardtable.ui.lobby.transcript import Transcript, rows_of
from cardtable.ui.widgets.controls import ButtonRow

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
        Binding("tab", "people", "People", key_display="Tab"),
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
        self.rows = 0
        """Its height, if it lingers."""

    @property
    def draft(self) -> str | None:
        return self._line.value if self._line and self.typing else None

    def compose(self) -> ComposeResult:
        if self._line:
            yield from (ButtonRow(owner=self, has_cursor=False), self._line)

    def on_mount(self) -> None:
        self.catch_up()
        if self._line:
            self.screen.set_focus(self._line)

    def catch_up(self) -> None:
        """Show what has been said."""
        heard = self.talk.heard if self._lingers or self.typing else []
        self.display = bool(heard) or self.typing
        if not self._transcript and (heard or (self.typing and not self._lingers)):
            self._transcript = Transcript()
            self.mount(self._transcript, before=0 if self.children else None)
        if transcript := self._transcript:
            if heard and transcript.at_end and self.screen.is_active:
                self.talk.mark_read()
            transcript.display = bool(heard) or not self._lingers
            transcript.show(heard, self.talk.unread)
        for phrases in self.query_children(ButtonRow):
            phrases.show(_phrases_for(self.app.size.width))
            phrases.styles.height = _phrase_rows(self.app.size)
        if self._lingers:
            self.rows = self.rows_for(9, self.app.size.height // 4 - 2)
            self.styles.height = self.rows

    def rows_for(self, messages: int, most: int) -> int:
        """With so many of the latest messages, in `most` rows unless the very latest needs more."""
        heard = self.talk.heard
        window = self.app.size
        rows = rows_of(heard, self.outer_size.width or window.width)
        numbers = [said.number for said in heard[max(0, len(heard) - messages) :]]
        wanted = [row for row in rows if row.message in numbers]
        latest = [row for row in wanted if row.message == numbers[-1]]
        shown = min(max(min(len(wanted), most), len(latest)), window.height // 2 - 2)
        return shown + (1 + _phrase_rows(window) if self.typing else 0)

    def on_resize(self) -> None:
        if self._lingers or self.typing:
            self.catch_up()

    def on_transcript_scrolled(self, scrolled: Transcript.Scrolled) -> None:
        scrolled.stop()
        self.catch_up()

    async def open(self) -> None:
        self._toggle(True)
        if not self._line:
            self._line = _Line("", self.talk.longest)
            await self.mount(ButtonRow(owner=self, has_cursor=False), self._line)
            self.catch_up()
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
        if self._transcript:
            self._transcript.go_to_end()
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

    def action_people(self) -> None:
        self.post_message(ShowPeople())

    def action_close(self) -> None:
        self.screen.set_focus(None)
        self._toggle(False)

    def _toggle(self, typing: bool) -> None:
        """What has been typed stays for next time."""
        self.typing = typing
        for child in self.query_children("ButtonRow, Input"):
            child.display = typing
        self.catch_up()
        self.post_message(ChatToggled())


class _Line(Input):
    virtual_size = reactive(Size(0, 0))
    """Textual's own would lay out the whole screen for each letter."""

    def __init__(self, draft: str, longest: int) -> None:
        super().__init__(draft, "Say something", select_on_focus=False)
        self._longest = longest
        self.cursor_blink = False
        self.cursor_position = len(draft)
        self.disable_messages(Input.Changed, Input.Blurred)  # Each would wake every ancestor.

    def replace(self, text: str, start: int, end: int) -> None:
        """Input's own `max_length` would drop the whole of a long paste, and not say why."""
        room = self._longest - len(self.value) + abs(end - start)
        if len(text) > room:
            self.app.notify(f"A message can have {counted(self._longest, 'character')} at most.")
        super().replace(text[:room], start, end)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and all(map(is_writing, character))

    def on_key(self, key: events.Key) -> None:
        """Input itself takes only what this Python calls printable."""
        if key.character and not key.is_printable and self.check_consume_key("", key.character):
            key.stop()
            self.replace(key.character, *self.selection)

    def watch_has_focus(self, has_focus: bool) -> None:
        """It is shown only while it has the focus, so Textual need not restyle it each time."""


def _phrases_for(columns: int) -> list[tuple[str, str]]:
    """As many buttons as fit on one line."""
    buttons = []
    for phrase in PHRASES:
        columns -= Button(phrase, None).width + 1
        if columns >= 0:
            buttons.append((phrase, f"say({phrase!r})"))
    return buttons


def _phrase_rows(window: Size) -> int:
    return TALL if is_phone(window) else 1
