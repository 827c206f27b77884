"""What every classifier promises."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import roughlab
from tests.strategies import mixed_tables

CLASSIFIERS = [
    roughlab.CoverageClassifier(),
    roughlab.CoverageClassifier(method="published"),
    roughlab.MutualInformationClassifier(),
    roughlab.QLearningClassifier(max_trials=4, max_levels=6, n_reducts=2),
    roughlab.LEM2Classifier(),
    roughlab.CompactRuleClassifier(),
]

pytestmark = [
    pytest.mark.filterwarnings("ignore::roughlab.messages.Note"),
    pytest.mark.parametrize("classifier", CLASSIFIERS, ids=repr),
]


def fitted(classifier, X, y, weights=None):
    return clone(classifier).fit(X, y, sample_weight=weights)


def assert_same(one, other, X):
    pd.testing.assert_frame_equal(one.rules_.to_frame(), other.rules_.to_frame())
    np.testing.assert_allclose(one.predict_proba(X), other.predict_proba(X))


def test_scikit_learns_checks_pass(classifier):
    results = check_estimator(classifier, on_fail=None, on_skip=None)
    assert len(results) > 40
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


@settings(max_examples=20)
@given(mixed_tables())
def test_weights_equal_copies_and_row_order_changes_nothing(classifier, table):
    X, y, weights = table
    copies = np.random.default_rng(0).permutation(np.repeat(np.arange(len(X)), weights))
    assert_same(fitted(classifier, X, y, weights), fitted(classifier, X.iloc[copies], y.iloc[copies]), X)


@settings(max_examples=10)
@given(mixed_tables())
def test_row_order_changes_nothing_with_fractional_weights(classifier, table):
    X, y, weights = table
    assert_same(
        fitted(classifier, X, y, weights / 10), fitted(classifier, X[::-1], y[::-1], weights[::-1] / 10), X
    )


@settings(max_examples=15)
@given(mixed_tables())
def test_measures_count_the_rows_that_a_rule_covers(classifier, table):
    X, y, weights = table
    for rule in fitted(classifier, X, y, weights).rules_:
        covered, own = rule.covers(X), (y == rule.decision).to_numpy()
        correct = weights[covered & own].sum()
        assert rule.support == pytest.approx(correct / weights.sum())
        assert rule.confidence == pytest.approx(correct / weights[covered].sum())
        assert rule.coverage == pytest.approx(correct / weights[own].sum())


@settings(max_examples=10)
@given(mixed_tables())
def test_a_prediction_depends_on_its_own_row_alone(classifier, table):
    X = table[0]
    model = fitted(classifier, *table)
    assert [model.predict(X.iloc[[row]])[0] for row in range(len(X))[:8]] == model.predict(X)[:8].tolist()


def test_it_works_in_a_grid_search_over_a_pipeline(classifier):
    X, y = load_iris(return_X_y=True, as_frame=True)
    search = GridSearchCV(make_pipeline("passthrough", classifier), {}, cv=3, error_score="raise").fit(X, y)
    assert search.best_score_ > 0.8


def test_it_takes_rows_that_mix_text_numbers_and_missing_cells(classifier):
    X = [["a", 0.5], ["a", 0.7], ["b", 9.5], ["b", None]] * 5
    y = ["x", "x", "y", "y"] * 5
    assert fitted(classifier, X, y).predict(X).tolist() == y
