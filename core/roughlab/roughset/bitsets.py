"""Sets of records as bits, for counting what many different patterns match."""

from collections.abc import Iterator
from functools import reduce
from operator import iand

import numpy as np

from roughlab.arrays import Bits, Flags, Floats, Ints
from roughlab.roughset.partition import Partition, group_columns, group_rows, number_keys, partition
from roughlab.roughset.records import Records

MOST_STORED_LEVELS = 64
WORDS_AT_ONCE = 2**17  # A megabyte, which stays in the processor's cache.
_WORDS_IN_CACHE = 2**15
_MOST_BUNDLED_SETS, _MOST_BUNDLED_WORDS = 256, 2**19
# One partition of the table costs about as much as this many patterns matched by bits.
_PATTERNS_PER_PARTITION = 128
# Weighing a word by its bytes costs about as much as counting the bits of this many words.
_WORDS_PER_WEIGHING = 8


class LevelSets:
    """The set of each level of a many-valued column. Only the words that hold a bit are stored."""

    def __init__(self, codes: Ints, slots: Ints, n_words: int) -> None:
        self._n_words = n_words
        self._keys, pair = np.unique(codes.astype(np.int64) * n_words + (slots >> 6), return_inverse=True)
        self._words = np.zeros(len(self._keys), np.uint64)
        np.bitwise_or.at(self._words, pair, np.uint64(1) << (slots & 63).astype(np.uint64))

    def __getitem__(self, levels: Ints) -> Bits:
        first_keys = levels.astype(np.int64) * self._n_words
        starts, ends = self._keys.searchsorted([first_keys, first_keys + self._n_words])
        owner = np.repeat(np.arange(len(levels)), ends - starts)
        stored = np.arange(len(owner)) + (ends - (ends - starts).cumsum())[owner]
        sets = np.zeros((len(levels), self._n_words), np.uint64)
        sets[owner, self._keys[stored] - first_keys[owner]] = self._words[stored]
        return sets


