"""Integer-coded, weighted rows: what every method counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from roughlab.arrays import Flags, Floats, Ints


@dataclass(frozen=True, eq=False)
class Records:
    """`codes[a, i]` is the level of attribute `a` in record `i`, below `sizes[a]`."""

    codes: Ints
    sizes: tuple[int, ...]
    decisions: Ints
    n_classes: int
    weights: Floats

    def __len__(self) -> int:
        return len(self.decisions)

    @property
    def attributes(self) -> range:
        return range(len(self.sizes))

    @cached_property
    def class_weights(self) -> Floats:
        return np.bincount(self.decisions, self.weights, self.n_classes).astype(float)

    @cached_property
    def is_unweighted(self) -> bool:
        return bool((self.weights == 1).all())

    @property
    def total(self) -> float:
        return float(self.class_weights.sum())

    def take(self, chosen: Ints | Flags) -> Self:
        indices = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return replace(
            self,
            codes=self.codes.take(indices, axis=1),
            decisions=self.decisions[indices],
            weights=self.weights[indices],
        )

    def project(self, attributes: Sequence[int]) -> Self:
        return replace(
            self, codes=self.codes[list(attributes)], sizes=tuple(self.sizes[a] for a in attributes)
        )
