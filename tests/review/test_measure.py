import numpy as np
import pytest

from roughlab.discretize.scale import Scale
from roughlab.messages import RoughLabError
from roughlab.methods import METHODS, find_rules
from roughlab.options import Options
from roughlab.rules.prediction import classify

SOUPS = {
    "cold": [0.0, 1.5, 2.0, 7.5, None, 9.0],
    "pot": ["clay", "iron", "clay", "clay", "iron", "iron"],
    "w": [2, 1, 3, 0, 1, 4],
    "y": ["good", "good", "bad", "good", "good", "bad"],
}
COLD, POT = Scale("cold", cuts=(2.0,), has_missing=True), Scale("pot", ("clay", "iron"))


def test_a_written_rule_is_counted_by_weight(cases_of):
    cases = cases_of(SOUPS)
    rule = cases.write({POT: [0], COLD: []}, "good")
    assert (rule.correct, rule.matched, rule.class_weight, rule.total_weight) == (2, 5, 4, 11)
    assert [side.tolist() for side in cases.for_and_against(rule)] == [[0], [2]]  # Row 3 weighs nothing.


def test_dropped_rows_are_neither_for_nor_against(cases_of):
    kept, dropped = cases_of(SOUPS), cases_of(SOUPS, missing="drop")
    assert kept.write({POT: [1]}, "good").correct == 2
    rule = dropped.write({POT: [1]}, "good")
    assert rule.correct == 1
    assert dropped.for_and_against(rule)[0].tolist() == [1]


@pytest.mark.parametrize(
    ("levels", "decision", "code"),
    [
        ({POT: []}, "good", "rule_without_condition"),
        ({Scale("lid", ("on",)): [0]}, "good", "no_such_attribute"),
        ({POT: [0]}, "tasty", "class_not_in_table"),
    ],
)
def test_a_rule_is_checked_on_entry(cases_of, levels, decision, code):
    with pytest.raises(RoughLabError) as refusal:
        cases_of(SOUPS).write(levels, decision)
    assert refusal.value.code == code


@pytest.mark.parametrize("method", METHODS)
def test_measuring_gives_every_method_its_own_counts(cases_of, method):
    random = np.random.default_rng(0)
    x, colour = random.normal(size=80).round(2), random.choice(["red", "blue", None], 80)
    y = np.where(x + random.normal(size=80) / 2 > 0, "up", "down")
    cases = cases_of({"x": x, "colour": colour, "w": random.integers(0, 4, 80), "y": y}, method=method)
    table = cases.table
    rules = find_rules(table.conditions, table.decision, table.weights, Options(method))
    assert len(rules)
    assert cases.measure(rules).counts.tolist() == rules.counts.tolist()


def test_rivals_defer_whatever_their_scales_and_order(cases_of):
    cases, finer = cases_of(SOUPS), Scale("cold", cuts=(1.0, 2.0))
    rivals = [cases.write({COLD: [0], POT: [0]}, "good"), cases.write({POT: [0], finer: [0, 1]}, "bad")]
    assert classify(cases.measure(rivals), cases.frame).deferred.tolist() == [True] + [False] * 4


def test_performance(cases_of):
    cases = cases_of(SOUPS)
    figures = cases.performance(cases.measure([cases.write({POT: [1]}, "bad")]))
    assert (figures.decided, figures.right_when_decided, figures.accuracy) == pytest.approx(
        (6 / 11, 4 / 6, 7 / 11)
    )
    nothing = cases.performance(cases.measure([]))
    assert (nothing.decided, nothing.right_when_decided, nothing.accuracy) == (0, None, cases.majority_share)
