import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.tables import planted
from roughlab import LEM2Classifier, RoughLabError
from roughlab_data.examples import EXAMPLES
from tests.roughset import reference
from tests.strategies import weighted_tables


def local_covering(blocks, concept, weights):
    """LEM2 as it is usually printed, on sets of row numbers."""

    def weigh(rows):
        return sum(weights[row] for row in rows)

    def matched(pairs):
        return set(range(len(weights))).intersection(*(blocks[pair] for pair in pairs))

    rules, goal = [], concept
    while goal:
        rule = []
        while not matched(rule) <= concept:
            unused = (pair for pair in blocks if pair not in rule)
            rule.append(max(unused, key=lambda pair: (weigh(blocks[pair] & goal), -weigh(blocks[pair]))))
            goal = goal & blocks[rule[-1]]
        for pair in list(rule):
            if matched(set(rule) - {pair}) <= concept:
                rule.remove(pair)
        rules.append(frozenset(rule))
        goal = concept.difference(*map(matched, rules))
    for rule in list(rules):
        if not concept.difference(*(matched(other) for other in rules if other != rule)):
            rules.remove(rule)
    return rules


def reference_rules(X, y, weights, kind):
    rows = reference.rows_of(X)
    blocks = {(a, v): {i for i, row in enumerate(rows) if row[a] == v} for a in X for v in sorted(set(X[a]))}
    counts = reference.blocks(X, y, weights, list(X))
    seen = [set(counts[tuple(row.values())]) for row in rows]
    found = set()
    for decision in set(y):
        concept = {
            i
            for i, classes in enumerate(seen)
            if decision in classes and (kind == "possible" or len(classes) == 1)
        }
        found |= {(rule, decision) for rule in local_covering(blocks, concept, weights)}
    return found


def rules_of(X, y, weights, kind):
    rules = LEM2Classifier(kind).fit(X, y, sample_weight=weights).rules_
    return {
        (frozenset((c.attribute, *c.values) for c in r.conditions), r.decision): r.boundary for r in rules
    }


@given(weighted_tables(), st.sampled_from(["certain", "possible"]))
def test_it_agrees_with_the_printed_algorithm(table, kind):
    assert set(rules_of(*table, kind)) == reference_rules(*table, kind)


def test_it_agrees_on_a_table_large_enough_to_keep_its_counts():
    table = *planted(500, n_attributes=14, noise=0.02), [1] * 500
    assert set(rules_of(*table, "certain")) == reference_rules(*table, "certain")


@given(weighted_tables())
def test_both_is_the_certain_rules_and_the_possible_ones_that_are_uncertain(table):
    uncertain = {rule: True for rule, boundary in rules_of(*table, "possible").items() if boundary}
    assert rules_of(*table, "both") == dict.fromkeys(rules_of(*table, "certain"), False) | uncertain


def test_the_approximations_and_the_growth_of_a_rule():
    table = EXAMPLES["climate"].load()
    induction = LEM2Classifier().fit(table.conditions, table.decision, sample_weight=table.weights).induction_
    assert induction.approximations().loc["high", ["weight", "lower", "upper"]].tolist() == [220, 130, 254]
    rule = induction.rules.sentences().index("solar is high → high")
    steps = [(step.condition.attribute, step.goal, step.outside, step.kept) for step in induction.steps(rule)]
    assert steps == [("volcanic", 120, 20, False), ("solar", 100, 0, True)]


def test_a_very_light_row_is_still_covered():
    X, y = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}), [0, 1, 1, 0]
    assert LEM2Classifier().fit(X, y, sample_weight=[1e9, 1e-9, 1e9, 1e-9]).predict(X).tolist() == y


def test_with_no_certain_rule_it_answers_the_commonest_class():
    X = pd.DataFrame({"a": [0, 0, 0]})
    model = LEM2Classifier("certain").fit(X, ["x", "y", "y"])
    assert (len(model.rules_), model.predict(X).tolist()) == (0, ["y"] * 3)


def test_an_unknown_kind_is_named():
    with pytest.raises(RoughLabError, match="“sure”"):
        LEM2Classifier("sure").fit([[0], [1]], [0, 1])
