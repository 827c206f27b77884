import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from benchmarks.tables import planted
from roughlab import CoverageClassifier, RoughLabError
from roughlab.evaluation import learners
from roughlab.evaluation.classical import compare_with_classical
from roughlab.evaluation.folds import merged_sample, plain_sample, stratified_folds
from roughlab.evaluation.learners import LEARNERS, Answers
from roughlab.evaluation.scores import Score
from roughlab.evaluation.sheets import quotation
from roughlab.evaluation.threshold_map import map_thresholds
from roughlab.evaluation.validation import cross_validate, score_notes, score_on_test
from roughlab.options import Options
from roughlab_data.examples import EXAMPLES

pytestmark = pytest.mark.filterwarnings("ignore::roughlab.messages.Note", "error::RuntimeWarning")


def mixed(seed, rows=90):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "size": random.normal(size=rows).round(1),
            "colour": random.choice(np.array(["红", "green", None], object), rows),
            "grade": random.integers(3, size=rows),
        }
    )
    X.loc[random.random(rows) < 0.1, "size"] = np.nan
    y = np.where((X["size"] > 0.4) | (X["colour"] == "红"), "a", random.choice(["b", "b", "c"], rows))
    return X, pd.Series(y), random.integers(4, size=rows)


def assert_same(scores, others):
    np.testing.assert_equal(*({name: vars(score) for name, score in s.items()} for s in (scores, others)))


@pytest.mark.parametrize("seed", range(5))
def test_folds_hold_every_case_out_once_and_each_class_evenly(seed):
    sample = merged_sample(*mixed(seed))
    held = np.zeros((7, len(sample.weights)))
    for row, fold in zip(held, stratified_folds(sample, 7, seed), strict=True):
        row[fold.rows] = fold.weights
        assert fold.split()[0].weights.sum() == sample.weights.sum() - row.sum()
    np.testing.assert_array_equal(held.sum(axis=0), sample.weights)
    by_class = np.array([np.bincount(sample.decisions, row) for row in held])
    assert np.ptp(by_class, axis=0).max() <= 1 and np.ptp(held.sum(axis=1)) <= 1


def test_a_row_with_a_fractional_weight_is_never_on_both_sides():
    X, y, _ = mixed(0)
    sample = merged_sample(X, y, np.linspace(100.5, 900, len(X)))
    for train, test in (fold.split() for fold in stratified_folds(sample, 5)):
        assert sorted([*train.X.index, *test.X.index]) == list(sample.X.index)


def test_billions_of_cases_are_dealt_without_being_listed():
    score = cross_validate(pd.DataFrame({"a": [0, 1]}), ["x", "y"], [3e12, 1e12])["checked"]
    np.testing.assert_array_equal(score.confusion, [[3e12, 0], [0, 1e12]])


@pytest.mark.parametrize("learner", LEARNERS)
def test_weights_are_copies_and_order_is_nothing(learner):
    X, y, weights = mixed(1, 40)
    copies = np.random.default_rng(0).permutation(np.repeat(np.arange(len(X)), weights))
    assert_same(
        cross_validate(X, y, weights, learners=[learner], folds=2),
        cross_validate(X.iloc[copies], y.iloc[copies], learners=[learner], folds=2),
    )


def test_a_fold_equals_a_classifier_fitted_on_its_training_rows_alone():
    X, y, weights = mixed(2)
    expected = 0
    for train, test in (fold.split() for fold in stratified_folds(merged_sample(X, y, weights), 5)):
        fitted = CoverageClassifier(0.7, missing="fill").fit(train.X, train.y, train.weights)
        expected += metrics.confusion_matrix(test.y, fitted.predict(test.X), sample_weight=test.weights)
    score = cross_validate(X, y, weights, Options(alpha=0.7, missing="fill"))["checked"]
    np.testing.assert_array_equal(score.confusion, expected)


def test_noise_does_not_beat_the_majority_but_a_pattern_does():
    random = np.random.default_rng(0)
    noise = cross_validate(
        random.normal(size=(200, 12)), random.random(200) < 0.4, learners=["checked", "tree"]
    )
    assert not any(score.beats_majority for score in noise.values())
    scores = cross_validate(*planted(600, n_attributes=5), learners=["checked", "tree", "majority"])
    assert [score.beats_majority for score in scores.values()] == [True, True, False]
    assert scores["majority"].auc == pytest.approx(0.5)
    assert scores["majority"].accuracy == pytest.approx(scores["checked"].majority_share)


@pytest.mark.parametrize("seed", range(3))
def test_measures_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    truth, weights = random.integers(3, size=200), random.integers(1, 5, 200)
    votes = random.integers(1, 4, (200, 3)) + 2 * np.eye(3)[truth]
    shares, decided = votes / votes.sum(axis=1, keepdims=True), random.random(200) < 0.8
    said = shares.argmax(axis=1)
    score = Score.of(Answers(said, shares, decided, decided, 1, 1), plain_sample(votes, truth, weights))
    weighted = {"sample_weight": weights}
    assert score.accuracy == pytest.approx(metrics.accuracy_score(truth, said, **weighted))
    assert score.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(truth, said, **weighted))
    assert score.f1 == pytest.approx(metrics.f1_score(truth, said, average="macro", **weighted))
    assert score.auc == pytest.approx(metrics.roc_auc_score(truth, shares, multi_class="ovr", **weighted))
    assert score.roc.mean(axis=1) == pytest.approx(score.class_auc, abs=0.005)
    assert score.deferred == pytest.approx(np.average(~decided, weights=weights))
    exact = binomtest(weights[decided & (said == truth)].sum(), weights[decided].sum())
    assert score.decided_interval == pytest.approx(exact.proportion_ci(method="wilson"))


