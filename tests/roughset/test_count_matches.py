import numpy as np
import pytest

from roughlab.roughset.bitsets import record_bits
from roughlab.roughset.records import Records


@pytest.mark.parametrize("sizes", [(2,) * 12, (3, 1, 70, 4, 300, 2), (2, 3), (100,)])
@pytest.mark.parametrize("n_weights", [1, 3, 500])
@pytest.mark.parametrize("n_patterns", [1, 40, 900])
def test_patterns_count_what_a_look_at_each_record_counts(sizes, n_weights, n_patterns):
    random, n = np.random.default_rng(n_patterns), 600
    codes = np.array([random.integers(size, size=n) for size in sizes], np.min_scalar_type(max(sizes)))
    records = Records(codes, sizes, random.integers(3, size=n), 3, 1.0 + random.integers(n_weights, size=n))
    seeds, kept = random.integers(n, size=n_patterns), random.random((n_patterns, len(sizes))) < 0.4

    counts = record_bits(records).count_matches(seeds, kept)

    for seed, keeps, found in zip(seeds, kept, counts, strict=True):
        agrees = (codes[keeps] == codes[keeps, seed, None]).all(axis=0)
        assert found.tolist() == np.bincount(records.decisions, records.weights * agrees).tolist()
