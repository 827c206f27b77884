from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, fisher_exact

from roughlab.discretize.cutting import Cutting
from roughlab.discretize.scale import Scale
from roughlab.methods import METHODS, find_rules
from roughlab.options import Options
from roughlab.review.evidence import ERROR_RATE, Weigher
from roughlab.review.measure import Cases
from roughlab.review.search_space import SearchSpace
from roughlab.rules.rule import Condition, Rule
from roughlab.tables.table import DecisionTable
from roughlab_data.examples import EXAMPLES

FLAG = Scale("flag", ("no", "yes"))


def weigh_cells(cases_of, cells):
    cases = cases_of({"flag": ["yes", "yes", "no", "no"], "w": cells, "y": ["a", "b", "a", "b"]})
    return Weigher(cases).weigh(cases.measure([cases.write({FLAG: [1]}, "a")]))


@pytest.mark.parametrize("most", [12, 20_000])
def test_the_test_and_the_interval_agree_with_scipy(cases_of, most):
    @given(
        st.lists(st.integers(0, most), min_size=4, max_size=4).filter(lambda c: c[0] + c[2] and c[0] + c[1])
    )
    def check(cells):
        evidence = weigh_cells(cases_of, cells)
        exact = fisher_exact([cells[:2], cells[2:]], alternative="greater").pvalue
        assert evidence.uncorrected_p[0] == pytest.approx(exact, rel=1e-6, abs=1e-290)
        interval = binomtest(cells[0], cells[0] + cells[1]).proportion_ci()
        assert (evidence.low[0], evidence.high[0]) == pytest.approx(interval, abs=1e-9)

    check()


def test_a_known_correction(cases_of):
    # The tea tasting, all eight cups right: 1 in 70. One flag and two classes allow four rules.
    evidence = weigh_cells(cases_of, [4, 0, 0, 4])
    assert (evidence.uncorrected_p[0], evidence.p[0], evidence.base_rate[0]) == pytest.approx(
        (1 / 70, 4 / 70, 0.5)
    )
    assert not evidence.established[0]


def test_weights_that_are_not_counts_are_no_evidence(cases_of):
    assert weigh_cells(cases_of, [400, 0, 0, 400]).established[0]
    assert weigh_cells(cases_of, [400.5, 0, 0, 400.5]).p[0] == 1


def test_a_rule_that_matches_everything_or_nothing_is_not_established(cases_of):
    cases = cases_of({"flag": ["yes", "yes"], "w": [90, 10], "y": ["a", "b"]})
    rules = [cases.write({FLAG: [0]}, "a"), cases.write({FLAG: [1]}, "a"), Rule((), "a", 0, 0, 0, 0)]
    evidence = Weigher(cases).weigh(cases.measure(rules))
    assert evidence.p.tolist() == [1, 1, 1]
    assert (evidence.low[0], evidence.high[0]) == (0, 1)


@pytest.mark.parametrize(
    "columns",
    [
        {"size": [0.5, 1.5, 2.5, 7.5, 9.5, 40.5]},
        {"size": [0.0, 0.0, 2.5, None, 9.5, 40.5], "colour": ["red", "blue", "red", None, "red", "red"]},
        {"grade": [1, 2, 3, 4, 1, 2], "colour": list("rgbrgb"), "size": [0.5, 0.5, 1.5, 1.5, 2.5, 2.5]},
    ],
)
def test_the_shares_of_all_rules_that_could_be_written_add_up_to_one(cases_of, columns):
    """This is what makes the correction valid for any search, and no more severe than it needs to be."""
    cases = cases_of(columns | {"y": list("ababca")}, cutting=Cutting("levels"))
    choices = [
        [
            (),
            *(
                (Condition(scale, levels),)
                for n in range(1, scale.size)
                for levels in combinations(range(scale.size), n)
            ),
        ]
        for scale in cases.discrete.scales
    ]
    rules = [
        Rule(sum(chosen, ()), decision, 0, 0, 0, 0) for chosen in product(*choices) for decision in "abc"
    ]
    assert np.exp(SearchSpace(cases).log_shares(cases.measure(rules))).sum() == pytest.approx(1)


def test_the_p_value_belongs_to_what_the_rule_means(cases_of):
    x = np.arange(60) / 2
    cases = cases_of({"x": x, "z": x % 3, "y": np.where((x >= 4) & (x < 15), "in", "out")})
    whole, above, below = Scale("x", cuts=(4, 15)), Scale("x", cuts=(3.9,)), Scale("x", cuts=(1, 14.7))
    spellings = [{whole: [1]}, {above: [1], below: [0, 1]}, {whole: [1], Scale("z", cuts=(99,)): [0]}]
    p = Weigher(cases).weigh(cases.measure(cases.write(levels, "in") for levels in spellings)).p
    assert p[0] < ERROR_RATE
    assert p.tolist() == pytest.approx([p[0]] * 3, rel=1e-9, abs=0)


def evidence_for(table, options):
    job = table.conditions, table.decision, table.weights
    return Weigher(Cases(table, options.discretize(*job))).weigh(find_rules(*job, options))


@pytest.mark.parametrize("method", METHODS)
def test_shuffled_labels_give_no_established_rule_though_real_ones_do(method):
    table, random = EXAMPLES["recipes"].load(), np.random.default_rng(1)
    assert evidence_for(table, Options(method)).established.any()
    shuffled = [
        evidence_for(
            DecisionTable(table.conditions.assign(y=random.permutation(table.decision)), "y"), Options(method)
        )
        for _ in range(3)
    ]
    assert not any(evidence.established.any() for evidence in shuffled)


def test_the_best_interval_of_all_is_established_no_more_often_than_the_error_rate(cases_of):
    """The greediest supervised cut: every interval is tried. Uncorrected, the best often passes."""
    random, x = np.random.default_rng(2), np.arange(18) + 0.5
    scale = Scale("x", cuts=tuple(range(1, 18)))
    rules = [
        Rule((Condition(scale, tuple(range(*ends))),), 1, 0, 0, 0, 0) for ends in combinations(range(19), 2)
    ]
    corrected = uncorrected = 0
    for _ in range(40):
        cases = cases_of({"x": x, "y": random.permutation(18) % 2})
        evidence = Weigher(cases).weigh(cases.measure(rules))
        corrected += evidence.established.any()
        uncorrected += evidence.uncorrected_p.min() <= ERROR_RATE
    assert corrected <= 40 * ERROR_RATE
    assert uncorrected > 15


def test_the_true_rules_of_tic_tac_toe_are_established():
    table = EXAMPLES["tic-tac-toe"].load()
    cases = Cases(table, Options().discretize(table.conditions, table.decision))
    top_row = {scale: [scale.values.index("x")] for scale in cases.discrete.scales[:3]}
    assert Weigher(cases).weigh(cases.measure([cases.write(top_row, "yes")])).p[0] < 1e-9
