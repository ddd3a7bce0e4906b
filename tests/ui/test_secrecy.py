"""Deals that differ only in what a viewer can't know give equal screens, cell for cell."""

import pytest
from textual import events
from textual.widget import Widget

from cardtable import deal, load
from cardtable.engine.catalogue import find, game_names
from cardtable.table.access import SeatAccess
from cardtable.table.table import Table
from cardtable.ui.play.hand_over import HandOver
from cardtable.ui.play.opening import game_screen
from cardtable.ui.play.screen import GameScreen
from cardtable.ui.widgets import game_table
from cardtable.ui.widgets.canvas import CanvasWidget
from tests.decks import tables
from tests.pilot import playing
from tests.sample import SAMPLES
from tests.twins import twins


def least_and_most(game):
    """The usual table, and the largest with the most switches and choices changed."""
    rules = find(game)
    players = rules.sizes[-1]
    usual = rules.settle(players, {})
    choices = [each.name for each in rules.declared if not isinstance(each.allowed(players), range)]
    mixes = [{name: mix[name] for name in choices} for size, mix in tables(game) if size == players]
    most = max(mixes, key=lambda mix: len(mix.items() - usual.items()))
    both = [(game, rules.usual_size(), {}), (game, players, most)]
    return both[1:] if game in SAMPLES else both


TABLES = [
    table for game in game_names() if find(game).hidden_hands for table in least_and_most(game)
]
PRYING = ["left", "enter", "up", "7", "k", "a", "d", "i", "u", "tab", "enter"]


@pytest.fixture
def clock(monkeypatch):
    """Animations stand still, at the time that a test sets."""
    time = [0.0]
    monkeypatch.setattr(game_table, "monotonic", lambda: time[0])
    return time


def shown_by(player):
    """Every cell with its colours, and the terminal's cursor, which a magnifier would follow."""
    if player.screen._layout_required:
        player.screen._on_timer_update()
    leaves = [each for each in player.screen.walk_children(Widget) if each.display]
    if not all(isinstance(w, CanvasWidget) for w in leaves):
        return player.strips, player.app.cursor_position
    # The same cells, without the compositor, which takes most of these tests' time.
    for canvas in leaves:
        canvas.flush()
        canvas.render_lines(canvas.outer_size.region)
    cells = [(each.region, each.board.chars, each.board.inks) for each in leaves]
    return cells, player.app.cursor_position


async def frames(player, clock):
    seen = []
    for _ in range(8):
        player.table.redraw()
        seen.append(shown_by(player))
        clock[0] += 1 / 16
    return seen


async def pry(player):
    """What the screen shows for keys, and for the pointer along the hand."""
    seen = []
    for key in PRYING:
        await player.press(key)
        seen.append(shown_by(player))
    for x in range(10, 70, 20):
        await player.mouse((events.MouseMove, (x, player.app.size.height - 4), 0))
        await player.click_at(x, player.app.size.height - 4)
        seen.append(shown_by(player))
    return seen


async def hand_over(player, match, clock):
    """All that shows from the last move on, if that hands the keyboard over."""
    last, replayed = match.played[-1], load(match.to_text())
    replayed.rewind(len(match.played) - 1)
    await player.app.push_screen(player.app.seat(replayed, hints=True))
    screen, seen = player.screen, []
    screen.hand_over.holder = last.seat
    screen.update()
    await player.press("space", "right")
    screen.play(last.move, last.seat)
    assert len(replayed.played) == len(match.played)
    if screen.hand_over.hidden and not screen.over:
        seen = await frames(player, clock) + await pry(player)
    await player.app.pop_screen()
    return seen


async def hidden_screens(game, players, options, clock, size=(80, 24), after=(1, 4, 9)):
    """For several twin deals, a pair of everything that was shown."""
    pairs = []
    async with playing(speed="normal", size=size) as player:
        for moves in after:
            pair = twins(game, players, options, "screens", moves, None)
            pairs.append([await hand_over(player, match, clock) for match in pair])
    assert any(one for one, _ in pairs)
    return pairs


@pytest.mark.parametrize(("game", "players", "options"), TABLES)
async def test_hidden_hands_show_nothing_animations_included(
    game, players, options, clock, no_guard
):
    size = (140, 45) if players == 2 else (80, 24)
    for one, other in await hidden_screens(game, players, options, clock, size):
        assert bool(one == other)


@pytest.mark.parametrize(
    ("game", "players", "options"),
    TABLES + [least_and_most(game)[0] for game in game_names() if not find(game).hidden_hands],
)
async def test_a_seat_sees_only_what_it_may(game, players, options, clock):
    async with playing(speed="normal") as player:
        for moves in (0, 3, 10):
            shown = []
            for match in twins(game, players, options, "screens", moves, 1):
                await player.app.push_screen(game_screen(SeatAccess(Table(match), [1])))
                shown.append(await frames(player, clock))
                await player.app.pop_screen()
            assert bool(shown[0] == shown[1])


async def test_the_terminals_cursor_rests_on_the_prompt_once_a_bid_is_sealed(no_guard):
    async with playing(deal("gops", seats=["Ann", "Bob"], seed=1)) as player:
        await player.press("space", "k")
        assert "Ann, choose" in player.text
        await player.press("enter")
        lines = player.lines
        x, y = player.app.cursor_position
        assert lines[y][x:].startswith("Pass the keyboard to Bob")


async def test_a_hidden_hand_given_to_the_table_is_caught(clock, no_guard, monkeypatch):
    # The scene gets the hidden hand, and draws it face down as ever: only the prompts can tell.
    monkeypatch.setattr(HandOver, "viewer", property(lambda self: self.holder))
    pairs = await hidden_screens(*TABLES[0], clock, after=[1])
    assert any(one != other for one, other in pairs)


@pytest.mark.parametrize("game", [game for game in game_names() if find(game).secret])
async def test_a_secret_move_left_on_the_screen_is_caught(game, clock, no_guard, monkeypatch):
    play = GameScreen.play

    def leaky(screen, move, *seats):
        play(screen, move, *seats)
        screen.say(f"Done: {move}", "dim")

    monkeypatch.setattr(GameScreen, "play", leaky)
    pairs = await hidden_screens(*least_and_most(game)[0], clock, after=[1])
    assert any(one != other for one, other in pairs)
