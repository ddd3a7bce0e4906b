"""The worst cases fit, at every size."""

import importlib
import pkgutil
from itertools import combinations, pairwise, product
from random import Random

import pytest
from rich.cells import cell_len
from textual.geometry import Size

from cardtable import bot, deal, ui
from cardtable.engine.cards import JACK, RANKS, SUITS
from cardtable.engine.catalogue import find, game_names
from cardtable.games.durak.middle import draw_bout
from cardtable.games.durak.position import Pair
from cardtable.table.replay import Replay
from cardtable.ui.drawing.board import Board
from cardtable.ui.drawing.canvas import paper_of
from cardtable.ui.drawing.faces import HUGE, LARGE, MEDIUM, SHORT, SMALL
from cardtable.ui.drawing.hand import Held, hand
from cardtable.ui.drawing.pixel_faces import pixel_face
from cardtable.ui.lobby.shared import SharedTable
from cardtable.ui.play.opening import screen_class
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets.hand_table import HandTable
from cardtable.ui.widgets.page import Page
from tests import positions
from tests.decks import play_at_random, supplied, tables
from tests.pilot import playing
from tests.sample import SAMPLES

SIZES = [(44, 20), (80, 24), (101, 31), (140, 45), (230, 70)]


def readable(board, sprite):
    """Whether the card's rank and suit show as text at its left edge, side by side or stacked."""
    rank, suit = RANKS[sprite.card.rank], SUITS[sprite.card.suit]
    rows = ["".join(row[sprite.x : sprite.x + 5]) for row in board.chars[sprite.y :]]
    rows = rows[: sprite.size.height]
    stacked = (one[1:].startswith(rank) and two[1] == suit for one, two in pairwise(rows))
    return any(sprite.card.face in row for row in rows) or any(stacked)


def all_readable(board, cards):
    by_card = {sprite.card: sprite for sprite in board.sprites.values()}
    return all(readable(board, by_card[card]) for card in cards)