class RecordBits:
    """Gives each record a bit. The records of one word share a class and a weight, so a count of bits
    is a weighted count of rows."""

    def __init__(self, records: Records) -> None:
        self.records = records
        kinds, kind_weights = self._kinds()
        sizes = np.bincount(kinds.labels)
        words = (sizes + 63) // 64
        padding = words * 64 - sizes
        order = np.argsort(kinds.labels, kind="stable")
        self.slots = np.empty(len(records), np.intp)
        self.slots[order] = np.arange(len(records)) + np.repeat(padding.cumsum() - padding, sizes)
        self.n_words = int(words.sum())
        self.word_classes = np.repeat(records.decisions[kinds.representatives], words)
        self.word_weights = np.repeat(kind_weights, words)
        self._class_weights = (
            self.word_classes[:, None] == np.arange(records.n_classes)
        ) * self.word_weights[:, None]
        self.everything = self.pack(np.ones(len(records), bool))
        self._levels: dict[int, Bits] = {}
        self._many_levels: dict[int, LevelSets] = {}

    def _kinds(self) -> tuple[Partition, Floats]:
        """The records that may share a word, and the weight of such a word's unit."""
        records = self.records
        weights, weight_rank = np.unique(records.weights, return_inverse=True)
        kinds = number_keys(records.decisions * len(weights) + weight_rank, records.n_classes * len(weights))
        return kinds, records.weights[kinds.representatives]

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
            codes = np.zeros(self.n_words * 64, self.records.codes.dtype)
            codes[self.slots] = self.records.codes[attribute]
            equal = codes == np.arange(self.records.sizes[attribute], dtype=codes.dtype)[:, None]
            packed = np.packbits(equal, axis=1, bitorder="little")
            self._levels[attribute] = packed.view(np.uint64) & self.everything
        return self._levels[attribute]

    def alike(self, attribute: int, seeds: Ints) -> Bits:
        """For each seed record, the set of the records that share its level of `attribute`."""
        return self.of_levels(attribute, self.records.codes[attribute, seeds])

    def of_levels(self, attribute: int, levels: Ints) -> Bits:
        """The set of each of these levels of any attribute."""
        if self.records.sizes[attribute] <= MOST_STORED_LEVELS:
            return self.levels(attribute)[levels]
        if attribute not in self._many_levels:
            self._many_levels[attribute] = LevelSets(self.records.codes[attribute], self.slots, self.n_words)
        return self._many_levels[attribute][levels]

    def amounts(self, bits: Bits) -> Floats:
        """The weight in each word of some sets, in units of its `word_weights`."""
        return np.bitwise_count(bits).astype(float)

    def class_counts(self, bits: Bits) -> Floats:
        """The weight of each class (last axis) in each set."""
        return self.amounts(bits) @ self._class_weights

    def count_matches(self, seeds: Ints, kept: Flags) -> Floats:
        """Class weights of the records that agree with `seeds[i]` on the attributes flagged in `kept[i]`."""
        records = self.records
        counts = np.empty((len(seeds), records.n_classes))
        shapes = group_rows(kept)
        is_common = shapes.sum() >= _PATTERNS_PER_PARTITION
        for shape in np.flatnonzero(is_common):
            patterns = np.flatnonzero(shapes.labels == shape)
            counts[patterns] = self._count_blocks(seeds[patterns], kept[patterns[0]])
        if len(rare := np.flatnonzero(~is_common[shapes.labels])):
            values = records.codes[:, seeds[rare]] * kept[rare].T
            columns = [(shapes.labels[rare], shapes.count), *zip(values, records.sizes, strict=True)]
            equal = group_columns(columns, len(rare))
            distinct = rare[equal.representatives]
            counts[rare] = self._count_by_bits(seeds[distinct], kept[distinct])[equal.labels]
        return counts

    def _count_by_bits(self, seeds: Ints, kept: Flags) -> Floats:
        records = self.records
        in_use = np.flatnonzero(kept.any(axis=0)).tolist()
        many_valued = [a for a in in_use if records.sizes[a] > MOST_STORED_LEVELS]
        bundles = list(self._bundles([a for a in in_use if a not in many_valued], seeds, kept))
        counts = np.empty((len(seeds), records.n_classes))
        at_once = max(1, _WORDS_IN_CACHE // self.n_words)
        for start in range(0, len(seeds), at_once):
            batch = slice(start, start + at_once)
            matched = reduce(iand, (sets.take(chosen[batch], axis=0) for sets, chosen in bundles))
            for attribute in many_valued:
                keeps = kept[batch, attribute]
                matched[keeps] &= self.alike(attribute, seeds[batch][keeps])
            counts[batch] = self.class_counts(matched)
        return counts

    def _bundles(self, attributes: list[int], seeds: Ints, kept: Flags) -> Iterator[tuple[Bits, Ints]]:
        """For a few attributes at a time: the set of every pattern over them, and which one each seed has."""
        room = min(len(seeds) // 2, _MOST_BUNDLED_SETS, _MOST_BUNDLED_WORDS // self.n_words)
        anything, no_choice = self.everything[None], np.zeros(len(seeds), np.intp)
        sets, chosen = anything, no_choice
        for attribute in attributes:
            choices = np.concatenate([anything, self.levels(attribute)])
            if len(sets) > 1 and len(sets) * len(choices) > room:
                yield sets, chosen
                sets, chosen = anything, no_choice
            sets = (sets[:, None] & choices).reshape(-1, self.n_words)
            chosen = chosen * len(choices) + (self.records.codes[attribute, seeds] + 1) * kept[:, attribute]
        yield sets, chosen

    def _count_blocks(self, seeds: Ints, kept: Flags) -> Floats:
        records = self.records
        blocks = partition(records, np.flatnonzero(kept).tolist())
        cells = blocks.labels * records.n_classes + records.decisions
        counts = np.bincount(cells, records.weights, blocks.count * records.n_classes)
        return counts.reshape(blocks.count, records.n_classes)[blocks.labels[seeds]].astype(float, copy=False)


class _ByteWeighedBits(RecordBits):
    """The records of one word share only a class, and the weight of each byte is looked up."""

    def __init__(self, records: Records) -> None:
        super().__init__(records)
        weights = np.zeros(self.n_words * 64)
        weights[self.slots] = records.weights
        bits_of_byte = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0, bitorder="little")
        self._byte_weights = weights.reshape(-1, 8) @ bits_of_byte

    def _kinds(self) -> tuple[Partition, Floats]:
        kinds = number_keys(self.records.decisions, self.records.n_classes)
        return kinds, np.ones(kinds.count)

    def amounts(self, bits: Bits) -> Floats:
        filled = np.flatnonzero(bits)
        values = bits.ravel()[filled].view(np.uint8).reshape(-1, 8)
        places = (filled % self.n_words * 8 * 256)[:, None] + np.arange(8) * 256 + values
        amounts = np.zeros(bits.size)
        amounts[filled] = self._byte_weights.take(places) @ np.ones(8)
        return amounts.reshape(bits.shape)


def record_bits(records: Records) -> RecordBits:
    """The quicker layout. With a word for each weight, a survey's table would take a word for each row."""
    most_weights = _WORDS_PER_WEIGHING * (len(records) / 64 + 1)
    is_varied = not records.is_unweighted and len(np.unique(records.weights)) > most_weights
    return _ByteWeighedBits(records) if is_varied else RecordBits(records)
