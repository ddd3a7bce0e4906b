"""Many games side by side, compiled: the deals, the scripted rivals, and what is written down."""

from typing import NamedTuple

import numpy as np
from numba import njit

from tests.training.durak.compiled import features as f
from tests.training.durak.compiled import model as m

LEARNER, FROZEN, THRIFTY, HOARDER = range(4)
"""Who plays a seat. The last two follow a script while the stock is long, and then the learner."""
LONGEST = 300
"""A game is called a draw after this many choices."""

# The critic alone is told these. Knowing the luck of the deal, it can tell a good move from it.
HIDDEN = f.Rows(f.MOVE.used)
_CRITIC, _HELD, _ANSWERS = HIDDEN(1), HIDDEN(6, 26), HIDDEN(2, 3, 2, 2)
_THREAT, _SET, _NEXT = HIDDEN(2, 3, 2), HIDDEN(4, 4, 2), HIDDEN(8, 4)


class Notes(NamedTuple):
    """One entry a choice. Its rows are the position's, the critic's, and then one for each move."""

    facts: np.ndarray
    facts_from: np.ndarray
    rows_from: np.ndarray
    row_facts: np.ndarray
    row_facts_from: np.ndarray
    moves: np.ndarray
    game: np.ndarray
    seat: np.ndarray
    chosen: np.ndarray
    odds: np.ndarray
    """The chosen move's probability by the policy, and with exploring."""
    values: np.ndarray
    """The critic's guess at the reward, and at the share of the win."""

    @classmethod
    def for_games(cls, games):
        choices = games * LONGEST + 1
        rows = choices * 12

        def ints(size, kind=np.int64):
            return np.zeros(size, kind)

        return cls(
            ints(choices * 150, np.uint16), ints(choices), ints(choices),
            ints(rows * 12, np.uint16), ints(rows), ints(rows),
            ints(choices), ints(choices), ints(choices),
            np.zeros((choices, 2), np.float32), np.zeros((choices, 2), np.float32),
        )  # fmt: skip


