"""Rounds of growing, pruning and choosing, until the description of the decisions stops shrinking."""

from dataclasses import dataclass
from math import lgamma, log, log2

import numpy as np

from roughlab.arrays import Ints
from roughlab.compact.growth import SAMPLE_WORDS, Growth
from roughlab.compact.selection import Candidate, Selection
from roughlab.compact.terms import Terms
from roughlab.messages import Progress
from roughlab.roughset.records import Records

_FEWEST_SEEDS, _MOST_SEEDS = 32, 512
_SETTLED = -log2(0.9)
"""A row needs no other rule once its own gives its class nine chances in ten; more in a clean table."""
_RULE_DISCOUNT = 0.1
"""Pruning has charged each term in full, so choosing charges only enough to keep near-duplicates out."""
_LEAST_PROGRESS = 0.002
_LEAST_DOUBT, _NOISY = 0.3, 0.4


@dataclass(frozen=True)
class Round:
    """What one round did, and the state of the rule set after it."""

    grown: int
    """Distinct rules grown from this round's seeds."""
    terms_grown: int
    terms_pruned: int
    added: int
    replaced: int
    rules: int
    bits: float
    """The length of the rules, and of the decisions given the rules."""


class Search:
    def __init__(self, terms: Terms, records: Records) -> None:
        self._random = np.random.default_rng(0)
        if len(records) > 64 * SAMPLE_WORDS:
            records = records.take(self._random.permutation(len(records)))
        self._prices = terms.prices
        self._growth = Growth(terms, records)
        bits = self._growth.bits
        weights = np.zeros(bits.n_words * 64)
        weights[bits.slots] = records.weights
        self.selection = Selection(bits.word_classes.repeat(64), weights, records.n_classes)
        self._untried = weights > 0
        self.rounds = [Round(0, 0, 0, 0, 0, 0, self.selection.length)]
        self.origins: dict[tuple[tuple[int, ...], int], tuple[int, tuple[int, ...]]] = {}
        """For the terms and class of each pruned rule: the round that first grew it, and its terms then."""

    def run(self, progress: Progress) -> None:
        """The last round, if any rule only sharpens the confidence of others, charges it in full."""
        while len(self._prices) and self._round():
            progress(1 - 0.8 ** len(self.rounds))
            if self.rounds[-1].bits >= self.rounds[-2].bits * (1 - _LEAST_PROGRESS):
                break
        if dropped := self.selection.drop_replaced(surcharge=1 / _RULE_DISCOUNT):
            self.rounds.append(Round(0, 0, 0, 0, dropped, len(self.selection.rules), self.selection.length))

    def leave_to_default(self) -> int:
        """Drop a class's rules if they are most of the set and only spell out "none of the others".

        Returns how many went.
        """
        selection, rules = self.selection, self.selection.rules
        decision = np.bincount(np.array([rule.decision for rule in rules], int), minlength=1).argmax()
        others = [rule for rule in rules if rule.decision != decision]
        if not 0 < 2 * len(others) < len(rules):
            return 0
        full_price = sum(rule.price for rule in rules if rule.decision == decision) / _RULE_DISCOUNT
        bits, wrong = selection.with_default()
        selection.keep(others)
        new_bits, new_wrong = selection.with_default()
        is_default = selection.unmatched().argmax() == decision
        if is_default and new_bits <= bits + full_price and new_wrong <= wrong + wrong**0.5:
            return len(rules) - len(others)
        selection.keep(rules)
        return 0

    def _round(self) -> bool:
        """Returns whether there was any seed left to try."""
        selection = self.selection
        doubt = self._doubt()
        is_open = (selection.surprise > _SETTLED * doubt) | (selection.strength == 0)
        is_open &= selection.weights > 0
        seeds = self._seeds(np.flatnonzero(is_open & self._untried))
        if not len(seeds):
            return False
        self._untried[seeds] = False
        prices = self._prices * doubt
        grown = np.sort(self._growth.grow(seeds, is_open, prices))
        distinct = np.array(
            list(dict.fromkeys(map(tuple, np.c_[selection.decisions[seeds], grown].tolist())))
        )
        decisions, grown = distinct[:, 0], distinct[:, 1:]
        pruned = self._growth.prune(grown, decisions, prices)
        added = selection.add(self._candidates(grown, pruned, decisions))
        replaced = selection.drop_replaced() if added else 0
        n_terms, n_left = int((grown >= 0).sum()), int((pruned >= 0).sum())
        self.rounds.append(
            Round(
                len(grown), n_terms, n_terms - n_left, added, replaced, len(selection.rules), selection.length
            )
        )
        return True

    def _doubt(self) -> float:
        """How far to allow for noise: the share of its price that a term must save.

        The less is left unexplained, the less noise there can be, and the likelier an exception is real.
        """
        if not self.rounds[0].bits:
            return 1.0
        return float(np.interp(self.rounds[-1].bits / self.rounds[0].bits, [0, _NOISY], [_LEAST_DOUBT, 1]))

    def _seeds(self, rows: Ints) -> Ints:
        """Some of `rows`, drawn in proportion to what they cost now."""
        count = min(max(_FEWEST_SEEDS, len(self.selection.rules)), _MOST_SEEDS)
        if len(rows) <= count:
            return rows
        costs = self.selection.surprise[rows] * self.selection.weights[rows]
        return rows[
            np.sort(np.argpartition(-costs / self._random.exponential(size=len(rows)), count)[:count])
        ]

    def _candidates(self, grown: Ints, pruned: Ints, decisions: Ints) -> list[Candidate]:
        """The rules not seen before whose own class is the commonest among their rows."""
        candidates = []
        for whole, left, decision in zip(grown.tolist(), pruned.tolist(), decisions.tolist(), strict=True):
            terms = tuple(term for term in left if term >= 0)
            if not terms or (terms, decision) in self.origins:
                continue
            self.origins[terms, decision] = len(self.rounds), tuple(term for term in whole if term >= 0)
            # The order of a rule's terms carries no meaning, so it is not paid for.
            price = max(self._prices[list(terms)].sum() - lgamma(len(terms) + 1) / log(2), 0.0)
            rule = self.selection.measure(terms, decision, _RULE_DISCOUNT * price, self._growth.cover(terms))
            if np.count_nonzero(rule.counts >= rule.counts[decision]) == 1:
                candidates.append(rule)
        return candidates
