"""Random play through the public interface, and reading records."""

import os
import subprocess
import tracemalloc
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from cardtable import deal, load
from cardtable.engine.catalogue import game_names
from tests.bench.speed_terminal import SCRIPT, store_finished


def rate(play_one, luck):
    """Moves a second, dealing included."""
    start, moves = perf_counter(), 0
    while perf_counter() - start < 0.2:
        moves += play_one(luck)
    return moves / (perf_counter() - start)


def ours(game, looking):
    def play_one(luck):
        match, moves = deal(game, seed=luck.getrandbits(64)), 0
        while match.waiting:
            seat = match.waiting[0]
            match.play(seat, luck.choice(match.sight(seat).moves if looking else match.moves(seat)))
            moves += 1
        return moves

    return play_one


def uno():
    import rlcard

    table = rlcard.make("uno", {"seed": 1})

    def play_one(luck):
        (state, _), moves = table.reset(), 0
        while not table.is_over():
            state, _ = table.step(luck.choice(list(state["legal_actions"])))
            moves += 1
        return moves

    return play_one


def goofspiel():
    import pyspiel

    game = pyspiel.load_game("goofspiel")

    def play_one(luck):
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(luck.choice(state.legal_actions()))
            else:
                state.apply_actions([luck.choice(state.legal_actions(seat)) for seat in (0, 1)])
                moves += 2
        return moves

    return play_one


def random_play():
    players = {"uno": uno(), "goofspiel": goofspiel()}
    players |= {
        (game, looking): ours(game, looking) for game in game_names() for looking in (False, True)
    }
    # By turns, so that all share whatever else the machine is doing.
    runs = [[rate(each, Random(run)) for each in players.values()] for run in range(15)]
    speeds = dict(zip(players, map(median, zip(*runs, strict=True)), strict=True))
    yield "Random play", "Moves a second", "Times RLCard", "Times OpenSpiel", "With a Sight a move"
    yield "RLCard Uno", f"{speeds['uno']:,.0f}", "", "", ""
    yield "OpenSpiel goofspiel", f"{speeds['goofspiel']:,.0f}", "", "", ""
    for game in game_names():
        speed, looking = speeds[game, False], speeds[game, True]
        ratios = f"{speed / speeds['uno']:.1f}", f"{speed / speeds['goofspiel']:.2f}"
        yield game, f"{speed:,.0f}", *ratios, f"{looking:,.0f}"


def timed(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def records():
    yield "Records", "ms", "Peak MiB"
    store_finished(Path(os.environ["CARDTABLE_HOME"]), 10_000)
    runs = [
        timed(lambda: subprocess.run([SCRIPT, "stats"], check=True, capture_output=True))
        for _ in range(5)
    ]
    yield "`cardtable stats`, 10,000 games, whole command", f"{median(runs) * 1000:.0f}", ""
    start = deal("memory", seed=1).to_text()
    for moves in (1000, 10_000, 90_000):
        text = start + "1 flip A1\n1 flip A2\n2 flip A1\n2 flip A2\n" * (moves // 4)
        taken = timed(lambda text=text: load(text))
        tracemalloc.start()
        load(text)
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        yield f"`load`, {moves:,} moves", f"{taken * 1000:.0f}", f"{peak:.1f}"
