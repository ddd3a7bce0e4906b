"""The same app as over SSH, with what it would tell a terminal told to the page."""

from collections.abc import Iterator

from textual import events
from textual.widgets import Input

from cardtable.lobby.visitor import Visitor
from cardtable.server.app import Channel, RemoteApp
from cardtable.server.web import messages
from cardtable.server.web.cells import cells
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.terminal.capabilities import Capabilities
from cardtable.ui.terminal.encoder import Run


class BrowserApp(RemoteApp):
    def __init__(self, visitor: Visitor, touch: bool, channel: Channel, code: str) -> None:
        self._told: dict[str, object] = {}
        """What the page has last been told, of each kind that is sent only when it changes."""
        self._has_answered = False
        super().__init__(visitor, Capabilities(touch=touch), channel, code)

    def write(self, text: str) -> None:
        """Escape sequences mean nothing to the page."""

    def encode(self, runs: Iterator[Run]) -> str:
        """Sends the frame itself, and so leaves nothing for a terminal."""
        frame = messages.line("cells", cells(runs))
        self.link.sent(len(frame))
        self.channel.write(frame)
        self._tell_if_changed("field", self._field())
        self._tell_if_changed("drags", self._where_cards_are_dragged())
        return ""

    def repaint(self) -> None:
        self._told.clear()
        super().repaint()

    def on_ready(self) -> None:
        self._ping()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        """The first answer waits while the page draws its first picture, so it is asked again."""
        if not self._has_answered:
            self._has_answered = True
            self.call_later(self._ping)

    def _ping(self) -> None:
        self.link.ping()
        self.channel.write(messages.line("ping"))

    def set_window_title(self, text: str) -> None:
        super().set_window_title(text)
        self.channel.write(messages.line("title", text))

    def bell(self) -> None:
        self.channel.write(messages.line("bell"))

    def copy_to_clipboard(self, text: str) -> None:
        self.channel.write(messages.line("copy", text))

    def _tell_if_changed(self, kind: str, value: object) -> None:
        if kind not in self._told or self._told[kind] != value:
            self._told[kind] = value
            self.channel.write(messages.line(kind, value))

    def _field(self) -> dict[str, object] | None:
        field = self.screen.focused
        if not isinstance(field, Input) or not field.content_region:
            return None
        return {
            "id": id(field),
            "region": field.content_region,
            "value": field.value,
            "longest": field.max_length or 0,
            "hint": field.placeholder,
        }

    def _where_cards_are_dragged(self) -> tuple[int, int, int, int] | None:
        screen = self.screen
        return screen.table.region if isinstance(screen, GameScreen) else None
