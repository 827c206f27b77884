"""Conditional entropy, and the order in which attributes lower it fastest."""

from collections.abc import Iterator, Sequence

import numpy as np

from roughlab.arrays import Floats
from roughlab.roughset.partition import Partition, number_keys, partition
from roughlab.roughset.records import Records

# Candidates are counted together up to this many cells, which spares small tables a call for each.
_CELLS_AT_ONCE = 2**16


def x_log_x(weights: np.ndarray) -> Floats:
    return weights * np.log2(np.maximum(weights, np.finfo(float).tiny))


def weighted_entropy(counts: np.ndarray, axis: int = -1) -> Floats:
    """Entropy in bits, times the total weight, of the class counts along `axis`."""
    return x_log_x(counts.sum(axis=axis)) - x_log_x(counts).sum(axis=axis)


def entropies_after_split(records: Records, blocks: Partition, candidates: Sequence[int]) -> Floats:
    """Weight × H(decision | blocks, a) for each candidate `a`; infinite where `a` splits no block."""
    n, n_classes = len(records), records.n_classes
    entropies = np.empty(len(candidates))
    at_once = max(1, _CELLS_AT_ONCE // n)
    for start in range(0, len(candidates), at_once):
        batch = list(candidates[start : start + at_once])
        size = max(records.sizes[a] for a in batch)
        span = blocks.count * size
        keys = records.codes[batch] + blocks.labels * size
        if span * n_classes > 8 * n:  # Too sparse to count in place: number the parts that occur.
            parts = [number_keys(row, span) for row in keys]
            keys, span = np.stack([part.labels for part in parts]), max(part.count for part in parts)
        keys += records.decisions * span
        keys += (np.arange(len(batch)) * (n_classes * span))[:, None]
        counts = np.bincount(
            keys.ravel(), np.tile(records.weights, len(batch)), len(batch) * n_classes * span
        ).reshape(len(batch), n_classes, span)
        splits = counts.any(axis=1).sum(axis=1) > blocks.count
        entropies[start : start + at_once] = np.where(splits, weighted_entropy(counts, 1).sum(axis=1), np.inf)
    return entropies


def entropy_order(records: Records, candidates: Sequence[int], chosen: Sequence[int] = ()) -> Iterator[int]:
    """Yield, after `chosen`, the candidate that leaves the least entropy, until no mixed block can be split.

    Ties go to the earlier candidate.
    """
    left = [a for a in candidates if a not in chosen]
    blocks = partition(records, chosen)
    while left:
        is_mixed = blocks.varies(records.decisions)[blocks.labels]
        if not is_mixed.any():
            return
        if not is_mixed.all():  # A pure block adds no entropy however it is split.
            records, blocks = records.take(is_mixed), number_keys(blocks.labels[is_mixed], blocks.count)
        entropies = entropies_after_split(records, blocks, left)
        if np.isinf(entropies.min()):
            return
        best = left[int(np.argmax(entropies <= entropies.min() + 1e-10 * records.total))]
        yield best
        left = [a for a, entropy in zip(left, entropies, strict=True) if a != best and entropy < np.inf]
        blocks = blocks.refine(records.codes[best], records.sizes[best])
