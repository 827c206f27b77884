"""Any rules, found or written, counted on a table."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Floats, Ints
from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.discretize.scale import Scale
from roughlab.messages import RoughLabError
from roughlab.rules.prediction import classify
from roughlab.rules.rule import Condition, Rule
from roughlab.rules.rule_set import RuleSet, pooled
from roughlab.tables.table import DecisionTable


@dataclass(frozen=True)
class Performance:
    """How a rule set does on the rows that it was made from, so not an estimate for new ones."""

    rules: int
    conditions: int
    decided: float
    """The share of the rows that a rule matches and no rival defers."""
    right_when_decided: float | None
    accuracy: float


@dataclass(frozen=True, eq=False)
class Cases:
    """The rows of `table` that rules are learned from, which `discrete` has picked and given classes."""

    table: DecisionTable
    discrete: DiscreteTable

    @cached_property
    def frame(self) -> pd.DataFrame:
        return self.table.conditions.iloc[self.discrete.positions]

    @property
    def weights(self) -> Floats:
        return self.discrete.rows.weights

    @property
    def majority_share(self) -> float:
        return float(self.discrete.rows.class_weights.max()) / self.discrete.rows.total

    def measure(self, rules: Iterable[Rule]) -> RuleSet:
        """The rules, in the same order, with their counts here. The most reliable match decides a case."""
        rules, rows = list(rules), self.discrete.rows
        alike: dict[Hashable, Condition] = {}  # Rivals must be told by what they say, not by their scales.
        conditions, cells = pooled(
            [alike.setdefault(each.meaning, each) for each in self._in_column_order(rule.conditions)]
            for rule in rules
        )
        decisions = np.array([self._class_number(rule.decision) for rule in rules], np.intp)
        boundary = np.array([rule.boundary for rule in rules], bool)
        counts = np.zeros((len(rules), rows.n_classes))
        uncounted = RuleSet.from_cells(self.discrete, conditions, cells, decisions, counts.copy())
        for rule, row in uncounted.matcher(self.frame).matches(np.arange(len(rules))):
            np.add.at(counts, (rule, rows.decisions[row]), rows.weights[row])
        return RuleSet.from_cells(self.discrete, conditions, cells, decisions, counts, boundary)

    def measurable(self, rules: Iterable[Rule]) -> list[Rule]:
        """Those whose class is among these rows; dropping incomplete rows may have taken a class away."""
        return [rule for rule in rules if rule.decision in self.discrete.classes]

    def write(self, levels: Mapping[Scale, Sequence[int]], decision: Any) -> Rule:
        """The rule that allows these levels of each scale. A scale with none chosen sets no condition."""
        conditions = tuple(
            Condition(scale, tuple(sorted(set(chosen)))) for scale, chosen in levels.items() if len(chosen)
        )
        if not conditions:
            raise RoughLabError("rule_without_condition", "A rule needs at least one condition.")
        return self.measure([Rule(conditions, decision, 0, 0, 0, 0)])[0]

    def for_and_against(self, rule: Rule) -> tuple[Ints, Ints]:
        """Where in the table the matching rows are: those of the rule's class, and the others."""
        matches = rule.covers(self.frame)
        agrees = self.discrete.rows.decisions == self._class_number(rule.decision)
        positions = self.discrete.positions
        return np.sort(positions[matches & agrees]), np.sort(positions[matches & ~agrees])

    def performance(self, rules: RuleSet) -> Performance:
        prediction, weights = classify(rules, self.frame), self.weights
        right = prediction.decisions == self.discrete.rows.decisions
        decided = ~(prediction.fallback | prediction.deferred)
        return Performance(
            len(rules),
            int(rules.lengths.sum()),
            float(np.average(decided, weights=weights)),
            float(np.average(right[decided], weights=weights[decided])) if decided.any() else None,
            float(np.average(right, weights=weights)),
        )

    def _in_column_order(self, conditions: Sequence[Condition]) -> list[Condition]:
        columns = self.discrete.indices(condition.attribute for condition in conditions)
        return [conditions[index] for index in np.argsort(columns, kind="stable")]

    def _class_number(self, decision: Any) -> int:
        if decision not in self.discrete.classes:
            raise RoughLabError("class_not_in_table", "No row in use has the class “{name}”.", name=decision)
        return self.discrete.classes.index(decision)
