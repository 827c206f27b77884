"""The positive, boundary and negative regions, for one α or for all at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roughlab.arrays import Floats
from roughlab.roughset.partition import tally
from roughlab.roughset.records import Records
from roughlab.roughset.thresholds import TOLERANCE, check_alpha, exceeds


@dataclass(frozen=True, eq=False)
class Purities:
    """The blocks of one attribute set, summed so that any α is a binary search.

    Row `i` of each array holds for α in ``(shares[i - 1], shares[i]]``; the last, all zero, above that.
    """

    shares: Floats
    positive_steps: Floats
    own_steps: Floats
    lower_steps: Floats

    def _step(self, alpha: float) -> int:
        return int(self.shares.searchsorted(alpha * (1 - TOLERANCE)))

    def positive(self, alpha: float) -> float:
        """POS: the weight of the blocks in which some class reaches α."""
        return float(self.positive_steps[self._step(alpha)])

    def own(self, alpha: float) -> Floats:
        """For each class, the weight of its own rows in its α-lower approximation."""
        return self.own_steps[self._step(alpha)]

    def lower(self, alpha: float) -> Floats:
        """For each class, the weight of its α-lower approximation."""
        return self.lower_steps[self._step(alpha)]

    def upper(self, beta: float) -> Floats:
        """For each class, the weight of the blocks in which its share is above β."""
        return self.lower_steps[np.count_nonzero(~exceeds(self.shares, beta))]

    @property
    def best_shares(self) -> Floats:
        """For each class, the highest α that it reaches in some block."""
        return np.append(0.0, self.shares)[np.count_nonzero(self.own_steps, axis=0)]

    def positive_curve(self) -> tuple[Floats, Floats]:
        """POS against α, exactly: `weights[i]` holds up to and including `alphas[i]`, the last being 1."""
        alphas = self.shares if self.shares[-1] == 1 else np.append(self.shares, 1.0)
        weights = self.positive_steps[: len(alphas)]
        step_ends = np.append(weights[1:] != weights[:-1], True)
        return alphas[step_ends], weights[step_ends]


def purities(records: Records, attributes: Sequence[int]) -> Purities:
    counts = tally(records, attributes)
    shares = np.unique(counts.share)
    n_steps, n_classes = len(shares) + 1, records.n_classes
    slots = shares.searchsorted(counts.share) * n_classes + counts.decision

    def by_class(weights: Floats) -> Floats:
        return _from_the_top(np.bincount(slots, weights, n_steps * n_classes).reshape(n_steps, n_classes))

    positive = np.bincount(shares.searchsorted(counts.top_share), counts.block_weights, n_steps)
    return Purities(
        shares, _from_the_top(positive), by_class(counts.weight), by_class(counts.block_weights[counts.block])
    )


def _from_the_top(weights: np.ndarray) -> Floats:
    return weights[::-1].cumsum(axis=0)[::-1]


@dataclass(frozen=True, eq=False)
class Regions:
    """The weight of each class's three regions."""

    positive: Floats
    boundary: Floats
    negative: Floats


def three_regions(blocks: Purities, alpha: float, beta: float) -> Regions:
    check_alpha(alpha, beta)
    positive, upper = blocks.lower(alpha), blocks.upper(beta)
    return Regions(positive, upper - positive, blocks.positive_steps[0] - upper)
