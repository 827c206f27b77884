"""The blocks that still hold more than one class: all that a search for reducts needs to look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from roughlab.arrays import Flags, Ints
from roughlab.roughset.partition import Partition, number_keys, pack_keys
from roughlab.roughset.records import Records

_FEW_CLASSES = 8
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ / φ: multiplying by it spreads keys over the top bits.


@dataclass(frozen=True, eq=False)
class Mixed:
    """The mixed blocks over some attributes. A pure block stays pure however it is split, so it is dropped.

    `blocks` and `decisions` hold an entry for each of `rows`, which are indices into `records`.
    """

    records: Records
    rows: Ints
    blocks: Partition
    decisions: Ints

    @classmethod
    def of(cls, records: Records, attributes: Sequence[int] = ()) -> Self:
        n = len(records)
        whole = cls(records, np.arange(n), Partition(np.zeros(n, np.intp), 1), records.decisions)
        return whole._split(attributes)

    def __len__(self) -> int:
        return len(self.rows)

    def pick(self, by_record: np.ndarray) -> np.ndarray:
        """These rows' part of an array whose last axis runs over the records."""
        return by_record if len(self.rows) == len(self.records) else by_record.take(self.rows, axis=-1)

    def refine(self, attributes: Sequence[int]) -> Self:
        return self._split(attributes) if len(attributes) and len(self.rows) else self

    def is_like(self, finer: Self) -> bool:
        """Whether the further attributes of `finer` split none of these blocks."""
        return len(self) == len(finer) and self.blocks.count == finer.blocks.count

    def _split(self, attributes: Sequence[int]) -> Self:
        records, n = self.records, len(self)
        columns = [(self.pick(records.codes[a]), records.sizes[a]) for a in attributes]
        keys, span = pack_keys([(self.blocks.labels, self.blocks.count), *columns], n)
        rows, decisions = self.rows, self.decisions
        if span > _room(n):
            # Most rows are alone in their block by now. Any that shares a hash with no other class is
            # in a pure block, and need not be sorted.
            bits = _room(n).bit_length() - 1
            hashes = (keys.view(np.uint64) * _GOLDEN >> np.uint64(64 - bits)).view(np.int64)
            kept = _are_mixed(hashes, 1 << bits, decisions, records.n_classes).take(hashes).nonzero()[0]
            blocks = number_keys(keys.take(kept), span)
            rows, decisions, keys, span = rows.take(kept), decisions.take(kept), blocks.labels, blocks.count
        is_mixed = _are_mixed(keys, span, decisions, records.n_classes)
        kept, found = is_mixed.take(keys).nonzero()[0], is_mixed.nonzero()[0]
        if len(kept) < len(rows):
            rows, decisions, keys = rows.take(kept), decisions.take(kept), keys.take(kept)
        if len(found) < span:
            numbers = np.empty(span, np.intp)
            numbers[found] = np.arange(len(found))
            keys = numbers.take(keys)
        return type(self)(records, rows, Partition(keys, len(found)), decisions)


def _room(n_rows: int) -> int:
    """The most keys for which a table with an entry for each is cheaper than a sort."""
    return 8 * n_rows + 1024


def _are_mixed(keys: Ints, span: int, decisions: Ints, n_classes: int) -> Flags:
    """For each key in ``range(span)``, whether it occurs with more than one class."""
    if n_classes > _FEW_CLASSES:
        return Partition(keys, span).varies(decisions)
    occurs = np.zeros((n_classes, span), bool)
    cells = decisions * span
    cells += keys
    occurs.ravel()[cells] = True
    return np.add.reduce(occurs.view(np.uint8), dtype=np.uint8) > 1
