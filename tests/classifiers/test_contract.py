"""What every classifier promises."""

from decimal import Decimal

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


def test_numbered_columns_are_matched_by_their_numbers(classifier, tmp_path):
    X, y = pd.DataFrame({5: [0, 1] * 10, 3: [0, 0, 1, 1] * 5}), ["p", "q"] * 10
    model = fitted(classifier, X, y)
    roughlab.save_model(model, tmp_path / "m.json")
    for each in (model, roughlab.load_model(tmp_path / "m.json")):
        assert each.predict(X[[3, 5]]).tolist() == each.predict(X.to_numpy()).tolist() == y


def test_columns_may_have_two_rows_of_names(classifier):
    X, y = pd.DataFrame({("a", 1): [0, 1] * 10, ("a", 2): 0}), ["p", "q"] * 10
    assert fitted(classifier, X, y).predict(X).tolist() == y


def test_lists_tuples_and_decimals_keep_their_values(classifier):
    rows, y = [("x", n / 4) for n in range(20)], [1] * 7 + ["q"] * 13
    plain = fitted(classifier, rows, y)
    assert plain.classes_.tolist() == [1, "q"]
    assert_same(plain, fitted(classifier, tuple(rows), y), rows)
    assert_same(plain, fitted(classifier, [(word, Decimal(n)) for word, n in rows], y), rows)
    with pytest.raises(roughlab.RoughLabError, match="Row 20 has no decision"):
        fitted(classifier, rows, ["p"] * 7 + ["q"] * 12 + [np.nan])


def test_one_name_or_cut_may_stand_without_a_list(classifier):
    X, y = pd.DataFrame({"ab": [0, 1] * 10, "a": [0.5, 2.5] * 10, "b": 0}), ["p", "q"] * 10
    rules = fitted(clone(classifier).set_params(exclude="ab", cuts={"a": 2}), X, y).rules_
    assert {(c.attribute, c.scale.cuts) for c in rules.conditions} == {("a", (2.0,))}


@pytest.mark.parametrize("n_levels", [3, 300])
def test_counts_are_right_under_survey_weights(classifier, n_levels):
    random = np.random.default_rng(0)
    codes, weights = random.integers([n_levels, 4, 4, 4, 3], size=(500, 5)), random.random(500) + 0.5
    X, y = pd.DataFrame(codes.astype(str)), (codes[:, 0] % 2 == 0) ^ (random.random(500) < 0.05)
    rules = fitted(classifier, X, y, weights).rules_
    assert len(rules) > 0
    for rule in list(rules)[::7]:
        covered = rule.covers(X)
        assert rule.matched == pytest.approx(weights[covered].sum())
        assert rule.correct == pytest.approx(weights[covered & (y == rule.decision)].sum())