@pytest.mark.parametrize(
    ("columns", "rows", "size", "pixels"),
    [
        (138, 16, HUGE, True),
        (78, 9, MEDIUM, True),
        (78, 8, MEDIUM, False),
        (42, 6, SMALL, True),
        (42, 5, SHORT, False),
    ],
)
def test_any_hand_is_readable_and_can_be_tapped_wherever_the_cursor_is(columns, rows, size, pixels):
    deck = deal("duo").game.deck()[::-1]
    for count in [*range(1, 20), *range(20, 51, 3)]:
        for cursor in {deck[0], deck[count // 2], deck[count - 2], deck[count - 1]}:
            board = Board(Size(columns, rows), pixels=pixels)
            held = [Held(card, playable=card.red, cursor=card == cursor) for card in deck[:count]]
            hand(board, board.area, size, held)
            assert all_readable(board, deck[:count]), (count, cursor)
            for card, sprite in board.sprites.items():
                y = sprite.y + (sprite.size.height > 1)
                under = [board.target_at((x, y)) for x in range(sprite.x, sprite.x + 3)]
                assert under == [card] * 3, (count, cursor)


@pytest.mark.parametrize("size", [(44, 20), (80, 24), (120, 36), (46, 48)])
async def test_the_chosen_card_lies_on_top_whole(size):
    async with playing(deal("gops", seats=["Ann", "bot"], seed="a"), size=size) as player:
        for _ in range(13):
            await player.press("right")
            board = player.table.board
            chosen = board.sprites[player.table.cursor]
            alone = Board(board.area.size, pixels=True)
            alone.stamp(chosen._replace(showing=99))
            for y in chosen.region.line_range:
                columns = slice(chosen.x, chosen.region.right)
                assert board.inks[y][columns] == alone.inks[y][columns]
                assert board.chars[y][columns] == alone.chars[y][columns]


@pytest.mark.parametrize("size", SIZES[:2])
@pytest.mark.parametrize("cards", [14, 19, 30])
async def test_a_long_hand_in_durak_covers_no_card_and_no_button(size, cards):
    match = positions.durak_hand_of(cards)
    async with playing(match, size=size, open_hands=True) as player:
        assert all_readable(player.table.board, match.sight(match.waiting[0]).view.hand)
        assert "Take 1" in player.text


@pytest.mark.parametrize("size", SIZES[:2])
async def test_six_seats_and_six_beaten_pairs(size):
    match = positions.durak_six_pairs()
    async with playing(match, size=size) as player:
        cards = [card for pair in match.sight(None).view.last.table for card in pair]
        assert len(cards) == 12 and all_readable(player.table.board, cards)
        assert size[0] < 80 or all(name[:3] in player.text for name in positions.LONG_NAMES[:6])


@pytest.mark.parametrize(("columns", "rows"), [(49, 8), (44, 10), (100, 13)])
@pytest.mark.parametrize("count", range(2, 6))
def test_the_pairs_of_a_bout_lie_apart(columns, rows, count):
    deck = deal("durak").game.deck()
    pairs = [Pair(*deck[2 * at : 2 * at + 2]) for at in range(count)]
    board = Board(Size(columns, rows), pixels=True)
    draw_bout(board, board.area, pairs, LARGE, "plain", None)
    for one, other in pairwise(pairs):
        assert board.sprites[one.defence].region.right < board.sprites[other.attack].x
    assert all_readable(board, deck[: 2 * count])


@pytest.mark.parametrize("size", [(44, 20), (46, 48), (80, 24), (140, 45)])
@pytest.mark.parametrize("players", [1, 2, 4])
async def test_memorys_result_shows_every_pair_at_one_size(size, players):
    match = deal("memory", players, seed=1)
    while not match.outcome:
        (seat,) = match.waiting
        match.play(
            seat, bot("memory", "normal" if seat else "expert")(match.sight(seat), Random(1))
        )
    async with playing(match, size=size) as player:
        board = player.table.board
        cards = board.sprites.values()
        assert len(cards) == 26 and len({card.size for card in cards}) == 1
        assert all(board.area.contains_region(card.region) for card in cards)
        assert not any(one.region.overlaps(two.region) for one, two in combinations(cards, 2))


@pytest.mark.parametrize("size", [MEDIUM, Size(11, 8), LARGE, HUGE])
def test_a_cards_rank_never_touches_its_suit(size):
    for card in deal("duo").game.deck():
        if card.rank >= JACK:
            continue
        rows = pixel_face(card, size, "paper", 99, "", False)
        inked = {
            (x, 2 * y + half)
            for y, row in enumerate(rows)
            for x, (char, ink) in enumerate(zip(row.chars, row.inks, strict=True))
            for half, colour in enumerate([paper_of(ink), ink.split()[0]])
            if char in " ▄" and (colour if char == "▄" else paper_of(ink)) == card.suit
        }
        first, last = min(y for _, y in inked), max(y for _, y in inked)
        reached = [cell for cell in inked if cell[1] == first]
        for x, y in reached:
            near = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            reached += (near & inked) - set(reached)
        assert max(y for _, y in reached) < last, card


async def test_seven_seats_and_twelve_prizes():
    match = positions.gops_all_prizes()
    async with playing(match) as player:
        board = player.table.board
        prizes = [s for key, s in board.sprites.items() if key[0] == "prize"]
        assert len(prizes) == 12 and all(readable(board, s) for s in prizes)
        rows = [line for line in player.lines if "tied" in line][:7]
        assert all(name in row for name, row in zip(positions.LONG_NAMES, rows, strict=True))
        assert len({cell_len(row[: row.index("tied")]) for row in rows}) == 1
        assert "Tie Add · Aces High · Bid GOPS · Psych · 20 rounds" in player.lines[0]


@pytest.mark.parametrize("size", [(100, 30), (140, 45)])
async def test_a_war_that_takes_both_stacks(size):
    async with playing(positions.endless_war(), size=size) as player:
        await player.press("enter")
        board = player.table.board
        assert "It's a draw" in player.text and len(board.sprites) == 52
        told = next(y for y, line in enumerate(player.lines) if "It's a draw" in line)
        for sprite in board.sprites.values():
            assert sprite.region.bottom <= told
            assert not sprite.card or readable(board, sprite)


async def test_all_52_in_memory():
    async with playing(deal("memory", 4, seed=1)) as player:
        board = player.table.board
        assert len(board.sprites) == 52
        assert all(board.target_at((s.x, s.y)) == place for place, s in board.sprites.items())


@pytest.mark.parametrize("game", game_names())
async def test_a_replay_draws_at_every_size(game):
    luck = Random(game)
    async with playing(opening=lambda app: app.replay(Replay(deal(game)))) as player:
        for size in SIZES[:2] if game in SAMPLES else SIZES:
            await player.pilot.resize_terminal(*size)
            players, options = luck.choice([t for t in tables(game) if t[0] <= 4 or size[0] >= 80])
            match = deal(game, seats=positions.LONG_NAMES[:players], seed=1, **options)
            await player.app.push_screen(player.app.replay(Replay(play_at_random(match, 1))))
            for step in sorted({*range(0, len(match.played), 1 + len(match.played) // 12)}):
                player.screen.go_to(step)
                assert all(cell_len(line) == size[0] for line in player.lines)
            await player.press("end")
            assert player.screen.over
            await player.press("escape")


def draws_at_stale_sizes(canvas, monkeypatch):
    """The layout may lag behind a small window that has just grown."""
    for stale in product([1, 30, 80], range(1, 13)):
        with monkeypatch.context() as patch:
            patch.setattr(type(canvas), "outer_size", Size(*stale))
            assert canvas.picture().area.size == stale
    return bool(canvas.picture().targets)


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("over", [False, True])
async def test_a_table_draws_at_any_size(game, over, monkeypatch):
    match = deal(game, seed=1, **supplied(game, "SHORT", {}))
    async with playing(play_at_random(match, 1) if over else match) as player:
        assert draws_at_stale_sizes(player.table, monkeypatch)


async def test_the_picker_draws_at_any_size(monkeypatch):
    async with playing() as player:
        assert draws_at_stale_sizes(player.screen.menu, monkeypatch)


async def test_a_table_that_needs_more_room_says_how_much_and_can_be_left():
    match = deal("gops", 7, seed=1)
    async with playing(match, size=(44, 20), open_hands=True) as player:
        await player.until("It needs 44x22")
        await player.press("enter")
        assert not match.played
        await player.click("Back")
        await player.until(
            lambda: not any(isinstance(s, GameScreen) for s in player.app.screen_stack)
        )


@pytest.mark.parametrize("game", game_names())
def test_a_games_own_keys_are_not_taken_already(game):
    screen = screen_class(game)
    common = [GameScreen, SharedTable]
    if issubclass(screen.table_class, HandTable):
        common.append(HandTable)

    def keys(classes):
        bindings = [binding for each in classes for binding in vars(each).get("BINDINGS", ())]
        return {key for binding in bindings for key in binding.key.split(",")}

    # These pass the key on when they have no use for it: Space with no hand, Enter and s to skip.
    taken = keys(common) - {"enter", "s"} - (set() if find(game).hidden_hands else {"space"})
    assert not keys([screen, screen.table_class]) & taken


def test_no_screen_is_more_than_three_of_our_classes_deep():
    for module in pkgutil.walk_packages(ui.__path__, "cardtable.ui."):
        importlib.import_module(module.name)
    screens = [Page]
    for screen in screens:
        screens += screen.__subclasses__()
        ours = [each for each in screen.__mro__ if each.__module__.startswith("cardtable.")]
        assert len(ours) <= 3, ours
    assert len(screens) > 2 + len(game_names())
