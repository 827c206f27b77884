"""The blocks that still hold more than one class: all that a search for reducts needs to look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from roughlab.arrays import Ints
from roughlab.roughset.partition import Partition, group_columns
from roughlab.roughset.records import Records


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
        records = self.records
        columns = [(self.pick(records.codes[a]), records.sizes[a]) for a in attributes]
        blocks = group_columns([(self.blocks.labels, self.blocks.count), *columns], len(self))
        is_mixed = blocks.varies(self.decisions)
        count = int(np.count_nonzero(is_mixed))
        if count == blocks.count:
            return type(self)(records, self.rows, blocks, self.decisions)
        kept = is_mixed.take(blocks.labels).nonzero()[0]
        labels = (is_mixed.cumsum() - 1).take(blocks.labels.take(kept))
        return type(self)(records, self.rows.take(kept), Partition(labels, count), self.decisions.take(kept))
