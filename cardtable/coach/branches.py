"""New games that leave a finished one part of the way through. That one stays as it was."""

import time
from collections.abc import Iterable

from cardtable.coach.reviews import Mistake
from cardtable.engine.match import Match, Played
from cardtable.engine.record import TIME, Header
from cardtable.engine.seats import Seat


def better_line(match: Match, mistake: Mistake) -> Match:
    return _branch(match, match.header, [*match.played[: mistake.number - 1], *mistake.line])


def play_on(match: Match, step: int, seat: int, player: str) -> Match:
    """With a person in this seat, and computers in the others. It counts as aided."""
    seats = [each if each.level else Seat(level="expert") for each in match.header.seats]
    seats[seat] = Seat(match.header.seats[seat].name or player)
    began = time.strftime(TIME, time.gmtime())
    header = match.header._replace(
        seats=tuple(seats), began=began, used=("play-on",), stood_in=(), resigned=()
    )
    # The review has shown the moves that were still sealed, so they are made afresh.
    kept = step
    if match.game.is_secret(match.played[step].move):
        while kept and match.is_sealed(kept, at=step):
            kept -= 1
    return _branch(match, header, match.played[:kept])


def _branch(match: Match, header: Header, played: Iterable[Played]) -> Match:
    branch = Match(type(match.game), header)
    for seat, move in played:
        branch.play(seat, move)
    return branch
