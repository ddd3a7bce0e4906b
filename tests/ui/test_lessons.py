"""Each game's guided first game, played through."""

import re

import pytest

from cardtable import deal
from cardtable.coach.lessons import LEARNER, Lesson, has_lesson
from cardtable.coach.reviews import assess
from cardtable.engine.catalogue import game_names
from tests.pilot import flush, playing

TAUGHT = list(filter(has_lesson, game_names()))


def prose(player):
    """The text as one line, without the button that may stand at the right of the prompt."""
    words = [re.sub(r"[▄▀]+| ▼ |▸? +\w+( \d+)? \(\w\) ◂?", " ", line) for line in player.lines]
    return " ".join(" ".join(words).split())


@pytest.mark.parametrize("game", TAUGHT)
def test_a_lesson_is_legal_short_and_shows_every_kind_of_move_that_needs_teaching(
    game, monkeypatch
):
    monkeypatch.undo()  # The real coach, since a hasty one overlooks a narrow mistake.
    lesson = Lesson(game, "Ann")
    match = lesson.match
    for say, move in lesson.steps:
        while match.waiting != (LEARNER,) and (seat := match.waiting[-1]) != LEARNER:
            match.play(seat, lesson.reply(match) or match.moves(seat)[0])
        assert not match.game.automatic(match.moves(LEARNER), True), "the table would make it"
        match.play(LEARNER, move)
        assert not assess(match, LEARNER, len(match.played) - 1).fault, "the review would blame it"
        assert len(say) <= 78 and (not move.card or move.card.face in say) and move.place in say
    assert lesson.reply(match) is None and not match.outcome and len(lesson.steps) <= 8
    assert lesson.reply(deal(game)) is None


@pytest.mark.parametrize(("size", "mouse"), [((44, 20), True), ((80, 24), False)])
@pytest.mark.parametrize("game", TAUGHT)
async def test_a_lesson_by_mouse_or_by_enter_alone(game, size, mouse, home, monkeypatch):
    lesson = Lesson(game, "You")
    async with playing(opening=lambda app: app.teach(lesson), size=size) as player:
        monkeypatch.setattr(player.screen, "pause", lambda pace: 0)
        for at, (say, move) in enumerate(lesson.steps):
            await player.until(lambda say=say: say in prose(player))
            assert (
                f"▼ {move.place}" in player.text
                and f"{at + 1}/{len(lesson.steps)}" in player.lines[0]
            )
            target = move.place or move.card or move
            await (player.click_at(*player.where(target)) if mouse else player.press("enter"))
        await player.until(lambda: lesson.ending in prose(player))
        assert player.table.sight.moves == lesson.match.moves(LEARNER)
    flush()
    assert not list(home.glob("*/*.txt"))


async def test_another_move_is_put_off_and_the_lesson_goes_on():
    lesson = Lesson("durak", "You")
    async with playing(opening=lambda app: app.teach(lesson)) as player:
        await player.press("k", "enter")
        assert "allowed too" in player.text and not lesson.match.played
        await player.press("7", "enter")
        await player.until("A higher club beat it")
        await player.press("u", "left")
        assert "You attack: lead the 7♣" in player.text
