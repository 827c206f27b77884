"""Exact weighted k-means in one dimension."""

import numpy as np

from roughlab.arrays import Floats, Ints

_FEW_VALUES = 100  # Up to here, trying every start for every end in one pass is quicker than halving.


def kmeans_starts(values: Floats, weights: Floats, k: int) -> Ints:
    """Where clusters 2 … k start in the ascending, distinct `values`, for the least squared error.

    Dynamic programming. The best start of the last cluster never moves left as the prefix grows, so
    each layer is solved by halving, all intervals of one depth at once: O(k n log n).
    """
    n = len(values)
    if n <= k:
        return np.arange(1, n)
    scaled = values / np.abs(values).max()
    centred = scaled - np.average(scaled, weights=weights)
    mass = np.append(0.0, weights.cumsum())
    moment = np.append(0.0, (weights * centred).cumsum())

    def explained(start: Ints | int, end: Ints | int) -> Floats:
        """The sum of squares that one cluster's mean explains: the more of it, the less error."""
        return (moment[end] - moment[start]) ** 2 / np.maximum(mass[end] - mass[start], 1e-300)

    best = np.append(-np.inf, explained(0, np.arange(1, n + 1)))
    layers = []
    for clusters in range(2, k + 1):
        previous, best, starts = best, np.full(n + 1, -np.inf), np.zeros(n + 1, np.intp)
        first_end = n if clusters == k else clusters
        low = np.arange(first_end, n + 1) if n <= _FEW_VALUES else np.array([first_end])
        high, left, right = (
            np.append(low[1:] - 1, n),
            np.full(len(low), clusters - 1),
            np.full(len(low), n - 1),
        )
        while len(low):
            end = (low + high) // 2
            lengths = np.minimum(right, end - 1) - left + 1
            offsets = lengths.cumsum() - lengths
            start = np.arange(lengths.sum()) + np.repeat(left - offsets, lengths)
            scores = previous[start] + explained(start, np.repeat(end, lengths))
            best[end] = np.maximum.reduceat(scores, offsets)
            is_best = scores >= np.repeat(best[end], lengths)
            starts[end] = chosen = np.minimum.reduceat(np.where(is_best, start, n), offsets)
            halves = np.concatenate([[low, end - 1, left, chosen], [end + 1, high, chosen, right]], axis=1)
            low, high, left, right = halves[:, halves[0] <= halves[1]]
        layers.append(starts)
    found = [n]
    for starts in reversed(layers):
        found.append(int(starts[found[-1]]))
    return np.array(found[:0:-1], np.intp)
