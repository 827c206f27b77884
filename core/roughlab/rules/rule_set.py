"""The one kind of result that every method gives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from roughlab.arrays import Flags, Floats, Ints
from roughlab.discretize.discrete_table import DiscreteTable, as_frame
from roughlab.messages import Note
from roughlab.roughset.partition import group_rows
from roughlab.rules.matching import Matcher
from roughlab.rules.rule import Condition, Rule
from roughlab.rules.wording import ENGLISH, Wording

_PRIOR_WEIGHT = 2.0


def m_estimate(correct: Any, matched: Any, prior: Any) -> Any:
    """Confidence drawn towards the class's base rate, the more so the fewer rows there are."""
    return (correct + _PRIOR_WEIGHT * prior) / (matched + _PRIOR_WEIGHT)


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Rules with their counts. It iterates as `Rule`s, but holds arrays, since there may be very many.

    Of the rules that match a case, the one with the highest `strength` decides; of equals, the earlier.
    """

    decision_name: str
    classes: tuple[Any, ...]
    class_weights: Floats
    conditions: tuple[Condition, ...]
    members: Ints
    """A row for each rule: its indices into `conditions`, in column order, padded with −1."""
    decisions: Ints
    counts: Floats
    """A row for each rule: the weight of each class among the rows that it matches."""
    boundary: Flags
    strength: Floats
    fallback: Floats
    """The weight of each class for a case that no rule matches."""
    notes: tuple[Note, ...] = ()

    @classmethod
    def from_cells(
        cls,
        table: DiscreteTable,
        conditions: Sequence[Condition],
        cells: Ints,
        decisions: Ints,
        counts: Floats,
        boundary: Flags | None = None,
    ) -> Self:
        """Rules from a matrix of indices into `conditions`, negative where a rule has no condition.

        Strength is the m-estimate of confidence and the fallback is the commonest class; a method that
        knows better replaces them.
        """
        class_weights = table.rows.class_weights
        used, members = _compacted(cells)
        correct = counts[np.arange(len(counts)), decisions]
        return cls(
            table.decision_name,
            table.classes,
            class_weights,
            tuple(conditions[index] for index in used),
            members,
            decisions,
            counts,
            np.zeros(len(cells), bool) if boundary is None else boundary,
            m_estimate(correct, counts.sum(axis=1), class_weights[decisions] / class_weights.sum()),
            class_weights,
        )

    def __len__(self) -> int:
        return len(self.decisions)

    def __getitem__(self, index: int) -> Rule:
        decision = self.decisions[index]
        return Rule(
            tuple(self.conditions[member] for member in self.members[index].tolist() if member >= 0),
            self.classes[decision],
            float(self.correct[index]),
            float(self.matched[index]),
            float(self.class_weights[decision]),
            float(self.class_weights.sum()),
            bool(self.boundary[index]),
        )

    def __iter__(self) -> Iterator[Rule]:
        return map(self.__getitem__, range(len(self)))

    def __str__(self) -> str:
        return "\n".join(self.sentences())

    def __repr__(self) -> str:
        return f"<RuleSet of {len(self)} rules for {self.decision_name!r}>"

    def take(self, chosen: Ints | Flags) -> Self:
        """Only the chosen rules, in the order given."""
        used, members = _compacted(self.members[chosen])
        return replace(
            self,
            conditions=tuple(self.conditions[index] for index in used),
            members=members,
            decisions=self.decisions[chosen],
            counts=self.counts[chosen],
            boundary=self.boundary[chosen],
            strength=self.strength[chosen],
        )

    def by_support(self) -> Self:
        """The same rules in reading order: boundary rules last, and the best supported first."""
        return self.take(np.lexsort((-self.correct, self.boundary)))

    @cached_property
    def correct(self) -> Floats:
        return self.counts[np.arange(len(self)), self.decisions]

    @cached_property
    def matched(self) -> Floats:
        return self.counts.sum(axis=1)

    @property
    def confidence(self) -> Floats:
        return np.divide(self.correct, self.matched, out=np.zeros(len(self)), where=self.matched > 0)

    @property
    def lengths(self) -> Ints:
        return (self.members >= 0).sum(axis=1)

    @property
    def attributes(self) -> tuple[str, ...]:
        """The columns that a case needs."""
        return tuple(dict.fromkeys(condition.attribute for condition in self.conditions))

    @cached_property
    def precedence(self) -> Ints:
        return np.argsort(-self.strength, kind="stable")

    @cached_property
    def rivals(self) -> Ints:
        """A number for each rule, shared by the rules that have the same conditions."""
        return group_rows(self.members).labels

    @cached_property
    def defers(self) -> Flags:
        """For each rule, whether another with the same conditions has another decision."""
        return np.bincount(self.rivals)[self.rivals] > 1

    def matcher(self, X: Any) -> Matcher:
        return Matcher(self.conditions, self.members, as_frame(X))

    def premises(self, wording: Wording = ENGLISH) -> list[str]:
        texts = [wording.condition(condition) for condition in self.conditions]
        return [wording.premise([texts[m] for m in members if m >= 0]) for members in self.members.tolist()]

    def sentences(self, wording: Wording = ENGLISH) -> list[str]:
        names = [wording.value(name) for name in self.classes]
        pairs = zip(self.premises(wording), self.decisions.tolist(), strict=True)
        return [f"{premise} → {names[decision]}" for premise, decision in pairs]

    def to_frame(self, wording: Wording = ENGLISH) -> pd.DataFrame:
        """A row for each rule, numbered from 1, with its conditions in words and its measures."""
        total, class_weights = self.class_weights.sum(), self.class_weights[self.decisions]
        return pd.DataFrame(
            {
                "conditions": pd.array(self.premises(wording), dtype="str"),
                "decision": pd.Index(self.classes)[self.decisions],
                "support": self.correct / total,
                "confidence": self.confidence,
                "coverage": self.correct / class_weights,
                "lift": self.confidence * total / class_weights,
                "correct": self.correct,
                "matched": self.matched,
                "length": self.lengths,
                "boundary": self.boundary,
            },
            index=pd.RangeIndex(1, len(self) + 1, name="rule"),
        )


def pooled(premises: Iterable[Sequence[Condition]]) -> tuple[tuple[Condition, ...], Ints]:
    """The distinct conditions of some rules, and the matrix of indices that `from_cells` takes."""
    pool: dict[Condition, int] = {}
    rows = [[pool.setdefault(condition, len(pool)) for condition in premise] for premise in premises]
    cells = np.full((len(rows), max(map(len, rows), default=0)), -1, np.int32)
    for cells_of_rule, row in zip(cells, rows, strict=True):
        cells_of_rule[: len(row)] = row
    return tuple(pool), cells


def _compacted(cells: Ints) -> tuple[list[int], Ints]:
    """The conditions in use, and each rule's new indices for them, moved to the left."""
    is_condition = cells >= 0
    indices = cells[is_condition]
    in_use = np.bincount(indices) > 0
    lengths = is_condition.sum(axis=1)
    members = np.full((len(cells), lengths.max(initial=0)), -1, np.int32)
    members[np.arange(members.shape[1]) < lengths[:, None]] = (in_use.cumsum() - 1)[indices]
    return np.flatnonzero(in_use).tolist(), members
