"""Certain rules from each class's lower approximation, and possible rules from its upper one."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Flags
from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.lem2.covering import Complex, Coverer
from roughlab.messages import Progress, RoughLabError, no_progress, progress_span
from roughlab.options import Options
from roughlab.roughset.partition import Partition, partition
from roughlab.roughset.records import Records
from roughlab.rules.levels import level_conditions
from roughlab.rules.rule import Condition
from roughlab.rules.rule_set import RuleSet

KINDS = ("both", "certain", "possible")


@dataclass(frozen=True)
class Step:
    """One condition added to a rule."""

    condition: Condition
    goal: float
    """The weight of the approximation's uncovered rows that the rule still matches."""
    outside: float
    """The weight of the rows outside the approximation that it still matches."""
    kept: bool
    """False if later conditions made it needless."""


@dataclass(frozen=True, eq=False)
class Induction:
    """The rules, and for each of them how it was grown."""

    table: DiscreteTable
    rules: RuleSet
    complexes: tuple[Complex, ...]
    from_upper: Flags

    def approximations(self) -> pd.DataFrame:
        """For each class: its weight, that of its two approximations, and its numbers of rules."""
        records, rules = self.table.records, self.rules
        weights = [
            [records.weights[rows].sum() for rows in _approximations(records, self._blocks, decision)]
            for decision in range(records.n_classes)
        ]
        frame = pd.DataFrame(weights, pd.Index(self.table.classes, name="class"), ["lower", "upper"])
        frame.insert(0, "weight", records.class_weights)
        return frame.assign(
            certain=np.bincount(rules.decisions[~rules.boundary], minlength=len(frame)),
            possible=np.bincount(rules.decisions[rules.boundary], minlength=len(frame)),
        )

    def steps(self, rule: int) -> list[Step]:
        """How the rule with this index was grown."""
        records, grown = self.table.records, self.complexes[rule]
        concept = _approximations(records, self._blocks, self.rules.decisions[rule])[
            int(self.from_upper[rule])
        ]
        outside, conditions, steps = ~concept, level_conditions(self.table.scales), []
        for number, goal in zip(grown.added, grown.goals, strict=True):
            condition = conditions[number]
            outside &= condition.holds(records.codes[self.table.names.index(condition.attribute)])
            steps.append(Step(condition, goal, float(records.weights[outside].sum()), number in grown.kept))
        return steps

    @cached_property
    def _blocks(self) -> Partition:
        return partition(self.table.records, self.table.records.attributes)


def _approximations(records: Records, blocks: Partition, decision: int) -> tuple[Flags, Flags]:
    """The records in a class's lower and in its upper approximation."""
    own = records.decisions == decision
    return (blocks.sum(~own) == 0)[blocks.labels], (blocks.sum(own) > 0)[blocks.labels]


def induce(table: DiscreteTable, kind: str = "both", progress: Progress = no_progress) -> Induction:
    """LEM2's rules of one `kind`. "both" leaves out the possible rules that happen to be certain."""
    if kind not in KINDS:
        raise RoughLabError(
            "unknown_rule_kind",
            "“{name}” is not a kind of rule. Choose from: {choices}.",
            name=kind,
            choices=", ".join(KINDS),
        )
    records = table.records
    coverer, blocks = Coverer(records), partition(records, records.attributes)
    shares = np.append(0, np.bincount(records.decisions, minlength=records.n_classes).cumsum()) / len(records)
    found: list[tuple[Complex, int, bool]] = []
    for decision in range(records.n_classes):
        lower, upper = _approximations(records, blocks, decision)
        concepts = {False: lower} if kind != "possible" else {}
        if kind == "possible" or (kind == "both" and (upper != lower).any()):
            concepts[True] = upper
        edges = np.linspace(shares[decision], shares[decision + 1], len(concepts) + 1)
        for (is_upper, concept), span in zip(concepts.items(), pairwise(edges), strict=True):
            grown = coverer.cover(concept, progress_span(progress, *span))
            found += [(rule, decision, is_upper) for rule in grown]
    return _as_induction(table, coverer, found, kind)


def _as_induction(
    table: DiscreteTable, coverer: Coverer, found: list[tuple[Complex, int, bool]], kind: str
) -> Induction:
    complexes = [rule for rule, _, _ in found]
    decisions = np.array([decision for _, decision, _ in found], np.intp)
    from_upper = np.array([is_upper for _, _, is_upper in found], bool)
    cells = np.full((len(found), max((len(rule.kept) for rule in complexes), default=0)), -1, np.int32)
    counts = np.empty((len(found), len(table.classes)))
    for index, rule in enumerate(complexes):
        cells[index, : len(rule.kept)] = rule.kept
        counts[index] = coverer.bits.class_counts(coverer.matching(rule.kept))
    is_uncertain = np.count_nonzero(counts, axis=1) > 1
    rules = RuleSet.from_cells(table, level_conditions(table.scales), cells, decisions, counts, is_uncertain)
    order = np.lexsort((-rules.correct, is_uncertain))
    if kind == "both":
        order = order[(is_uncertain | ~from_upper)[order]]
    return Induction(table, rules.take(order), tuple(complexes[i] for i in order), from_upper[order])


def run_lem2(
    X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress, kind: str = "both"
) -> Induction:
    return induce(options.discretize(X, y, weights).without(options.exclude), kind, progress)


def find_rules(X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress) -> RuleSet:
    return run_lem2(X, y, weights, options, progress).rules
