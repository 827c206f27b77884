import pandas as pd
import pytest
from hypothesis import given

from roughlab import MutualInformationClassifier
from roughlab.messages import Note
from roughlab_data.examples import EXAMPLES
from tests.roughset import reference
from tests.strategies import weighted_tables

pytestmark = pytest.mark.filterwarnings("ignore::roughlab.messages.Note")


@pytest.fixture
def climate():
    table = EXAMPLES["climate"].load()
    return MutualInformationClassifier().fit(table.conditions, table.decision, sample_weight=table.weights)


def test_the_papers_figures_and_five_rules(climate):
    assert climate.reduct_ == ["solar", "volcanic"]
    assert round(climate.entropy_, 4) == 0.9990
    assert climate.gains_.round(4).to_dict() == {"volcanic": 0.5038, "solar": 0.9990}
    assert {str(rule): rule.boundary for rule in climate.rules_} == {
        "solar is high → high": False,
        "solar is low → low": False,
        "solar is medium and volcanic is high → high": False,
        "solar is medium and volcanic is low → high": True,
        "solar is medium and volcanic is low → low": True,
    }


def test_each_deletion_has_its_reason(climate):
    def reasons(record):
        return [(a.tried.attribute, a.deleted, a.conflicts) for a in climate.reduction_.attempts(record)]

    high_high, medium_high, medium_low = 0, 4, 5
    assert reasons(high_high) == [("volcanic", True, {}), ("solar", False, {"low": 174})]
    assert reasons(medium_high) == [("volcanic", False, {"low": 34}), ("solar", False, {"low": 20})]
    assert reasons(medium_low) == []


@given(weighted_tables())
def test_it_agrees_with_the_steps_done_row_by_row(table):
    X, y, weights = table
    model = MutualInformationClassifier().fit(X, y, sample_weight=weights)
    reduct, rows = model.reduct_, list(zip(reference.rows_of(X), y, strict=True))
    assert frozenset(reduct) in reference.reducts(X, y, "positive")

    def classes_matching(values):
        return {decision for row, decision in rows if values.items() <= row.items()}

    whole = [({name: row[name] for name in reduct}, decision) for row, decision in rows]
    certain = [len(classes_matching(values)) == 1 for values, _ in whole]
    region = X[certain], y[certain], weights[certain]
    order = sorted(reduct, key=lambda name: -round(reference.entropy(*region, [name]), 9))
    expected = set()
    for (values, decision), is_certain in zip(whole, certain, strict=True):
        for name in order if is_certain else ():
            shorter = {other: value for other, value in values.items() if other != name}
            values = shorter if classes_matching(shorter) == {decision} else values
        expected.add((frozenset(values.items()), decision, not is_certain))
    found = [
        (frozenset((c.attribute, *c.values) for c in r.conditions), r.decision, r.boundary)
        for r in model.rules_
    ]
    assert (set(found), len(found)) == (expected, len(expected))


def test_it_says_so_when_no_rule_is_certain():
    with pytest.warns(Note, match="no certain rule"):
        MutualInformationClassifier().fit(pd.DataFrame({"a": [0, 0, 1, 1]}), [0, 1, 0, 1])
