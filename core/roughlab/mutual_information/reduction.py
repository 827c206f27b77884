"""Shortening a table's certain rules, starting with the values that say least about the decision."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Flags, Floats, Ints
from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.discretize.scale import Scale
from roughlab.messages import Note, Progress, no_progress, progress_span
from roughlab.options import Options
from roughlab.roughset.bitsets import RecordBits, record_bits
from roughlab.roughset.entropy import entropies_after_split, entropy_of
from roughlab.roughset.greedy_reduct import GreedySearch
from roughlab.roughset.mixed import Mixed
from roughlab.roughset.notions import made_consistent
from roughlab.roughset.partition import group_rows, merge, partition
from roughlab.roughset.records import Records
from roughlab.rules.levels import level_cells, level_conditions
from roughlab.rules.rule import Condition
from roughlab.rules.rule_set import RuleSet


@dataclass(frozen=True)
class Attempt:
    """One try at deleting a value from a certain rule."""

    tried: Condition
    rest: tuple[Condition, ...]
    """The shorter rule that was tested."""
    conflicts: dict[Any, float]
    """The weight of each other class that the shorter rule matches."""

    @property
    def deleted(self) -> bool:
        return not self.conflicts


@dataclass(frozen=True, eq=False)
class Reduction:
    """Every step. Each of `records`, the table projected on the reduct and merged, is one whole rule."""

    table: DiscreteTable
    reduct: tuple[int, ...]
    records: Records
    certain: Flags
    entropy: float
    """H(D) in bits. Like `gains`, it is taken over the positive region only."""
    gains: Floats
    """The mutual information of each attribute of the reduct with the decision."""
    order: tuple[int, ...]
    """Places in the reduct, from the least informative attribute up."""
    kept: Flags
    """A row for each record: the values that its rule keeps."""

    @property
    def scales(self) -> tuple[Scale, ...]:
        return tuple(self.table.scales[a] for a in self.reduct)

    @cached_property
    def conditions(self) -> list[Condition]:
        return level_conditions(self.scales)

    @cached_property
    def _bits(self) -> RecordBits:
        return record_bits(self.records)

    def gain_table(self) -> pd.DataFrame:
        """H(D | a) and I(a; D) of each attribute of the reduct, in the order of trying."""
        frame = pd.DataFrame(
            {"conditional_entropy": np.maximum(self.entropy - self.gains, 0), "gain": self.gains},
            index=pd.Index([scale.name for scale in self.scales], name="attribute", tupleize_cols=False),
        )
        return frame.iloc[list(self.order)]

    def attempts(self, record: int) -> list[Attempt]:
        """What was tried on one record's rule, in order. An uncertain rule stays whole."""
        if not self.certain[record]:
            return []
        values = [self.conditions[cell] for cell in level_cells(self.records.take(np.array([record])))[0]]
        kept, attempts = np.ones(len(values), bool), []
        for place in self.order:
            kept[place] = False
            counts = self._bits.count_matches(np.array([record]), kept[None])[0]
            counts[self.records.decisions[record]] = 0
            conflicts = {self.table.classes[other]: float(counts[other]) for other in np.flatnonzero(counts)}
            attempts.append(Attempt(values[place], tuple(values[p] for p in np.flatnonzero(kept)), conflicts))
            kept[place] = self.kept[record, place]
        return attempts

    @cached_property
    def rules(self) -> RuleSet:
        """The shortened rules, merged; then the uncertain ones, marked `boundary`."""
        records = self.records
        cells = np.where(self.kept, level_cells(records), -1)
        first = group_rows(cells).refine(records.decisions, records.n_classes).representatives
        counts = self._bits.count_matches(first, self.kept[first])
        rules = RuleSet.from_cells(
            self.table, self.conditions, cells[first], records.decisions[first], counts, ~self.certain[first]
        )
        if self.certain.any():
            return rules.by_support()
        note = Note(
            "no_certain_rule",
            "No block is pure, so there is no certain rule. Try more levels or another method.",
        )
        return replace(rules.by_support(), notes=(note,))


def reduce_rules(table: DiscreteTable, reduct: Sequence[int], progress: Progress = no_progress) -> Reduction:
    """Make a rule of each block over `reduct`, and delete from the certain ones what they can spare."""
    records, _ = merge(table.records.project(reduct))
    blocks = partition(records, records.attributes)
    certain = ~blocks.varies(records.decisions)[blocks.labels]
    entropy, gains = _gains(records.take(certain))
    order = tuple(np.argsort(gains.round(12), kind="stable").tolist())
    bits = record_bits(records)
    seeds, kept = np.flatnonzero(certain), np.ones((len(records), len(reduct)), bool)
    for done, place in enumerate(order):
        kept[seeds, place] = False
        kept[seeds, place] = _meet_another_class(bits, seeds, kept[seeds])
        progress((done + 1) / len(order))
    return Reduction(table, tuple(reduct), records, certain, entropy, gains, order, kept)


def _meet_another_class(bits: RecordBits, seeds: Ints, kept: Flags) -> Flags:
    return np.count_nonzero(bits.count_matches(seeds, kept), axis=1) > 1


def _gains(positive: Records) -> tuple[float, Floats]:
    if not len(positive):
        return 0.0, np.zeros(len(positive.sizes))
    whole = Mixed.of(positive)
    entropy = entropy_of(whole)
    gains = entropy - entropies_after_split(whole, positive.attributes)
    return entropy / positive.total, np.maximum(gains / positive.total, 0)


def run_reduction(
    X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress
) -> Reduction:
    table = options.discretize(X, y, weights).without(options.exclude)
    records = made_consistent(table.records, "positive")
    reduct = GreedySearch(records, progress=progress_span(progress, 0, 0.2)).reduct()
    return reduce_rules(table, reduct, progress_span(progress, 0.2, 1))


def find_rules(X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress) -> RuleSet:
    return run_reduction(X, y, weights, options, progress).rules
