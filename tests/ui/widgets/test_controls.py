"""The key bar, the button, the list, and the pages that ask one thing."""

import re
import shutil
from pathlib import Path

import pytest
from textual.geometry import Size

from cardtable.engine.refusal import Refusal
from cardtable.ui.drawing.bars import Button, button_block, key_bar, key_lines
from cardtable.ui.drawing.canvas import Canvas, Key
from cardtable.ui.screens.game_picker import GameChoice
from cardtable.ui.widgets.question import Prompt, Question
from tests.pilot import playing

ACTIONS = ["w Watch", "Del Resign", "c Code", "/ Chat", "p People", "? Help", "Esc Back"]


def text_of(canvas):
    return "\n".join(map("".join, canvas.chars))


@pytest.mark.parametrize("count", [3, 7])
def test_a_narrow_key_bar_shows_the_key_of_every_action(count):
    keys = [Key("↑↓", "Move"), *[Key(*each.split(), each) for each in ACTIONS[:count]]]
    canvas = Canvas(Size(44, len(key_lines(keys, 44))))
    key_bar(canvas, keys)
    assert all(each in text_of(canvas) for each in ACTIONS[:count])
    assert [target for _, target in canvas.targets] == ACTIONS[:count]


@pytest.mark.parametrize(("rows", "height"), [(2, 1), (5, 1), (6, 3)])
def test_buttons_wrap_whole_and_are_tall_where_there_is_room(rows, height):
    labels = ["Rematch", "Another game", "Review (v)", "Back"]
    canvas = Canvas(Size(44, rows))
    button_block(canvas, canvas.area, [Button(label, label) for label in labels], "Back")
    assert all(label in text_of(canvas) for label in labels) and "▸ Back ◂" in text_of(canvas)
    assert all(area.height == height and area in canvas.area for area, _ in canvas.targets)


async def test_a_question_a_prompt_and_a_choice_of_game_give_their_answers():
    answers = []

    def accept(line):
        if line != "ok":
            raise Refusal(f"Not {line}")
        answers.append(line)

    async with playing() as player:
        app, picker = player.app, player.screen
        for keys in (["enter"], ["escape"], ["right", "enter"]):
            choices = {"Stay": None, "Go": lambda: answers.append("go")}
            await app.push_screen(Question("Leave?", "[b]Ann is here", choices))
            await player.until("[b]Ann is here")
            await player.press(*keys)
        await app.push_screen(Prompt("Code", "Which?", accept))
        await player.press(*"ok!", "enter")
        await player.until("Not ok!")
        await player.press("backspace", "enter")
        assert player.screen is picker
        await app.push_screen(GameChoice("Open a table", "Set it up", answers.append, "gops"))
        await player.press("right", "enter")
    assert answers == ["go", "ok", "duo"]


async def test_the_terminals_cursor_rests_on_whatever_is_chosen(home):
    shutil.copytree(Path(__file__).parents[2] / "storage/home-1/finished", home / "finished")
    async with playing() as player:

        def under_cursor():
            lines = player.lines
            x, y = player.app.cursor_position
            return lines[y][max(0, x - 5) : x + 22]

        for keys, words in (
            (["right"], "GOPS"),
            (["down", "down"], "Share this keyboard"),
            (["o", "down"], "two-colour"),
            (["escape", "h"], "Memory|Replay"),
            (["down"], "Duo"),
            (["right"], "Review"),
        ):
            await player.press(*keys)
            await player.until(lambda words=words: re.search(words, under_cursor()))


async def test_a_touch_screen_is_told_of_no_keys():
    async with playing(size=(46, 40)) as player:
        player.app.capabilities = player.app.capabilities._replace(touch=True)
        await player.app.push_screen(Question("Leave?", "Sure?", {"Stay (s)": None}))
        await player.until("Back")
        assert not re.search(r"Esc|Enter|←|\(s\)", player.text) and "Stay" in player.text
        await player.click("Back")
        await player.until("Rules   Settings   Quit")
