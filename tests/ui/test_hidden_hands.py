"""Passing the keyboard."""

import re
from itertools import pairwise

import pytest
from textual import events

from cardtable import deal
from cardtable.games.durak import screen as durak
from cardtable.ui.play import screen
from tests.pilot import playing

HIDING = ["duo", "gops", "durak"]


@pytest.fixture
def clock(monkeypatch):
    """The guard's clock, and the time on each key, stand still until a test moves them."""

    class Clock:
        time = 1000.0

    monkeypatch.setattr(screen, "now", lambda: Clock.time)
    stamp = events.Event.__post_init__

    def stamped(event):
        stamp(event)
        event.time = Clock.time

    monkeypatch.setattr(events.InputEvent, "__post_init__", stamped)
    return Clock


def ann_and_bob(game, **options):
    first = {} if game == "gops" else {"first": 1}
    return deal(game, seats=["Ann", "Bob"], seed="pass", **first, **options)


def shows(player, match, seat):
    """How many of a seat's cards are drawn, by their index in the corner."""
    rows = player.lines[-player.table.hand_size().height - 3 : -1]
    # A 10 that is nearly covered has its suit under it.
    tens = [f"10{low[m.start()]}" for row, low in pairwise(rows) for m in re.finditer("10", row)]
    drawn = "\n".join([*rows, *tens])
    return sum(card.face in drawn for card in match.sight(seat).view.hand)


@pytest.mark.parametrize("game", HIDING)
@pytest.mark.parametrize("how", ["space", "h", "button"])
async def test_hands_start_face_down_and_toggle(game, how, no_guard):
    match = ann_and_bob(game)
    async with playing(match) as player:
        assert "Pass the keyboard to Ann" in player.text and not shows(player, match, 0)
        await (player.click("Show Ann's hand") if how == "button" else player.press(how))
        assert shows(player, match, 0) == len(match.sight(0).view.hand)
        await (player.click("Hide hand") if how == "button" else player.press(how))
        assert not shows(player, match, 0)


@pytest.mark.parametrize("game", HIDING)
async def test_enter_neither_shows_a_hand_nor_moves(game, no_guard):
    match = ann_and_bob(game)
    async with playing(match) as player:
        await player.press("space", "enter", "enter", "right", "enter", "enter")
        assert len(match.played) == 1
        assert player.screen.hand_over.hidden and not shows(player, match, 1)


@pytest.mark.parametrize("game", HIDING)
async def test_a_double_click_on_show_plays_no_card(game, no_guard):
    match = ann_and_bob(game)
    async with playing(match) as player:
        await player.click("'s hand (Space)", twice=True)
        assert (
            not match.played
            and not player.screen.hand_over.hidden
            and not player.table.scene.prompt
        )


async def test_a_double_click_on_a_card_makes_one_bid():
    match = deal("gops", seats=["Ann", "bot"], seed=1)
    async with playing(match) as player:
        await player.click_at(40, 19)
        await player.until("Bid 2 of 13")
        await player.until(lambda: not player.screen.behind and match.waiting == (0,))
        await player.click_at(40, 19, double=True)
        assert [seat for seat, _ in match.played].count(0) == 1


@pytest.mark.parametrize("speed", ["instant", "normal"])
async def test_input_counts_only_after_a_quiet_moment(speed, clock):
    match = ann_and_bob("durak")
    async with playing(match, speed=speed) as player:
        clock.time += 1
        await player.press("space", "enter", "space", "t", "enter")
        assert len(match.played) == 1 and player.screen.hand_over.hidden
        assert "│ Show Bob's hand (Space) │" in player.text, "dimmed, it is only an outline"
        for _ in range(10):
            clock.time += 0.3
            await player.press("space")
            await player.click("Show Bob's")
            await player.click("Take 1")
        assert len(match.played) == 1 and player.screen.hand_over.hidden
        clock.time += 0.41
        await player.until("  Show Bob's hand (Space)  ")
        await player.press("space")
        assert shows(player, match, 1) == 6