def test_rare_classes_and_tiny_tables():
    X, y, _ = mixed(3, 30)
    y[:2] = ["lone", "single"]
    for score in cross_validate(X, y, learners=["checked", "published", "majority", "tree"]).values():
        assert score.total == 30 and score.recall[score.classes.index("lone")] == 0
        assert "lone, single" in str(score_notes(score)[0])
    assert len(cross_validate(X[:3], y[:3])["checked"].fold_accuracies) == 3
    assert cross_validate(X, ["same"] * 30)["checked"].accuracy == 1
    with pytest.raises(RoughLabError, match="too few cases"):
        cross_validate(X[:1], y[:1])


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"folds": 1}, "folds"),
        ({"seed": -1}, "seed"),
        ({"learners": ["x"]}, "not a method"),
        ({"n_jobs": 0}, "jobs"),
    ],
)
def test_bad_choices_are_named(keywords, cause):
    with pytest.raises(RoughLabError, match=cause):
        cross_validate(*mixed(0), **keywords)


def test_a_test_table_is_matched_by_name_and_may_have_a_new_class():
    train = pd.DataFrame({"a": ["p", "q"] * 5, "b": 1}), ["yes", "no"] * 5, None
    test = pd.DataFrame({"extra": 0, "b": 1, "a": ["p", "q", "p"]}), ["YES", "no", "maybe"], [2, 1, 1]
    for score in score_on_test(train, test, learners=["checked", "tree"]).values():
        assert score.classes == ("no", "yes", "maybe")
        assert score.confusion.tolist() == [[1, 0, 0], [0, 2, 0], [0, 1, 0]]
        assert (score.rules, score.length) == (2, 1)
    with pytest.raises(RoughLabError, match="“a”"):
        score_on_test(train, (test[0][["b"]], *test[1:]))


def test_each_cell_of_the_map_is_a_cross_validation_of_the_explored_rows():
    found = map_thresholds(*mixed(4), alphas=[0.6, 0.9], thetas=[0, 0.5, 1])
    seen = found.explored
    assert found.cells["deferred"].nunique() > 2
    for cell in found.cells.itertuples():
        options = Options(alpha=cell.alpha, theta=cell.theta)
        score = cross_validate(seen.X, seen.y, seen.weights, options)["checked"]
        assert cell[3:] == pytest.approx((score.decided_accuracy, score.deferred, score.rules))


def test_the_quoted_score_comes_from_rows_that_the_map_never_saw(monkeypatch):
    X, y, _ = mixed(5, 80)
    X["size"] = np.arange(80) / 7
    classified, classify = set(), learners.classify

    def watched(rules, rows):
        classified.update(rows["size"])
        return classify(rules, rows)

    monkeypatch.setattr(learners, "classify", watched)
    found = map_thresholds(X, y, alphas=[0.7, 1], thetas=[0, 1])
    by_the_map = set(classified)
    classified.clear()
    assert found.quote(*found.suggest()).cases == 20
    assert classified == set(X["size"]) - by_the_map


def test_a_lucky_held_back_part_is_called_so():
    X, y, _ = mixed(4)
    score = map_thresholds(X, y, alphas=[0.8], thetas=[0.5]).quote(0.8, 0.5)
    low = score.decided_interval[0]
    assert "expect less" in quotation(score, low - 0.01) and "expect less" not in quotation(score, low + 0.01)


def test_the_suggested_pair_does_not_win_by_deferring():
    found = map_thresholds(*mixed(4), alphas=[0.6, 1], thetas=[0, 1])
    cells = found.cells.set_index(["alpha", "theta"])
    assert found.suggest(1) == cells["accuracy"].idxmax() and cells["deferred"][found.suggest(1)] > 0.2
    assert cells["deferred"][found.suggest()] <= 0.2


def test_the_classical_comparison_on_the_worked_example():
    table = EXAMPLES["coverage"].load()
    rows = compare_with_classical(table.conditions, table.decision, table.weights)
    assert rows.loc["third"].tolist() == [1, 7, 27 / 32]
    assert rows.loc["published"].tolist() == [0, 6, 29 / 32]


def test_classical_value_reduction_leaves_every_conflict_in():
    X = pd.DataFrame({"a": [0, 0, 0, 1, 2]})
    rows = compare_with_classical(X, list("xyzxy"), [8, 1, 1, 5, 5])
    assert rows.loc["classical"].tolist() == [3, 5, 0.5]
    assert rows.loc["checked"].tolist() == [0, 2, 0.9]
