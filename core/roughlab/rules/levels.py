"""Conditions that allow one level each, numbered level by level and attribute by attribute."""

from collections.abc import Sequence

import numpy as np

from roughlab.arrays import Ints
from roughlab.discretize.scale import Scale
from roughlab.roughset.records import Records
from roughlab.rules.rule import Condition


def level_conditions(scales: Sequence[Scale]) -> list[Condition]:
    return [Condition(scale, (level,)) for scale in scales for level in range(scale.size)]


def level_cells(records: Records) -> Ints:
    """A row for each record: the numbers of the conditions that it meets."""
    sizes = np.array(records.sizes, np.int32)
    return (records.codes + (sizes.cumsum(dtype=np.int32) - sizes)[:, None]).astype(np.int32, copy=False).T
