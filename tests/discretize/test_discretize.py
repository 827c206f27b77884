from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from roughlab import RoughLabError
from roughlab.discretize.cutting import CUTTING_METHODS, Cutting
from roughlab.discretize.discrete_table import discretize
from roughlab.discretize.kmeans import kmeans_starts
from roughlab.rules.rule import Condition
from roughlab.rules.wording import ENGLISH


def scale_of(values, cutting=None, y=None, **options):
    X = pd.DataFrame({"x": values})
    columns = {"x": cutting} if cutting else {}
    return discretize(X, np.arange(len(X)) % 2 if y is None else y, columns=columns, **options).scales[0]


def meanings(scale):
    return [ENGLISH.allowed(Condition(scale, (level,))) for level in range(scale.size)]


@given(st.lists(st.integers(-999, 999), min_size=6, max_size=12, unique=True), st.integers(2, 5))
def test_kmeans_finds_the_least_squared_error(numbers, k):
    values = np.sort(numbers) / 7
    weights = np.random.default_rng(k).integers(1, 9, len(values)).astype(float)

    def error(starts):
        parts = zip(np.split(values, starts), np.split(weights, starts), strict=True)
        return sum((w * (v - np.average(v, weights=w)) ** 2).sum() for v, w in parts)

    least = min(error(starts) for starts in combinations(range(1, len(values)), k - 1))
    assert error(kmeans_starts(values, weights, k)) == pytest.approx(least)


def test_three_clusters_are_low_medium_and_high_with_round_cuts():
    scale = scale_of([1.1, 1.3, 9.8, 10.2, 29.5, 30.5], Cutting("kmeans", unit="g", unit_size=10))
    assert meanings(scale) == ["low (under 60 g)", "medium (60 to under 200 g)", "high (200 g or more)"]


@pytest.mark.parametrize("outliers", [[5e4, 9e4], [-9e4, 9e4]])
def test_outliers_capture_plain_kmeans_but_not_the_default(outliers):
    values = pd.Series([*np.random.default_rng(0).lognormal(2, 0.7, 200), *outliers])
    assert np.bincount(scale_of(values, Cutting("kmeans")).encode(values)).max() == 200
    assert np.bincount(scale_of(values).encode(values)).min() > 15


def test_a_common_zero_is_a_level_of_its_own():
    scale = scale_of([0, 0, 0, 0, 1.5, 1.6, 10, 11, 100, 110])
    assert meanings(scale)[0] == "none (0)"
    assert scale.encode(pd.Series([0, 0.001, 10, 105])).tolist() == [0, 1, 2, 3]


def test_equal_width_equal_frequency_and_typed_cuts():
    values = [0, 1, 2, 3, 4, 5, 6, 50, 90]
    assert scale_of(values, Cutting("width")).cuts == (30, 60)
    assert scale_of(values, Cutting("frequency")).cuts == (3, 6)
    typed = scale_of(values, Cutting("typed", cuts=(50, 2), names=("few", "some", "many")))
    assert meanings(typed) == ["few (under 2)", "some (2 to under 50)", "many (50 or more)"]
    assert typed.encode(pd.Series([1.9, 2, 50])).tolist() == [0, 1, 2]


def test_mdlp_gives_the_textbook_iris_intervals_and_leaves_noise_uncut():
    X, y = load_iris(return_X_y=True)
    petal_length = scale_of(X[:, 2], Cutting("mdlp"), y)
    assert np.bincount(petal_length.encode(pd.Series(X[:, 2]))).tolist() == [50, 45, 55]
    assert scale_of(np.random.default_rng(0).random(150), Cutting("mdlp"), y).cuts == ()


def test_what_is_cut_by_default():
    assert scale_of(range(10)).cuts is None
    assert scale_of([1.0, 2.0, np.nan]).cuts is None
    assert scale_of(pd.Categorical(range(20))).cuts is None
    assert scale_of(range(11)).cuts
    assert scale_of(pd.Series([*range(11), None], dtype=object)).cuts
    assert scale_of(pd.array([1, 2, 3], dtype="Float64")).cuts == (2, 3)


numbers = st.floats(width=64) | st.floats(-10, 10).map(lambda x: round(x, 1)) | st.just(0.0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", [name for name in CUTTING_METHODS if name not in ("typed", "levels")])
@given(st.lists(numbers, min_size=1, max_size=30))
def test_any_numbers_give_levels_that_all_occur(method, values):
    scale = scale_of(values, Cutting(method))
    assert set(scale.encode(pd.Series(values)).tolist()) == set(range(scale.size)) or np.isnan(values).all()


def test_close_cuts_keep_enough_digits_to_differ():
    assert len(set(meanings(scale_of([1.00000001, 1.00000002, 1.00000003], Cutting(levels=4))))) == 3


def test_unseen_values_and_other_spellings():
    assert scale_of(["no", "yes"]).encode(pd.Series(["YES ", "maybe", None])).tolist() == [1, 3, 2]
    assert scale_of(["AA", "Aa", "aa"]).encode(pd.Series(["Aa", "aA"])).tolist() == [1, 4]
    assert scale_of([1, 2]).encode(pd.Series(["2", 1.0], dtype=object)).tolist() == [1, 0]
    with pytest.raises(RoughLabError, match="row 2 holds “much”"):
        scale_of([0.5, 1.5]).encode(pd.Series(["1", "much"]))


def test_missing_cells_are_a_level_or_dropped_or_filled():
    text, amounts = ["a", "b", "b", None], [0.5, 7.5, 9.5, np.nan]
    assert meanings(scale_of(text)) == ["a", "b", "(missing)"]
    assert meanings(scale_of(text, missing="drop")) == ["a", "b"]
    assert scale_of(text, missing="fill").encode(pd.Series(text)).tolist() == [0, 1, 1, 1]
    assert scale_of(amounts, missing="fill").encode(pd.Series(amounts)).tolist() == [0, 1, 2, 1]


@pytest.mark.parametrize("k", [2, 3, 7])
def test_kmeans_by_halving_equals_trying_every_start(k, monkeypatch):
    random = np.random.default_rng(k)
    values, weights = np.sort(random.lognormal(size=400)), random.random(400) + 0.1
    by_halving = kmeans_starts(values, weights, k)
    monkeypatch.setattr("roughlab.discretize.kmeans._FEW_VALUES", len(values))
    assert kmeans_starts(values, weights, k).tolist() == by_halving.tolist()
