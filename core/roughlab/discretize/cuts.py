"""Ways to cut a numeric column. Each takes its ascending, distinct values and their weights."""

from collections.abc import Iterable
from math import floor, log2, log10

import numpy as np

from roughlab.arrays import Floats, Ints
from roughlab.discretize.kmeans import kmeans_starts
from roughlab.roughset.entropy import weighted_entropy

ABOVE_ZERO = float(np.finfo(float).tiny)
"""The cut that parts zero from every positive amount."""

_COMMON_ZERO_SHARE = 0.2
_SKEWED = 1.0
_FINEST_BINS = 1024


def kmeans_cuts(values: Floats, weights: Floats, levels: int) -> list[float]:
    return cuts_before(values, kmeans_starts(values, weights, levels))


def robust_cuts(values: Floats, weights: Floats, levels: int) -> list[float]:
    """k-means that outliers cannot capture.

    A common zero gets a level of its own, a skewed column is clustered on a log scale, and values
    beyond Tukey's fences count as lying on them.
    """
    if values[0] == 0 and len(values) > 1 and weights[0] >= _COMMON_ZERO_SHARE * weights.sum():
        return [ABOVE_ZERO, *robust_cuts(values[1:], weights[1:], levels)]
    if len(values) <= levels:
        return kmeans_cuts(values, weights, levels)
    spread = values
    if values[0] >= 0 and _skewness(values, weights) > _SKEWED:
        spread = np.log(values + (values[1] if values[0] == 0 else 0))
    low, high = spread[quantile_indices(weights, [0.25, 0.75])]
    if high > low:
        spread = spread.clip(low - 1.5 * (high - low), high + 1.5 * (high - low))
    distinct, first = np.unique(spread, return_index=True)
    return cuts_before(values, first[kmeans_starts(distinct, np.add.reduceat(weights, first), levels)])


def width_cuts(values: Floats, weights: Floats, levels: int) -> list[float]:
    """Intervals of equal width. One that holds no value joins its upper neighbour."""
    edges = np.array([float(f"{edge:.12g}") for edge in np.linspace(values[0], values[-1], levels + 1)[1:-1]])
    starts, first = np.unique(values.searchsorted(edges), return_index=True)
    return edges[first[(starts > 0) & (starts < len(values))]].tolist()


def frequency_cuts(values: Floats, weights: Floats, levels: int) -> list[float]:
    """Intervals of equal weight, as nearly as ties allow."""
    if len(values) <= levels:
        return cuts_before(values, range(1, len(values)))
    below = weights.cumsum()[:-1]
    targets = np.arange(1, levels) * weights.sum() / levels
    nearest = ((below[:-1] + below[1:]) / 2).searchsorted(targets)
    return cuts_before(values, np.unique(nearest) + 1)


def fine_cuts(values: Floats, class_weights: Floats, levels: int) -> list[float]:
    """Thresholds for a learner to choose from: even steps, and wherever the classes clearly change."""
    weights = class_weights.sum(axis=1)
    starts = even_starts(weights, levels)
    if len(starts) < len(values) - 1:
        bins = np.append(0, even_starts(weights, _FINEST_BINS))
        starts = np.union1d(starts, bins[_mdlp_starts(np.add.reduceat(class_weights, bins))])
    return cuts_before(values, starts)


def even_starts(weights: Floats, levels: int) -> Ints:
    """Where to part values into about `levels` runs. The root keeps a common value from taking them all."""
    if len(weights) <= levels:
        return np.arange(1, len(weights))
    starts = np.unique(quantile_indices(np.sqrt(weights), np.arange(levels) / levels)) + 1
    return starts[starts < len(weights)]


def mdlp_cuts(values: Floats, class_weights: Floats) -> list[float]:
    """Fayyad and Irani's entropy cuts, each kept only if it shortens the description of the classes."""
    return cuts_before(values, _mdlp_starts(class_weights))


def _mdlp_starts(class_weights: Floats) -> list[int]:
    before = np.vstack([np.zeros(class_weights.shape[1]), class_weights.cumsum(axis=0)])
    starts, spans = [], [(0, len(class_weights))]
    while spans:
        low, high = spans.pop()
        if high - low < 2:
            continue
        left, right = before[low + 1 : high] - before[low], before[high] - before[low + 1 : high]
        best = int(np.argmin(weighted_entropy(left) + weighted_entropy(right)))
        if _pays_for_itself(left[best], right[best]):
            start = low + 1 + best
            starts.append(start)
            spans += [(low, start), (start, high)]
    return sorted(starts)


def _pays_for_itself(left: Floats, right: Floats) -> bool:
    parts = np.array([left + right, left, right])
    sizes, entropies, classes = parts.sum(axis=1), weighted_entropy(parts), np.count_nonzero(parts, axis=1)
    whole_less_parts = np.array([1, -1, -1])
    cost = log2(max(sizes[0] - 1, 1)) + log2(3 ** int(classes[0]) - 2)
    cost -= (classes * entropies / np.maximum(sizes, ABOVE_ZERO)) @ whole_less_parts
    return bool(classes[0] > 1 and entropies @ whole_less_parts > cost)


def quantile_indices(weights: Floats, shares: Iterable[float]) -> Ints:
    """The first value at which the running weight reaches each share."""
    running = weights.cumsum()
    return running.searchsorted(np.array(list(shares)) * running[-1])


def _skewness(values: Floats, weights: Floats) -> float:
    scaled = values / values[-1]
    centred = scaled - np.average(scaled, weights=weights)
    return float(np.average(centred**3, weights=weights) / np.average(centred**2, weights=weights) ** 1.5)


def cuts_before(values: Floats, starts: Iterable[int]) -> list[float]:
    """A readable cut in the gap below each of `values[starts]`."""
    return [_roundest_between(float(values[start - 1]), float(values[start])) for start in starts]


def _roundest_between(below: float, above: float) -> float:
    """The number with the fewest digits in the middle half of the gap, or `above` where that is as short."""
    middle, reach = below / 2 + above / 2, above / 4 - below / 4
    coarsest = -floor(log10(max(abs(below), abs(above))))
    for digits in range(coarsest, coarsest + 17):
        cut = round(middle, digits)
        if below < cut <= above and abs(cut - middle) <= reach:
            return cut + 0.0  # Never −0.
        if round(above, digits) == above and above - below <= 1.000001 * 10.0**-digits:
            break
    return above
