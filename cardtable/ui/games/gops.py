"""GOPS: the prizes on offer, the last bids, and why one of them won."""

from collections.abc import Iterator

from textual.geometry import Region, Size

from cardtable.engine.cards import Card, Cards, faces
from cardtable.engine.moves import Event, Move
from cardtable.engine.sight import Sight
from cardtable.engine.text import counted, listed
from cardtable.games.gops import View, judge, worth
from cardtable.ui.drawing.board import Board, Sprite
from cardtable.ui.drawing.canvas import Action, Key
from cardtable.ui.drawing.columns import clip
from cardtable.ui.drawing.faces import GRAND, UNCOVERED, Look, fitting
from cardtable.ui.drawing.pile import mat, pile, spread
from cardtable.ui.games.gops_ledger import ledger
from cardtable.ui.games.holding import HandScene

_PLURALS = ("", "aces", *[f"{rank}s" for rank in range(2, 11)], "jacks", "queens", "kings")


class GopsScene(HandScene[View]):
    verb = "Bid"
    least_rows = 13
    key_help = (*HandScene.key_help, ("Tab", "Scores by round"))
    _sheet_open = False

    def order(self, card: Card) -> tuple[int, ...]:
        return (self._worth((card,)),)

    def first_choice(self, cards: list[Card]) -> Card:
        return min(cards, key=lambda card: abs(self._worth((card,)) - self._worth(self.view.offer)))

    def notable(self, sight: Sight[View]) -> bool:
        return sight.events[-1].kind != "seal"

    def pause(self, pace: float) -> float:
        return (0.5 if self.sight.seat is not None else 1.8) * pace

    def keys(self) -> list[Key]:
        sheet = Key("Tab", "Cards" if self._sheet_open else "Score sheet", Action("typed('tab')"))
        return super().keys() + [sheet] * bool(self.view.sheet and not self.sight.outcome)

    def typed(self, key: str) -> Move | None:
        self._sheet_open = key == "tab" and not self._sheet_open and bool(self.view.sheet)
        return super().typed(key)

    def draw_table(self, board: Board, area: Region) -> None:
        view, players = self.view, len(self.names)
        sheet = self._sheet_open or (bool(self.sight.outcome) and len(view.sheet) > 1)
        _, area = area.split_horizontal(ledger(board, area, self, sheet))
        if area.height < (7 if self.sight.outcome else 3):
            return
        captions = area.height >= 7
        size = fitting(area.width // 8, area.height - 2 * captions, GRAND)
        area = mat(board, area, size.height + 2)
        y = area.y + (area.height - size.height) // 2
        # The last bids are in the ledger too, so as cards they give way to a long row of prizes.
        bids = (size.width + 3) * players
        if not captions or 2 * size.width + 8 + 4 * len(view.offer) + bids > area.width:
            bids = 0
        offer, shown = area.split_vertical(area.width - max(bids, area.width // 2 * bool(bids)))
        if 2 * size.width + 8 + 4 * len(view.offer) > offer.width:
            offer, shown = area.split_vertical(area.width - bids)
        self._draw_offer(board, offer, y, size, captions)
        if bids:
            self._draw_bids(board, shown, y, size)

    def _draw_offer(self, board: Board, area: Region, y: int, size: Size, captions: bool) -> None:
        view, beside = self.view, 0 if captions else 11
        room = area.width - size.width - 7 - 2 * beside
        step, wide = spread(max(1, len(view.offer)), room, size)
        x = area.x + (area.width - wide - size.width - 3) // 2 + 1
        heap = pile(board, x, y, size, view.pile, "deck")
        fan = Region(heap.right + 3, y, wide, size.height)
        board.anchor("prize", *board.anchors.get(view.last and view.last.winner, (x, y)))
        for at, card in enumerate(view.offer):
            key, showing = ("prize", card, at), step if at < len(view.offer) - 1 else UNCOVERED
            board.card(
                Sprite(card, fan.x + at * step, y, size, "plain", key, "deck", "prize", 1, showing)
            )
        left = min(view.pile, max(0, len(view.unspent[0]) - 1))
        points = counted(self._worth(view.offer), "point") if view.offer else ""
        if captions:
            board.centre(heap.grow((0, 2, 0, 2)), heap.bottom, f"{left} to come", "dim")
            board.centre(fan.grow((0, 2, 0, 2)), y - 1, "On offer" * bool(points), "dim")
            board.centre(fan.grow((0, 2, 0, 2)), fan.bottom, points, "accent bold")
        else:
            board.text(x - beside - 2, y + size.height // 2, f"{left:2} to come", "dim")
            board.text(fan.right + 1, y + size.height // 2, points, "accent bold")

    def _draw_bids(self, board: Board, area: Region, y: int, size: Size) -> None:
        last, step = self.view.last, min(size.width + 7, area.width // len(self.names))
        left = area.x + (area.width - step * len(self.names)) // 2
        board.centre(area, y - 1, "Last bids", "dim")
        for seat, name in enumerate(self.names):
            box = Region(left + seat * step, y, step, size.height)
            x, won = box.x + (step - size.width) // 2, last is not None and last.winner == seat
            board.stamp(Sprite(None, x, y, size, "slot"))
            if last:
                look: Look = "won" if won else "plain"
                look = "dull" if seat in last.cancelled + last.psyched else look
                key = ("bid", seat, last.bids, last.prizes)
                board.card(Sprite(last.bids[seat], x, y, size, look, key))
            board.centre(box, box.bottom, clip(name, step - 1), "accent bold" if won else "dim")

    def _worth(self, cards: Cards) -> int:
        return sum(worth(card.rank, bool(self.sight.options["aces-high"])) for card in cards)

    def status(self) -> str:
        options, view = self.sight.options, self.view
        if self.sight.outcome:
            return ""
        bid = f"Bid {int(options['cards']) - len(view.unspent[0]) + 1} of {options['cards']}"
        several = options["rounds"] != 1 or options["target"]
        return f"Round {len(view.sheet) + 1} · " * bool(several) + bid

    def task(self) -> str:
        return "bid"

    def prompt(self) -> str:
        offer = self.view.offer
        prize = {1: f"the {offer[0].face}", 2: "both prizes"}.get(len(offer))
        return f"choose your bid for {prize or f'all {len(offer)} prizes'}"

    def story(self) -> Iterator[str]:
        events = self.sight.events
        for at in reversed(range(len(events))):
            if events[at].kind in ("win", "tie"):
                swopped = any(event.kind == "swop" for event in events[at + 1 : at + 2])
                ended = any(event.kind == "round" for event in events[at + 1 : at + 2])
                yield self._verdict(events[at - 1].cards, events[at], swopped, ended)
            elif line := self.tell(events[at]):
                yield line
        yield f"The first prize is {events[0].cards[0].face}"

    def tell(self, event: Event) -> str:
        several = self.sight.options["rounds"] != 1 or self.sight.options["target"]
        return f"Round {event.number} is over" if event.kind == "round" and several else ""

    def _verdict(self, bids: Cards, result: Event, swopped: bool, ended: bool) -> str:
        options, ranks = self.sight.options, [bid.rank for bid in bids]
        _, cancelled, psyched = judge(ranks, bool(options["aces-high"]), bool(options["psych"]))
        equal = listed(dict.fromkeys(_PLURALS[ranks[seat]] for seat in cancelled))
        if result.seat is None:
            fate = {"add": "the prize stays", "rebid": "bid again", "bye-bye": "the prize is lost"}
            then = fate["bye-bye" if ended else str(options["ties"])]
            return f"The {equal} tied: {then}" + ", and hands were exchanged" * swopped
        won = bids[result.seat]
        reasons = [f"the {equal} cancelled"] * bool(cancelled)
        if psyched:
            low = min(bids[s] for s in range(len(bids)) if s not in cancelled)
            reasons.append(f"{low.face} psyched out {faces(bids[seat] for seat in psyched)}")
        elif won.rank == 1 and options["aces-high"]:
            reasons.append("aces are high")
        if reasons[1:]:
            reasons[0] = "ties cancelled"  # To fit one line. The ledger says which.
        who, why = clip(self.who(result), 12), ": " * bool(reasons) + "; ".join(reasons)
        return f"{who} won {counted(result.number, 'point')} with {won.face}{why}"
