"""Conditional entropy, and the order in which attributes lower it fastest."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from roughlab.arrays import Floats, Ints
from roughlab.roughset.mixed import Mixed
from roughlab.roughset.records import Records

# Candidates are counted together up to this many cells, which spares small tables a call for each.
_CELLS_AT_ONCE = 2**16
_TINY = np.finfo(float).tiny
_FEW_CLASSES = 5
_TIE = 1e-10
_TABULATED = 2**12
_MOST_JOINT_VALUES = 256


def x_log_x(weights: np.ndarray) -> Floats:
    return weights * np.log2(np.maximum(weights, _TINY))


_X_LOG_X = x_log_x(np.arange(_TABULATED))


def weighted_entropy(counts: np.ndarray, axis: int = -1) -> Floats:
    """Entropy in bits, times the total weight, of the class counts along `axis`."""
    return x_log_x(counts.sum(axis=axis)) - x_log_x(counts).sum(axis=axis)


def entropy_of(mixed: Mixed) -> float:
    """Weight × H(decision | blocks)."""
    if not len(mixed):
        return 0.0
    weights, n_classes = mixed.pick(mixed.records.weights), mixed.records.n_classes
    entries = mixed.blocks.refine(mixed.decisions, n_classes)
    return float(x_log_x(mixed.blocks.sum(weights)).sum() - x_log_x(entries.sum(weights)).sum())


def entropies_after_split(mixed: Mixed, candidates: Sequence[int]) -> Floats:
    """Weight × H(decision | blocks, a) for each candidate `a`."""
    records, n = mixed.records, len(mixed)
    entropies = np.zeros(len(candidates))
    if not n:
        return entropies
    attributes = np.array(candidates, np.intp)
    sizes = np.array(records.sizes)[attributes]
    largest_first = np.argsort(-sizes, kind="stable")
    counter = _LevelCounter(mixed)
    n_entries = counter.n_entries
    start = 0
    while start < len(attributes):
        size = int(sizes[largest_first[start]])
        if n_entries * size > 16 * n + _TABULATED:  # Too sparse to count in place.
            batch = largest_first[start : start + 1]
            entropies[batch] = entropy_of(mixed.refine(attributes[batch].tolist()))
        else:
            joint = _joint_size(size, n // (2 * n_entries)) if n > _CELLS_AT_ONCE // 32 else 1
            batch = largest_first[start : start + joint * max(1, _CELLS_AT_ONCE // max(n, n_entries * size))]
            counts = counter.count(attributes[batch], size, joint)
            entropies[batch] = _sum_entropies(counts.reshape(len(batch), counter.n_classes, -1))
        start += len(batch)
    return entropies


def _joint_size(size: int, room: int) -> int:
    """How many attributes of `size` levels can be counted as one that has at most `room` values."""
    joint = 1
    while size > 1 and size ** (joint + 1) <= min(room, _MOST_JOINT_VALUES):
        joint += 1
    return joint


class _LevelCounter:
    """Counts the weight of each class, in each block, at each level of an attribute."""

    def __init__(self, mixed: Mixed) -> None:
        self._mixed, records = mixed, mixed.records
        self._weights = None if records.is_unweighted else mixed.pick(records.weights)
        classes, self.n_classes = _classes_within_blocks(mixed)
        self._entries = classes * mixed.blocks.count + mixed.blocks.labels
        self.n_entries = self.n_classes * mixed.blocks.count
        self._starts, self._n_values = self._entries, 1

    def count(self, attributes: Ints, size: int, joint: int) -> np.ndarray:
        """While blocks are few, one pass over the rows counts the values of `joint` attributes together,
        and each attribute's own counts are sums of those."""
        codes, weights = self._mixed.records.codes, self._weights
        n_groups, n_values = -(-len(attributes) // joint), size**joint
        groups = attributes.take(np.arange(n_groups * joint), mode="clip").reshape(n_groups, joint)
        values = codes[groups[:, 0]]
        for members in groups.T[1:]:
            values *= size
            values += codes[members]
        if n_values != self._n_values:
            self._starts, self._n_values = self._entries * n_values, n_values
        keys, n_cells = self._mixed.pick(values).astype(np.intp), self.n_entries * n_values
        keys += self._starts
        if n_groups > 1:
            keys += np.arange(0, n_groups * n_cells, n_cells)[:, None]
            weights = None if weights is None else np.tile(weights, n_groups)
        counts = np.bincount(keys.ravel(), weights, n_groups * n_cells)
        if joint == 1:
            return counts
        by_member = counts.reshape(n_groups, 1, -1, n_values).astype(float) @ _margins(size, joint)
        return by_member.reshape(n_groups * joint, -1)[: len(attributes)]


def _classes_within_blocks(mixed: Mixed) -> tuple[Ints, int]:
    """Classes numbered afresh in each block, which leaves entropy alone and spares many empty cells."""
    blocks, n_classes = mixed.blocks, mixed.records.n_classes
    if n_classes <= _FEW_CLASSES:
        return mixed.decisions, n_classes
    entries = blocks.refine(mixed.decisions, n_classes)
    in_block = np.bincount(blocks.labels.take(entries.representatives))
    return entries.labels - (in_block.cumsum() - in_block).take(blocks.labels), int(in_block.max())


@cache
def _margins(size: int, joint: int) -> Floats:
    """`[member, joint value, level]` is 1 where the joint value has that member at that level."""
    return np.eye(size)[np.indices((size,) * joint).reshape(joint, -1)]


def _sum_entropies(counts: np.ndarray) -> Floats:
    """For each matrix of classes × blocks, the sum of its blocks' weighted entropies."""
    totals, counts = counts.sum(axis=1), counts.reshape(len(counts), -1)
    if counts.dtype.kind == "i" and totals.max() < _TABULATED:
        return _X_LOG_X.take(totals).sum(axis=1) - _X_LOG_X.take(counts).sum(axis=1)
    return x_log_x(totals).sum(axis=1) - x_log_x(counts).sum(axis=1)


def entropy_steps(mixed: Mixed, candidates: Sequence[int]) -> Iterator[tuple[int, Mixed]]:
    """Yield the candidate that leaves the least entropy, and the blocks that it leaves mixed, until none
    of them can be split. Ties go to the earlier candidate."""
    left, tie = list(candidates), _TIE * mixed.records.total
    while left and len(mixed):
        entropies = entropies_after_split(mixed, left)
        tied = (entropies <= entropies.min() + tie).nonzero()[0].tolist()
        # Where nothing gains, a split still helps, as in a parity; one that splits no block never will.
        for best in [left[index] for index in tied]:
            left.remove(best)
            finer = mixed.refine([best])
            if not mixed.is_like(finer):
                mixed = finer
                yield best, mixed
                break


def entropy_order(records: Records, candidates: Sequence[int], chosen: Sequence[int] = ()) -> Iterator[int]:
    """The attributes of `entropy_steps`, going on from those `chosen`."""
    for attribute, _ in entropy_steps(Mixed.of(records, chosen), [a for a in candidates if a not in chosen]):
        yield attribute
