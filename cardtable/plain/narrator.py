"""All that the plain mode says about a game. It is given Sights, and nothing else."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from cardtable.engine.cards import SUITS, Cards, faces
from cardtable.engine.moves import Move
from cardtable.engine.options import variants
from cardtable.engine.reading import Rules
from cardtable.engine.result import headline, standings
from cardtable.engine.seats import YOU
from cardtable.engine.sight import Outcome, Sight
from cardtable.engine.speech import rank_name, spoken
from cardtable.engine.text import capital, listed
from cardtable.engine.words import Words

_PRIVATE_USE = 0xE000


class Narrator:
    """Each method gives whole lines, ready to print."""

    def __init__(self, rules: Rules, names: Sequence[str], several_people: bool) -> None:
        self._rules = rules
        self._several_people = several_people
        # A name is put in last, so that someone called K is not spoken of as a king.
        self._names = [
            YOU if name == YOU else chr(_PRIVATE_USE + seat) for seat, name in enumerate(names)
        ]
        self._real_names = {_PRIVATE_USE + seat: name for seat, name in enumerate(names)}
        self._told = 0
        """How many events have been."""
        self._known: dict[int | None, Cards] = {}
        """Each seat's hand, as its player last heard of it."""

    def opening(self, sight: Sight[Any], levels: Sequence[str]) -> list[str]:
        """`levels` says what each computer is, and is empty for a person."""
        badges = variants(self._rules.declared, sight.options, len(self._names), self._names)
        players = [
            f"{name} ({level})" if level else name
            for name, level in zip(self._names, levels, strict=True)
        ]
        return self._said([f"{', '.join([self._rules.title, *badges])}: {listed(players)}"])

    def news(self, sight: Sight[Any]) -> list[str]:
        """What has happened since the last time. It must always get the same seat's Sight."""
        untold = range(self._told, len(sight.events))
        self._told = len(sight.events)
        return self._said(map(self._words(sight).announce, untold))

    def skip_to(self, sight: Sight[Any]) -> None:
        """After undo or a resume. Telling the past again would spoil a game of Memory."""
        self._told = len(sight.events)
        self._known.clear()

    def new_cards(self, sight: Sight[Any]) -> list[str]:
        """The whole hand at first, and from then on only what has come into it."""
        hand = _hand(sight)
        known = self._known.get(sight.seat)
        self._known[sight.seat] = hand
        new = tuple(card for card in hand if card not in (known or ()))
        if not new:
            return []
        if new == hand:
            return self.hand(sight)
        return self._said([f"New in {self._whose(sight)} hand: {_by_suit(new)}"])

    def hand(self, sight: Sight[Any]) -> list[str]:
        if not self._rules.hidden_hands:
            return [f"Nobody holds a hand in {self._rules.title}."]
        return self._said([f"{self._whose(sight)} hand: {_by_suit(_hand(sight)) or 'no cards'}"])

    def open_hands(self, sight: Sight[Any], hands: Sequence[Cards]) -> list[str]:
        return self._said(
            f"{self._names[seat]}'s hand: {_by_suit(hand) or 'no cards'}"
            for seat, hand in enumerate(hands)
            if seat != sight.seat
        )

    def table(self, sight: Sight[Any]) -> list[str]:
        return self._said(self._words(sight).table())

    def question(self, sight: Sight[Any], to_all: bool = False) -> list[str]:
        """What the seat may do, and then its moves by number."""
        words = self._words(sight)
        prompt = words.prompt()
        if self._several_people and sight.seat is not None and not to_all:
            prompt = f"{self._names[sight.seat]}, {prompt}"
        if all(move.place for move in sight.moves):
            # They have names already, and may be far too many to listen to.
            return self._said([f"{prompt}. Name its place"])
        offers = [f"{number}: {offer}" for number, offer in enumerate(_offers(words), 1)]
        return self._said([prompt, "; ".join(offers)])

    def hint(self, sight: Sight[Any], move: Move, why: str) -> list[str]:
        number = "" if move.place else f"number {sight.moves.index(move) + 1}, "
        return [" ".join(self._said([f"Hint: {number}{self._words(sight).move(move)}", why]))]

    def rules(self, page: str) -> list[str]:
        """The few lines with which a game's page opens, and where the rest is."""
        _, *paragraphs = re.split(r"\n+- |\n\n", page.partition("\n## ")[0])
        lines = [re.sub(r"[*`]", "", " ".join(paragraph.split())) for paragraph in paragraphs]
        return self._said(
            [*lines, f"For the full rules, run: cardtable rules {self._rules.name()}"]
        )

    def refusal(self, reason: str) -> list[str]:
        return self._said([reason])

    def result(self, outcome: Outcome) -> list[str]:
        lines = [headline(outcome, self._names)]
        if len(self._names) == 1:
            lines.append(outcome.reason)
        elif outcome.scores or len(self._names) > 2:
            lines.append(", ".join(standings(outcome, self._names)))
        return self._said(lines)

    def _words(self, sight: Sight[Any]) -> Words[Any]:
        return self._rules.words(sight, self._names)

    def _whose(self, sight: Sight[Any]) -> str:
        named = self._several_people and sight.seat is not None
        return f"{self._names[sight.seat or 0]}'s" if named else "your"

    def _said(self, sentences: Iterable[str]) -> list[str]:
        lines = [capital(spoken(sentence)) for sentence in sentences if sentence]
        # A full stop makes a screen reader pause.
        lines = [line if line.endswith((".", "!", "?")) else f"{line}." for line in lines]
        return [line.translate(self._real_names) for line in lines]


def _hand(sight: Sight[Any]) -> Cards:
    return getattr(sight.view, "hand", ())


def _by_suit(cards: Cards) -> str:
    """'six, nine and 10♥, and K♠' is far shorter to hear than each card with its suit."""
    suits = []
    for suit in SUITS:
        ordered = sorted((card for card in cards if card.suit == suit), key=lambda card: card.high)
        if ordered:
            ranks = [rank_name(card.rank) for card in ordered[:-1]]
            suits.append(listed([*ranks, faces(ordered[-1:])]))
    return "; ".join(suits)


def _offers(words: Words[Any]) -> list[str]:
    """Each move in words, less whatever it shares with the one before."""
    moves = words.sight.moves
    cards = [move.cards[0] for move in moves if len(move.cards) == 1]
    one_suit = len(cards) == len(moves) > 3 and len({card.suit for card in cards}) == 1
    offers = []
    last_start = None
    for move in moves:
        offer = words.move(move)
        start, _, end = offer.rpartition(" ")
        if move.card and start == last_start:
            offer = rank_name(move.card.rank) if one_suit else end
        offers.append(offer)
        last_start = start
    return offers
