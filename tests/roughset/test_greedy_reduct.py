import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.tables import PLANTED_ATTRIBUTES, planted
from roughlab import RoughLabError, greedy_reduct
from roughlab.discretize.discrete_table import UNCUT, discretize
from roughlab.roughset.entropy import entropies_after_split
from roughlab.roughset.epsilon_curve import epsilon_curve
from roughlab.roughset.mixed import Mixed
from tests.roughset import reference
from tests.strategies import weighted_tables


@given(weighted_tables())
def test_without_tolerance_it_is_one_of_all_the_reducts(table):
    X, y, weights = table
    assert frozenset(greedy_reduct(X, y, sample_weight=weights)) in reference.reducts(X, y)


@given(weighted_tables(), st.sampled_from([0.013, 0.11, 0.37, 0.71]))
def test_it_loses_at_most_epsilon_and_can_spare_no_attribute(table, epsilon):
    X, y, weights = table
    least, most = reference.entropy(*table, list(X)), reference.entropy(*table, [])
    allowed = least + epsilon * (most - least) + 1e-9
    reduct = greedy_reduct(X, y, epsilon, sample_weight=weights)
    assert reference.entropy(*table, reduct) <= allowed
    assert all(reference.entropy(*table, set(reduct) - {name}) > allowed for name in reduct)


@given(weighted_tables(), st.sampled_from([0.0, 0.25, 0.5]))
def test_weights_equal_copies_in_any_order(table, epsilon):
    X, y, weights = table
    copies = np.random.default_rng(0).permutation(np.repeat(np.arange(len(X)), weights))
    assert greedy_reduct(X, y, epsilon, sample_weight=weights) == greedy_reduct(
        X.iloc[copies], y.iloc[copies], epsilon
    )


@pytest.mark.parametrize(("n_classes", "heaviest"), [(2, 1), (3, 4), (12, 1)])
@pytest.mark.parametrize("given_", [[], [0, 1], [5, 6]])
def test_entropies_are_right_however_they_are_counted(n_classes, heaviest, given_):
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {a: random.integers(size, size=2500) for a, size in enumerate([2, 3, 2, 1, 4, 40, 900, 2, 3])}
    )
    y, weights = (
        (X[0] + random.integers(n_classes, size=len(X)) * X[1]) % n_classes,
        random.integers(heaviest, size=len(X)) + 1,
    )
    records = discretize(X, y, weights, cutting=UNCUT).rows
    counted = entropies_after_split(Mixed.of(records, given_), records.attributes) / records.total
    assert counted == pytest.approx([reference.entropy(X, y, weights, [*given_, a]) for a in X], abs=1e-9)


def test_a_parity_is_found_though_no_attribute_gains_alone():
    X = pd.DataFrame(np.indices((2, 2, 2, 2)).reshape(4, -1).T, columns=list("abcd")).assign(same=0)
    assert greedy_reduct(X, X["b"] ^ X["d"]) == ["b", "d"]


@pytest.mark.parametrize(("n_rows", "seed"), [(10_000, 0), (10_000, 1), (60_000, 2)])
def test_the_suggested_epsilon_gives_the_planted_attributes(n_rows, seed):
    X, y = planted(n_rows, seed=seed)
    curve = epsilon_curve(X, y)
    assert len(curve.at(0).reduct) >= 10
    assert tuple(greedy_reduct(X, y, curve.suggested.epsilon)) == curve.suggested.reduct == PLANTED_ATTRIBUTES


@given(weighted_tables())
def test_the_curve_is_exact_from_end_to_end_of_each_step(table):
    X, y, weights = table
    for step in epsilon_curve(X, y, sample_weight=weights).steps:
        for epsilon in (step.start, step.epsilon, np.nextafter(step.end, 0)):
            assert tuple(greedy_reduct(X, y, epsilon, sample_weight=weights)) == step.reduct


@given(weighted_tables())
def test_the_curves_accuracy_leaves_one_row_out(table):
    X, y, weights = table
    totals = reference.blocks(*table, [])[()]
    for step in epsilon_curve(X, y, sample_weight=weights).steps:
        right = 0
        for block in reference.blocks(*table, step.reduct).values():
            for decision, weight in block.items():
                others = +(block - type(block)([decision])) or {max(sorted(totals), key=totals.get): 1}
                leaders = [name for name in others if others[name] == max(others.values())]
                right += weight * (decision in leaders) / len(leaders)
        assert step.accuracy == pytest.approx(right / weights.sum())


@pytest.mark.parametrize("epsilon", [-0.1, 1.5, float("nan"), "0.1"])
def test_a_bad_epsilon_is_named(epsilon):
    with pytest.raises(RoughLabError, match="ε must be"):
        greedy_reduct([[0], [1]], [0, 1], epsilon)
