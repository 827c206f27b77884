"""The checked first degree: sound rules that cover every decided record, none of them redundant."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import accumulate
from operator import or_
from typing import NamedTuple

import numpy as np

from roughlab.arrays import Bits, Flags, Floats, Ints
from roughlab.coverage.growth import Grown, Growth, is_sound
from roughlab.discretize.scale import Scale
from roughlab.messages import Progress, no_progress
from roughlab.roughset.bitsets import WORDS_AT_ONCE, RecordBits
from roughlab.roughset.partition import group_rows

_MOST_SEEDS_AT_ONCE = 64
# Seeds × attributes × words. Growing a rule for every exception in a huge noisy table would take
# quadratic time, so past this much work the records that are left get prefix rules.
GROWTH_BUDGET = 2**26
_MOST_KEPT_WORDS = 2**23  # Each candidate keeps its set of records until the cover is chosen.


class GrownRule(NamedTuple):
    joined: Bits
    counts: Floats


class Cover(NamedTuple):
    kept: Flags
    """For each record, the attributes on which its rule has a condition."""
    grown_rule: Ints
    """For each record, its rule's index in `rules`, or −1 if the rule is just its kept values."""
    rules: list[GrownRule]


def cover(
    bits: RecordBits, scales: tuple[Scale, ...], needed: Flags, alpha: float, progress: Progress = no_progress
) -> Cover:
    """Give each `needed` record a sound rule that matches it; all others keep their whole row."""
    kept = np.ones(bits.records.codes.shape[::-1], bool)
    grown_rule = np.full(len(kept), -1)
    if not needed.any():
        return Cover(kept, grown_rule, [])
    batches, uncovered = _grow_candidates(bits, scales, needed, alpha, progress)
    by_prefix = _keep_prefixes(bits, needed, uncovered, alpha, kept) if uncovered.any() else uncovered
    left = bits.pack(needed & ~by_prefix)
    candidates = [(batch, index) for batch in batches for index in range(len(batch.seeds))]
    own_sets = np.concatenate([_of_own_class(bits, batch) for batch in batches]) & left
    rules: list[GrownRule] = []
    for chosen in _irredundant_cover([int.from_bytes(own.tobytes()) for own in own_sets]):
        batch, index = candidates[chosen]
        taken = np.flatnonzero(bits.unpack(own_sets[chosen] & left))
        kept[taken], grown_rule[taken] = batch.kept[index], len(rules)
        rules.append(GrownRule(batch.joined[index], bits.class_counts(batch.matched[index])))
        left &= ~own_sets[chosen]
    return Cover(kept, grown_rule, rules)


def _grow_candidates(
    bits: RecordBits, scales: tuple[Scale, ...], needed: Flags, alpha: float, progress: Progress
) -> tuple[list[Grown], Flags]:
    """Grow rules from records that no rule covers yet. Returns them and the records still uncovered."""
    cost_of_seed = max(1, len(scales)) * bits.n_words
    at_once = int(np.clip(2 * WORDS_AT_ONCE // cost_of_seed, 4, _MOST_SEEDS_AT_ONCE))
    most_batches = max(1, min(GROWTH_BUDGET // cost_of_seed, _MOST_KEPT_WORDS // bits.n_words) // at_once)
    batches: list[Grown] = []
    uncovered, n_needed = needed.copy(), needed.sum()
    while len(waiting := np.flatnonzero(uncovered)) and len(batches) < most_batches:
        progress(max(1 - len(waiting) / n_needed, len(batches) / most_batches))
        # Records are sorted, so seeds that lie far apart tend to give different rules.
        seeds = waiting[:: -(-len(waiting) // at_once)]
        batches.append(Growth(bits, scales, seeds, alpha).run())
        uncovered &= ~bits.unpack(np.bitwise_or.reduce(_of_own_class(bits, batches[-1])))
    return batches, uncovered


def _of_own_class(bits: RecordBits, grown: Grown) -> Bits:
    return grown.matched * (bits.word_classes == bits.records.decisions[grown.seeds, None])


def _keep_prefixes(bits: RecordBits, needed: Flags, uncovered: Flags, alpha: float, kept: Flags) -> Flags:
    """Give each uncovered record its shortest sound prefix in `kept`. Returns what these cover.

    Two such rules of one class never overlap, so none is redundant.
    """
    records = bits.records
    waiting = np.flatnonzero(needed)
    prefixes = np.ones_like(kept)
    for length in records.attributes:
        prefix = np.arange(len(records.sizes)) < length
        counts = bits.count_matches(waiting, np.tile(prefix, (len(waiting), 1)))
        sound = is_sound(
            counts[np.arange(len(waiting)), records.decisions[waiting]], counts.sum(axis=1), alpha
        )
        prefixes[waiting[sound]] = prefix
        waiting = waiting[~sound]
    cells: Ints = np.where(prefixes, records.codes.T.astype(np.int32), -1)
    rules = group_rows(cells).refine(records.decisions, records.n_classes)
    covered = needed & (rules.sum(uncovered) > 0)[rules.labels]
    kept[covered] = prefixes[covered]
    return covered


def _irredundant_cover(sets: Sequence[int]) -> list[int]:
    """Choose sets greedily until all bits are covered, then drop those that the others make needless."""
    queue = [(-bits.bit_count(), index) for index, bits in enumerate(sets)]
    heapify(queue)
    chosen, covered = [], 0
    while queue:
        promised, index = heappop(queue)
        gain = (sets[index] & ~covered).bit_count()
        if gain and gain == -promised:
            chosen.append(index)
            covered |= sets[index]
        elif gain:
            heappush(queue, (-gain, index))
    earlier = [0, *accumulate((sets[index] for index in chosen), or_)]
    needed, later = [], 0
    for place in reversed(range(len(chosen))):
        if sets[chosen[place]] & ~(earlier[place] | later):
            needed.append(chosen[place])
            later |= sets[chosen[place]]
    return needed[::-1]
