"""GOPS in sentences: above all, why a bid won."""

from collections.abc import Iterator

from cardtable.engine.cards import ACE, RANKS, Cards, faces
from cardtable.engine.moves import Event
from cardtable.engine.text import counted, listed
from cardtable.engine.words import Words

from .bidding import judge, worth
from .rules import View

_PLURALS = ("", "aces", *[f"{rank}s" for rank in range(2, 11)], "jacks", "queens", "kings")
_AFTER_A_TIE = {"add": "the prize stays", "rebid": "bid again", "bye-bye": "the prize is lost"}


class GopsWords(Words[View]):
    @property
    def several_rounds(self) -> bool:
        return self.sight.options["rounds"] != 1 or bool(self.sight.options["target"])

    def worth(self, cards: Cards) -> int:
        return sum(worth(card.rank, bool(self.sight.options["aces-high"])) for card in cards)

    def status(self) -> str:
        if self.sight.outcome:
            return ""
        cards = int(self.sight.options["cards"])
        spent = cards - len(self.view.unspent[0])
        bid = f"Bid {spent + 1} of {cards}"
        return f"Round {len(self.view.sheet) + 1} · {bid}" if self.several_rounds else bid

    def task(self) -> str:
        return "bid"

    def prompt(self) -> str:
        match self.view.offer:
            case (prize,):
                return f"choose your bid for the {prize.face}"
            case (_, _):
                return "choose your bid for both prizes"
        return f"choose your bid for all {len(self.view.offer)} prizes"

    def story(self) -> Iterator[str]:
        yield from super().story()
        yield f"The first prize is {faces(self.sight.events[0].cards)}"

    def tell(self, event: Event) -> str:
        if event.kind == "show":
            names = [self.shorten(name, 10) for name in self.names]
            bids = [f"{name} {bid.face}" for name, bid in zip(names, event.cards, strict=True)]
            return "Bids: " + ", ".join(bids)
        if event.kind == "round" and self.several_rounds:
            return f"Round {event.number} is over"
        return ""

    def line(self, at: int) -> str:
        events = self.sight.events
        if events[at].kind == "win":
            return self._won(events[at - 1].cards, events[at])
        if events[at].kind == "tie":
            following = events[at + 1].kind if at + 1 < len(events) else ""
            return self._tied(events[at - 1].cards, following)
        return self.tell(events[at])

    def announce(self, at: int) -> str:
        """The prompt names a lone prize, but not one that joins others."""
        event = self.sight.events[at]
        if event.kind == "prize" and at and self.sight.events[at - 1].kind in ("tie", "swop"):
            return f"The next prize is the {faces(event.cards)}"
        return self.line(at)

    def table(self) -> list[str]:
        view = self.view
        lines = [
            self.status(),
            f"On offer: {faces(view.offer)}, worth {self.worth(view.offer)}",
            self.tally(view.points, "point"),
        ]
        for seat, cards in enumerate(view.unspent):
            if seat != self.sight.seat:
                ranks = ", ".join(RANKS[card.rank] for card in cards)
                lines.append(f"Left to {self.whom(seat)}: {ranks}")
        return lines

    def _tied(self, bids: Cards, following: str) -> str:
        ties = "bye-bye" if following == "round" else str(self.sight.options["ties"])
        line = f"The {_ranks_of(bids)} tied: {_AFTER_A_TIE[ties]}"
        return f"{line}, and hands were exchanged" if following == "swop" else line

    def _won(self, bids: Cards, win: Event) -> str:
        assert win.seat is not None
        aces_high = bool(self.sight.options["aces-high"])
        ranks = [bid.rank for bid in bids]
        _, cancelled, psyched = judge(ranks, aces_high, bool(self.sight.options["psych"]))
        best = bids[win.seat]

        reason = ""
        if psyched:
            lowest = min(bid for seat, bid in enumerate(bids) if seat not in cancelled)
            reason = f"{lowest.face} psyched out {faces(bids[seat] for seat in psyched)}"
        elif aces_high and best.rank == ACE:
            reason = "aces are high"
        if cancelled and reason:
            reason = f"ties cancelled; {reason}"  # To fit one line. The bids show which.
        elif cancelled:
            reason = f"the {_ranks_of(tuple(bids[seat] for seat in cancelled))} cancelled"

        winner = self.shorten(self.who(win), 12)
        line = f"{winner} won {counted(win.number, 'point')} with {best.face}"
        return f"{line}: {reason}" if reason else line


def _ranks_of(bids: Cards) -> str:
    """'queens and 7s'."""
    return listed(dict.fromkeys(_PLURALS[bid.rank] for bid in bids))
