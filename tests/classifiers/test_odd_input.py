"""Input that is unusual, but that real programs give."""

import numpy as np
import pandas as pd
import pytest

import roughlab
from roughlab.roughset.bitsets import LevelSets
from roughlab.rules import matching

X = pd.DataFrame({"a": list("xxxxxyyyyy"), "b": 0})
Y = pd.DataFrame({"d": list("ppppqqqqqq")})


def test_four_in_five_reach_a_float32_alpha():
    rules = roughlab.CoverageClassifier(alpha=np.float32(0.8)).fit(X, Y).rules_
    assert rules.decision_name == "d" and rules.boundary.tolist() == [False, False]


@pytest.mark.parametrize("y", [Y, Y.to_numpy()], ids=["frame", "array"])
def test_reducts_take_a_decision_of_one_column(y):
    assert roughlab.greedy_reduct(X, y) == ["a"] and list(roughlab.all_reducts(X, y)) == [("a",)]
    with pytest.raises(roughlab.RoughLabError, match="one column, not 2"):
        roughlab.greedy_reduct(X, np.hstack([y, y]))


def test_level_sets_equal_a_comparison_with_each_level():
    random = np.random.default_rng(0)
    codes, slots = random.integers(90, size=256).astype(np.uint8), random.permutation(256)
    levels = random.integers(100, size=200)
    expected = np.packbits(codes[slots.argsort()] == levels[:, None], axis=1, bitorder="little")
    assert LevelSets(codes, slots, 4)[levels].tobytes() == expected.tobytes()


def test_each_of_many_levels_finds_its_rule_in_every_batch(monkeypatch):
    monkeypatch.setattr(matching, "_BITS_AT_ONCE", 30_000)
    numbers = np.arange(600) % 300
    cases, y = pd.DataFrame({"a": numbers.astype(str)}), numbers % 7
    model = roughlab.LEM2Classifier().fit(cases, y)
    assert model.predict(cases).tolist() == y.tolist()
    assert model.explain(pd.DataFrame({"a": ["new", None, "5"]}))["fallback"].tolist() == [True, True, False]
