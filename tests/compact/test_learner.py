"""Compact rules on tables whose true rules are known, and what they promise on any table."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from sklearn.datasets import load_iris

from benchmarks.tables import planted
from roughlab.compact.learner import compact
from roughlab.discretize.cutting import Cutting
from roughlab.messages import RoughLabError
from roughlab.methods import find_rules
from roughlab.options import Options
from roughlab.rules.model_file import load_rules, model_bytes
from roughlab.rules.prediction import classify
from roughlab_data.generated import monks, tic_tac_toe
from tests.strategies import mixed_tables

PLANTED_RULES = {
    "a0 is (0 or 1) and a1 is 0 → 1",
    "a2 is 1 and a3 is (2 or 3) → 1",
    "a0 is 3 and a4 is 3 → 1",
}


def learn(X, y, weights=None, **options):
    return find_rules(X, y, weights, Options("compact", **options))


def accuracy(rules, X, y):
    return np.mean(classify(rules, X).labels == np.asarray(y))


def codes(rules):
    return [note.code for note in rules.notes]


def band(n=600):
    """Class "in" lies from 30 to under 60 on x; z is noise."""
    random = np.random.default_rng(0)
    X = pd.DataFrame({"x": random.integers(0, 20, n) * 5.0, "z": random.random(n)})
    return X, pd.Series(np.where((X["x"] >= 30) & (X["x"] < 60), "in", "out"))


@pytest.mark.parametrize(("n_rows", "seed"), [(3000, 1), (10_000, 2), (30_000, 3)])
def test_it_finds_exactly_the_planted_rules_through_noise(n_rows, seed):
    rules = learn(*planted(n_rows, seed=seed))
    assert set(rules.sentences()) == PLANTED_RULES
    assert codes(rules) == ["class_by_default"]
    assert rules.fallback[0] / rules.fallback.sum() == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("scale", [100.0, 1e-4])
def test_fractional_weights_are_shares_whatever_their_scale(scale):
    X, y = planted(4000, seed=4)
    weights = np.random.default_rng(0).lognormal(0, 0.5, len(X)) * scale
    rules = learn(X, y, weights)
    assert set(rules.sentences()) == PLANTED_RULES
    assert rules[0].matched == pytest.approx(weights[rules[0].covers(X)].sum())


def test_it_finds_the_eight_lines_of_tic_tac_toe():
    table = tic_tac_toe()
    wins = [rule for rule in learn(table.conditions, table.decision) if rule.decision == "yes"]
    assert [len(rule.conditions) for rule in wins] == [3] * 8
    assert np.any([rule.covers(table.conditions) for rule in wins], axis=0).sum() == 626
    assert all(rule.confidence == 1 for rule in wins)


@pytest.mark.parametrize("problem", [1, 3])
def test_it_learns_monks_problems_from_half_the_robots(problem):
    table = monks(problem)
    seen = np.random.default_rng(0).random(432) < 0.5
    rules = learn(table.conditions[seen], table.decision[seen])
    assert accuracy(rules, table.conditions[~seen], table.decision[~seen]) == 1


def test_a_band_is_one_interval_and_its_scale_has_no_other_cut():
    rules = learn(*band())
    (inside,) = (rule for rule in rules if rule.decision == "in")
    ((low, high),) = inside.conditions[0].intervals
    assert 25 < low <= 30 and 55 < high <= 60
    assert inside.conditions[0].scale.cuts == (low, high)
    assert str(inside) == f"x is {low:g} to under {high:g} → in"


def test_a_threshold_falls_in_the_gap_between_classes():
    X, y = load_iris(return_X_y=True, as_frame=True)
    (setosa,) = (rule for rule in learn(X, y) if rule.decision == 0)
    assert setosa.coverage == setosa.confidence == 1


def test_it_uses_only_the_cuts_that_the_user_gives():
    rules = learn(*band(), columns={"x": Cutting("typed", cuts=(20, 50, 70))})
    assert {c.scale.cuts for c in rules.conditions if c.attribute == "x"} == {(20, 50, 70)}


def test_an_excluded_column_is_as_good_as_absent():
    X, y = planted(1000)
    assert str(learn(X, y, exclude=("a0",))) == str(learn(X.drop(columns="a0"), y))
    with pytest.raises(RoughLabError, match="nope"):
        learn(X, y, exclude=("nope",))


def test_each_policy_for_missing_cells():
    X, y = band()
    X.loc[:59, "x"], y[:60] = np.nan, "unmeasured"
    gap = X.iloc[:1]
    assert "x is (missing) → unmeasured" in learn(X, y).sentences()
    assert learn(X, y, missing="drop").classes == ("in", "out")
    filled = learn(X, y, missing="fill")
    assert classify(filled, gap).fired == classify(filled, gap.assign(x=X["x"].median())).fired != [[]]


def test_a_column_of_ids_and_one_of_noise_give_no_rule():
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {"id": [f"p{n}" for n in range(2000)], "town": random.integers(300, size=2000).astype(str)}
    )
    rules = learn(X, random.random(2000) < 0.4)
    assert rules.sentences() == ["any case → False"]
    assert codes(rules) == ["no_rule_beats_chance"]


def test_many_values_become_one_set():
    towns = np.random.default_rng(0).integers(200, size=6000)
    X, y = pd.DataFrame({"town": towns.astype(str)}), towns % 3 == 0
    rules = learn(X, y)
    assert accuracy(rules, X, y) == 1
    assert len(rules) <= 4


def test_a_long_set_is_worded_by_what_it_leaves_out():
    X = pd.DataFrame({"letter": list("abcdefgh") * 20})
    assert "letter is any known value but c → False" in learn(X, X["letter"] == "c").sentences()


def test_a_rare_class_keeps_its_rule():
    X = planted(5000)[0]
    y = (X[["a0", "a1", "a2", "a3"]] == 0).all(axis=1)
    assert y.mean() < 0.01
    assert "a0 is 0 and a1 is 0 and a2 is 0 and a3 is 0 → True" in learn(X, y).sentences()


def test_a_tiny_table_gets_rules_and_a_warning():
    X, y = pd.DataFrame({"sky": ["sun", "sun", "rain", "rain"]}), ["out", "out", "in", "in"]
    rules = learn(X, y)
    assert set(rules.sentences()) == {"sky is sun → out", "sky is rain → in"}
    assert codes(rules) == ["too_few_for_evidence"]


def test_one_class_or_constant_columns_give_one_plain_rule():
    assert learn(pd.DataFrame({"a": [1, 2, 3]}), ["x"] * 3).sentences() == ["any case → x"]
    constant = pd.DataFrame({"a": [1] * 3, "b": [np.nan] * 3})
    assert learn(constant, ["x", "y", "y"]).sentences() == ["any case → y"]


@settings(max_examples=40)
@given(mixed_tables())
def test_every_rule_is_true_on_its_own_and_survives_saving(table):
    X, y, weights = table
    rules = learn(X, y, weights)
    for rule in rules:
        by_class = pd.Series(weights * rule.covers(X)).groupby(y).sum()
        assert by_class[rule.decision] == by_class.max() == rule.correct
        assert rule.boundary or rule.confidence > 0.5
        assert len({condition.attribute for condition in rule.conditions}) == len(rule.conditions)
    saved = load_rules(model_bytes(rules))
    np.testing.assert_array_equal(classify(saved, X).probabilities, classify(rules, X).probabilities)


def test_the_trace_adds_up_and_progress_only_rises():
    X, y = planted(2000)
    shares = []
    compaction = compact(X, y, None, Options("compact"), shares.append)
    rounds = pd.DataFrame(compaction.rounds)
    assert rounds["rules"].tolist() == (rounds["added"] - rounds["replaced"]).cumsum().tolist()
    assert rounds["rules"].iloc[-1] - compaction.left_to_default == len(compaction.rules)
    assert (rounds["bits"].diff()[rounds["grown"] > 0] <= 1e-6).all()
    assert shares == sorted(shares) and shares[-1] == 1
    for number, rule in enumerate(compaction.rules):
        as_grown = np.all([c.holds(c.scale.encode(X[c.attribute])) for c in compaction.grown(number)], axis=0)
        assert as_grown.any() and rule.covers(X)[as_grown].all()


@pytest.mark.parametrize(("n_values", "n_classes"), [(120, 120), (200, 10)])
def test_a_column_of_many_values_can_name_every_one_of_many_classes(n_values, n_classes):
    values = np.repeat(np.arange(n_values), 10)
    X = pd.DataFrame({"town": values.astype(str), "id": np.arange(len(values)).astype(str)})
    rules = find_rules(X, values % n_classes, None, Options("compact"))
    assert len(rules) == n_classes
    assert (classify(rules, X).labels == values % n_classes).all()
