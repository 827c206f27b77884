"""The discernibility matrix and its function. A clause is a set of attributes, held as the bits of an int."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roughlab.arrays import Bits, Flags, Ints
from roughlab.messages import Progress, no_progress, progress_span
from roughlab.roughset.records import Records

_PAIRS_AT_ONCE = 2**18
_DENSE_WORDS = 2**21


def members(attributes: int) -> tuple[int, ...]:
    """The attribute numbers in a set, ascending."""
    found = []
    while attributes:
        lowest = attributes & -attributes
        found.append(lowest.bit_length() - 1)
        attributes ^= lowest
    return tuple(found)


def as_words(differs: Flags) -> Bits:
    """Clauses, a column of words for each, from a column of flags for each."""
    packed = np.zeros((differs.shape[1], -(-len(differs) // 64) * 8), np.uint8)
    packed[:, : -(-len(differs) // 8)] = np.packbits(differs, axis=0, bitorder="little").T
    return np.ascontiguousarray(packed.view(np.uint64).T)


def as_clauses(words: Bits) -> list[int]:
    return [int.from_bytes(clause.tobytes(), "little") for clause in words.T]


def as_flags(clauses: Sequence[int], n_attributes: int) -> Flags:
    n_bytes = -(-n_attributes // 8)
    packed = np.frombuffer(b"".join(clause.to_bytes(n_bytes, "little") for clause in clauses), np.uint8)
    return np.unpackbits(packed.reshape(-1, n_bytes), axis=1, count=n_attributes, bitorder="little").T.view(
        bool
    )


def absorb(words: Bits, most: int | None = None, progress: Progress = no_progress) -> Bits:
    """The clauses that contain no other, shortest first; or only the first `most` of them."""
    words = words[:, np.argsort(np.bitwise_count(words).sum(axis=0, dtype=np.uint32), kind="stable")]
    kept, n = [words[:, :0]], words.shape[1]
    while words.shape[1] and len(kept) - 1 != most:
        kept.append(words[:, :1].copy())
        words = _without_supersets(words, kept[-1])
        progress(1 - words.shape[1] / n)
    return np.concatenate(kept, axis=1)


def _without_supersets(words: Bits, clause: Bits) -> Bits:
    return words.compress(((words & clause) != clause).any(axis=0), axis=1)


@dataclass(frozen=True, eq=False)
class Discernibility:
    """The pairs of records that a reduct must tell apart, and the attributes that do it.

    `wildcards[a]` is the level of attribute `a` that matches anything; none does where it is −1.
    """

    records: Records
    notion: str
    wildcards: tuple[int, ...]

    @property
    def n_pairs(self) -> int:
        """The number of pairs of records with different decisions."""
        sizes = np.bincount(self.records.decisions)
        return (len(self.records) ** 2 - int(sizes @ sizes)) // 2

    def matrix(self) -> list[list[int | None]]:
        """The clause of every pair; None where the pair need not be told apart, 0 where it cannot be."""
        everyone = np.arange(len(self.records))
        clauses = iter(as_clauses(self._differences(everyone, everyone)))
        needed = (self.records.decisions[:, None] != self.records.decisions) & self._matters(
            everyone, everyone
        )
        return [
            [clause if need else None for need, clause in zip(row, clauses, strict=False)] for row in needed
        ]

    def function(self) -> Counter[int]:
        """The distinct clauses before absorption, each with its number of pairs."""
        return Counter(clause for words in self._batches() for clause in as_clauses(words))

    def absorbed(self, progress: Progress = no_progress) -> list[int]:
        """The function after absorption."""
        kept = np.zeros((-(-len(self.records.sizes) // 64), 0), np.uint64)
        done = 0
        for words in self._batches():
            done += words.shape[1]
            for clause in kept.T:
                if not words.size:
                    break
                words = _without_supersets(words, clause[:, None])
            share = done / self.n_pairs
            if words.size:
                kept = absorb(np.hstack([kept, words]), progress=progress_span(progress, share, share))
            progress(share)
        return as_clauses(kept)

    def _batches(self) -> Iterator[Bits]:
        """The clauses that are not empty."""
        for some, others in self._pairs():
            words = self._differences(some, others)
            wanted = words.any(axis=0) & self._matters(some, others).ravel()
            yield words if wanted.all() else words.compress(wanted, axis=1)

    def _pairs(self) -> Iterator[tuple[Ints, Ints]]:
        """Two lists of records at a time, such that each pair with different decisions meets once."""
        decisions = self.records.decisions
        most_pairs = min(_PAIRS_AT_ONCE, _DENSE_WORDS * 64 // len(self.records.sizes))
        for decision in np.unique(decisions)[:-1]:
            own, others = np.flatnonzero(decisions == decision), np.flatnonzero(decisions > decision)
            at_once = max(1, most_pairs // len(others))
            for start in range(0, len(own), at_once):
                yield own[start : start + at_once], others

    def _matters(self, some: Ints, others: Ints) -> Flags:
        return self._counts_alone[some, None] | self._counts_alone[others]

    @cached_property
    def _counts_alone(self) -> Flags:
        """The records whose pairs all matter: for the positive region, those that lie in it."""
        counts = np.ones(len(self.records), bool)
        if self.notion == "positive":
            for some, others in self._pairs():
                alike = ~self._differences(some, others).any(axis=0).reshape(len(some), len(others))
                counts[some[alike.any(axis=1)]] = counts[others[alike.any(axis=0)]] = False
        return counts

    def _differences(self, some: Ints, others: Ints) -> Bits:
        """The clause of each of `some` with each of `others`, built a byte at a time."""
        codes, n_attributes = self.records.codes, len(self.records.sizes)
        packed = np.zeros((-(-n_attributes // 64), len(some), len(others), 8), np.uint8)
        for start in range(0, n_attributes, 8):
            byte = np.zeros((len(some), len(others)), np.uint8)
            for a in reversed(range(start, min(start + 8, n_attributes))):
                left, right, wildcard = codes[a, some, None], codes[a, others], self.wildcards[a]
                differs = left != right
                if wildcard >= 0:
                    differs &= (left != wildcard) & (right != wildcard)
                byte += byte
                byte |= differs.view(np.uint8)
            packed[start // 64, :, :, start // 8 % 8] = byte
        return packed.view(np.uint64).reshape(len(packed), -1)


def clause_order(attributes: int) -> tuple[int, tuple[int, ...]]:
    """Sorts sets of attributes by size, then by their columns."""
    return attributes.bit_count(), members(attributes)
