"""The pending and first-degree matrices, as the paper defines them."""

import numpy as np

from roughlab.arrays import Flags, Ints
from roughlab.messages import Progress, no_progress
from roughlab.roughset.bitsets import RecordBits
from roughlab.roughset.partition import partition
from roughlab.roughset.records import Records

KEPT, STAR, PENDING = 0, -1, -2


def pending_marks(records: Records, progress: Progress = no_progress) -> Ints:
    """Mark each cell by the other records that are equal on all attributes but its own.

    One has another decision: kept. Some exist and all agree: `*`. None exists: `?`.
    """
    marks = np.empty(records.codes.shape, np.int8)
    for attribute in records.attributes:
        blocks = partition(records, (a for a in records.attributes if a != attribute))
        by_block = np.where(blocks.varies(records.decisions), KEPT, np.where(blocks.sum() > 1, STAR, PENDING))
        marks[attribute] = by_block[blocks.labels]
        progress((attribute + 1) / len(marks))
    return marks.T


def settle(bits: RecordBits, marks: Ints, progress: Progress = no_progress) -> Flags:
    """Which cells keep their value once each record's `?` cells are settled, left to right.

    A `?` becomes `*` if the kept values alone decide the class, and then so does every later one. So a
    record restores just its first few, and how many is found by bisection.
    """
    kept, pending = marks == KEPT, marks == PENDING
    place = pending.cumsum(axis=1, dtype=np.int32)
    most = pending.sum(axis=1)
    least = np.minimum(~kept.any(axis=1), most)
    while len(searching := np.flatnonzero(least < most)):
        middle = (least[searching] + most[searching]) // 2
        restored = pending[searching] & (place[searching] <= middle[:, None])
        decides = np.count_nonzero(bits.count_matches(searching, kept[searching] | restored), axis=1) == 1
        most[searching[decides]], least[searching[~decides]] = middle[decides], middle[~decides] + 1
        progress(1 / (1 + (most - least).max()))
    return kept | (pending & (place <= most[:, None]))
