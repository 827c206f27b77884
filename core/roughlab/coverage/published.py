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

    A `?` becomes `*` if the kept values alone decide the class. They then do so for the rest of the
    record too, so each round only restores the next `?` of the records that are still undecided.
    """
    kept, pending = marks == KEPT, marks == PENDING
    open_records = np.flatnonzero(pending.any(axis=1))
    while len(open_records):
        counts = bits.count_matches(open_records, kept[open_records])
        decided = kept[open_records].any(axis=1) & (np.count_nonzero(counts, axis=1) == 1)
        open_records = open_records[~decided]
        restored = open_records, pending[open_records].argmax(axis=1)
        kept[restored], pending[restored] = True, False
        open_records = open_records[pending[open_records].any(axis=1)]
        progress(1 - len(open_records) / len(marks))
    return kept
