"""Growing rules term by term and pruning them back, for a batch of seed records at a time."""

from dataclasses import replace

import numpy as np

from roughlab.arrays import Bits, Flags, Floats, Ints
from roughlab.compact.terms import Terms
from roughlab.roughset.bitsets import WORDS_AT_ONCE, RecordBits
from roughlab.roughset.entropy import x_log_x
from roughlab.roughset.records import Records

SAMPLE_WORDS = 64
"""A term is chosen on at most this many words of the rule's own class, and as many of the others."""
_MOST_TERMS = 24
_MOST_WEIGHTS = 32
_PATIENCE = 4
"""Some terms pay only together, so growth goes on for this many that do not."""
_WORDS_IN_CACHE = 2**15
_ROUNDING = 1e-5
_TINY = 1e-20


class Growth:
    """Rules are rows of term numbers, padded with −1."""

    def __init__(self, terms: Terms, records: Records) -> None:
        self.bits = bits = RecordBits(_with_few_weights(records))
        n = len(terms.attributes)
        self._handicaps = (terms.prices[:n] / 2).astype(np.float32)
        self._word_weights = (bits.word_weights / bits.word_weights.max()).astype(np.float32)
        # The last set, which −1 selects, holds every record.
        self._sets = np.tile(bits.everything, (2 * n + 1, 1))
        codes, start = np.zeros(bits.n_words * 64, np.intp), 0
        for attribute, answers in enumerate(terms.answers):
            codes[bits.slots] = records.codes[attribute]
            packed = np.packbits(answers.take(codes, axis=1), axis=1, bitorder="little")
            self._sets[start : start + len(answers)] &= packed.view(np.uint64)
            start += len(answers)
        self._sets[n:-1] ^= self._sets[:n]
        self._answers_by_word = np.ascontiguousarray(self._sets[:n].T)

    def cover(self, rule: tuple[int, ...]) -> Ints:
        """The slots of the records that meet all of these terms."""
        matched = np.bitwise_and.reduce(self._sets[list(rule)])
        return np.unpackbits(matched.view(np.uint8), bitorder="little").view(bool).nonzero()[0]

    def grow(self, seeds: Ints, is_open: Flags, prices: Floats) -> Ints:
        """For each seed slot, add terms that it meets, until no other class is left or terms stop paying.

        Of the seed's own class, only the open slots count.
        """
        bits = self.bits
        meets = (self._answers_by_word[seeds >> 6] >> (seeds & 63).astype(np.uint64)[:, None]) & 1 > 0
        is_own = bits.word_classes == bits.word_classes[seeds >> 6, None]
        own = np.packbits(is_open, bitorder="little").view(np.uint64) * is_own
        sides = np.stack([own, bits.everything * ~is_own], axis=1)
        rules = np.full((len(seeds), _MOST_TERMS), -1)
        growing, unpaid = np.arange(len(seeds)), np.zeros(len(seeds), int)
        weights = np.bitwise_count(sides) @ bits.word_weights
        for step in range(_MOST_TERMS):
            terms = self._best_terms(sides, weights, meets)
            rules[growing, step] = terms
            sides &= self._sets[terms, None]
            before, weights = weights, np.bitwise_count(sides) @ bits.word_weights
            unpaid = np.where(_worth(weights, before) < prices[terms], unpaid + 1, 0)
            going = (terms >= 0) & (weights[:, 1] > 0)
            rules[growing[going & (unpaid == _PATIENCE)], step + 1 - _PATIENCE :] = -1
            going &= unpaid < _PATIENCE
            if not going.any():
                break
            if not going.all():
                growing, sides, weights, meets, unpaid = (
                    part[going] for part in (growing, sides, weights, meets, unpaid)
                )
        return rules[:, : step + 1]

    def _best_terms(self, sides: Bits, weights: Floats, meets: Flags) -> Ints:
        """The term with the highest FOIL gain, less half its price; −1 where none gains."""
        n_rules, n_questions = meets.shape
        yes = self._shares(sides.reshape(2 * n_rules, -1)).reshape(n_rules, 2, -1)
        kept = np.abs(yes - ~meets[:, None])
        odds = (weights[:, 1:] / weights[:, :1]).astype(np.float32)
        right, wrong = kept[:, 0] + _TINY, kept[:, 1]
        gain = weights[:, :1].astype(np.float32) * right * np.log2((1 + odds) / (1 + odds * wrong / right))
        score = np.where(wrong < right - _ROUNDING, gain - self._handicaps, -np.inf)
        question = _middle_best(score)
        best = np.arange(n_rules), question
        return np.where(score[best] > -np.inf, question + n_questions * ~meets[best], -1)

    def _shares(self, sets: Bits) -> np.ndarray:
        """The share of each set's weight that answers yes to each question.

        A large set is judged by its heaviest words, which are a fair sample as the records are shuffled.
        """
        masses = np.bitwise_count(sets) * self._word_weights
        heaviness = np.ceil(masses * (254 / (masses.max(axis=1, keepdims=True) + _TINY))).astype(np.uint8)
        n_words = np.minimum(np.count_nonzero(heaviness, axis=1), SAMPLE_WORDS)
        order = np.argsort(-n_words, kind="stable")
        words = np.argsort(~heaviness[order], kind="stable")[:, :SAMPLE_WORDS]
        sample = sets[order[:, None], words, None]
        weights = self._word_weights[words] / (
            masses[order[:, None], words].sum(axis=1, keepdims=True) + _TINY
        )
        shares = np.empty((len(sets), self._answers_by_word.shape[1]), np.float32)
        start = 0
        while start < len(sets):
            width = max(1, n_words[order[start]])
            stop = start + max(1, _WORDS_IN_CACHE // (width * shares.shape[1]))
            both = self._answers_by_word.take(words[start:stop, :width], axis=0)
            both &= sample[start:stop, :width]
            counts = np.bitwise_count(both).astype(np.float32)
            shares[order[start:stop]] = (weights[start:stop, None, :width] @ counts)[:, 0]
            start = stop
        return shares

    def prune(self, rules: Ints, decisions: Ints, prices: Floats) -> Ints:
        """Drop terms, the least useful first, until each that is left is worth its price."""
        rules = -np.sort(-rules)
        at_once = max(1, 4 * WORDS_AT_ONCE // (rules.shape[1] * self.bits.n_words))
        for start in range(0, len(rules), at_once):
            self._prune(rules[start : start + at_once], decisions[start : start + at_once], prices)
        return rules

    def _prune(self, rules: Ints, decisions: Ints, prices: Floats) -> None:
        bits = self.bits
        own = (bits.word_classes == decisions[:, None]) * bits.word_weights
        weights = np.stack([own, bits.word_weights - own], axis=2)
        pruning = np.flatnonzero(rules[:, 0] >= 0)
        while len(pruning):
            terms = rules[pruning]
            terms = terms[:, : np.count_nonzero(terms.max(axis=0) >= 0)]
            counts = np.bitwise_count(self._without_each(terms)).transpose(1, 0, 2) @ weights[pruning]
            profit = _worth(counts[:, -1:], counts[:, :-1]) - prices[terms]
            profit[terms < 0] = np.inf
            losing = profit.min(axis=1) < 0
            pruning = pruning[losing]
            rules[pruning, profit[losing].argmin(axis=1)] = -1
            rules[pruning] = -np.sort(-rules[pruning])
            pruning = pruning[rules[pruning, 0] >= 0]

    def _without_each(self, rules: Ints) -> Bits:
        """What the rules match without their first term, without their second, …, and last with all."""
        sets = self._sets[rules.T]
        matched = np.empty((len(sets) + 1, *sets.shape[1:]), np.uint64)
        matched[0] = self.bits.everything
        for place, of_term in enumerate(sets):
            np.bitwise_and(matched[place], of_term, out=matched[place + 1])
        for place in range(len(sets) - 1, 0, -1):
            matched[place - 1] &= sets[place]
            sets[place - 1] &= sets[place]
        return matched


def _worth(matched: Floats, without: Floats) -> Floats:
    """The bits saved by telling a rule's rows from those that one term alone keeps out.

    The last axis holds the weights of the rule's class and of the rest. A harmful term is worth less than 0.
    """
    kept_out = without - matched
    saved = _entropy(without) - _entropy(matched) - _entropy(kept_out)
    return np.where(kept_out[..., 0] * matched[..., 1] > kept_out[..., 1] * matched[..., 0], -saved, saved)


def _entropy(pairs: Floats) -> Floats:
    parts = x_log_x(pairs)
    return x_log_x(pairs[..., 0] + pairs[..., 1]) - parts[..., 0] - parts[..., 1]


def _middle_best(scores: Floats) -> Ints:
    """The middle one of each row's best. Of thresholds that do equally well, it leaves the widest margin."""
    so_far = (scores >= scores.max(axis=1, keepdims=True) - _ROUNDING).cumsum(axis=1, dtype=np.int32)
    return (2 * so_far >= so_far[:, -1:]).argmax(axis=1)


def _with_few_weights(records: Records) -> Records:
    """Bits need a word for each distinct weight, so very varied weights are rounded, by at most a fifth."""
    if records.is_unweighted or len(np.unique(records.weights)) <= _MOST_WEIGHTS:
        return records
    return replace(records, weights=np.exp2((2 * np.log2(records.weights)).round() / 2))