@njit
def deal(state, players, rules, together, teams, pack, first_five, random):
    for rank in range(13 - pack // 4, 13):
        state[m.PACK] |= m.of_rank(rank)
    deck = np.array([1 << at for at in range(52) if state[m.PACK] >> at & 1])
    trump = pack - 1 - int(random.random() * (pack // 4))
    deck[0], deck[trump] = deck[trump], deck[0]
    for last in range(pack - 1, 1, -1):
        pick = 1 + int(random.random() * last)
        deck[last], deck[pick] = deck[pick], deck[last]

    stock, dealt = pack - 6 * players, 0
    state[m.BOTTOM : m.BOTTOM + stock] = deck[:stock]
    for at in range(stock, pack):
        state[(pack - 1 - at) // 6] |= deck[at]
        dealt |= deck[at]
    state[m.PLAYERS], state[m.LEFT], state[m.STOCK] = players, players, stock
    state[m.RULES], state[m.TOGETHER], state[m.TEAMS] = rules, together, teams
    state[m.TRUMP], state[m.SEEN], state[m.MOST] = deck[0], deck[0], 6 - first_five
    if rules != m.SIMPLE and dealt & m.TRUMPS:
        dealt &= m.TRUMPS
    lowest = dealt & -dealt
    if random.random() < 0.2:  # As in a rematch.
        m.begin(state, int(random.random() * players))
        return
    m.begin(state, np.argmax(state[:players] & lowest))
    if rules == m.SIMPLE:
        m.play(state, m.ATTACK | lowest)


@njit
def _scripted(state, moves, style):
    if style == HOARDER and moves[-1] == m.TAKE:
        return m.TAKE
    move = moves[0]
    if moves[-1] == m.TAKE and move & m.VERB == m.BEAT:
        return move if f.can_beat(state[state[m.TURN]], state[m.UNBEATEN]) else m.TAKE
    if moves[-1] == m.PASS and move & m.TRUMPS and state[m.STOCK] > 4:
        return m.PASS
    if not state[m.TABLE]:
        plain = state[state[m.TURN]] & m.PLAIN
        for lead in moves:
            near = m.rank(lead) <= m.rank(move) + 2 and lead & m.PLAIN
            if near and (plain & m.of_rank(m.rank(lead))).bit_count() > 1:
                return lead
    return move


@njit
def advance(states, styles, until, random):
    """Make the forced and scripted moves. Gives who must choose in each game, or -1."""
    choosers = np.full(len(states), -1)
    for game in range(len(states)):
        state = states[game]
        while state[m.TURN] != m.OVER:
            moves, seat = m.moves(state, True), state[m.TURN]
            move, style = moves[0], styles[game, seat]
            if len(moves) > 1:
                if style <= FROZEN or state[m.STOCK] <= until[game, seat]:
                    choosers[game] = FROZEN if style == FROZEN else LEARNER
                    break
                move = _scripted(state, moves, style)
                if random.random() < 0.03:
                    move = moves[int(random.random() * len(moves))]
            m.watch(state, move)
            m.play(state, move)
    return choosers


@njit
def _hidden(state):
    me, foe, unseen = state[m.TURN], f.foe_of(state), f.unknown(state)
    facts, mine, theirs = [f.fact(_CRITIC, 0)], state[me], state[foe]
    if not unseen:
        return facts
    stock, defending = state[m.STOCK], int(me == state[m.DEFENDER])
    for seat in range(state[m.PLAYERS]):
        partner = state[m.TEAMS] and (seat - me) % 2 == 0
        if seat == foe:
            f.add_cards(facts, _HELD, 0, theirs & unseen)
        else:
            f.add_cards(facts, _HELD, 1 if partner else 2, state[seat] & unseen & m.TRUMPS)
    cards = mine
    while cards:
        card = cards & -cards
        cards ^= card
        answers, fits = theirs & m.beaters(card), int(card & state[m.RANKS] != 0)
        plain = (answers & m.PLAIN).bit_count()
        facts.append(f.fact(_ANSWERS, int(card > m.PLAIN), plain, int(answers > m.PLAIN), fits))
    threats = theirs & state[m.RANKS]
    holds = int(f.can_beat(mine, threats | state[m.UNBEATEN]))
    facts.append(f.fact(_THREAT, defending, threats.bit_count(), holds))
    for rank in range(13):
        same = m.of_rank(rank)
        if theirs & unseen & same:
            held = (theirs & same).bit_count() - 1
            facts.append(f.fact(_SET, held, (mine & same).bit_count(), int(rank > 8)))
    for step in range(state[m.PLAYERS]):
        seat = (state[m.DEFENDER] + 1 + step) % state[m.PLAYERS]
        if seat != state[m.DEFENDER] or not state[m.TAKING]:
            for _ in range(min(stock, 6 - state[seat].bit_count())):
                stock -= 1
                where = 3 if seat == me else 4 if seat == foe else 5
                facts.append(f.fact(_HELD, where, f.face(state[m.BOTTOM + stock])))
    for depth in range(min(stock, 4)):
        card = f.face(state[m.BOTTOM + stock - 1 - depth])
        facts.append(f.fact(_NEXT, 2 * depth + defending, (card > 8) + (card > 12) + (card > 21)))
    return facts


@njit
def _append(values, starts, entry, facts):
    at = starts[entry]
    for each in facts:
        values[at] = each
        at += 1
    starts[entry + 1] = at


@njit
def observe(states, games, notes, entry):
    """Write down the choice that each of these games has come to, from this entry on."""
    for game in games:
        state, row = states[game], notes.rows_from[entry]
        notes.game[entry], notes.seat[entry] = game, state[m.TURN]
        _append(notes.facts, notes.facts_from, entry, f.of_position(state))
        _append(notes.row_facts, notes.row_facts_from, row, [f.NO_MOVE])
        _append(notes.row_facts, notes.row_facts_from, row + 1, _hidden(state))
        row += 2
        for move in m.moves(state, True):
            notes.moves[row] = move
            _append(notes.row_facts, notes.row_facts_from, row, f.of_move(state, move))
            row += 1
        entry += 1
        notes.rows_from[entry] = row


@njit
def act(states, notes, entries, outputs, greedy, explore, random):
    """Draw each move from the network's outputs, and make it."""
    at = 0
    for entry in entries:
        first = notes.rows_from[entry] + 2
        count = notes.rows_from[entry + 1] - first
        for part in range(2):
            notes.values[entry, part] = 1 / (1 + np.exp(-outputs[at + 1, part]))
        scores = outputs[at + 2 : at + 2 + count, 0]
        at += 2 + count
        pick = np.argmax(scores)
        if not greedy:
            top, total = scores[pick], 0.0
            for score in scores:
                total += np.exp(score - top)
            luck = random.random()
            for pick in range(count):
                policy = np.exp(scores[pick] - top) / total
                mixed = (1 - explore) * policy + explore / count
                notes.odds[entry, 0], notes.odds[entry, 1] = policy, mixed
                luck -= mixed
                if luck < 0:
                    break
        notes.chosen[entry] = pick
        state = states[notes.game[entry]]
        m.watch(state, notes.moves[first + pick])
        m.play(state, notes.moves[first + pick])


@njit
def results(states):
    """Each seat's reward and share of the win. The reward also counts the lower places."""
    found = np.zeros((len(states), 6, 2), np.float32)
    for game in range(len(states)):
        state = states[game]
        players = state[m.PLAYERS]
        places = np.array([state[m.PLACES + seat] or players for seat in range(players)])
        for seat in range(players):
            won = m.share(state, seat) if state[m.LEFT] < players else 1 / players
            beaten = (places > places[seat]).sum() + ((places == places[seat]).sum() - 1) / 2
            reward = won if state[m.TEAMS] else 0.6 * won + 0.4 * beaten / (players - 1)
            found[game, seat, 0], found[game, seat, 1] = reward, won
    return found


def play(tables, networks, notes, random, greedy=False, explore=0.0):
    """Play a game at each table. Gives how many choices the learner made, and the results.

    A table is the arguments of `deal`, and for each seat its player and the stock at which its
    script stops.
    """
    states = np.zeros((len(tables), m.BOTTOM + 52), np.int64)
    styles, until = np.zeros((2, len(tables), 6), np.int64)
    for game, (options, seats) in enumerate(tables):
        deal(states[game], *options, random)
        styles[game, : len(seats)], until[game, : len(seats)] = zip(*seats, strict=True)
    written = 0
    for _ in range(LONGEST):
        choosers = advance(states, styles, until, random)
        if choosers.max() < 0:
            break
        for player, network in enumerate(networks):
            games = np.flatnonzero(choosers == player)
            entries = np.arange(written, written + len(games))
            observe(states, games, notes, written)
            outputs = network.forward(notes, entries)
            act(states, notes, entries, outputs, greedy or player == FROZEN, explore, random)
            written += len(games) if player == LEARNER else 0
    return written, results(states)
