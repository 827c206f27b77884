"""How sure we can be of each rule: an interval for its confidence, and a p-value corrected for search."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, gammaln

from roughlab.arrays import Flags, Floats
from roughlab.review.measure import Cases
from roughlab.review.search_space import SearchSpace
from roughlab.rules.rule_set import RuleSet

ERROR_RATE = 0.05
"""If the decision has nothing to do with the conditions, the chance that any rule looks established."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """An entry for each rule of a set."""

    base_rate: Floats
    low: Floats
    high: Floats
    """The exact (Clopper–Pearson) 95% interval of the confidence. It does not allow for the search."""
    uncorrected_p: Floats
    """One-sided, by Fisher's exact test: right only for a rule that was chosen before the data were seen."""
    p: Floats

    @property
    def established(self) -> Flags:
        return self.p <= ERROR_RATE


class Weigher:
    """Weighs rules that were counted on `cases`. Keep it to weigh more: it remembers each column."""

    def __init__(self, cases: Cases) -> None:
        self._space = SearchSpace(cases)
        weights = cases.weights
        # Whole weights are counts of rows. Others are not, so no row may then count as more than one.
        self._one_case = 1.0 if (weights == weights.round()).all() else float(weights.max())

    def weigh(self, rules: RuleSet) -> Evidence:
        in_class, total = rules.class_weights[rules.decisions], rules.class_weights.sum()
        wrong = rules.matched - rules.correct
        # Parts of a case are rounded against the rule.
        hits, rest = np.floor(
            np.array([rules.correct, total - in_class - wrong]) / self._one_case + 1e-6,
        )
        misses, passed_over = np.ceil(np.array([wrong, in_class - rules.correct]) / self._one_case - 1e-6)
        log_p = _log_fisher(hits, misses, passed_over, rest)
        tail = ERROR_RATE / 2
        return Evidence(
            in_class / total,
            np.where(hits > 0, betaincinv(hits, misses + 1, tail), 0.0),
            np.where(misses > 0, betaincinv(hits + 1, misses, 1 - tail), 1.0),
            np.exp(log_p),
            np.exp(np.minimum(log_p - self._space.log_shares(rules), 0.0)),
        )


def _log_fisher(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """log P(at least `a` in the first cell) of the tables ``[[a, b], [c, d]]``, their margins fixed.

    SciPy's `hypergeom.logsf` takes time in proportion to the table for every rule.
    """
    is_above_chance = a * d >= b * c
    log_p = np.zeros(len(a))
    log_p[is_above_chance] = _log_falling_tail(*(cell[is_above_chance] for cell in (a, b, c, d)))
    below = ~is_above_chance & (a > 0) & (d > 0)
    log_p[below] = np.log1p(
        -np.exp(_log_falling_tail(b[below] + 1, a[below] - 1, d[below] - 1, c[below] + 1))
    )
    return np.minimum(log_p, 0.0)


def _log_falling_tail(a: Floats, b: Floats, c: Floats, d: Floats) -> Floats:
    """The same, where the terms only fall, so that a few of them give the sum."""
    margins = sum(gammaln(margin + 1) for margin in (a + b, c + d, a + c, b + d))
    log_first = margins - sum(gammaln(cell + 1) for cell in (a, b, c, d, a + b + c + d))
    sums, term, going, steps = np.ones(len(a)), np.ones(len(a)), np.arange(len(a)), np.arange(32.0)[:, None]
    while len(going):
        ratios = (b[going] - steps) * (c[going] - steps) / ((a[going] + steps + 1) * (d[going] + steps + 1))
        terms = term * ratios.cumprod(axis=0)
        sums[going] += terms.sum(axis=0)
        matters = terms[-1] > 1e-15
        going, term, steps = going[matters], terms[-1][matters], steps + len(steps)
    return log_first + np.log(sums)
