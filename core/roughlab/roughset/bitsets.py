"""Sets of records as bits, for counting what many different patterns match."""

import numpy as np

from roughlab.arrays import Bits, Flags, Floats, Ints
from roughlab.roughset.partition import group_rows, number_keys, partition
from roughlab.roughset.records import Records

MOST_STORED_LEVELS = 64
WORDS_AT_ONCE = 2**17  # A megabyte, which stays in the processor's cache.
# One partition of the table costs about as much as this many patterns matched by bits.
_PATTERNS_PER_PARTITION = 128


class RecordBits:
    """Gives each record a bit. The records of one word share a class and a weight, so a count of bits
    is a weighted count of rows."""

    def __init__(self, records: Records) -> None:
        self.records = records
        weights, weight_rank = np.unique(records.weights, return_inverse=True)
        kinds = number_keys(records.decisions * len(weights) + weight_rank, records.n_classes * len(weights))
        sizes = np.bincount(kinds.labels)
        words = (sizes + 63) // 64
        padding = words * 64 - sizes
        order = np.argsort(kinds.labels, kind="stable")
        self.slots = np.empty(len(records), np.intp)
        self.slots[order] = np.arange(len(records)) + np.repeat(padding.cumsum() - padding, sizes)
        self.n_words = int(words.sum())
        self.word_classes = np.repeat(records.decisions[kinds.representatives], words)
        self.word_weights = np.repeat(records.weights[kinds.representatives], words)
        self._class_weights = (
            self.word_classes[:, None] == np.arange(records.n_classes)
        ) * self.word_weights[:, None]
        self.everything = self.pack(np.ones(len(records), bool))
        self._levels: dict[int, Bits] = {}

    def pack(self, chosen: Flags) -> Bits:
        """The set of the records that are flagged."""
        flags = np.zeros(self.n_words * 64, bool)
        flags[self.slots] = chosen
        return np.packbits(flags, bitorder="little").view(np.uint64)

    def unpack(self, bits: Bits) -> Flags:
        return np.unpackbits(bits.view(np.uint8), bitorder="little").view(bool)[self.slots]

    def levels(self, attribute: int) -> Bits:
        """One set for each level of an attribute that has at most `MOST_STORED_LEVELS`."""
        if attribute not in self._levels:
            self._levels[attribute] = self._pack_levels(attribute, np.arange(self.records.sizes[attribute]))
        return self._levels[attribute]

    def alike(self, attribute: int, seeds: Ints) -> Bits:
        """For each seed record, the set of the records that share its level of `attribute`."""
        levels = self.records.codes[attribute, seeds]
        if self.records.sizes[attribute] <= MOST_STORED_LEVELS:
            return self.levels(attribute)[levels]
        return self._pack_levels(attribute, levels)

    def _pack_levels(self, attribute: int, levels: Ints) -> Bits:
        codes = np.zeros(self.n_words * 64, self.records.codes.dtype)
        codes[self.slots] = self.records.codes[attribute]
        equal = codes == levels.astype(codes.dtype)[:, None]
        return np.packbits(equal, axis=1, bitorder="little").view(np.uint64) & self.everything

    def class_counts(self, bits: Bits) -> Floats:
        """The weight of each class (last axis) in each set."""
        return np.bitwise_count(bits) @ self._class_weights

    def count_matches(self, seeds: Ints, kept: Flags) -> Floats:
        """Class weights of the records that agree with `seeds[i]` on the attributes flagged in `kept[i]`."""
        records = self.records
        counts = np.empty((len(seeds), records.n_classes))
        shapes = group_rows(kept)
        is_common = shapes.sum() >= _PATTERNS_PER_PARTITION
        for shape in np.flatnonzero(is_common):
            patterns = np.flatnonzero(shapes.labels == shape)
            counts[patterns] = self._count_blocks(seeds[patterns], kept[patterns[0]])
        rare = np.flatnonzero(~is_common[shapes.labels])
        at_once = max(1, WORDS_AT_ONCE // self.n_words)
        for start in range(0, len(rare), at_once):
            patterns = rare[start : start + at_once]
            matched = np.tile(self.everything, (len(patterns), 1))
            for attribute, keeps in enumerate(kept[patterns].T):
                if keeps.any():
                    matched[keeps] &= self.alike(attribute, seeds[patterns[keeps]])
            counts[patterns] = self.class_counts(matched)
        return counts

    def _count_blocks(self, seeds: Ints, kept: Flags) -> Floats:
        records = self.records
        blocks = partition(records, np.flatnonzero(kept).tolist())
        cells = blocks.labels * records.n_classes + records.decisions
        counts = np.bincount(cells, records.weights, blocks.count * records.n_classes)
        return counts.reshape(blocks.count, records.n_classes)[blocks.labels[seeds]].astype(float, copy=False)
