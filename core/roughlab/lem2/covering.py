"""A local covering of one concept, by Grzymała-Busse's LEM2."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from roughlab.arrays import Bits, Flags, Floats, Ints
from roughlab.messages import Progress, no_progress
from roughlab.roughset.bitsets import record_bits
from roughlab.roughset.records import Records
from roughlab.rules.levels import level_cells

_TIE = 1e-10
_BLOCKS_KEPT = 2048
# Counts of a goal of at least this many cells are kept, and only corrected for the records since covered.
_WORTH_KEEPING = 4096


class Complex(NamedTuple):
    """One rule's conditions, numbered as in `level_cells`."""

    added: tuple[int, ...]
    """In the order of adding."""
    goals: tuple[float, ...]
    """After each, the weight of the concept's uncovered records that the rule still matched."""
    kept: tuple[int, ...]


@dataclass
class _Goal:
    """The uncovered records that match some conditions, and their weight under every condition."""

    rows: Ints
    weights: Floats


class Coverer:
    """Covers concepts of one table. A condition's *block* is the set of records that meet it."""

    def __init__(self, records: Records) -> None:
        self.records, self.bits = records, record_bits(records)
        self._cells = np.ascontiguousarray(level_cells(records))
        self._attribute_of = np.repeat(records.attributes, records.sizes)
        self._first_conditions = np.cumsum([0, *records.sizes])
        self._block_weights = self._weigh(np.arange(len(records)))
        self._record_of_slot = np.zeros(self.bits.n_words * 64, np.intp)
        self._record_of_slot[self.bits.slots] = np.arange(len(records))
        self._block = lru_cache(_BLOCKS_KEPT)(self._pack_block)

    def matching(self, conditions: Sequence[int]) -> Bits:
        matched = self.bits.everything
        for condition in conditions:
            matched = matched & self._block(condition)
        return matched

    def cover(self, concept: Flags, progress: Progress = no_progress) -> list[Complex]:
        """Minimal rules that match all of `concept` and nothing else; none of them can be spared.

        The concept must be a union of blocks over all attributes, as an approximation is.
        """
        outside, uncovered = self.bits.pack(~concept), concept.copy()
        n_left = size = int(concept.sum())
        known: dict[tuple[int, ...], _Goal] = {}
        found: list[tuple[Complex, Ints]] = []
        times_matched = np.zeros(len(concept), np.intp)
        while n_left:
            added, goals = self._grow(outside, uncovered, known)
            kept = self._shorten(added, outside)
            rows = self._rows_of(self.matching(kept))
            found.append((Complex(added, goals, kept), rows))
            n_left -= int(np.count_nonzero(uncovered[rows]))
            uncovered[rows] = False
            times_matched[rows] += 1
            progress(1 - n_left / size)
        needed = []
        for rule, rows in found:
            if times_matched[rows].min() > 1:
                times_matched[rows] -= 1
            else:
                needed.append(rule)
        return needed

    def _grow(
        self, outside: Bits, uncovered: Flags, known: dict[tuple[int, ...], _Goal]
    ) -> tuple[tuple[int, ...], tuple[float, ...]]:
        """Add the condition that most of the goal meets until nothing outside the concept matches.

        Ties go to the smaller block, then to the first condition.
        """
        added: tuple[int, ...] = ()
        goals: tuple[float, ...] = ()
        goal, tie = None, _TIE * self.records.total
        while outside.any():
            goal = self._goal(added, goal, uncovered, known)
            weights = goal.weights.copy()
            weights[list(added)] = 0
            tied = (weights >= weights.max() - tie).nonzero()[0]
            if weights[tied[0]] <= 2 * tie:  # So light a goal is lost in rounding: follow one record of it.
                tied = np.setdiff1d(self._cells[goal.rows[0]], added)
            sizes = self._block_weights[tied]
            best = int(tied[(sizes <= sizes.min() + tie).argmax()])
            added, goals = (*added, best), (*goals, float(weights[best]))
            outside = outside & self._block(best)
        return added, goals

    def _goal(
        self,
        added: tuple[int, ...],
        wider: _Goal | None,
        uncovered: Flags,
        known: dict[tuple[int, ...], _Goal],
    ) -> _Goal:
        if goal := known.get(added):
            is_open = uncovered.take(goal.rows)
            goal.weights -= self._weigh(goal.rows[~is_open])
            goal.rows = goal.rows[is_open]
            return goal
        if wider is None:
            rows = np.flatnonzero(uncovered)
        else:
            rows = wider.rows[self._cells[wider.rows, self._attribute_of[added[-1]]] == added[-1]]
        goal = _Goal(rows, self._weigh(rows))
        if len(rows) * len(self.records.sizes) >= max(_WORTH_KEEPING, len(goal.weights)):
            known[added] = goal
        return goal

    def _shorten(self, added: tuple[int, ...], outside: Bits) -> tuple[int, ...]:
        """Drop, in the order of adding, each condition that the rest make needless."""
        later = [self.bits.everything]
        for condition in reversed(added[1:]):
            later.append(later[-1] & self._block(condition))
        kept = []
        for condition, rest in zip(added, reversed(later), strict=False):
            if (outside & rest).any():
                kept.append(condition)
                outside = outside & self._block(condition)
        return tuple(sorted(kept))

    def _weigh(self, rows: Ints) -> Floats:
        weights = np.repeat(self.records.weights.take(rows), len(self.records.sizes))
        counts = np.bincount(self._cells.take(rows, axis=0).ravel(), weights, len(self._attribute_of))
        return counts.astype(float, copy=False)

    def _pack_block(self, condition: int) -> Bits:
        attribute = int(self._attribute_of[condition])
        return self.bits.of_levels(attribute, np.array([condition - self._first_conditions[attribute]]))[0]

    def _rows_of(self, matched: Bits) -> Ints:
        words = matched.nonzero()[0]
        on = np.unpackbits(matched[words].view(np.uint8), bitorder="little").nonzero()[0]
        return self._record_of_slot[words[on >> 6] * 64 + (on & 63)]
