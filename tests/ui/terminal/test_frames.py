from textual import events
from textual.widgets import Button, OptionList

from cardtable.ui.terminal.private import Frames


class Widgets(Frames):
    def compose(self):
        self.chosen = []
        yield OptionList("one", "two", compact=True)
        yield Button("three", compact=True)

    def on_option_list_option_selected(self, event):
        self.chosen.append(event.option.prompt)

    def on_button_pressed(self):
        self.chosen.append("three")


async def test_a_release_elsewhere_clicks_nothing_in_textuals_widgets():
    async with Widgets().run_test() as pilot:
        for rows in ((0, 1), (0, 2), (2, 1), (0, -1), (1, 1)):
            for kind, y in zip((events.MouseDown, events.MouseUp), rows, strict=True):
                pilot.app.post_message(kind(None, 1, y, 0, 0, 1, False, False, False))
            await pilot.pause(0)
            assert pilot.app.focused
        pilot.app.post_message(events.MouseUp(None, 1, 0, 0, 0, 1, False, False, False))
        await pilot.pause()
        assert pilot.app.chosen == ["two"]
