import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

from roughlab.coverage.explain import explain_cell
from roughlab.coverage.matrices import conflict_frame, flow, matrix, stage_sizes
from roughlab.coverage.outcome import Outcome, theta_curve
from roughlab.coverage.pipeline import run_coverage
from roughlab.coverage.reduct import ReductSearch
from roughlab.options import Options
from roughlab_data.examples import EXAMPLES
from tests.coverage import reference
from tests.strategies import alphas, thetas, weighted_tables


@pytest.fixture(scope="module")
def known():
    table = EXAMPLES["coverage"].load()
    return run_coverage(table.conditions, table.decision, table.weights, Options("published"))[0]


def lines(outcome, stage):
    frame = matrix(outcome, stage).frame
    return [" ".join(row) for row in frame.iloc[:, : len(outcome.stages.reduct)].astype(str).to_numpy()]


def test_known_importance_and_reduct(known):
    search = ReductSearch(known.stages.table)
    assert (search.importance(0.8) * 32).to_dict() == {"a": 17, "b": 5, "c": 9, "e": 7}
    assert search.purities(range(4)).positive(0.8) == 21
    assert known.stages.reduct == (0, 1, 2)


def test_known_matrices_cell_for_cell(known):
    first = matrix(known, "first").frame
    columns = [lines(known, "records"), first["decision"], first["weight"], lines(known, "pending")]
    assert list(zip(*columns, lines(known, "first"), first["fate"], strict=True)) == [
        ("0 0 0", "no", 5, "? ? 0", "0 * 0", "final"),
        ("0 0 2", "no", 2, "0 0 2", "0 0 2", "dropped by θ"),
        ("0 0 2", "yes", 6, "0 0 2", "0 0 2", "final"),
        ("0 1 1", "no", 2, "* ? ?", "* 1 *", "final"),
        ("1 0 1", "yes", 5, "1 ? ?", "1 * *", "final"),
        ("2 0 1", "no", 5, "2 * ?", "2 * 1", "final"),
        ("2 1 0", "no", 1, "? 1 *", "* 1 *", "merged into an equal rule"),
        ("2 1 1", "no", 2, "* * *", "* * *", "deleted: no value is left"),
        ("2 2 0", "no", 2, "2 2 0", "2 2 0", "final"),
        ("2 2 0", "yes", 1, "2 2 0", "2 2 0", "survives θ, loses on support"),
        ("2 2 1", "no", 1, "? * 1", "2 * 1", "merged into an equal rule"),
    ]
    assert dict(zip(lines(known, "final"), matrix(known, "final").frame["ω"], strict=True)) == {
        "0 * 0": 5, "0 0 2": 6, "* 1 *": 3, "1 * *": 5, "2 * 1": 6, "2 2 0": 2,
    }  # fmt: skip
    assert list(stage_sizes(known).values()) == [11, 11, 11, 8, 7, 6]
    assert known.reduction_strength == 0.125


def test_known_conflicts_and_flow(known):
    conflicts = conflict_frame(known)
    assert conflicts[["stronger_omega", "weaker_omega", "fate"]].to_numpy().tolist() == [
        [6, 2, "dropped"],
        [2, 1, "outvoted"],
    ]
    assert conflicts["ratio"].tolist() == pytest.approx([4 / 6, 1 / 2])
    assert flow(known).set_index("target")["weight"].to_dict() == {
        "deleted": 2, "second": 30, "dropped": 2, "third": 28, "outvoted": 1, "final": 27,
    }  # fmt: skip


def test_measures_count_every_matching_row_not_omega(known):
    rule = next(rule for rule in known.rules if str(rule) == "b is 1 → no")
    assert (rule.support, rule.confidence, rule.coverage, rule.lift) == (5 / 32, 1, 5 / 20, 32 / 20)


@pytest.mark.parametrize(
    ("stage", "record", "column", "code", "agreeing", "opposing"),
    [
        ("pending", 0, 0, "alone", [], []),
        ("pending", 0, 2, "one_differs", [1], [2]),
        ("pending", 3, 0, "all_agree", [7], []),
        ("first", 0, 0, "kept_values_mixed", [6, 8], [9]),
        ("first", 0, 1, "kept_values_decide", [], []),
        ("first", 3, 1, "nothing_kept", [], []),
        ("first", 3, 2, "kept_values_decide", [6, 7], []),
    ],
)
def test_known_reasons(known, stage, record, column, code, agreeing, opposing):
    reason = explain_cell(known.stages, stage, record, column)
    assert (reason.note.code, reason.agreeing.tolist(), reason.opposing.tolist()) == (
        code,
        agreeing,
        opposing,
    )


def assert_equals_reference(X, y, weights, alpha, theta):
    outcome, _ = run_coverage(X, y, weights, Options("published", alpha, theta))
    rows = reference.rows_of(X, y, weights)
    assert list(outcome.stages.reduct) == reference.reduct(rows, alpha)
    records = reference.records(rows, outcome.stages.reduct)

    def text(cells):
        return " ".join(map(str, cells))

    assert lines(outcome, "pending") == [text(reference.pending_row(record, records)) for record in records]
    assert lines(outcome, "first") == [text(reference.first_row(record, records)) for record in records]
    second = reference.second_degree(records)
    third = reference.third_degree(second, theta)
    for stage, expected in {
        "second": second,
        "third": third,
        "final": reference.final(third, records),
    }.items():
        frame = matrix(outcome, stage).frame
        found = sorted(zip(lines(outcome, stage), frame["class"], frame["ω"], strict=True))
        assert found == sorted((text(cells), str(d), omega) for (cells, d), omega in expected.items())
    for rule in outcome.rules:
        assert rule.matched == weights[rule.covers(X)].sum()


@settings(max_examples=120)
@given(weighted_tables(), alphas, thetas)
def test_published_equals_the_literal_reference(table, alpha, theta):
    assert_equals_reference(*table, alpha, theta)


def test_published_equals_the_reference_where_patterns_are_counted_in_bulk():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(0, 9, (300, 5)), columns=list("abcde"))
    assert_equals_reference(X, pd.Series(rng.integers(0, 2, 300), name="class"), np.ones(300), 1.0, 0.5)


@given(weighted_tables(), alphas, thetas)
@pytest.mark.parametrize("method", ["published", "checked"])
def test_theta_curve_is_exact(method, table, alpha, theta):
    stages = run_coverage(*table, Options(method, alpha))[0].stages
    curve = theta_curve(stages)
    for value in [theta, *curve["theta"]]:
        outcome, step = Outcome(stages, value), curve[curve["theta"] <= value + 1e-12].iloc[-1]
        contested = outcome.still_in_conflict
        assert step["reduction_strength"] == pytest.approx(outcome.reduction_strength)
        assert step["final_rules"] == len(outcome.rules)
        assert step["conflicts"] == len(set(stages.conflicts.groups.labels[contested]))
        unopposed = stages.omega[outcome.in_third & ~contested].sum()
        assert step["coverage"] == pytest.approx(unopposed / stages.records.total)
