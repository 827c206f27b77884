"""The stages that do not depend on θ: records, then the pending, first- and second-degree matrices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roughlab.arrays import Flags, Floats, Ints
from roughlab.coverage.checked import Cover, cover
from roughlab.coverage.published import KEPT, STAR, pending_marks, settle
from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.discretize.scale import Scale
from roughlab.messages import Progress, no_progress, progress_span
from roughlab.roughset.bitsets import RecordBits, record_bits
from roughlab.roughset.partition import Partition, group_rows, merge, partition
from roughlab.roughset.records import Records
from roughlab.roughset.thresholds import check_alpha, reaches
from roughlab.rules.levels import level_cells, level_conditions
from roughlab.rules.rule import Condition


@dataclass(frozen=True, eq=False)
class Conflicts:
    """Rules with equal conditions, and how each stands among them."""

    groups: Partition
    ratio: Floats
    """(ω_max − ω) / ω_max, which θ is compared with."""
    wins: Flags
    """Whether a rule has the largest ω, then the largest ω / |its class|, then the first class."""


def conflicts_among(groups: Partition, decisions: Ints, omega: Floats, class_weights: Floats) -> Conflicts:
    largest = np.zeros(groups.count)
    np.maximum.at(largest, groups.labels, omega)
    ratio = (largest[groups.labels] - omega) / largest[groups.labels]
    tied = np.flatnonzero(reaches(omega, largest[groups.labels]))
    # At equal ω the smaller class has the larger share.
    class_rank = np.argsort(np.argsort((class_weights / class_weights.sum()).round(12), kind="stable"))
    best_rank = np.full(groups.count, len(class_weights))
    np.minimum.at(best_rank, groups.labels[tied], class_rank[decisions[tied]])
    return Conflicts(groups, ratio, class_rank[decisions] == best_rank[groups.labels])


@dataclass(frozen=True, eq=False)
class Stages:
    """A matrix has a column for each attribute of the reduct. A cell is an index into `conditions`,
    or `STAR`, or `PENDING`. The pending and first-degree matrices have a row for each record."""

    table: DiscreteTable
    reduct: tuple[int, ...]
    alpha: float
    method: str
    records: Records
    record_of_merged: Ints
    conditions: tuple[Condition, ...]
    first: Ints
    rule_of_record: Ints
    """Each record's row in the second-degree matrix. −1 for an all-`*` row (published), or for a minority
    that α tolerates in a block that another class decides (checked)."""
    first_record: Ints
    """For each second-degree rule, the first record that gave it."""
    omega: Floats
    counts: Floats
    boundary: Flags

    @property
    def scales(self) -> tuple[Scale, ...]:
        return tuple(self.table.scales[a] for a in self.reduct)

    @cached_property
    def record_cells(self) -> Ints:
        return level_cells(self.records)

    @cached_property
    def pending(self) -> Ints:
        marks = pending_marks(self.records)
        return np.where(marks == KEPT, self.record_cells, marks)

    @cached_property
    def second(self) -> Ints:
        return self.first[self.first_record]

    @property
    def decisions(self) -> Ints:
        """The class of each second-degree rule."""
        return self.records.decisions[self.first_record]

    @cached_property
    def conflicts(self) -> Conflicts:
        return conflicts_among(
            group_rows(self.second), self.decisions, self.omega, self.records.class_weights
        )

    @property
    def reduction_strength(self) -> float:
        """μ from the first degree to the second."""
        return 1 - len(self.omega) / len(self.records)

    def positions_of(self, records: Ints) -> Ints:
        """Where the rows behind some records stand in the raw table."""
        chosen = np.zeros(len(self.records), bool)
        chosen[records] = True
        return np.sort(self.table.positions[chosen[self.record_of_merged][self.table.record_of_row]])


def build_stages(
    table: DiscreteTable,
    reduct: Sequence[int],
    alpha: float,
    method: str = "checked",
    progress: Progress = no_progress,
) -> Stages:
    """Take a table, projected on `reduct`, as far as the second-degree matrix."""
    check_alpha(alpha)
    records, record_of_merged = merge(table.records.project(reduct))
    scales = tuple(table.scales[a] for a in reduct)
    bits = record_bits(records)
    if method == "published":
        marks = pending_marks(records, progress_span(progress, 0, 0.3))
        kept = settle(bits, marks, progress_span(progress, 0.3, 0.9))
        rules = Cover(kept, np.full(len(records), -1), [])
        carried, undecided = kept.sum(axis=1) > 0, np.zeros(len(records), bool)
    else:
        decided, undecided = _block_outcomes(records, alpha)
        rules = cover(bits, scales, decided, alpha, progress_span(progress, 0, 0.9))
        carried = decided | undecided
    conditions, first = _first_degree(records, scales, rules)
    rule_of_record, first_record = _merge_rules(first, records, carried)
    omega = np.bincount(rule_of_record[carried], records.weights[carried]).astype(float)
    counts = _count_rules(bits, rules, first_record)
    progress(1.0)
    return Stages(
        table,
        tuple(reduct),
        alpha,
        method,
        records,
        record_of_merged,
        conditions,
        first,
        rule_of_record,
        first_record,
        omega,
        counts,
        undecided[first_record],
    )


def _block_outcomes(records: Records, alpha: float) -> tuple[Flags, Flags]:
    """The records that lead their block and reach α, and those in blocks where no class does."""
    blocks = partition(records, records.attributes)
    leads = conflicts_among(blocks, records.decisions, records.weights, records.class_weights).wins
    decided = leads & reaches(records.weights, alpha * blocks.sum(records.weights)[blocks.labels])
    return decided, blocks.sum(decided)[blocks.labels] == 0


def _first_degree(
    records: Records, scales: Sequence[Scale], rules: Cover
) -> tuple[tuple[Condition, ...], Ints]:
    conditions = level_conditions(scales)
    cells = np.where(rules.kept, level_cells(records), np.int32(STAR))
    if not rules.rules:
        return tuple(conditions), cells
    joined = np.array([rule.joined for rule in rules.rules])
    for attribute in np.flatnonzero(joined.any(axis=0)).tolist():
        scale = scales[attribute]
        level_sets, set_of_rule = np.unique(
            np.append(joined[:, attribute], np.uint64(0)), return_inverse=True
        )
        set_of_record = set_of_rule[rules.grown_rule]
        cells[set_of_record > 0, attribute] = len(conditions) + set_of_record[set_of_record > 0] - 1
        conditions += [
            Condition(scale, tuple(level for level in range(scale.size) if levels >> level & 1))
            for levels in level_sets[1:].tolist()
        ]
    return tuple(conditions), cells


def _merge_rules(first: Ints, records: Records, carried: Flags) -> tuple[Ints, Ints]:
    """Merge equal rules, in the order of their first records."""
    sources = np.flatnonzero(carried)
    equal = group_rows(first[sources]).refine(records.decisions[sources], records.n_classes)
    order = np.argsort(equal.representatives)
    rule_of_record = np.full(len(records), -1)
    rule_of_record[sources] = np.argsort(order)[equal.labels]
    return rule_of_record, sources[equal.representatives[order]]


def _count_rules(bits: RecordBits, rules: Cover, first_record: Ints) -> Floats:
    grown = rules.grown_rule[first_record]
    counts = np.empty((len(first_record), bits.records.n_classes))
    plain = first_record[grown < 0]
    counts[grown < 0] = bits.count_matches(plain, rules.kept[plain])
    if rules.rules:
        counts[grown >= 0] = np.array([rule.counts for rule in rules.rules])[grown[grown >= 0]]
    return counts
