"""Which rows match which rules, 64 rows at a time."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from roughlab.arrays import Bits, Ints
from roughlab.discretize.discrete_table import column_indices
from roughlab.discretize.scale import Scale
from roughlab.roughset.bitsets import MOST_STORED_LEVELS, WORDS_AT_ONCE, LevelSets
from roughlab.rules.rule import Condition

_ROWS_AT_ONCE = 2**16
_BITS_AT_ONCE = 2**28


class Matcher:
    """Matches raw rows against rules, given as rows of indices into `conditions`, padded with −1."""

    def __init__(self, conditions: Sequence[Condition], members: Ints, frame: pd.DataFrame) -> None:
        self._conditions, self._members, self.n_rows = conditions, members, len(frame)
        scales = list(dict.fromkeys(condition.scale for condition in conditions))
        column_indices(frame.columns, (scale.name for scale in scales))
        self._codes = {scale: scale.encode(frame[scale.name]) for scale in scales}
        # A pass over the rows for each level of a many-valued column would take quadratic time.
        self._by_level: dict[Scale, list[int]] = {}
        self._by_pass: list[int] = []
        for index, condition in enumerate(conditions):
            if len(condition.levels) == 1 and condition.scale.size > MOST_STORED_LEVELS:
                self._by_level.setdefault(condition.scale, []).append(index)
            else:
                self._by_pass.append(index)

    def _row_batches(self) -> Iterator[tuple[int, Bits]]:
        """The first row of each batch, and its set of rows for each condition, then the set of all."""
        at_once = min(_ROWS_AT_ONCE, max(64, _BITS_AT_ONCE // (len(self._conditions) + 1)))
        levels = np.array([condition.levels[0] for condition in self._conditions], np.intp)
        for start in range(0, self.n_rows, at_once):
            n = min(at_once, self.n_rows - start)
            packed = np.zeros((len(self._conditions) + 1, (n + 63) // 64 * 8), np.uint8)
            for scale, indices in self._by_level.items():
                sets = LevelSets(self._codes[scale][start : start + n], np.arange(n), (n + 63) // 64)
                packed.view(np.uint64)[indices] = sets[levels[indices]]
            for index in self._by_pass:
                condition = self._conditions[index]
                holds = condition.holds(self._codes[condition.scale][start : start + n])
                packed[index, : (n + 7) // 8] = np.packbits(holds, bitorder="little")
            packed[-1, : (n + 7) // 8] = np.packbits(np.ones(n, bool), bitorder="little")
            yield start, packed.view(np.uint64)

    def _rule_batches(self, holds: Bits, order: Ints) -> Iterator[tuple[Ints, Bits]]:
        at_once = max(1, WORDS_AT_ONCE // holds.shape[1])
        for start in range(0, len(order), at_once):
            rules = order[start : start + at_once]
            matched = np.tile(holds[-1], (len(rules), 1))
            for conditions in self._members[rules].T:
                matched &= holds[conditions]
            yield rules, matched

    def first_match(self, order: Ints) -> Ints:
        """For each row, the first rule in `order` that matches it, or −1."""
        first = np.full(self.n_rows, -1)
        for start, holds in self._row_batches():
            taken = np.zeros_like(holds[-1])
            for rules, matched in self._rule_batches(holds, order):
                so_far = np.bitwise_or.accumulate(matched) | taken
                matched[0] &= ~taken
                matched[1:] &= ~so_far[:-1]
                rule, row = _set_bits(matched)
                first[start + row] = rules[rule]
                taken = so_far[-1]
                if np.array_equal(taken, holds[-1]):
                    break
        return first

    def matches(self, order: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Every matching pair, as batches of rules and rows. A row meets its rules in `order`."""
        for start, holds in self._row_batches():
            for rules, matched in self._rule_batches(holds, order):
                rule, row = _set_bits(matched)
                yield rules[rule], start + row


def _set_bits(sets: Bits) -> tuple[Ints, Ints]:
    """The set and the position of each bit that is on."""
    set_of_word, word = np.nonzero(sets)
    on = np.flatnonzero(np.unpackbits(sets[set_of_word, word].view(np.uint8), bitorder="little").view(bool))
    return set_of_word[on >> 6], word[on >> 6] * 64 + (on & 63)
