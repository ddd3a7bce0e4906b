"""Drawing a game in progress: the prompt, the hand or the hand-over, the keys and the result."""

from collections.abc import Sequence

from textual.geometry import Region

from cardtable.engine.seats import YOU
from cardtable.engine.text import listed
from cardtable.ui.drawing.bars import Button, button_row, key_bar
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.columns import clip, width
from cardtable.ui.play import result
from cardtable.ui.play.following import Following

TOGGLE = Action("show_or_hide")


class Showing(Following):
    result_cursor = 0

    @property
    def over(self) -> bool:
        return self.scene.sight.outcome is not None

    @property
    def hidden(self) -> bool:
        return self.veil.holder is not None and not self.veil.shown

    @property
    def skippable(self) -> bool:
        if self.over or self.skipping:
            return False
        watching = not self.access.seats and self.access.step > self.step + 1
        return watching or self.scene.skippable(self.access.seats)

    def result_buttons(self) -> Sequence[Button]:
        return result.BUTTONS if self.access.may_rematch else result.BUTTONS[1:]

    def blind_button(self) -> Button | None:
        return self.scene.blind() if self.veil.to_act else None

    def draw(self, board: Board) -> None:
        main, holder = self.main_area(board), self.veil.holder
        if self.over:
            self._draw_result(board, main)
        else:
            areas = self.draw_scene(
                board, self.scene.control_rows(main) if self.access.seats else 1
            )
            board.centre(areas.prompt, areas.prompt.y, *(self.message or self.prompt()))
            controls = areas.controls.shrink((0, 1, 0, 1))
            if holder is not None and self.hidden:
                self.scene.draw_hidden(board, controls, holder)
                self._draw_hand_over(board, controls, holder)
            elif holder is not None:
                self.scene.draw_controls(board, controls)
            if self.skippable and not self.scene.together:
                skip = Button("Skip to the result (s)", Action("skip"))
                button_row(board, controls, controls.y + controls.height // 2, [skip], skip.target)
        key_bar(
            board,
            [*self.keys(), Key("?", "Rules", Action("rules")), Key("Esc", "Back", Action("back"))],
        )

    def prompt(self) -> tuple[str, str]:
        """One sentence on what is to happen now, and its ink."""
        scene, holder = self.scene, self.veil.holder
        if holder is None or not self.veil.to_act:
            return "Skipping. " * self.skipping + f"Waiting for {scene.awaited()}", "dim"
        name = scene.names[holder]
        if self.hidden and self.veil.shared:
            return f"Pass the keyboard to {name}, who is to {scene.task()}", "accent bold"
        words = scene.prompt() if scene.sight.moves else f"show your hand to {scene.task()}"
        if name == YOU or (scene.together and len(self.access.seats) > 1):
            return words[0].upper() + words[1:], "accent bold"
        return f"{clip(name, max(8, 76 - width(words)))}, {words}", "accent bold"

    def key_help(self) -> Sequence[tuple[str, str]]:
        return (("r", "Rematch"), ("v", "Replay")) if self.over else super().key_help()

    def keys(self) -> list[Key]:
        if self.over:
            return [Key("←→", "Choose"), Key("Enter", "Select", Action("enter"))]
        keys, moving = self.scene.keys(), bool(self.scene.sight.moves)
        if self.rules.hidden_hands and (self.veil.viewer is not None or self.veil.may_show):
            keys.append(Key("Space", "Show hand" if self.hidden else "Hide hand", TOGGLE))
        if self.access.may_hint and moving:
            keys.append(Key("i", "Hint", Action("hint")))
        if self.access.may_undo:
            keys.append(Key("u", "Undo", Action("undo")))
        return keys

    def _draw_hand_over(self, board: Board, area: Region, holder: int) -> None:
        if self.veil.may_show:
            whose = f"{self.scene.names[holder]}'s" if self.veil.shared else "my"
            buttons = [Button(f"Show {whose} hand (Space)", TOGGLE), self.blind_button()]
            dimmed = bool(self.guard.wait)
            button_row(board, area, area.y, list(filter(None, buttons)), dimmed=dimmed)

    def _draw_result(self, board: Board, main: Region) -> None:
        access, names = self.access, self.scene.names
        text = result.lines(access.results, names, main.width)
        if access.agreed:
            asked = access.undecided
            who = listed(names[seat] for seat in asked or access.agreed)
            text.append(
                (
                    f"Waiting for {who} to agree" if asked else f"Rematch? {who} said yes",
                    "accent on shade",
                )
            )
        areas = self.draw_scene(board, len(text) + 2 + (main.height > 30))
        buttons = self.result_buttons()
        cursor = buttons[self.result_cursor % len(buttons)].target
        panel = areas.prompt.union(areas.controls)
        result.draw(board, panel, text, buttons, cursor, bool(self.guard.wait))
