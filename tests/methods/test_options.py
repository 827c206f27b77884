"""The shared options hold for each of the other methods."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris

from roughlab import RoughLabError
from roughlab.discretize.cutting import Cutting
from roughlab.methods import find_rules
from roughlab.options import Options

X, y = load_iris(return_X_y=True, as_frame=True)
WIDTH = "petal width (cm)"

pytestmark = pytest.mark.parametrize("method", ["mutual-information", "q-learning", "lem2"])


def test_an_excluded_column_is_as_good_as_absent(method):
    excluded = find_rules(X, y, None, Options(method, exclude=(WIDTH,)))
    assert str(excluded) == str(find_rules(X.drop(columns=WIDTH), y, None, Options(method)))


def test_excluding_every_column_is_refused(method):
    with pytest.raises(RoughLabError, match="Every column"):
        find_rules(X, y, None, Options(method, exclude=tuple(X)))


def test_a_columns_own_cuts_are_kept(method):
    options = Options(method, columns={WIDTH: Cutting("typed", cuts=(0.77, 1.66))})
    conditions = find_rules(X[[WIDTH, "sepal width (cm)"]], y, None, options).conditions
    assert {condition.scale.cuts for condition in conditions if condition.attribute == WIDTH} == {
        (0.77, 1.66)
    }


def test_missing_cells_follow_the_policy(method):
    gaps = X[[WIDTH]].mask((np.arange(len(X)) < 20)[:, None])
    kept, dropped, filled = (
        find_rules(gaps, y, None, Options(method, missing=m)) for m in ("value", "drop", "fill")
    )
    assert "(missing)" in str(kept)
    assert "(missing)" not in f"{dropped}{filled}"
    assert (dropped.class_weights.sum(), filled.class_weights.sum()) == (130, 150)


def test_progress_rises(method):
    shares = []
    find_rules(X, y, None, Options(method), shares.append)
    assert np.diff(shares).min() > -1e-9
    assert shares[-1] == pytest.approx(1)


def test_finding_rules_does_not_load_scikit_learn(method):
    code = (
        "import sys; from roughlab.methods import *;"
        f"find_rules([[0.5], [1.5]], [0, 1], None, Options({method!r})); sys.exit('sklearn' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
