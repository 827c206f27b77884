"""The partition engine: rows that agree get one integer key, and keys are counted or sorted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from roughlab.arrays import Flags, Floats, Ints
from roughlab.roughset.records import Records

_KEY_LIMIT = 2**63


@dataclass(frozen=True, eq=False)
class Partition:
    """The block of each row. Blocks are numbered from 0 in the sorted order of their values."""

    labels: Ints
    count: int

    @cached_property
    def representatives(self) -> Ints:
        """The first row of each block."""
        first = np.empty(self.count, np.intp)
        first[self.labels[::-1]] = np.arange(len(self.labels) - 1, -1, -1)
        return first

    def sum(self, values: Floats | Flags | None = None) -> Floats:
        """The sum of `values` in each block; without values, its number of rows."""
        return np.bincount(self.labels, values, self.count).astype(float, copy=False)

    def varies(self, values: Ints) -> Flags:
        """Whether `values` differ within each block."""
        some_value = np.empty(self.count, values.dtype)
        some_value[self.labels] = values
        varying = np.zeros(self.count, bool)
        varying[self.labels.compress(values != some_value.take(self.labels))] = True
        return varying

    def refine(self, column: Ints, size: int) -> "Partition":
        """Split each block by a column of codes below `size`."""
        return number_keys(self.labels * size + column, self.count * size)


def number_keys(keys: Ints, span: int) -> Partition:
    """Number the distinct `keys`, which lie in ``range(span)``, in ascending order."""
    n = len(keys)
    if span <= 4 * n + 256:
        present = np.zeros(span, bool)
        present[keys] = True
        found = np.flatnonzero(present)
        numbers = np.empty(span, np.intp)
        numbers[found] = np.arange(len(found))
        return Partition(numbers.take(keys), len(found))
    row_bits = n.bit_length()
    if span << row_bits < _KEY_LIMIT:
        # Sorting keys that carry their row number is several times faster than an argsort.
        tagged = np.sort((keys.astype(np.int64, copy=False) << row_bits) | np.arange(n))
        order = tagged & ((1 << row_bits) - 1)
        ascending: Ints = tagged >> row_bits
    else:
        order = np.argsort(keys)
        ascending = keys[order]
    ranks = np.zeros(n, np.intp)
    np.cumsum(ascending[1:] != ascending[:-1], out=ranks[1:])
    labels = np.empty(n, np.intp)
    labels[order] = ranks
    return Partition(labels, int(ranks[-1]) + 1 if n else 0)


def group_columns(columns: Iterable[tuple[Ints | Flags, int]], n_rows: int) -> Partition:
    """Group rows that agree on every ``(codes, size)`` column."""
    return number_keys(*pack_keys(columns, n_rows))


def pack_keys(columns: Iterable[tuple[Ints | Flags, int]], n_rows: int) -> tuple[Ints, int]:
    """A new array of keys that sort as the rows of the columns do, and a number above them all."""
    keys: Ints | None = None
    span = 1
    for codes, size in _bundled(columns):
        if keys is None:
            keys = codes.astype(np.int64)
        else:
            if span * size >= _KEY_LIMIT:
                so_far = number_keys(keys, span)
                keys, span = so_far.labels, so_far.count
            keys *= size
            keys += codes
        span *= size
    return np.zeros(n_rows, np.int64) if keys is None else keys, span


def _bundled(columns: Iterable[tuple[Any, int]]) -> Iterator[tuple[Any, int]]:
    """Neighbouring columns of bytes, joined while they fit in one: bytes are several times faster to add."""
    bundle, span = None, 1
    for codes, size in columns:
        if bundle is not None and bundle.dtype == codes.dtype == np.uint8 and span * size <= 256:
            bundle, span = bundle * size + codes, span * size
        elif size > 1:
            if bundle is not None:
                yield bundle, span
            bundle, span = codes, size
    if bundle is not None:
        yield bundle, span


def group_rows(matrix: Ints | Flags) -> Partition:
    """Group the equal rows of a matrix of small integers, negative ones included."""
    lows, highs = matrix.min(axis=0, initial=0), matrix.max(axis=0, initial=0)
    columns = zip(matrix.T, lows.tolist(), highs.tolist(), strict=True)
    return group_columns(
        ((column - low if low else column, high - low + 1) for column, low, high in columns), len(matrix)
    )


def partition(records: Records, attributes: Iterable[int]) -> Partition:
    """The blocks of records that are equal on `attributes`."""
    return group_columns(((records.codes[a], records.sizes[a]) for a in attributes), len(records))


def merge(records: Records) -> tuple[Records, Ints]:
    """Merge equal records, adding weights. Returns them sorted, and where each original went."""
    equal = partition(records, records.attributes).refine(records.decisions, records.n_classes)
    return replace(records.take(equal.representatives), weights=equal.sum(records.weights)), equal.labels


@dataclass(frozen=True, eq=False)
class Tally:
    """The weight of each class in each block, one entry for each pair that occurs, sorted by block."""

    blocks: Partition
    block: Ints
    decision: Ints
    weight: Floats

    @cached_property
    def block_weights(self) -> Floats:
        return np.bincount(self.block, self.weight, self.blocks.count).astype(float, copy=False)

    @cached_property
    def share(self) -> Floats:
        """P(class | block) of each entry."""
        return self.weight / self.block_weights[self.block]

    @cached_property
    def top_share(self) -> Floats:
        """The share of the commonest class in each block."""
        top = np.zeros(self.blocks.count)
        np.maximum.at(top, self.block, self.share)
        return top


def tally(records: Records, attributes: Sequence[int]) -> Tally:
    """Count the classes in the blocks over `attributes`."""
    blocks = partition(records, attributes)
    entries = blocks.refine(records.decisions, records.n_classes)
    member = entries.representatives
    return Tally(blocks, blocks.labels[member], records.decisions[member], entries.sum(records.weights))
