import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine

from benchmarks.tables import nsl_kdd
from roughlab import LEM2Classifier, QLearningClassifier, RoughLabError
from roughlab.options import Options
from roughlab.q_learning import matrices
from roughlab.q_learning.trials import Bench

WINE = load_wine(return_X_y=True, as_frame=True)
IRIS = load_iris(return_X_y=True, as_frame=True)


def test_the_matrices_give_the_papers_1_64():
    reducts = {2: "ab", 3: "ac", 4: "c", 5: "bc"}
    rewards = matrices.reward_matrix(reducts, {2: 0.5, 3: 0.9, 4: 0.7, 5: 0.95}, list("abcd"), (0.7, 0.9))
    nr = np.nan
    np.testing.assert_array_equal(
        rewards, [[-1, -1, nr, nr], [1, nr, 1, nr], [nr, nr, 0, nr], [nr, 1, 1, nr]]
    )
    final = matrices.final_reward_matrix(rewards)
    np.testing.assert_array_equal(final, [[-1, -1, -1], [1, -1, 1], [-1, -1, 0], [-1, 1, 1]])
    q = matrices.q_matrix(final, 0.8)
    np.testing.assert_allclose(q, [[nr, nr, nr], [1.64, nr, 1.64], [nr, nr, 0.8], [nr, 1, 1]])
    assert matrices.best_actions(q) == {"a": 3, "b": 5, "c": 3}


def test_thresholds_part_the_accuracies_seen_into_thirds():
    assert matrices.relative_thresholds([0.6, 0.9, 0.65]) == pytest.approx((0.7, 0.8))


@pytest.mark.parametrize("seed", range(4))
def test_the_search_stops_in_time_and_never_ends_below_the_best_uniform_k(seed):
    search = QLearningClassifier(random_state=seed, max_trials=8).fit(*WINE).search_
    accuracies = search.accuracies()
    assert list(accuracies.index) == list(range(2, accuracies.idxmax() + 3))
    assert search.chosen.accuracy >= max(accuracies.max(), search.plain.accuracy)


def test_without_refining_each_attribute_takes_the_k_of_its_highest_q():
    model = QLearningClassifier(refine=False, discretizer="kmeans").fit(*WINE)
    q = model.search_.q.dropna(axis=1, how="all")
    expected = dict.fromkeys(WINE[0], model.search_.best_k) | q.idxmax().to_dict()
    assert {name: len(cuts) + 1 for name, cuts in model.cuts_.items()} == expected


def test_the_local_search_gives_each_attribute_the_cuts_that_it_needs():
    X = pd.DataFrame(np.random.default_rng(0).random((1500, 2)), columns=["halves", "thirds"])
    y = (X["halves"] // 0.5 + X["thirds"] // (1 / 3)) % 2
    model = QLearningClassifier(discretizer="width", max_levels=5).fit(X, y)
    assert model.search_.accuracies().max() < 0.9 < 0.98 < model.search_.chosen.accuracy
    assert len(model.cuts_["thirds"]) == 2


def test_no_validation_row_is_trained_on_and_equal_rows_stay_together():
    X, y = pd.concat([WINE[0]] * 2, ignore_index=True), pd.concat([WINE[1]] * 2, ignore_index=True)
    task = Bench(X, y, None, Options(), 0.3, 0).task((3,) * 13, 1)
    assert X.iloc[task.training.positions].merge(task.held_out).empty
    assert (task.training.rows.total, task.answers.total) == (250, 106)


def test_the_result_does_not_depend_on_the_number_of_workers():
    serial, parallel = (QLearningClassifier(max_trials=8, n_jobs=n_jobs).fit(*WINE) for n_jobs in (None, 2))
    assert serial.cuts_ == parallel.cuts_
    assert serial.search_.uniform == parallel.search_.uniform
    assert str(serial.rules_) == str(parallel.rules_)


def test_another_method_can_adopt_the_cuts():
    cuts = QLearningClassifier(max_trials=4).fit(*IRIS).cuts_
    scales = LEM2Classifier(cuts=cuts).fit(*IRIS).induction_.table.scales
    assert {scale.name: list(scale.cuts) for scale in scales} == cuts


def test_it_reaches_the_papers_accuracy_on_unseen_connections(shared_data):
    X, y = nsl_kdd()
    unseen = np.arange(len(X)) % 10 == 0
    model = QLearningClassifier(max_trials=0, n_reducts=1).fit(X[~unseen], y[~unseen])
    assert model.score(X[unseen], y[unseen]) >= 0.982


@pytest.mark.parametrize(
    "bad",
    [
        {"gamma": 2},
        {"thresholds": (0.9, 0.8)},
        {"max_levels": 1},
        {"validation_fraction": 1},
        {"discretizer": "mdlp"},
    ],
    ids=str,
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(RoughLabError, match=next(iter(bad))):
        QLearningClassifier(**bad).fit(*IRIS)
