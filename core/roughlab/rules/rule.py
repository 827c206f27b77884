"""A rule and its conditions."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import inf
from typing import Any

import numpy as np

from roughlab.arrays import Flags, Ints
from roughlab.discretize.discrete_table import as_frame, column_indices
from roughlab.discretize.scale import Scale
from roughlab.rules.wording import ENGLISH


@dataclass(frozen=True)
class Condition:
    """An attribute is at one of these `levels` of its scale, listed in ascending order."""

    scale: Scale
    levels: tuple[int, ...]

    @property
    def attribute(self) -> str:
        return self.scale.name

    @property
    def allows_missing(self) -> bool:
        return self.scale.missing_level in self.levels

    @property
    def values(self) -> tuple[Any, ...]:
        """The values allowed, where the attribute is not cut."""
        return tuple(self.scale.values[level] for level in self.levels if level < len(self.scale.values))

    def runs(self) -> Iterator[list[int]]:
        """The levels other than missing, in runs of neighbours."""
        present = (level for level in self.levels if level != self.scale.missing_level)
        for _, run in groupby(enumerate(present), lambda pair: pair[1] - pair[0]):
            yield [level for _, level in run]

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The ranges allowed, each ``low <= x < high``, where the attribute is cut."""
        if self.scale.cuts is None:
            return ()
        edges = (-inf, *self.scale.cuts, inf)
        return tuple((edges[run[0]], edges[run[-1] + 1]) for run in self.runs())

    @property
    def meaning(self) -> Hashable:
        """Equal for two conditions exactly when they allow the same cells, whatever their scales."""
        takes_missing = self.allows_missing or self.scale.fill_level in self.levels
        return self.attribute, self.values, self.intervals, takes_missing

    def holds(self, codes: Ints) -> Flags:
        """For each code of this condition's scale, whether it is allowed."""
        if self.levels[-1] - self.levels[0] < len(self.levels):
            return codes - codes.dtype.type(self.levels[0]) < len(self.levels)  # Unsigned: lower codes wrap.
        allowed = np.zeros(self.scale.unseen_level + 1, bool)
        allowed[list(self.levels)] = True
        return allowed[codes]


@dataclass(frozen=True)
class Rule:
    """If all `conditions` hold, then `decision`. The weights are those of the table it was measured on."""

    conditions: tuple[Condition, ...]
    decision: Any
    correct: float
    """The weight of the matching rows of the rule's class."""
    matched: float
    class_weight: float
    total_weight: float
    boundary: bool = False
    """Whether the rule speaks for cases that the table leaves uncertain."""

    @property
    def support(self) -> float:
        return self.correct / self.total_weight

    @property
    def confidence(self) -> float:
        return self.correct / self.matched if self.matched else 0.0

    @property
    def coverage(self) -> float:
        return self.correct / self.class_weight

    @property
    def lift(self) -> float:
        return self.confidence * self.total_weight / self.class_weight

    @property
    def meaning(self) -> Hashable:
        """Equal for two rules exactly when they say the same thing."""
        return frozenset(condition.meaning for condition in self.conditions), self.decision

    def covers(self, X: Any) -> Flags:
        """For each raw row, whether all conditions hold."""
        frame = as_frame(X)
        columns = column_indices(frame.columns, (condition.attribute for condition in self.conditions))
        covered = np.ones(len(frame), bool)
        for condition, column in zip(self.conditions, columns, strict=True):
            covered &= condition.holds(condition.scale.encode(frame.iloc[:, column]))
        return covered

    def __str__(self) -> str:
        return ENGLISH.rule(self)
