from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughlab import RoughLabError
from roughlab.discretize.discrete_table import discretize
from roughlab.roughset.partition import group_columns
from roughlab.roughset.regions import purities, three_regions
from roughlab.roughset.thresholds import Losses, exceeds, reaches
from tests.coverage import reference
from tests.strategies import alphas, weighted_tables


@given(st.integers(1, 40), st.sampled_from([2, 7, 1000, 2**20]))
def test_blocks_are_the_sorted_distinct_rows_however_wide_the_key(n_columns, size):
    rng = np.random.default_rng(n_columns)
    rows = rng.integers(0, size, (50, n_columns))[rng.integers(0, 50, 200)]
    blocks = group_columns(((column, size) for column in rows.T), len(rows))
    _, first, labels = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    assert blocks.labels.tolist() == labels.tolist()
    assert blocks.representatives.tolist() == first.tolist()


def test_thresholds_compare_as_on_paper():
    assert reaches(4 / 5, 0.8)
    assert reaches(3 / 10, 0.30000000000000004)
    assert not reaches(799_999_999 / 1_000_000_000, 0.8)
    assert not exceeds(1 - 7 / 10, 0.3)


@given(weighted_tables(), alphas)
def test_regions_and_curves_equal_a_plain_count(table, alpha):
    discrete, rows = discretize(*table), reference.rows_of(*table)
    attributes = range(min(2, len(discrete.scales)))
    counted = purities(discrete.records, attributes)
    alpha_steps, weights = counted.positive_curve()
    assert counted.positive(alpha) == reference.positive(rows, attributes, alpha)
    assert weights[alpha_steps.searchsorted(alpha - 1e-12)] == counted.positive(alpha)
    regions = three_regions(counted, alpha, 0.25)
    for index, decision in enumerate(discrete.classes):
        shares = [
            (Fraction(c[decision], c.total()), c.total()) for c in reference.blocks(rows, attributes).values()
        ]
        assert regions.positive[index] == sum(w for share, w in shares if share >= reference.exact(alpha))
        assert regions.negative[index] == sum(w for share, w in shares if share <= 0.25)
        assert regions.boundary[index] == sum(
            w for share, w in shares if 0.25 < share < reference.exact(alpha)
        )


def test_losses_give_alpha_and_beta():
    assert Losses(pp=0, bp=2, np=6, pn=9, bn=1, nn=0).thresholds() == (0.8, 0.2)
    assert Losses(pp=0, bp=0, np=1, pn=1, bn=0, nn=0).thresholds() == (1, 0)


@pytest.mark.parametrize(
    ("losses", "order"),
    [
        ((3, 2, 6, 9, 1, 0), "λPP ≤ λBP"),
        ((0, 6, 6, 9, 1, 0), "λBP < λNP"),
        ((0, 2, 6, 9, 1, 2), "λNN ≤ λBN"),
        ((0, 2, 6, 1, 1, 0), "λBN < λPN"),
        ((0, 5, 6, 6, 5, 0), "β < α"),
    ],
)
def test_bad_losses_name_the_broken_order(losses, order):
    with pytest.raises(RoughLabError, match=order):
        Losses(*losses).thresholds()
