"""Choosing cards by mouse and by keys: presses, drags, marks, and where the pointer ends up."""

import pytest
from textual import events

from cardtable import deal
from cardtable.engine.cards import read_card
from cardtable.engine.moves import read_move
from cardtable.ui.widgets.game_table import TABLE
from cardtable.ui.widgets.hand_table import CONFIRM
from tests.decks import play, stack
from tests.pilot import playing

DURAK = "7S 7H 7C 9C KC 8D  6S 7D 8S 9S 10H QH  AD"


def durak(moves="", **options):
    options = {"rules": "perevodnoy", "together": True, "first": 1} | options
    match = deal(
        "durak", seats=["Ann", "Bob"], seed=1, deck=stack("durak", DURAK, **options), **options
    )
    return play(match, moves) if moves else match


def at(player, card):
    return player.where(read_card(card))


def made(match):
    return [str(each.move) for each in match.played]


def look(player, card):
    return player.table.board.sprites[read_card(card)].look


async def test_a_move_needs_the_left_button_pressed_and_released_on_one_card():
    match = deal("gops", seats=["Ann", "Bob"], seed=1)
    async with playing(match, open_hands=True) as player:
        two, king = at(player, "2S"), at(player, "KS")
        await player.drag(two, king)
        await player.drag(two, (0, 0))
        await player.mouse((events.MouseUp, king, 1))
        await player.mouse((events.MouseDown, king, 3), (events.MouseUp, king, 3))
        assert not match.played
        await player.drag(two, (two[0] + 1, two[1]))
        assert made(match) == ["bid 2S"]


async def test_a_card_dragged_to_the_table_is_played_and_onto_an_attack_beats_that():
    match = durak()
    async with playing(match, open_hands=True) as player:
        await player.drag(at(player, "7S"), (40, 13))
        assert not match.played, "the prompt is not the table"
        await player.press("7", "7", "m")
        await player.click_at(*at(player, "7H"))
        await player.drag(at(player, "7H"), player.where(TABLE))
        assert made(match) == ["attack 7H 7C"]
        await player.drag(at(player, "QH"), at(player, "7C"))
        assert "can't beat 7♣" in player.text
        await player.drag(at(player, "7D"), at(player, "7H"))
        assert made(match)[1:] == ["beat 7H 7D"]


async def test_an_illegal_card_stays_put_under_the_pointer():
    match = durak("1 attack 7S")
    async with playing(match, open_hands=True) as player:
        before = player.cells
        await player.hover(read_card("QH"))
        assert player.cells == before
        await player.click_at(*at(player, "QH"))
        assert look(player, "QH") == "dull" and "can't beat" in player.text
        await player.hover(read_card("9S"))
        assert look(player, "9S") == "cursor"


@pytest.mark.parametrize("size", [(80, 24), (44, 20)])
async def test_cards_of_one_rank_are_marked_and_played_together(size):
    match = durak()
    async with playing(match, open_hands=True, size=size) as player:
        await player.press("9", "7", "m", "7")
        assert "attack Bob with 7♠ and 7♥" in player.text and "Play 2" in player.text
        await player.press("escape")
        assert "[✓]" not in player.text
        await player.press("k")
        await player.click("Mark")
        assert player.table.selection.marked == {read_card("7S")}, "the king goes with no other"
        await player.click("[ ]")
        await player.click_at(*at(player, "7C"))
        await player.click("Play 3")
        await player.press("u", "enter")
        assert made(match) == ["attack 7S"], "one card is still one press"
        await player.press("u", "m", "7", "enter")
        assert made(match) == ["attack 7S 7H"]


async def test_enter_transfers_only_when_the_prompt_says_so():
    match = durak("1 attack 9C", first=1)
    async with playing(match, open_hands=True) as player:
        assert look(player, "9S") == "special" and player.table.cursor == read_card("7D")
        assert "Enter transfers" not in player.text
        await player.press("9")
        assert "Enter transfers the attack with 9♠" in player.text
        await player.press("enter")
        assert made(match)[-1] == "transfer 9S"


async def test_trumps_are_marked_and_a_setting_sorts_the_hand():
    async with playing(durak(), open_hands=True) as player:
        for order, cards in (("suit", "7S 7H 7C 9C KC 8D"), ("rank", "7S 7H 7C 9C KC 8D")):
            player.app.home.settings.put("sort", order)
            player.table.redraw()
            sprites = sorted(player.table.board.sprites.values(), key=lambda sprite: sprite.x)
            assert " ".join(str(sprite.card) for sprite in sprites) == cards
        assert [str(sprite.card) for sprite in sprites if sprite.badge] == ["8D"]
        await player.press("enter")
        sprites = sorted(
            player.table.board.sprites.values(), key=lambda sprite: (sprite.y > 9, sprite.x)
        )
        assert " ".join(str(sprite.card) for sprite in sprites[1:]) == "6S 8S 9S 10H QH 7D"


async def test_resizing_keeps_the_cursor_and_the_marks():
    async with playing(durak(), open_hands=True) as player:
        await player.press("m", "7")
        before = player.cells
        for size in [(44, 20), (30, 10), (140, 45), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.until("It needs 44x20" if size == (30, 10) else "Play 2")
        await player.until(lambda: player.cells == before)


@pytest.mark.parametrize("how", ["click", "drag", "hover"])
async def test_the_pointer_ends_in_one_place_whatever_the_secret_bid(how, no_guard):
    ends = []
    for card in ("JS", "3S"):
        match = deal("gops", seats=["Ann", "Bob"], seed=1)
        async with playing(match) as player:
            await player.press("space")
            if how == "hover":
                await player.hover(read_card(card))
            else:
                await player.drag(at(player, card), at(player, card) if how == "click" else (5, 8))
            await player.press("enter")
            assert "Enter Bid" not in player.text, "the key bar would be a second place to click"
            # Nor by keys that come back to the card on which the pointer rests.
            await player.press(card[0].lower(), "enter")
            assert not match.played and "click Bid" in player.text
            await player.click_at(*player.where(CONFIRM))
            assert made(match) == [f"bid {card}"]
            await player.press("space")
            ends.append((player.app.mouse_position, player.cells))
    assert ends[0] == ends[1]


async def test_a_clicked_bid_survives_the_way_to_its_button_and_keys_start_afresh(no_guard):
    match = deal("gops", seats=["Ann", "Bob"], seed=1)
    async with playing(match) as player:
        await player.press("space")
        start = player.table.cursor
        await player.click_at(*at(player, "JS"))
        await player.hover(read_card("KS"))
        assert player.table.cursor == read_card("JS")
        await player.press("left", "enter")
        assert match.played[0].move == read_move(f"bid {start._replace(rank=start.rank - 1)}")


async def test_a_bid_sealed_just_as_enter_is_pressed_does_not_cost_the_press():
    match = deal("gops", seats=["Ann", "Bob", "Cy"], seed=1)
    async with playing(match, open_hands=True) as player:
        mine, theirs = match.moves(0)[0], match.moves(1)[0]
        player.screen.access.play(1, theirs)
        player.screen.attempt(mine)
        assert match.played == [(1, theirs), (0, mine)]
