"""Growing sound rules from seed records, a batch of seeds at a time."""

from dataclasses import dataclass

import numpy as np

from roughlab.arrays import Bits, Flags, Floats, Ints
from roughlab.discretize.scale import Scale
from roughlab.roughset.bitsets import MOST_STORED_LEVELS, RecordBits
from roughlab.roughset.thresholds import exceeds, reaches
from roughlab.rules.rule_set import m_estimate

_ALL = ~np.uint64(0)


def is_sound(correct: Floats, matched: Floats, alpha: float) -> Flags:
    """Whether a shortened rule may stand. It needs a majority too, or at α ≤ ½ two could contradict."""
    return reaches(correct, alpha * matched) & exceeds(correct / matched, 0.5)


@dataclass(frozen=True, eq=False)
class Grown:
    """A rule for each seed: the attributes that it keeps, and the records that it matches."""

    seeds: Ints
    kept: Flags
    joined: Bits
    """Where a condition allows more than the seed's level, a bit for each level allowed; else 0."""
    matched: Bits


class Growth:
    """Adds a seed's values until they decide its class, then drops and widens them while the rule stays
    sound and its m-estimate does not fall. Each seed's whole block must be sound to begin with."""

    def __init__(self, bits: RecordBits, scales: tuple[Scale, ...], seeds: Ints, alpha: float) -> None:
        records = bits.records
        self._bits, self._scales, self._seeds, self._alpha = bits, scales, seeds, alpha
        classes = records.decisions[seeds]
        self._prior = records.class_weights[classes] / records.total
        own = (bits.word_classes == classes[:, None]) * bits.word_weights
        self._word_weights = np.stack([own, bits.word_weights - own], axis=2)
        self._holds = np.empty((len(seeds), len(scales), bits.n_words), np.uint64)
        for attribute in records.attributes:
            self._holds[:, attribute] = bits.alike(attribute, seeds)
        self._kept = np.ones((len(seeds), len(scales)), bool)
        self._joined = np.zeros(self._kept.shape, np.uint64)
        self._quality = np.zeros(len(seeds))

    def run(self) -> Grown:
        self._drop(self._add())
        in_use = np.flatnonzero(self._kept.any(axis=0))
        matched = np.tile(self._bits.everything, (len(self._seeds), 1))
        for attribute, later in zip(in_use.tolist(), self._meeting_later(in_use), strict=False):
            if 2 < self._scales[attribute].size <= MOST_STORED_LEVELS:
                self._widen(attribute, matched & later)
            matched &= self._holds[:, attribute]
        return Grown(self._seeds, self._kept, self._joined * self._kept, matched)

    def _count(self, rules: Ints, sets: Bits) -> tuple[Floats, Floats]:
        """The weight of the rule's own class, and of all classes, in several sets for each rule."""
        counts = self._bits.amounts(sets) @ self._word_weights[rules]
        return counts[..., 0], counts[..., 0] + counts[..., 1]

    def _accept(self, rules: Ints, correct: Floats, matched: Floats) -> Flags:
        """Which rules are sound and no worse with these counts. They take the new quality."""
        quality = m_estimate(correct, matched, self._prior[rules])
        accepted = is_sound(correct, matched, self._alpha) & reaches(quality, self._quality[rules])
        self._quality[rules[accepted]] = quality[accepted]
        return accepted

    def _add(self) -> Ints:
        """Add conditions by FOIL gain and keep the best sound prefix. Returns the order of adding."""
        n, n_attributes = self._kept.shape
        rules = np.arange(n)
        current = np.tile(self._bits.everything, (n, 1))
        correct, matched = (count[:, 0] for count in self._count(rules, current[:, None]))
        added_at = np.full((n, n_attributes), n_attributes)
        length = np.where(self._accept(rules, correct, matched), 0, n_attributes + 1)
        narrowed = self._holds.copy()
        for step in range(n_attributes):
            narrowed &= current[:, None]
            corrects, matcheds = self._count(rules, narrowed)
            gain = corrects * np.log(corrects / matcheds * (matched / correct)[:, None])
            gain[reaches(matcheds, matched[:, None]) | (correct == matched)[:, None]] = -np.inf
            going = np.flatnonzero(gain.max(axis=1) > -np.inf)
            if not len(going):
                break
            best = going, gain[going].argmax(axis=1)
            rules, current, correct, matched = rules[going], narrowed[best], corrects[best], matcheds[best]
            if len(going) < len(narrowed):
                narrowed = narrowed[going]
            added_at[rules, best[1]] = step
            length[rules[self._accept(rules, correct, matched)]] = step + 1
        self._kept = added_at < length[:, None]
        self._holds[~self._kept] = _ALL
        return np.argsort(added_at, axis=1, kind="stable")

    def _drop(self, order: Ints) -> None:
        """Try each rule without each of its conditions, from the first added, which the rest may imply."""
        every_rule = np.arange(len(order))
        order = order[:, : self._kept.sum(axis=1).max()]
        earlier = np.tile(self._bits.everything, (len(order), 1))
        for attributes, later in zip(order.T, self._meeting_later(order.T), strict=False):
            rules = np.flatnonzero(self._kept[every_rule, attributes])
            correct, matched = self._count(rules, (earlier & later)[rules, None])
            dropping = rules[self._accept(rules, correct[:, 0], matched[:, 0])]
            self._kept[dropping, attributes[dropping]] = False
            self._holds[dropping, attributes[dropping]] = _ALL
            earlier &= self._holds[every_rule, attributes]

    def _meeting_later(self, order: Ints) -> list[Bits]:
        """For each place in `order`, the records that meet each rule's conditions after that place."""
        every_rule = np.arange(len(self._seeds))
        later = [np.tile(self._bits.everything, (len(every_rule), 1))]
        for attributes in order[:0:-1]:
            later.append(later[-1] & self._holds[every_rule, attributes])
        return later[::-1]

    def _widen(self, attribute: int, others: Bits) -> None:
        """Allow the other levels of one attribute that are as reliable as the rule is.

        `others` are the records that meet each rule's other conditions.
        """
        rules = np.flatnonzero(self._kept[:, attribute])
        scale, levels = self._scales[attribute], self._bits.levels(attribute)
        correct, matched = self._count(rules, others[rules, None] & levels)
        own_level = np.arange(scale.size) == self._bits.records.codes[attribute, self._seeds[rules], None]
        harmless = own_level | reaches(correct, self._quality[rules, None] * matched)
        allowed = harmless & (matched > 0)
        if scale.cuts is not None:
            n = scale.missing_level
            allowed[:, :n] = _unbroken(allowed[:, :n], harmless[:, :n], own_level[:, :n])
        allowed[harmless.all(axis=1)] = True
        wider = self._accept(rules, (correct * allowed).sum(axis=1), (matched * allowed).sum(axis=1))
        wider &= allowed.sum(axis=1) > 1
        rules, allowed = rules[wider], allowed[wider]
        self._holds[rules, attribute] = np.bitwise_or.reduce(levels * allowed[:, :, None], axis=1)
        self._joined[rules, attribute] = (allowed << np.arange(scale.size, dtype=np.uint64)).sum(axis=1)
        self._kept[rules, attribute] = ~allowed.all(axis=1)


def _unbroken(wanted: Flags, harmless: Flags, own: Flags) -> Flags:
    """The one interval around the `own` level that spans `wanted` levels and crosses only `harmless` ones."""
    stretch = (~harmless).cumsum(axis=1)
    own_stretch = np.where(own, stretch, -1).max(axis=1, keepdims=True)
    wanted = wanted & (stretch == own_stretch)
    return (wanted.cumsum(axis=1) > 0) & (wanted[:, ::-1].cumsum(axis=1)[:, ::-1] > 0)
