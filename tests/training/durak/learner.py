"""The network of games/durak/bots/network.py, with its gradients, and PPO to improve it."""

import numpy as np
from numba import njit

from tests.training.durak.compiled import features
from tests.training.durak.games import HIDDEN

WIDE, DEEP, ROW, LAST = 192, 128, 64, 32
GAIN = 0.1
"""The chance to win that one unit of a move's second output stands for."""
TRACE, CLIP, DECAY = 0.6, 0.2, 0.03
kernel = njit(fastmath=True, error_model="numpy")


class Learner:
    def __init__(self, random):
        def drawn(rows, columns, spread):
            return (random.standard_normal((rows, columns)) * spread).astype(np.float32)

        self.weights = {
            "position": drawn(features.POSITION.used, WIDE, 0.05),
            "deep": drawn(WIDE, DEEP, (2 / WIDE) ** 0.5),
            "deep_bias": drawn(1, DEEP, 0),
            "context": drawn(DEEP, ROW, (1 / DEEP) ** 0.5),
            "move": drawn(HIDDEN.used, ROW, 0.08),
            "last": drawn(ROW, LAST, (2 / ROW) ** 0.5),
            "last_bias": drawn(1, LAST, 0) + np.float32(0.1),
            # Positions, the critic and moves each have their own two outputs.
            "out": drawn(6, LAST, 0.02),
        }
        self._slopes, self._means, self._squares = (
            {name: np.zeros_like(each) for name, each in self.weights.items()} for _ in range(3)
        )
        self._updates = 0

    def shipped(self):
        """What a player needs: nothing of the critic's."""
        weights = dict(self.weights)
        weights["move"] = weights["move"][: features.MOVE.used]
        out = weights["out"]
        weights["out"] = np.stack([out[4], out[5] * GAIN, out[1]], axis=1)
        return {name: each.astype(np.float16) for name, each in weights.items()}

    def restore(self, shipped):
        for name, each in shipped.items():
            if name != "out":
                self.weights[name][: len(each)] = each
        self.weights["out"][4] = shipped["out"][:, 0]

    def forward(self, notes, entries):
        """Two outputs for each row of these entries."""
        w = self.weights
        wide = _embed(w["position"], notes, entries)
        deep = wide @ w["deep"]
        _activate(deep, w["deep_bias"])
        rows, kinds = _spread(w["move"], deep @ w["context"], notes, entries)
        last = rows @ w["last"]
        _activate(last, w["last_bias"])
        self._kept = wide, deep, rows, last, kinds
        return _read(last, w["out"], kinds)

    def improve(self, notes, count, results, rate, entropy, batch, random):
        """One pass over the first `count` entries."""
        gains, targets = _hindsight(notes, count, results)
        scale = 1 / gains[:, 0].std()
        for entries in np.array_split(random.permutation(count), max(1, count // batch)):
            entries.sort()
            outputs = self.forward(notes, entries)
            self._backward(
                notes, entries, _errors(outputs, notes, entries, gains, targets, scale, entropy)
            )
            self._updates += 1
            fresh = (1 - 0.995**self._updates) ** 0.5 / (1 - 0.9**self._updates)
            for name, weights in self.weights.items():
                parts = weights, self._slopes[name], self._means[name], self._squares[name]
                _adam(*(part.reshape(-1) for part in parts), np.float32(rate * fresh))

    def _backward(self, notes, entries, errors):
        w, slopes = self.weights, self._slopes
        wide, deep, rows, last, kinds = self._kept
        back = _unread(errors, last, w["out"], kinds, slopes["out"])
        _deactivate(back, last, slopes["last_bias"])
        np.matmul(rows.T, back, out=slopes["last"])
        back = _gather(back @ w["last"].T, rows, notes, entries, slopes["move"])
        np.matmul(deep.T, back, out=slopes["context"])
        back = back @ w["context"].T
        _deactivate(back, deep, slopes["deep_bias"])
        np.matmul(wide.T, back, out=slopes["deep"])
        _unembed(back @ w["deep"].T, wide, notes, entries, slopes["position"])


@kernel
def _hindsight(notes, count, results):
    """How much better than expected each choice turned out for its seat (GAE), and its worth."""
    gains, targets = np.zeros((count, 2), np.float32), np.zeros((count, 2), np.float32)
    ahead = results.copy()
    for entry in range(count - 1, -1, -1):
        game, seat = notes.game[entry], notes.seat[entry]
        # What followed an exploring move says little about the moves before it.
        trace = TRACE * min(1.0, notes.odds[entry, 0] / notes.odds[entry, 1])
        for part in range(2):
            targets[entry, part] = ahead[game, seat, part]
            gains[entry, part] = targets[entry, part] - notes.values[entry, part]
            ahead[game, seat, part] = notes.values[entry, part] + trace * gains[entry, part]
    return gains, targets


@kernel
def _errors(outputs, notes, entries, gains, targets, scale, entropy):
    """The slope of the loss at each output."""
    errors, odds, at = np.zeros_like(outputs), np.zeros(256), 0
    for entry in entries:
        count, pick = notes.rows_from[entry + 1] - notes.rows_from[entry] - 2, notes.chosen[entry]
        for row, part in ((0, 1), (1, 0), (1, 1)):
            errors[at + row, part] = 1 / (1 + np.exp(-outputs[at + row, part]))
            errors[at + row, part] -= targets[entry, part]
        errors[at + 1, 0] *= 3
        at += 2
        top, total, doubt, usual = outputs[at : at + count, 0].max(), 0.0, 0.0, 0.0
        for move in range(count):
            odds[move] = np.exp(outputs[at + move, 0] - top)
            total += odds[move]
        shift = top + np.log(total)
        for move in range(count):
            odds[move] /= total
            doubt -= odds[move] * (outputs[at + move, 0] - shift)
            usual += odds[move] * outputs[at + move, 1]
        gain, ratio = gains[entry, 0] * scale, odds[pick] / (notes.odds[entry, 0] + 1e-9)
        clipped = ratio > 1 + CLIP if gain > 0 else ratio < 1 - CLIP
        push = 0.0 if clipped else gain * min(3.0, odds[pick] / notes.odds[entry, 1])
        miss = 0.2 * (outputs[at + pick, 1] - usual - gains[entry, 1] / GAIN)
        for move in range(count):
            toward = (move == pick) - odds[move]
            sure = odds[move] * (outputs[at + move, 0] - shift + doubt)
            errors[at + move, 0] = entropy * sure - push * toward
            errors[at + move, 1] = miss * toward
        at += count
    return errors


@kernel
def _adam(weights, slopes, means, squares, rate):
    for at in range(len(weights)):
        # The tiny terms keep unused rows out of the denormal numbers, which are very slow.
        slope = slopes[at] + np.float32(1e-12)
        means[at] += np.float32(0.1) * (slope - means[at])
        squares[at] += np.float32(0.005) * (slope * slope - squares[at])
        step = means[at] / (np.sqrt(squares[at]) + np.float32(0.01))
        weights[at] -= rate * (step + np.float32(DECAY) * weights[at])
        slopes[at] = 0


@kernel
def _embed(table, notes, entries):
    found, total = np.empty((len(entries), WIDE), np.float32), np.empty(WIDE, np.float32)
    for at, entry in enumerate(entries):
        total[:] = 0
        for each in range(notes.facts_from[entry], notes.facts_from[entry + 1]):
            fact = notes.facts[each]
            for unit in range(WIDE):
                total[unit] += table[fact, unit]
        for unit in range(WIDE):
            found[at, unit] = max(total[unit], np.float32(0))
    return found


@kernel
def _unembed(back, wide, notes, entries, slopes):
    total = np.empty(WIDE, np.float32)
    for at, entry in enumerate(entries):
        for unit in range(WIDE):
            total[unit] = back[at, unit] * np.float32(wide[at, unit] > 0)
        for each in range(notes.facts_from[entry], notes.facts_from[entry + 1]):
            fact = notes.facts[each]
            for unit in range(WIDE):
                slopes[fact, unit] += total[unit]


@kernel
def _spread(table, contexts, notes, entries):
    count = (notes.rows_from[entries + 1] - notes.rows_from[entries]).sum()
    found, kinds = np.empty((count, ROW), np.float32), np.empty(count, np.uint8)
    total, out = np.empty(ROW, np.float32), 0
    for at, entry in enumerate(entries):
        for row in range(notes.rows_from[entry], notes.rows_from[entry + 1]):
            for unit in range(ROW):
                total[unit] = contexts[at, unit]
            for each in range(notes.row_facts_from[row], notes.row_facts_from[row + 1]):
                fact = notes.row_facts[each]
                for unit in range(ROW):
                    total[unit] += table[fact, unit]
            for unit in range(ROW):
                found[out, unit] = max(total[unit], np.float32(0))
            kinds[out] = 2 * min(2, row - notes.rows_from[entry])
            out += 1
    return found, kinds


@kernel
def _gather(back, rows, notes, entries, slopes):
    found, total, out = np.zeros((len(entries), ROW), np.float32), np.empty(ROW, np.float32), 0
    for at, entry in enumerate(entries):
        for row in range(notes.rows_from[entry], notes.rows_from[entry + 1]):
            for unit in range(ROW):
                total[unit] = back[out, unit] * np.float32(rows[out, unit] > 0)
            for unit in range(ROW):
                found[at, unit] += total[unit]
            for each in range(notes.row_facts_from[row], notes.row_facts_from[row + 1]):
                fact = notes.row_facts[each]
                for unit in range(ROW):
                    slopes[fact, unit] += total[unit]
            out += 1
    return found


@kernel
def _activate(values, bias):
    for row in range(len(values)):
        for unit in range(values.shape[1]):
            values[row, unit] = max(values[row, unit] + bias[0, unit], np.float32(0))


@kernel
def _deactivate(back, values, slopes):
    for row in range(len(values)):
        for unit in range(values.shape[1]):
            back[row, unit] *= np.float32(values[row, unit] > 0)
            slopes[0, unit] += back[row, unit]


@kernel
def _read(last, out, kinds):
    found = np.empty((len(last), 2), np.float32)
    for row, kind in enumerate(kinds):
        first = second = np.float32(0)
        for unit in range(LAST):
            first += last[row, unit] * out[kind, unit]
            second += last[row, unit] * out[kind + 1, unit]
        found[row, 0], found[row, 1] = first, second
    return found


@kernel
def _unread(errors, last, out, kinds, slopes):
    back = np.zeros_like(last)
    for row, kind in enumerate(kinds):
        for part in range(2):
            error, which = errors[row, part], np.uint64(kind + part)
            for unit in range(LAST):
                back[row, unit] += error * out[which, unit]
            for unit in range(LAST):
                slopes[which, unit] += error * last[row, unit]
    return back
