"""Choosing the set of rules that describes the decisions in the fewest bits."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roughlab.arrays import Floats, Ints
from roughlab.roughset.entropy import weighted_entropy
from roughlab.rules.rule_set import m_estimate


@dataclass(frozen=True, eq=False)
class Candidate:
    terms: tuple[int, ...]
    decision: int
    price: float
    rows: Ints
    counts: Floats
    """The weight of each class in all of its `rows`, whatever other rules match them."""
    strength: float
    surprise: Floats
    """For each class, the bits that it takes to name it by this rule's own shares."""


class Selection:
    """The chosen rules, and what each row costs under the strongest one that matches it.

    A rule is charged by its own class shares even where stronger rules take over its exceptions, so a rule
    that is true on its own is preferred to one that leans on others.
    """

    def __init__(self, decisions: Ints, weights: Floats, n_classes: int) -> None:
        self.decisions, self.weights = decisions, weights
        class_weights = np.bincount(decisions, weights, n_classes)
        self._prior = class_weights / class_weights.sum()
        self.rules: list[Candidate] = []
        self.strength = np.zeros(len(decisions))
        self.surprise = -np.log2(self._prior)[decisions]

    @property
    def length(self) -> float:
        """The bits for the rules, and for the decisions given the rules."""
        return float(self.surprise @ self.weights + sum(rule.price for rule in self.rules))

    def measure(self, terms: tuple[int, ...], decision: int, price: float, rows: Ints) -> Candidate:
        counts = self.count(rows)
        shares = m_estimate(counts, counts.sum(), self._prior)
        return Candidate(terms, decision, price, rows, counts, float(shares[decision]), -np.log2(shares))

    def count(self, rows: Ints) -> Floats:
        return np.bincount(self.decisions[rows], self.weights[rows], len(self._prior)).astype(float)

    def unmatched(self) -> Floats:
        """The weight of each class among the rows that no rule matches."""
        return self.count(np.flatnonzero(self.strength == 0))

    def keep(self, rules: Sequence[Candidate]) -> None:
        self.rules = list(rules)
        self._recount()

    def with_default(self) -> tuple[float, float]:
        """The bits for the decisions, and the weight classified wrongly, if unmatched rows get a default."""
        unmatched = self.unmatched()
        bits = (self.surprise * (self.strength > 0)) @ self.weights + weighted_entropy(unmatched)
        answers = np.array([*(rule.decision for rule in self.rules), unmatched.argmax()])
        return float(bits), float((answers[self._deciding()[0]] != self.decisions) @ self.weights)

    def add(self, candidates: Sequence[Candidate]) -> int:
        """Take in candidates, the most saving first, while any saves bits. Returns how many."""
        before = len(self.rules)
        queue = [(-self._saving(rule), number) for number, rule in enumerate(candidates)]
        queue = sorted(entry for entry in queue if entry[0] < 0)
        while queue:
            # Savings mostly shrink as rules come in, so only the head of the queue needs counting again.
            number = heapq.heappop(queue)[1]
            saving = self._saving(candidates[number])
            if saving > 0 and queue and saving < -queue[0][0]:
                heapq.heappush(queue, (-saving, number))
            elif saving > 0:
                self.rules.append(candidates[number])
                self._apply(candidates[number])
        return len(self.rules) - before

    def _taken_over(self, rule: Candidate) -> Ints:
        return rule.rows[self.strength[rule.rows] < rule.strength]

    def _saving(self, rule: Candidate) -> float:
        rows = self._taken_over(rule)
        saved = (self.surprise[rows] - rule.surprise[self.decisions[rows]]) @ self.weights[rows]
        return float(saved) - rule.price

    def _apply(self, rule: Candidate) -> None:
        rows = self._taken_over(rule)
        self.strength[rows] = rule.strength
        self.surprise[rows] = rule.surprise[self.decisions[rows]]

    def drop_replaced(self, surcharge: float = 1.0) -> int:
        """Drop the rules that the others have made not worth their price. Returns how many.

        A rule that changes no row's answer, only its confidence, costs `surcharge` times its price.
        """
        before = len(self.rules)
        while True:
            savings = self._recount(surcharge)
            touched, dropped = np.zeros(len(self.decisions), bool), set()
            for number in np.argsort(savings, kind="stable")[: np.count_nonzero(savings <= 0)].tolist():
                rows = self.rules[number].rows
                if not touched[rows].any():  # Otherwise its saving has changed.
                    touched[rows] = True
                    dropped.add(number)
            if not dropped:
                return before - len(self.rules)
            self.rules = [rule for number, rule in enumerate(self.rules) if number not in dropped]

    def _recount(self, surcharge: float = 1.0) -> Floats:
        """Decide every row afresh. Returns the bits that each rule saves, given all the others."""
        self.rules.sort(key=lambda rule: -rule.strength)
        first, second = self._deciding()
        surprises = np.array([*(rule.surprise for rule in self.rules), -np.log2(self._prior)])
        self.surprise = surprises[first, self.decisions]
        self.strength = np.array([*(rule.strength for rule in self.rules), 0.0])[first]
        saved = (surprises[second, self.decisions] - self.surprise) * self.weights
        prices = np.array([rule.price for rule in self.rules])
        if surcharge != 1:
            answers = np.array([*(rule.decision for rule in self.rules), -1])
            changed = np.bincount(first, (answers[first] != answers[second]) * self.weights, len(answers))
            prices[changed[:-1] == 0] *= surcharge
        return np.bincount(first, saved, len(surprises))[:-1] - prices

    def _deciding(self) -> tuple[Ints, Ints]:
        """The first and the second rule that match each row; one past the last where there is none."""
        n = len(self.rules)
        first, second = np.full((2, len(self.decisions)), n, np.int32)
        for number in reversed(range(n)):
            rows = self.rules[number].rows
            second[rows] = first[rows]
            first[rows] = number
        return first, second
