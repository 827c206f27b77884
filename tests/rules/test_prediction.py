import pandas as pd
import pytest
from hypothesis import given

from roughlab import CoverageClassifier, RoughLabError
from roughlab.methods import find_rules
from roughlab.options import Options
from roughlab.rules.prediction import classify
from roughlab_data.examples import EXAMPLES
from tests.strategies import mixed_tables


@pytest.fixture(scope="module")
def fitted():
    table = EXAMPLES["coverage"].load()
    return CoverageClassifier().fit(table.conditions, table.decision, sample_weight=table.weights)


CASES = pd.DataFrame([[1, 0, 1], [2, 0, 1], [0, 0, 2], [2, 2, 0], [9, 9, 9]], columns=list("abc"))


def test_a_prediction_says_why(fitted):
    explained = fitted.explain(CASES, target="yes")
    assert explained["prediction"].tolist() == ["yes", "no", "yes", "no", "no"]
    assert explained["verdict"].tolist() == ["accept", "reject", "accept", "defer", "defer"]
    assert explained["fallback"].tolist() == [False, False, False, False, True]
    assert [str(fitted.rules_[number - 1]) for number in explained["rules"][0]] == ["a is 1 → yes"]


def test_columns_are_matched_by_name(fitted):
    assert (fitted.predict(CASES[list("cab")].assign(extra=1)) == fitted.predict(CASES)).all()
    with pytest.raises(RoughLabError, match="“c”"):
        fitted.predict(CASES[list("ab")])


@given(mixed_tables())
def test_the_rules_that_fire_are_those_that_cover_the_row(table):
    X = table[0]
    rules = find_rules(*table, Options())
    covers = [rule.covers(X) for rule in rules]
    expected = [[index for index in rules.precedence if covers[index][row]] for row in range(len(X))]
    assert classify(rules, X).fired == expected
