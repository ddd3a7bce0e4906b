"""The review and the puzzle, on the screen."""

import asyncio
from concurrent.futures import Executor, Future

from cardtable import deal, load
from cardtable.coach import puzzles
from cardtable.coach.reviews import reviewed
from cardtable.engine.seats import Seat
from cardtable.storage.history import History
from cardtable.storage.solved import is_solved
from cardtable.table.access import SeatAccess
from cardtable.table.replay import Replay
from cardtable.table.table import Table
from cardtable.ui.messages import ShowPuzzle, ShowReview
from cardtable.ui.play.opening import game_screen
from tests.decks import play_at_random
from tests.games.durak.test_coach import thrown
from tests.pilot import flush, playing


def lost_game():
    match, puzzle = thrown()
    seats = [Seat("Bob"), Seat("Bob")]
    seats[puzzle.seat] = Seat("Ann")
    match.header = match.header._replace(seats=tuple(seats))
    return match, len(load(puzzle.record).played), puzzle.seat


async def test_from_the_result_to_the_mistake_its_win_and_a_game_from_there(no_guard):
    match, step, ann = lost_game()
    record = match.to_text()
    async with playing(opening=lambda app: game_screen(SeatAccess(Table(match), [ann]))) as player:
        await player.until("Review")
        await player.click("Review")
        await player.until("lost a forced win")
        review = player.screen
        for size in [(44, 20), (140, 45), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.until(lambda size=size: review.outer_size == size)
            await player.until("force.")
            hands = [card for seat in (0, 1) for card in match.sight_at(step, seat).view.hand]
            assert all(card.face in player.text for card in hands)
            assert "best" in player.text and "played" in player.text and review.step == step

        await player.press("home")
        y = max(y for y, line in enumerate(player.lines) if "▲" in line and "─" in line)
        await player.click_at(player.lines[y].rindex("▲") + 1, y - 1)
        assert review.step == step

        await player.click("Show the win")
        await player.press("end")
        assert "Bob is the durak" in player.text
        await player.press("escape")
        await player.click("Play from here")
        await player.until(lambda: player.screen is not review)
        assert player.screen.live and player.screen.step == step and player.screen.hand_over.to_act
        assert match.to_text() == record


async def test_a_review_without_a_mistake_opens_at_the_first_suggestion():
    match = play_at_random(deal("gops", 3, seed=1, cards=8), 1)
    first, second, *_ = reviewed(match, 0).suggestions
    async with playing() as player:
        player.app.post_message(ShowReview(Replay(match), 0))
        await player.until(f"the coach would bid {first.better.card.face}")
        assert player.screen.step == first.number - 1 and first.why[:30] in player.text
        await player.press("n")
        assert player.screen.step == second.number - 1


async def test_an_error_costs_only_the_review_or_the_puzzle(monkeypatch):
    monkeypatch.setattr("cardtable.games.gops.coach.assess", lambda *_: 1 / 0)
    monkeypatch.setattr("cardtable.games.durak.puzzles.from_seed", lambda *_: 1 / 0)
    async with playing(size=(44, 20)) as player:
        player.app.post_message(ShowPuzzle())
        await player.until("can't set a puzzle")
        player.app.post_message(ShowReview(Replay(play_at_random(deal("gops", cards=2), 1))))
        await player.until("can't look at this game")


class Stuck(Executor):
    """Nothing that it is given ever ends."""

    def __init__(self):
        self.jobs = []

    def submit(self, *work):
        self.jobs.append(Future())
        return self.jobs[-1]


async def test_a_review_waits_in_the_spare_worker_and_esc_stops_it():
    match = play_at_random(deal("gops", seed=1, cards=3), 1)
    async with playing() as player:
        pool = player.app.pool = Stuck()
        pool.spare = Stuck()
        player.app.post_message(ShowReview(Replay(match)))
        await player.until("Reviewing")
        await player.press("right")
        assert player.screen.step and not pool.jobs
        await player.press("escape")
        await player.until(pool.spare.jobs[0].cancelled)

        player.app.post_message(ShowReview(Replay(match, public=True)))
        await player.until("only for those who played")
        watching = SeatAccess(Table(match), (), on_server=True)
        await player.app.push_screen(game_screen(watching))
        await player.until("Replay")
        assert "Review" not in player.text and len(pool.spare.jobs) == 1


async def test_a_puzzle_is_lost_tried_again_and_solved_and_counts_for_nothing(
    no_guard, monkeypatch, home
):
    monkeypatch.setattr("cardtable.coach.puzzles.today", lambda: "2026-01-31")
    match, step, seat = lost_game()
    (home / "finished").mkdir(parents=True)
    (home / "finished/lost.txt").write_text(match.to_text(), "utf-8")
    async with playing(size=(44, 20)) as player:
        player.app.post_message(ShowPuzzle())
        await player.until("go out first")
        assert not list(player.table.story())  # The solver made none of the moves before it.
        player.screen.attempt(match.played[step].move)
        await player.until(lambda: player.screen.over)
        assert list(player.table.story())
        assert "loses, like this" in player.text and "Rematch" not in player.text
        with monkeypatch.context() as patch:
            patch.setattr("cardtable.ui.play.puzzle._own_games", lambda *_: [])
            await player.click("Missed (y)")
            await player.until("No forced win")
        await player.click("Try again")
        await player.until("go out first")
        assert not is_solved(player.app.home, "2026-01-31")
        while not player.screen.over:
            move = puzzles.hint(player.screen.parts[0]._before.record).move
            await player.press("i")
            await player.until(f"Hint: {player.table.words.move(move)}")
            player.screen.attempt(move)
            await player.until(lambda: player.screen.over or player.table.sight.moves)
            await asyncio.sleep(0)
        await player.until("Solved!")
        flush()
        await player.press("plus")
        await player.until("Sun 1 Feb 2026")
        assert "✓" not in player.text
        await player.press("minus")
        await player.until("Sat 31 Jan 2026 ✓")
        await player.press("y")
        await player.until("Ann's")
        assert (player.screen.step, player.screen.access.seats) == (step, (seat,))
        flush()
        assert len(History(player.app.home.saves)) == 1 and not list(home.glob("games/*"))
