"""What the network is told: facts about a position and about each move, as numbers of rows.

No fact names a plain suit, so what is learned of one holds for all three. Most count the cards
that matter, such as those that beat mine, so they hold for every pack and table too. Of another
hand, only its size and its cards that have shown are read. Training compiles this with numba, and
any change to it needs new weights.
"""

from ..position import HAND
from . import model as m
from .model import State, beaters, of_rank, rank, suit

Kind = tuple[int, int, int, int, int, int]
"""A kind of fact: its first row, and how many values each of its five parts can have."""


class Rows:
    """Gives each kind of fact its own rows in a table of weights."""

    def __init__(self, used: int = 0) -> None:
        self.used = used

    def __call__(self, a: int, b: int = 1, c: int = 1, d: int = 1, e: int = 1) -> Kind:
        first, self.used = self.used, self.used + a * b * c * d * e
        return first, a, b, c, d, e


def fact(kind: Kind, a: int, b: int = 0, c: int = 0, d: int = 0, e: int = 0) -> int:
    """The row for these values. The last value of each part stands for any more."""
    first, na, nb, nc, nd, ne = kind
    row = (a if a < na else na - 1) * nb + (b if b < nb else nb - 1)
    row = (row * nc + (c if c < nc else nc - 1)) * nd + (d if d < nd else nd - 1)
    return first + row * ne + (e if e < ne else ne - 1)


_LEADING, _ADDING, _PILING, _DEFENDING, _TRANSFERRING = range(5)

POSITION = Rows()
_RULES = POSITION(4, 3, 2)
_SEATS = POSITION(5, 2, 2, 3)
_PACK = POSITION(3, 5, 2)
_STOCK = POSITION(26, 2)
_ROOM = POSITION(4, 7, 4)
_REFILL = POSITION(2, 4, 10)
_TRUMP_CARD = POSITION(4, 13)
_MY_SIZE, _FOE_SIZE = POSITION(3, 18), POSITION(3, 18)
_SIZES = POSITION(2, 8, 8)
_FOE_HIDDEN = POSITION(7, 4)
_TRUMPS = POSITION(6, 4, 5)
_DEFENCE = POSITION(2, 2, 4, 2)
_OTHER = POSITION(5, 2, 8)
_ROLES = POSITION(6, 6)
_MY_CARD = POSITION(4, 26)
_MY_EDGE = POSITION(2, 3, 4, 3, 2)
_FOE_CARD = POSITION(2, 26)
_FOE_EDGE = POSITION(2, 3, 3, 2, 2)
_CARD_AT = POSITION(6, 26)
_RANK = POSITION(4, 2, 4, 4, 2)
_MY_SET, _FOE_SET = POSITION(3, 13), POSITION(3, 13)
_SUIT = POSITION(4, 3, 3, 3, 2)

MOVE = Rows(1)
NO_MOVE = 0
"""The one fact of the row that asks for the chance to win as things stand."""
_HOLD = MOVE(4, 5, 7)
_HOLD_DRAW = MOVE(4, 4, 8)
_CARD = MOVE(5, 26)
_WHEN = MOVE(5, 2, 5, 4)
_SAME = MOVE(10, 4, 2, 4, 4)
_IN_SUIT = MOVE(10, 3, 3, 3, 3)
_ABOVE = MOVE(10, 5, 4, 3)
_ORDER = MOVE(5, 4, 7, 2)
_DRAW = MOVE(5, 4, 8)
_ANSWER = MOVE(5, 3, 3, 3, 2)
_COVER = MOVE(2, 2, 4, 2, 3)


def face(card: int) -> int:
    """0 to 12 for a plain card of any suit, and 13 to 25 for a trump."""
    return rank(card) if card & m.PLAIN else 13 + rank(card)


def foe_of(state: State) -> int:
    """The rival who matters most to the seat to move: the other end of the attack."""
    if state[m.TURN] != state[m.DEFENDER]:
        return state[m.DEFENDER]
    leader = state[m.LEADER]
    return m.next_in(state, state[m.TURN]) if state[m.PLACES + leader] else leader


def unknown(state: State) -> int:
    """The cards that the seat to move can't place. If one hand must hold them all, none."""
    cards = state[m.PACK] & ~state[m.SEEN] & ~state[state[m.TURN]]
    for seat in range(state[m.PLAYERS]):
        if not cards & ~state[seat]:
            return 0
    return cards


def can_beat(hand: int, attacks: int) -> bool:
    while attacks:
        cards = hand & beaters(attacks & -attacks)
        if not cards:
            return False
        hand ^= cards & -cards
        attacks &= attacks - 1
    return True


