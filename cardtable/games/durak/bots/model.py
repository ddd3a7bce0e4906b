"""The rules again, on integers, for the solver, the search and training.

A set of cards is the bits of an int. The 39 plain cards come first, by rank, and then the 13
trumps, so the lowest bit of a set is its cheapest card. A game is one flat list, changed in place.
Only what numba can compile is used here, because training does. Tests hold it to the real rules.
"""

from ..position import HAND

State = list[int]
"""Each seat's hand is at its number. The rest is at these places:"""

PLACES = 6
"""One a seat: 0 while it is still in."""
LACKS, FEINTS = 12, 18
"""One a seat, kept by `watch`: cards that it has failed to play, and how often that misled."""
PLAYERS, RULES, TOGETHER, TEAMS, PACK, TRUMP = range(24, 30)
TURN, LEAD, LEADER, DEFENDER = range(30, 34)
"""TURN is OVER at the end. LEAD is the seat for which LEADER plays: another only in teams."""
TABLE, UNBEATEN, RANKS, TAKING = range(34, 38)
"""RANKS is every card of a rank that is on the table."""
ROOM, MOST = 38, 39
"""How many more attack cards this bout may have, and how many any bout may have."""
NEIGHBOURS = 40
SEEN, LEFT, STOCK, BOTTOM = range(41, 45)
"""The cards that have shown, the seats still in, the stock's size, and then its cards."""

OVER = -1
SIMPLE, PODKIDNOY, PEREVODNOY = range(3)

FIRST_TRUMP = 39
CARDS, PLAIN = (1 << 52) - 1, (1 << FIRST_TRUMP) - 1
TRUMPS = CARDS ^ PLAIN
FIRST_SUIT = PLAIN // 7

# A move is its verb, the cards that leave the hand, and the number of the card that they beat.
ATTACK, BEAT, TRANSFER, TAKE, PASS = (verb << 58 for verb in range(5))
VERB, TARGET = 7 << 58, 52


def number(cards: int) -> int:
    """Which bit the dearest card is."""
    return cards.bit_length() - 1


def rank(card: int) -> int:
    """0 for a two, up to 12 for an ace."""
    at = card.bit_length() - 1
    return at // 3 if at < FIRST_TRUMP else at - FIRST_TRUMP


def of_rank(rank: int) -> int:
    return 7 << 3 * rank | 1 << FIRST_TRUMP + rank


def suit(card: int) -> int:
    return FIRST_SUIT << (card.bit_length() - 1) % 3 if card & PLAIN else TRUMPS


def beaters(card: int) -> int:
    return (suit(card) | TRUMPS) & -2 * card


def target(move: int) -> int:
    """The card that a move beats."""
    return 1 << (move >> TARGET & 63)


def moves(state: State, every: bool) -> list[int]:
    """The legal moves, cheapest first.

    Unless `every`, it leaves out those that can't do better with all the hands known: beating in
    another order, and laying several cards at once where nobody can transfer them.
    """
    hand, table, unbeaten = state[state[TURN]], state[TABLE], state[UNBEATEN]
    found = []
    if state[TURN] != state[DEFENDER]:
        sets = state[TOGETHER] and (every or (state[RULES] == PEREVODNOY and not table))
        cards = hand & state[RANKS] if table else hand
        while cards:
            card = cards & -cards
            cards ^= card
            found.append(ATTACK | card)
            others = more = hand & of_rank(rank(card)) & card - 1 if sets else 0
            while more:
                if more.bit_count() < state[ROOM]:
                    found.append(ATTACK | card | more)
                more = more - 1 & others
        if table:
            found.append(PASS)
        return found

    if state[RULES] == PEREVODNOY and unbeaten == table:
        cards = hand & state[RANKS]
        if cards and state[next_in(state, state[TURN])].bit_count() > table.bit_count():
            while cards:
                found.append(TRANSFER | cards & -cards)
                cards &= cards - 1
    while unbeaten:
        attack = 1 << number(unbeaten)
        unbeaten = unbeaten ^ attack if every else 0
        cards, verb = hand & beaters(attack), BEAT | number(attack) << TARGET
        while cards:
            found.append(verb | cards & -cards)
            cards &= cards - 1
    found.append(TAKE)
    return found


def play(state: State, move: int) -> None:
    seat, verb, cards = state[TURN], move & VERB, move & CARDS
    if verb == TAKE:
        state[TAKING] = 1
        _ask(state, state[PLAYERS] if state[RULES] == SIMPLE else 0)
        return
    if verb == PASS:
        _ask(state, (seat - state[LEADER]) % state[PLAYERS] + 1)
        return

    state[seat] ^= cards
    state[TABLE] |= cards
    state[SEEN] |= cards
    if not cards & state[RANKS]:
        state[RANKS] |= of_rank(rank(cards))
    if not state[seat] and state[RULES] == SIMPLE and not state[STOCK]:
        _go_out(state, seat, state[PLAYERS] - state[LEFT] + 1)
        if _finished(state):
            return
    if verb == BEAT:
        state[UNBEATEN] ^= target(move)
        if not state[UNBEATEN]:
            _ask(state, 0)
        return
    state[UNBEATEN] |= cards
    state[ROOM] -= cards.bit_count()
    if verb == TRANSFER:
        begin(state, seat)
    elif state[TAKING]:
        _ask(state, (seat - state[LEADER]) % state[PLAYERS])
    else:
        state[TURN] = state[DEFENDER]


