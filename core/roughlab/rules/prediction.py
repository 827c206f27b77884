"""Classifying cases with a rule set, and saying why."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from roughlab.arrays import Flags, Floats, Ints
from roughlab.messages import N_, RoughLabError
from roughlab.rules.matching import Matcher
from roughlab.rules.rule_set import RuleSet, m_estimate

ACCEPT, DEFER, REJECT = N_("accept"), N_("defer"), N_("reject")


@dataclass(frozen=True, eq=False)
class Prediction:
    """The answers for some cases. Each depends on its own case alone."""

    rules: RuleSet
    matcher: Matcher
    deciding_rule: Ints
    """For each case, the index of the strongest rule that matches it, or −1."""

    def _for_each_case(self, by_rule: np.ndarray, unmatched: Any) -> np.ndarray:
        return np.concatenate([by_rule, [unmatched]])[self.deciding_rule]

    @property
    def decisions(self) -> Ints:
        """The likeliest class of each case, as an index into the rule set's classes."""
        return self._for_each_case(self.rules.decisions, self.rules.fallback.argmax())

    @property
    def labels(self) -> np.ndarray:
        return pd.Index(self.rules.classes).to_numpy()[self.decisions]

    @property
    def fallback(self) -> Flags:
        """Where no rule matches, so that the answer is only a default."""
        return self.deciding_rule < 0

    @property
    def deferred(self) -> Flags:
        """Where the deciding rule has a rival that θ let stand."""
        return self._for_each_case(self.rules.defers, False)

    @property
    def probabilities(self) -> Floats:
        """The smoothed class shares among the rows of each case's deciding rule."""
        rules = self.rules
        counts = np.vstack([rules.counts, rules.fallback])
        decided = np.arange(len(counts)), np.append(rules.decisions, rules.fallback.argmax())
        prior = rules.class_weights / rules.class_weights.sum()
        shares = m_estimate(counts, counts.sum(axis=1, keepdims=True), prior)
        # A tie, or a rule that most of its rows contradict, must not put another class first.
        shares[decided] = shares.max(axis=1) * (1 + 1e-9)
        return (shares / shares.sum(axis=1, keepdims=True))[self.deciding_rule]

    @cached_property
    def firings(self) -> pa.LargeListArray:
        """For each case, the indices of all the rules that match it, the strongest first."""
        nothing = np.empty((2, 0), np.intp)
        rules, rows = np.concatenate([nothing, *self.matcher.matches(self.rules.precedence)], axis=1)
        ends = np.bincount(rows, minlength=self.matcher.n_rows).cumsum()
        return pa.LargeListArray.from_arrays(np.append(0, ends), rules[np.argsort(rows, kind="stable")])

    @cached_property
    def fired(self) -> list[list[int]]:
        """`firings` as plain lists."""
        return self.firings.to_pylist()

    def verdicts(self, target: Any = None) -> np.ndarray:
        """Accept, defer or reject that each case is of class `target`; by default, of its likeliest class.

        A case that no rule matches is deferred. One that rival rules defer is still rejected for a class
        that none of them names.
        """
        rules = self.rules
        if target is None:
            return np.where(self.deferred | self.fallback, DEFER, ACCEPT)
        if target not in rules.classes:
            raise RoughLabError("no_such_class", "The rules know no class “{name}”.", name=target)
        is_named = np.isin(rules.rivals, rules.rivals[rules.decisions == rules.classes.index(target)])
        return self._for_each_case(np.where(is_named, np.where(rules.defers, DEFER, ACCEPT), REJECT), DEFER)

    def to_frame(self, target: Any = None) -> pd.DataFrame:
        """A row for each case. `rules` lists the rules that fired by their numbers from 1."""
        return pd.DataFrame(
            {
                "prediction": self.labels,
                "probability": self.probabilities.max(axis=1),
                "verdict": self.verdicts(target),
                "fallback": self.fallback,
                "rules": [[index + 1 for index in fired] for fired in self.fired],
            }
        )


def classify(rules: RuleSet, X: Any) -> Prediction:
    """Classify raw rows, whose columns are matched by name."""
    matcher = rules.matcher(X)
    return Prediction(rules, matcher, matcher.first_match(rules.precedence))
