from collections import defaultdict
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from roughlab import CoverageClassifier, RoughLabError
from roughlab.coverage import checked
from roughlab.coverage.explain import explain_cell
from roughlab.coverage.matrices import STAGES, matrix
from roughlab.coverage.pipeline import run_coverage
from roughlab.coverage.reduct import ReductSearch
from roughlab.discretize.discrete_table import discretize
from roughlab.messages import Note
from roughlab.options import Options
from roughlab.rules.prediction import classify
from tests.coverage import reference
from tests.strategies import alphas, mixed_tables, thetas, weighted_tables


def assert_guarantees(X, y, weights, alpha, theta):
    outcome, rules = run_coverage(X, y, weights, Options("checked", alpha, theta))
    table, reduct = outcome.stages.table, outcome.stages.reduct
    levels = pd.DataFrame({scale.name: scale.encode(X[scale.name]) for scale in table.scales})
    X, y, levels, weights = X[weights > 0], y[weights > 0], levels[weights > 0], weights[weights > 0]
    rows = reference.rows_of(levels, y, weights)
    assert_no_class_given_up(rows, reduct, alpha)
    covers = [rule.covers(X) for rule in rules]
    sound_matches = np.zeros(len(X), int)
    for rule, covered in zip(rules, covers, strict=True):
        own = covered & (y == rule.decision).to_numpy()
        assert (rule.correct, rule.matched) == (weights[own].sum(), weights[covered].sum())
        assert rule.boundary != (Fraction(int(rule.correct), int(rule.matched)) >= reference.exact(alpha))
        sound_matches += own & (not rule.boundary)
    sides = defaultdict(list)
    for rule, covered in zip(rules, covers, strict=True):
        assert rule.boundary or (sound_matches[covered & (y == rule.decision).to_numpy()] == 1).any()
        sides[rule.conditions].append(rule)
    assert all(len(same) == 1 or all(rule.boundary for rule in same) for same in sides.values())

    blocks, sizes = reference.blocks(rows, reduct), reference.blocks(rows, [])[()]
    prediction = classify(rules, X)
    labels, deferred = prediction.labels, prediction.deferred
    for row, (values, decision, _) in enumerate(rows):
        counts = blocks[tuple(values[a] for a in reduct)]
        leader = min(counts, key=lambda d: (-counts[d], sizes[d], d))
        if Fraction(counts[leader], counts.total()) >= reference.exact(alpha):
            assert decision != leader or sound_matches[row]
            assert not deferred[row]
        else:
            left = {d for d in counts if 1 - Fraction(counts[d], counts[leader]) <= reference.exact(theta)}
            assert {rules[i].decision for i in prediction.fired[row] if rules.boundary[i]} == left
            assert (labels[row], deferred[row]) == (leader, len(left) > 1)


def assert_no_class_given_up(rows, reduct, alpha):
    every = range(len(rows[0][0]))

    def suffices(attributes):
        return reference.positive(rows, attributes, alpha) >= reference.positive(rows, every, alpha) and all(
            reference.own(rows, attributes, alpha, d)
            >= reference.exact(alpha) * reference.own(rows, every, alpha, d)
            for d in {row[1] for row in rows}
        )

    assert suffices(reduct)
    assert not any(suffices([a for a in reduct if a != dropped]) for dropped in reduct)


@settings(max_examples=150)
@given(weighted_tables() | mixed_tables(), alphas, thetas)
def test_guarantees_hold(table, alpha, theta):
    assert_guarantees(*table, alpha, theta)


@given(weighted_tables(most_rows=150), alphas)
def test_guarantees_hold_past_the_growth_budget(table, alpha):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checked, "GROWTH_BUDGET", 1)
        patch.setattr(checked, "_MOST_SEEDS_AT_ONCE", 4)
        assert_guarantees(*table, alpha, 0.5)


def test_guarantees_hold_with_a_many_valued_column():
    rng = np.random.default_rng(1)
    X = pd.DataFrame({"town": rng.integers(0, 300, 900).astype(str), "a": rng.integers(0, 3, 900)})
    assert_guarantees(X, pd.Series(rng.integers(0, 3, 900)), np.ones(900, int), 0.8, 0.5)


@pytest.mark.parametrize("name", ["zoo", "vote", "soybean", "heart-cleveland"])
def test_guarantees_hold_on_real_tables(shared_data, name):
    frame = pd.read_csv(shared_data / "tables" / f"{name}.csv")
    assert_guarantees(frame.iloc[:, :-1], frame.iloc[:, -1], np.ones(len(frame), int), 0.8, 0.5)


def test_a_rare_class_keeps_its_rule_where_the_published_reduct_is_empty():
    X, y = pd.DataFrame({"a": ["x"] * 90 + ["y"] * 10}), ["common"] * 90 + ["rare"] * 10
    assert CoverageClassifier().fit(X, y).predict(X).tolist() == y
    with pytest.warns(Note, match="reduct is empty"):
        assert CoverageClassifier(method="published").fit(X, y).reduct_ == []


def test_a_class_that_reaches_alpha_nowhere_is_named_with_an_alpha_that_works():
    X, y = pd.DataFrame({"a": list("xxxyy")}), ["rare", "rare", "common", "common", "common"]
    with pytest.warns(Note, match="“rare”.*α = 0.66"):
        CoverageClassifier().fit(X, y)
    assert any(r.decision == "rare" and not r.boundary for r in CoverageClassifier(0.66).fit(X, y).rules_)


@pytest.mark.parametrize("method", ["checked", "published"])
def test_an_expert_can_force_attributes(method):
    X = pd.DataFrame({"a": [0, 0, 1, 1], "twin": [0, 0, 1, 1], "noise": [0, 1, 0, 1]})

    def reduct(**forced):
        return CoverageClassifier(method=method, **forced).fit(X, X["a"]).reduct_

    assert reduct() == ["a"]
    assert reduct(include=["noise"]) == ["a", "noise"]
    assert reduct(exclude=["a"]) == ["twin"]
    with pytest.raises(RoughLabError, match="both in and out"):
        reduct(include=["a"], exclude=["a"])
    with pytest.raises(RoughLabError, match="no condition column “b”"):
        reduct(include=["b"])


@given(weighted_tables(), alphas, alphas)
def test_a_reduct_does_not_depend_on_earlier_searches(table, earlier, alpha):
    used = ReductSearch(discretize(*table))
    used.reduct(earlier)
    assert used.reduct(alpha) == ReductSearch(used.table).reduct(alpha)


@given(mixed_tables(), alphas)
def test_every_cell_has_a_reason_that_fits_its_mark(table, alpha):
    outcome, _ = run_coverage(*table, Options("checked", alpha))
    for stage in list(STAGES)[1:]:
        shown = matrix(outcome, stage)
        for (row, column), cell in np.ndenumerate(shown.cells[:6]):
            reason = explain_cell(outcome.stages, stage, shown.records[row], column)
            expected = {-2: {"alone"}, -1: {"all_agree", "sound_without"}}.get(
                cell, {"one_differs", "tolerated", "boundary_block", "condition_needed"}
            )
            assert reason.note.code in expected
            positions = outcome.stages.positions_of(reason.opposing)
            decision = outcome.stages.table.classes[outcome.stages.records.decisions[shown.records[row]]]
            assert (table[1].iloc[positions] != decision).all()