def begin(state: State, lead: int) -> None:
    """Hand the attack on the table, or a new one, to the seat after `lead`."""
    if state[TEAMS]:
        leader, defender = _playing_for(state, lead), _playing_for(state, lead + 1)
    else:
        leader, defender = lead, next_in(state, lead)
    state[LEAD], state[LEADER], state[DEFENDER] = lead, leader, defender
    state[TURN] = defender if state[TABLE] else leader
    state[ROOM] = min(state[MOST], state[defender].bit_count()) - state[TABLE].bit_count()


def next_in(state: State, seat: int) -> int:
    seat = (seat + 1) % state[PLAYERS]
    while state[PLACES + seat]:
        seat = (seat + 1) % state[PLAYERS]
    return seat


def share(state: State, seat: int) -> float:
    """This seat's part of the win at the end, or its team's."""
    if state[TEAMS]:
        ours, theirs = _team_is_out(state, seat), _team_is_out(state, seat + 1)
        return 0.5 if ours == theirs else 1.0 if ours else 0.0
    winners = 0
    for other in range(state[PLAYERS]):
        winners += state[PLACES + other] == 1
    return 1 / winners if state[PLACES + seat] == 1 else 0.0


def _playing_for(state: State, seat: int) -> int:
    seat %= state[PLAYERS]
    while state[PLACES + seat]:
        seat = (seat + 2) % state[PLAYERS]
    return seat


def _ask(state: State, step: int) -> None:
    """Ask the first attacker with cards, from this many seats after the leader, or end the bout."""
    while state[ROOM] and step < state[PLAYERS]:
        seat = (state[LEADER] + step) % state[PLAYERS]
        if state[seat] and seat != state[DEFENDER] and not step & state[TEAMS]:
            far = state[NEIGHBOURS] and step and seat != next_in(state, state[DEFENDER])
            if not far:
                state[TURN] = seat
                return
        step += 1
    _end_bout(state)


def _end_bout(state: State) -> None:
    defender, taken, players = state[DEFENDER], state[TAKING], state[PLAYERS]
    if taken:
        state[defender] |= state[TABLE]
    else:
        state[MOST] = HAND
    state[TABLE] = state[UNBEATEN] = state[RANKS] = state[TAKING] = 0

    left = state[LEFT]
    for step in range(players + 1):
        seat = (state[LEADER] + step) % players if step < players else defender
        if seat == defender and step < players:
            continue
        while state[STOCK] and state[seat].bit_count() < HAND:
            state[STOCK] -= 1
            state[seat] |= state[BOTTOM + state[STOCK]]
            state[LACKS + seat] = 0
        if not state[seat] and not state[PLACES + seat]:
            _go_out(state, seat, players + 1 - (state[LEFT] if state[RULES] == SIMPLE else left))
    if state[LEFT] < left and _finished(state):
        return
    if state[TEAMS]:
        begin(state, (state[LEAD] + 1 + taken) % players)
    else:
        begin(state, next_in(state, defender) if taken or state[PLACES + defender] else defender)


def _go_out(state: State, seat: int, place: int) -> None:
    state[PLACES + seat] = place
    state[LEFT] -= 1


def _finished(state: State) -> bool:
    if state[LEFT] < 2 or (state[TEAMS] and (_team_is_out(state, 0) or _team_is_out(state, 1))):
        state[TURN] = OVER
    return state[TURN] == OVER


def _team_is_out(state: State, seat: int) -> bool:
    cards = 0
    for partner in range(seat % 2, state[PLAYERS], 2):
        cards |= state[partner]
    return not cards


def watch(state: State, move: int) -> None:
    """Note what a move suggests about the hand that makes it. Call this before `play`."""
    seat, verb, cards = state[TURN], move & VERB, move & CARDS
    spared = 0
    if verb == BEAT:
        spared = beaters(target(move)) & cards - 1
    elif verb == TAKE and state[UNBEATEN].bit_count() == 1:
        spared = beaters(state[UNBEATEN])
    elif verb == PASS:
        spared = state[RANKS]
    spared &= PLAIN  # Anyone may be saving a trump.
    if cards & state[LACKS + seat] & ~state[SEEN] or spared & state[seat] & state[SEEN]:
        state[FEINTS + seat] += 1
    state[LACKS + seat] |= spared
