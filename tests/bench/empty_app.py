"""The floor for this framework: one label, which the arrow keys change."""

from textual.app import App
from textual.widgets import Label


class Empty(App):
    presses = 0

    def compose(self):
        yield Label("ready 0")

    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"ready {self.presses % 10}", layout=False)


if __name__ == "__main__":
    Empty().run()