async def test_escape_works_during_the_guard(clock):
    async with playing(ann_and_bob("duo")) as player:
        await player.press("escape")
        assert "Choose a game" in player.text


async def test_a_key_held_past_the_guard_does_not_pass_for_the_next_person(clock):
    match = deal("durak", seats=["Ann", "Bob", "Cy"], seed="pass", first=1, rules="podkidnoy")
    match.play(0, match.moves(0)[0])
    match.play(1, "take")
    async with playing(match) as player:
        clock.time += 5
        await player.press("p")
        assert match.waiting == (2,)
        clock.time += 0.5
        await player.press("p", "p", "p")
        await player.pilot.pause(2 * durak.REPEAT_GAP)
        assert match.waiting == (2,) and match.sight(None).view.table
        clock.time += 0.5
        await player.press("p")
        await player.until(lambda: not match.sight(None).view.table)


@pytest.mark.parametrize("by", ["key", "button"])
async def test_take_and_pass_need_no_look(by, no_guard):
    match = ann_and_bob("durak", rules="podkidnoy")
    async with playing(match) as player:
        await player.press("space", "enter")
        for key, button in (("t", "Take 1 (t)"), ("p", "Pass (p)")):
            await (player.press(key) if by == "key" else player.click(button))
            assert player.screen.hand_over.hidden
        assert [str(each.move) for each in match.played[1:]] == ["take", "pass"]


async def test_cards_that_came_unseen_are_marked(no_guard):
    match = ann_and_bob("durak")
    async with playing(match) as player:
        await player.press("space")
        assert "new" not in player.text
        await player.press("enter", "t", "space")
        assert player.text.count("new") == 1
        await player.press("space", "space")
        assert "new" not in player.text


async def test_new_cards_are_marked_in_a_resumed_game_too(no_guard):
    match = ann_and_bob("durak")
    match.play(0, match.moves(0)[0])
    match.play(1, "take")
    async with playing(match) as player:
        await player.press("space")
        assert player.text.count("new") == 1


async def test_the_cursor_does_not_carry_over(no_guard):
    match = ann_and_bob("gops")
    async with playing(match) as player:
        await player.press("space", "k", "enter", "space")
        assert player.table.cursor.rank == match.sight(1).view.offer[0].rank != 13


async def test_whoever_bid_last_bids_first_with_the_hands_covered_between(no_guard):
    match = deal("gops", seats=["Ann", "bot", "Bob", "Cy"], seed=1)
    async with playing(match) as player:
        for name in ("to Ann", "to Bob", "to Cy", "Cy keeps", "to Ann", "to Bob", "Bob keeps"):
            await player.until(f"keyboard {name}" if "to" in name else f"{name} the keyboard")
            assert player.table.sight.seat is None
            await player.press("space", "enter")


async def test_nobody_can_show_a_hand_while_a_computer_moves(no_guard, monkeypatch):
    match = deal("duo", seats=["Ann", "bot", "Bob"], seed="pass", first=2)
    monkeypatch.setattr("cardtable.table.table.Table.wake", lambda table: None)
    async with playing(match) as player:
        await player.press("space", "h")
        assert player.screen.hand_over.hidden and "Waiting for Robo" in player.text


async def test_the_rules_put_the_hand_away(no_guard):
    async with playing(ann_and_bob("duo")) as player:
        await player.press("space", "question_mark")
        await player.until("How to play")
        await player.press("escape")
        await player.until("Pass the keyboard to Ann")


@pytest.mark.parametrize("game", HIDING)
async def test_open_hands_and_playing_alone_start_face_up(game):
    match = ann_and_bob(game)
    async with playing(match, open_hands=True) as player:
        await player.press("enter")
        assert not player.screen.hand_over.hidden and shows(player, match, match.waiting[0])
    match = deal(game, seats=["Ann", "bot"], seed="pass")
    async with playing(match) as player:
        assert shows(player, match, 0)
        await player.press("space")
        assert not shows(player, match, 0)