def of_position(state: State) -> list[int]:
    me, foe, unseen = state[m.TURN], foe_of(state), unknown(state)
    mine, theirs, role = state[me], state[foe] & ~unseen, _role(state)
    stock, phase, players = state[m.STOCK], _phase(state), state[m.PLAYERS]
    size, foe_size, unbeaten = mine.bit_count(), state[foe].bit_count(), state[m.UNBEATEN]
    defending, late = int(role == _DEFENDING), int(stock == 0)
    drawer, undrawn = _refill(state, 0, state[m.TAKING] == 1)
    pack = (state[m.PACK].bit_count() - 24) // 12
    facts = [
        fact(_RULES, role, state[m.RULES], state[m.TOGETHER]),
        fact(_SEATS, state[m.LEFT] - 2, state[m.TEAMS], late, players - state[m.LEFT]),
        fact(_PACK, pack, phase, HAND - state[m.MOST]),
        fact(_STOCK, stock, defending),
        fact(_ROOM, role, state[m.ROOM], unbeaten.bit_count()),
        fact(_REFILL, defending, drawer, undrawn),
        fact(_MY_SIZE, (phase + 1) // 2, size),
        fact(_FOE_SIZE, (phase + 1) // 2, foe_size),
        fact(_SIZES, late, size, foe_size),
        fact(_FOE_HIDDEN, foe_size - theirs.bit_count(), state[m.FEINTS + foe]),
        fact(_TRUMPS, _trumps(mine), _trumps(theirs), _trumps(unseen)),
    ]
    if stock:
        facts.append(fact(_TRUMP_CARD, drawer, rank(state[m.TRUMP])))
    if defending:
        threats = (theirs & state[m.RANKS]).bit_count()
        plain, able = can_beat(mine & m.PLAIN, unbeaten), can_beat(mine, unbeaten)
        facts.append(fact(_DEFENCE, int(plain), int(able), threats, late))
    if state[m.LEFT] > 2:
        _add_others(facts, state, foe, unseen)
    add_cards(facts, _CARD_AT, 0, unseen & m.TRUMPS)
    add_cards(facts, _CARD_AT, 1 + defending, unbeaten)
    add_cards(facts, _CARD_AT, 3, state[m.TABLE] ^ unbeaten)
    add_cards(facts, _MY_CARD, phase, mine)
    add_cards(facts, _FOE_CARD, late, theirs)
    _add_edges(facts, state, mine, theirs, unseen)
    _add_ranks(facts, state, mine, theirs, unseen)
    for each in range(3):
        cards = m.FIRST_SUIT << each
        ours, known, out = mine & cards, theirs & cards, unseen & cards
        top = 0 if ours > known | out else 1 if ours > known else 2
        lacks = int(out & state[m.LACKS + foe] != 0)
        facts.append(
            fact(_SUIT, ours.bit_count(), known.bit_count(), (out.bit_count() + 2) // 3, top, lacks)
        )
    return facts


def of_move(state: State, move: int) -> list[int]:
    me, verb, cards, role = state[m.TURN], move & m.VERB, move & m.CARDS, _role(state)
    phase, table = _phase(state), state[m.TABLE]
    drawer, undrawn = _refill(state, cards.bit_count(), verb == m.TAKE or role == _PILING)
    if not cards:
        laid = table.bit_count() // 2
        return [fact(_HOLD, role, phase, laid), fact(_HOLD_DRAW, role, drawer, undrawn)]

    foe, unseen, card = foe_of(state), unknown(state), 1 << m.number(cards)
    if verb == m.TRANSFER:
        role, foe = _TRANSFERRING, m.next_in(state, me)
    rest, theirs, trump = state[me] ^ cards, state[foe] & ~unseen, int(card > m.PLAIN)
    same, above, below = of_rank(rank(card)), suit(card) & -2 * card, suit(card) & card - 1
    new, kind = int(not card & state[m.RANKS]), 2 * role + trump
    fits = beaters(m.target(move)) if verb == m.BEAT else state[m.RANKS] if table else m.CARDS
    cheaper = rest & fits & ~same & card - 1
    likely = unseen & above & ~state[m.LACKS + foe]
    facts = [
        fact(_CARD, role, face(card)),
        fact(_WHEN, role, trump, phase, cards.bit_count() - 1),
        fact(_SAME, 2 * role + new, _of(rest & m.PLAIN, same), _trumps(rest & same),
             _of(theirs, same), _of(unseen, same)),
        fact(_IN_SUIT, kind, _of(rest, above), _of(rest, below),
             _of(theirs, above), _of(theirs, below)),
        fact(_ABOVE, kind, _of(unseen, above), likely.bit_count(), _of(theirs & ~above, m.TRUMPS)),
        fact(_ORDER, role, cheaper.bit_count(), rest.bit_count(), int(phase == 0)),
        fact(_DRAW, role, drawer, undrawn),
    ]  # fmt: skip
    if verb == m.BEAT:
        others = state[m.UNBEATEN] ^ m.target(move)
        threats = theirs & (state[m.RANKS] | same)
        holds = 2 if not threats else int(can_beat(rest, others | threats))
        dearest, able = int(others < m.target(move)), int(can_beat(rest, others))
        facts.append(fact(_COVER, able, dearest, others.bit_count(), int(state[m.ROOM] > 0), holds))
    else:
        attacks, answers = state[m.UNBEATEN] | cards, theirs & beaters(card)
        able = int(can_beat(theirs, attacks)) + int(can_beat(theirs & m.PLAIN, attacks))
        follow = _of(rest, of_rank(rank(answers & -answers))) if answers else 0
        spare = max(0, state[foe].bit_count() - attacks.bit_count())
        facts.append(fact(_ANSWER, role, able, follow, spare, int(state[m.RULES] == m.PEREVODNOY)))
    return facts


def _of(cards: int, among: int) -> int:
    return (cards & among).bit_count()


def _trumps(cards: int) -> int:
    return (cards & m.TRUMPS).bit_count()


def _role(state: State) -> int:
    if state[m.TURN] == state[m.DEFENDER]:
        return _DEFENDING
    return _PILING if state[m.TAKING] else _ADDING if state[m.TABLE] else _LEADING


def _phase(state: State) -> int:
    stock = state[m.STOCK]
    return 0 if not stock else 1 if stock < 5 else 2 if stock < 11 else 3 if stock < 18 else 4


def _refill(state: State, spent: int, taken: bool) -> tuple[int, int]:
    """If the bout ended now: who would draw the trump card, and how many cards would be left.

    0 is nobody, 1 the seat to move, 2 a partner and 3 a rival.
    """
    me, stock, players, defender = (
        state[m.TURN],
        state[m.STOCK],
        state[m.PLAYERS],
        state[m.DEFENDER],
    )
    for step in range(players + 1 if stock else 0):
        seat = (state[m.LEADER] + step) % players if step < players else defender
        if seat == defender and step < players:
            continue
        held = state[seat] | state[m.TABLE] if taken and seat == defender else state[seat]
        stock -= max(0, HAND - held.bit_count() + (spent if seat == me else 0))
        if stock <= 0:
            return 1 if seat == me else 2 if state[m.TEAMS] and (seat - me) % 2 == 0 else 3, 0
    return 0, stock


def add_cards(facts: list[int], kind: Kind, where: int, cards: int) -> None:
    while cards:
        facts.append(fact(kind, where, face(cards & -cards)))
        cards &= cards - 1


def _add_others(facts: list[int], state: State, foe: int, unseen: int) -> None:
    me = seat = state[m.TURN]
    leader = defender = 0
    for step in range(1, state[m.LEFT]):
        seat = m.next_in(state, seat)
        partner = int(state[m.TEAMS] == 1 and (seat - me) % 2 == 0)
        facts.append(fact(_OTHER, step - 1, partner, state[seat].bit_count()))
        if seat != foe:
            add_cards(facts, _CARD_AT, 4 + partner, state[seat] & ~unseen)
        leader = step if seat == state[m.LEADER] else leader
        defender = step if seat == state[m.DEFENDER] else defender
    facts.append(fact(_ROLES, leader, defender))


def _add_edges(facts: list[int], state: State, mine: int, theirs: int, unseen: int) -> None:
    """How each card of mine, and each known card of the foe's, stands in its suit."""
    cards = mine | theirs
    while cards:
        card = cards & -cards
        cards ^= card
        above, below = suit(card) & -2 * card, suit(card) & card - 1
        trump, fits = int(card > m.PLAIN), int(card & state[m.RANKS] != 0)
        if card & mine:
            over, under = _of(theirs, above), _of(theirs, below)
            facts.append(fact(_MY_EDGE, trump, over, _of(unseen, above), under, fits))
        else:
            paired = _of(theirs ^ card, of_rank(rank(card)))
            facts.append(fact(_FOE_EDGE, trump, _of(mine, above), _of(mine, below), paired, fits))


def _add_ranks(facts: list[int], state: State, mine: int, theirs: int, unseen: int) -> None:
    for each in range(13):
        same = of_rank(each)
        ours, known, laid = mine & same, _of(theirs, same), int(same & state[m.RANKS] != 0)
        if ours or known or laid:
            plain, out = _of(ours, m.PLAIN), _of(unseen, same)
            facts.append(fact(_RANK, plain, _trumps(ours), known, out, laid))
        if ours.bit_count() > 1:
            facts.append(fact(_MY_SET, ours.bit_count() - 2, each))
        if known > 1:
            facts.append(fact(_FOE_SET, known - 2, each))
