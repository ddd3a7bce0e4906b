"""Pairs of matches that differ only in what one viewer can't know.

What the viewer knows is worked out from the rules and never from a Sight or an event, since a
leaked card would then count as seen. A card is known once it has been in the viewer's own hand or
in an open move. A game that turns cards up in any other way lists them with `shown(match)` in its
own test module. One whose rules tell everyone something about a hidden hand, such as the answer to
a question, lists those facts with `told(match)`, and twins then agree in them.
"""

from contextlib import suppress
from random import Random

from cardtable import deal
from cardtable.engine.match import Match, Played
from tests.decks import cards_in, play_at_random, positions, supplied


class NothingHidden(Exception):
    """The viewer could work out everything from the deal on, so there is no twin."""


def twins(game, seats, options, seed, moves, viewer):
    """Two matches that differ, but only in what `viewer` (a seat, or None) can't know.

    `seats` is a number of players, or a list as for `deal`. Both have the same seed and a stacked
    deck, so their records load. They stand after `moves` random moves; or earlier, if by then the
    game is over or the viewer has seen every card.
    """
    table = {"players" if isinstance(seats, int) else "seats": seats}
    dealt = deal(game, **table, seed=seed, **options)
    deck = dealt.game.chance.shuffled(dealt.game.deck(), "deal")
    one = play_at_random(Match(type(dealt.game), dealt.header._replace(deck=deck)), seed, moves)
    if one.outcome:
        one.rewind(len(one.played) - 1)
    random = Random(seed)
    while not (other := twin(one, viewer, random)):
        if not one.played:
            raise NothingHidden
        one.rewind(len(one.played) * 3 // 4)
    return one, other


def twin(one, viewer, random):
    """The twin of a match with a stacked deck, or None if none was found."""
    sealed, deck = _sealed(one, viewer), one.header.deck
    open_moves = [move for step, (_, move) in enumerate(one.played) if step not in sealed]
    shown = supplied(one.header.game, "shown", lambda match: ())(one)
    told = supplied(one.header.game, "told", lambda match: ())
    fixed = {*cards_in(_hands(one, viewer)), *shown}
    known = fixed.union(cards_in(open_moves))
    hidden = [at for at, card in enumerate(deck) if card not in known]
    random.shuffle(hidden)

    def changed(match, places=(), played=None):
        other = _replayed(match, places, played or match.played, sealed)
        if other and _hands(other, viewer) == _hands(one, viewer) and told(other) == told(one):
            return other
        return None

    # Moving every hidden card shows any leak. Where the moves made rule that out (a player who
    # drew held nothing to play), change as many pairs as they allow.
    if not (other := changed(one, hidden)):
        other = one
        for pair in zip(hidden[::2], hidden[1::2], strict=False):
            other = changed(other, pair) or other
    for step in sealed:
        seat, move = other.played[step]
        choices = [each for each in other.sight_at(step, seat).moves if each != move]
        if choices:
            played = list(other.played)
            played[step] = Played(seat, random.choice(choices))
            other = changed(other, played=played) or other
    # A card that was passed in secret and then played might as well have been its player's own.
    free = [at for at, card in enumerate(deck) if card not in fixed]
    passed = set(cards_in([other.played[step] for step in sealed]))
    for at in [at for at in free if other.header.deck[at] in passed & known]:
        swaps = (changed(other, (at, to)) for to in random.sample(free, len(free)) if to != at)
        other = next(filter(None, swaps), other)
    differ = positions(other)[-1] != positions(one)[-1] or other.played != one.played
    return other if differ else None


def _sealed(match, viewer):
    """Where in `played` the others' secret moves are, as long as the rules keep them so."""
    sealed, since = [], set()
    for step in reversed(range(len(match.played) if match.game.secret else 0)):
        since.update(event.kind for event in match.events_of(step + 1))
        seat, move = match.played[step]
        secret = match.game.is_secret(move) and match.game.secret[move.verb] not in since
        if secret and seat != viewer:
            sealed.append(step)
    return sealed


def _hands(match, viewer):
    """The viewer's own hand after each move."""
    if viewer is None or not match.game.hidden_hands:
        return []
    return [position.hands[viewer] for position in positions(match)]


def _replayed(match, places, played, sealed):
    """With the cards at these places of the deck moved round by one, in sealed moves too."""
    before = match.header.deck
    source = dict(zip(places, [*places[1:], *places[:1]], strict=True))
    deck = tuple(before[source.get(at, at)] for at in range(len(before)))
    other = Match(type(match.game), match.header._replace(deck=deck))
    if other.waiting != match.sight_at(0, None).waiting:
        return None  # The cards may decide who starts, and everyone sees who does.
    becomes = dict(zip(before, deck, strict=True))
    with suppress(ValueError):
        for step, (seat, move) in enumerate(played):
            if step in sealed:
                move = move._replace(cards=tuple(becomes.get(card, card) for card in move.cards))
            other.play(seat, move)
        return other
    return None
