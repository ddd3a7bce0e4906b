"""Pages that ask one thing: which of a few answers, or a line of text."""

from collections.abc import Callable, Mapping, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.widgets import Static

from cardtable.engine.cards import Card
from cardtable.engine.refusal import Refusal
from cardtable.engine.seats import LONGEST_NAME
from cardtable.ui.widgets.controls import ButtonRow, Caption
from cardtable.ui.widgets.form import Form, Row, TextField, form_classes
from cardtable.ui.widgets.page import WIDGET_STYLES, Page
from cardtable.ui.widgets.sample import Sample


class Question(Page):
    """An answer closes the page and then runs. The cursor starts on the first, and Esc is none."""

    CSS_PATH = WIDGET_STYLES
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("up,shift+tab", "step(-1)", show=False),
        Binding("down,tab", "step(1)", show=False),
    ]

    def __init__(
        self,
        heading: str,
        question: str,
        answers: Mapping[str, Callable[[], object] | None],
        notes: Sequence[str] = (),
        cards: Sequence[Card | None] = (),
    ) -> None:
        """`answers` are by their labels. `notes` go under the question, and `cards` over it."""
        super().__init__()
        self.heading = heading
        self._question = question
        self._notes = notes
        self._cards = cards
        self._answers = list(answers.values())
        self._buttons = ButtonRow([(label, f"answer({at})") for at, label in enumerate(answers)])
        self.listeners = [self._buttons]

    def content(self) -> ComposeResult:
        with Form():
            if self._cards:
                yield Sample(self._cards)
            yield Static(self._question, classes="title", markup=False)
            for note in self._notes:
                yield Static(note, classes="note", markup=False)
            yield self._buttons

    def action_step(self, by: int) -> None:
        self._buttons.move(by)

    def action_answer(self, at: int) -> None:
        if not self.is_active:
            return
        self.app.pop_screen()
        if answer := self._answers[at]:
            answer()


class Prompt(Page):
    """Asks for a line, such as a code or a name."""

    CSS_PATH = WIDGET_STYLES
    AUTO_FOCUS = "TextField"
    BINDINGS = [Binding("enter", "accept", "OK", key_display="Enter")]

    def __init__(
        self,
        heading: str,
        question: str,
        accept: Callable[[str], object],
        longest: int = LONGEST_NAME,
    ) -> None:
        """If `accept` raises a Refusal, the page stays and shows it."""
        super().__init__()
        self.heading = heading
        self._question = question
        self._accept = accept
        self._field = TextField(longest=longest)
        self._fault = Caption()

    def window_classes(self, window: Size) -> dict[str, bool]:
        return form_classes(window)

    def content(self) -> ComposeResult:
        with Form():
            yield Static(self._question, classes="title", markup=False)
            yield Row("", self._field)
            yield self._fault
            yield ButtonRow([("OK", "accept")], can_focus=True)

    def on_input_changed(self) -> None:
        self._fault.say("")

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        if not (self.is_active and self._field.value.strip()):
            return
        try:
            self._accept(self._field.value)
        except Refusal as reason:
            self._fault.say(str(reason), "warn bold")
        else:
            self.app.pop_screen()
