"""Players to measure Durak's expert against, written apart from the bots and their training."""

import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.games.durak.bots.habits import going_round
from cardtable.games.durak.rules import TAKE

FIRST_RELEASE = "2871627"


def cheapest(sight, random):
    """Cheapest card first. While there is a stock, a trump is spent only to beat a card."""
    if going_round(sight):
        return random.choice(sight.moves)
    view, trumps = sight.view, sight.view.trump.suit
    spends = not view.stock or not view.table
    moves = [
        move
        for move in sight.moves
        if move.card and (move.card.suit != trumps or spends or move.verb == "beat")
    ]
    return min(
        moves,
        key=lambda move: (move.card.suit == trumps, move.verb == "beat", move.card.high),
        default=sight.moves[-1],
    )


def old_expert(sight, random):
    """The first release's expert. It knows no sets, so it is shown them as single cards."""
    events = []
    for event in sight.events:
        single = event.kind != "attack"
        events += [event] if single else [event._replace(cards=(card,)) for card in event.cards]
    moves = tuple(move for move in sight.moves if move.verb != "attack" or len(move.cards) == 1)
    return _from_history().expert(sight._replace(events=tuple(events), moves=moves), random)


def hoarder(stop, then=old_expert):
    """Takes every attack while the stock is over `stop`."""

    def move(sight, random):
        return TAKE if TAKE in sight.moves and sight.view.stock > stop else then(sight, random)

    return move


@cache
def _from_history():
    def git(*words):
        return subprocess.check_output(["git", *words], cwd=Path(__file__).parents[2], text=True)

    with TemporaryDirectory() as folder:
        Path(folder, "old_durak").mkdir()
        for path in git("ls-tree", "--name-only", FIRST_RELEASE, "cardtable/bots/durak/").split():
            source = git("show", f"{FIRST_RELEASE}:{path}")
            copy = Path(folder, "old_durak", Path(path).name)
            source = source.replace("cardtable.bots.durak", "old_durak")
            # What it took from the game's package is now in the rules.
            copy.write_text(source.replace("games.durak import", "games.durak.rules import"))
        sys.path.append(folder)
        return import_module("old_durak")
