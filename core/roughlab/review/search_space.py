"""A share of the error rate for every rule that could be written on a table.

The shares add up to at most 1 and never look at the decision. So, by the weighted Bonferroni inequality,
p / share is a valid p-value for a rule however it was found: by any method, at any setting, or by hand.
Short rules on the usual cuts get the large shares.
"""

from dataclasses import dataclass
from functools import cached_property, reduce
from math import inf, lgamma, log

import numpy as np
import pandas as pd

from roughlab.arrays import Flags, Floats, Ints
from roughlab.discretize.cutting import Cutting, fit_scale, is_measurement
from roughlab.discretize.distinct import Distinct, distinct
from roughlab.review.measure import Cases
from roughlab.rules.rule import Condition
from roughlab.rules.rule_set import RuleSet

# How a measurement's share is split. The two default cuttings ignore the decision; what is left pays for
# cuts anywhere, such as typed and supervised ones.
_USUAL_CUTTINGS = {Cutting("robust"): 0.6, Cutting("kmeans"): 0.15}


class SearchSpace:
    """Shares are logarithms throughout."""

    def __init__(self, cases: Cases) -> None:
        self._cases = cases
        self._columns: dict[str, _Column] = {}

    def log_shares(self, rules: RuleSet) -> Floats:
        """The whole is split by a rule's length, its attributes, the values that each allows, its class."""
        alone = np.array([*(self._together([each]) for each in rules.conditions), np.nan])
        by_attribute = alone[rules.members]
        columns = np.array([*self._cases.discrete.indices(c.attribute for c in rules.conditions), -1])
        used = np.sort(columns[rules.members], axis=1)
        for index in np.flatnonzero(((used[:, 1:] == used[:, :-1]) & (used[:, 1:] >= 0)).any(axis=1)):
            grouped: dict[str, list[Condition]] = {}  # Two conditions on one attribute are one.
            for condition in rules[int(index)].conditions:
                grouped.setdefault(condition.attribute, []).append(condition)
            by_attribute[index] = np.nan
            by_attribute[index, : len(grouped)] = [self._together(each) for each in grouped.values()]
        lengths, n_columns = (~np.isnan(by_attribute)).sum(axis=1), self._cases.frame.shape[1]
        of_length = [
            _log_share_of_size(length, n_columns) - _log_choose(n_columns, length) if length else -inf
            for length in range(lengths.max(initial=0) + 1)
        ]
        return np.nansum(by_attribute, axis=1) + np.array(of_length)[lengths] - log(len(rules.classes))

    def _together(self, conditions: list[Condition]) -> float:
        """The share of conditions on one attribute, or NaN if they hold for every row and so say nothing."""
        name = conditions[0].attribute
        if name not in self._columns:
            self._columns[name] = _Column(self._cases.frame[name], self._cases)
        column = self._columns[name]
        allowed = reduce(np.logical_and, map(column.allowed_by, conditions))
        return np.nan if allowed.all() else column.log_share(allowed)


@dataclass(frozen=True, eq=False)
class _Column:
    """Whatever its scale, a condition comes down to a set of the column's distinct cells."""

    cells: pd.Series
    cases: Cases

    @cached_property
    def _distinct(self) -> Distinct:
        return distinct(self.cells)

    @cached_property
    def _each_once(self) -> Distinct:
        """The distinct values in order, then a missing cell if the column has one."""
        codes = self._distinct.codes
        return Distinct(self._distinct.values, np.arange(int(codes.max()) + 1, dtype=codes.dtype))

    @cached_property
    def _is_measurement(self) -> bool:
        return is_measurement(self._distinct, self.cells.dtype)

    @cached_property
    def _usual_gaps(self) -> list[tuple[float, Ints]]:
        """For each usual cutting, its share and the gaps between values at which it cuts."""
        rows, gaps = self.cases.discrete.rows, []
        for cutting, share in _USUAL_CUTTINGS.items():
            scale = fit_scale("", self._distinct, cutting, rows.decisions, rows.weights, fill=False)
            gaps.append((share, _changes(scale.recode(self._each_once)[: len(self._distinct.values)])))
        return gaps

    def allowed_by(self, condition: Condition) -> Flags:
        return condition.holds(condition.scale.recode(self._each_once))

    def log_share(self, allowed: Flags) -> float:
        n_values = len(self._distinct.values)
        if not allowed.any():
            return -inf
        as_set = _log_share_of_set(int(allowed.sum()), len(allowed))
        if not self._distinct.is_numeric:
            return as_set
        has_missing, ends = len(allowed) > n_values, _changes(allowed[:n_values])
        as_ranges = _log_share_of_ranges(len(ends), n_values - 1, has_missing)
        if not self._is_measurement:
            return float(np.logaddexp(as_set, as_ranges) - log(2))
        ways = [log(1 - sum(_USUAL_CUTTINGS.values())) + as_ranges] + [
            log(share) + _log_share_of_ranges(len(ends), len(gaps), has_missing)
            for share, gaps in self._usual_gaps
            if np.isin(ends, gaps).all()
        ]
        return float(np.logaddexp.reduce(ways))


def _changes(values: np.ndarray) -> Ints:
    return np.flatnonzero(values[1:] != values[:-1])


def _log_share_of_set(size: int, n_values: int) -> float:
    return _log_share_of_size(size, n_values - 1) - _log_choose(n_values, size)


def _log_share_of_ranges(n_ends: int, n_gaps: int, has_missing: bool) -> float:
    """Ranges are told by the gaps where they end, by which side is in, and by whether missing cells are."""
    if not has_missing:
        return _log_share_of_size(n_ends, n_gaps) - _log_choose(n_gaps, n_ends) - log(2)
    if n_ends == 0:  # "Is missing" and "is not" take a tenth each.
        return log(0.1)
    return log(0.8 / 2) + _log_share_of_ranges(n_ends, n_gaps, False)


def _log_share_of_size(size: int, largest: int) -> float:
    """1/2, 1/6, 1/12, … for the sizes from 1 to `largest`, scaled to add up to 1."""
    return log((largest + 1) / largest / (size * (size + 1)))


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
