"""Which game a new table is for."""

from collections.abc import Hashable

from textual.geometry import Region

from cardtable import manual
from cardtable.engine.cards import read_cards
from cardtable.games import GAMES, find
from cardtable.ui.drawing.bars import Button, button, key_bar, title_bar
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.faces import HUGE, fitting
from cardtable.ui.screens.canvas_screen import ARROWS, bind
from cardtable.ui.screens.lobby.remote import Remote, stage
from cardtable.ui.screens.lobby.table_form import TableForm


class GameChoice(Remote):
    BINDINGS = [*ARROWS, bind("tab", "arrow(1, 0)"), bind("enter,space", "enter")]
    game = GAMES[0]

    def help_text(self) -> str:
        return manual.page(self.game)

    def draw(self, board: Board) -> None:
        area, rules = stage(board), find(self.game)
        step = area.width // len(GAMES)
        size = fitting(step - 3, area.height - 11, HUGE)
        top = area.y + (area.height - size.height - 10) // 2
        title_bar(board, "Open a table")
        board.centre(area, top, "Which game?", "accent bold")
        for at, name in enumerate(GAMES):
            left = area.x + (area.width - step * len(GAMES)) // 2 + at * step
            box, chosen = Region(left, top + 2, step, size.height + 3), name == self.game
            card, x = read_cards(find(name).emblem)[-1], left + (step - size.width) // 2
            board.stamp(Sprite(card, x, box.y + 1 - chosen, size, "cursor" if chosen else "plain"))
            label = Button(find(name).title.center(size.width - 4), name)
            button(board, left + (step - label.width) // 2, box.bottom - 1, label, chosen=chosen)
            board.target(box, name)
        board.centre(area, top + size.height + 7, rules.tagline, "text bold")
        board.centre(area, top + size.height + 8, rules.size_span(), "dim")
        keys = [Key("←→", "Choose"), Key("Enter", "Open", Action("enter"))]
        key_bar(
            board, [*keys, Key("?", "Rules", Action("rules")), Key("Esc", "Back", Action("back"))]
        )

    def hovered(self, target: Hashable) -> None:
        if target in GAMES and target != self.game:
            self.game = str(target)
            self.redraw()

    def clicked(self, target: Hashable) -> None:
        if target in GAMES:
            self.game = str(target)
            self.action_enter()

    def action_arrow(self, across: int, down: int) -> None:
        self.hovered(GAMES[(GAMES.index(self.game) + across + down) % len(GAMES)])

    def action_enter(self) -> None:
        self.app.switch_screen(TableForm(self.game, self.app.home.settings))
