import json
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import roughlab
from roughlab.discretize.discrete_table import UNCUT
from roughlab.exports.results import prediction_sheets
from roughlab.methods import METHODS, find_rules
from roughlab.options import Options
from roughlab.rules.model_file import (
    condition_from_json,
    condition_to_json,
    load_model,
    load_rules,
    model_bytes,
    rule_from_json,
    rule_to_json,
    save_model,
)
from roughlab.rules.prediction import classify

VERSION_1 = Path(__file__).with_name("model-v1.json")


def mixed_table(seed, rows=120):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "体温": random.normal(37, 1, rows),
            "舌苔": random.choice(np.array(["白", "黄", "=1+1", None], object), rows),
            "dose": random.choice([0, 1, np.inf], rows),
            "smokes": random.random(rows) < 0.5,
        }
    )
    X.loc[random.random(rows) < 0.1, "体温"] = np.nan
    y = ((X["体温"] > 37) ^ (X["舌苔"] == "黄")).astype(int) - (X["smokes"] & (X["dose"] > 1))
    return X, y.where(random.random(rows) > 0.1, 0)


def strict_json(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


@pytest.mark.parametrize("missing", ["value", "fill"])
@pytest.mark.parametrize("method", METHODS)
def test_every_part_of_a_rule_set_comes_back(method, missing):
    X, y = mixed_table(0)
    rules = find_rules(X, y, None, Options(method, missing=missing, columns={"dose": UNCUT}))
    saved = model_bytes(rules)
    strict_json(saved)
    loaded = load_rules(saved)
    for field in fields(rules):
        if field.name != "notes":
            np.testing.assert_equal(getattr(loaded, field.name), getattr(rules, field.name), field.name)
    assert [note.particulars["text"] for note in loaded.notes] == [str(note) for note in rules.notes]
    new, _ = mixed_table(1)
    pd.testing.assert_frame_equal(load_model(saved).explain(new), classify(rules, new).to_frame())


@pytest.mark.filterwarnings("ignore::roughlab.messages.Note")
@pytest.mark.parametrize("shape", [lambda X: X, pd.DataFrame.to_numpy, lambda X: pd.DataFrame(X.to_numpy())])
def test_a_classifier_loads_to_the_same_predictions(shape, tmp_path):
    X, y = mixed_table(2)
    fitted, new = roughlab.CoverageClassifier().fit(shape(X), y), shape(mixed_table(3)[0])
    save_model(fitted, tmp_path / "model.json")
    loaded = roughlab.load_model(tmp_path / "model.json")
    np.testing.assert_array_equal(loaded.predict(new), fitted.predict(new), strict=True)
    np.testing.assert_array_equal(loaded.predict_proba(new), fitted.predict_proba(new))
    assert model_bytes(loaded) == model_bytes(fitted)
    with pytest.raises(roughlab.RoughLabError, match="fitted on 4 columns"):
        loaded.predict(X.to_numpy()[:, :3])


def test_one_rule_or_condition_goes_to_json_and_back():
    for rule in find_rules(*mixed_table(4), None, Options()):
        assert rule_from_json(strict_json(json.dumps(rule_to_json(rule)))) == rule
        for condition in rule.conditions:
            assert condition_from_json(json.loads(json.dumps(condition_to_json(condition)))) == condition


CASES = pd.DataFrame({"体温": [36.5, 39.0, 39.0, None], "舌苔": ["白", "黄", "白", "黑"]})


def test_a_version_1_file_still_opens():
    model = load_model(VERSION_1)
    assert model.rules_.sentences() == [
        "体温 is low (under 37.5) → 平",
        "舌苔 is 黄 → 热",
        "体温 is high (37.5 or more) and 舌苔 is 白 → 寒",
        "体温 is high (37.5 or more) and 舌苔 is 白 → 热",
    ]
    explained = model.explain(CASES)
    assert explained["prediction"].tolist() == ["平", "热", "寒", "平"]
    assert explained["verdict"].tolist() == ["accept", "accept", "defer", "defer"]
    assert explained["fallback"].tolist() == [False, False, False, True]


def test_newer_foreign_and_unfitted_models_are_refused():
    document = json.loads(VERSION_1.read_bytes())
    with pytest.raises(roughlab.RoughLabError, match="newer RoughLab"):
        load_rules(json.dumps(document | {"version": 2}).encode())
    for content in (b"", b"[]", b"{}", b"a,b\n1,2", b"\x80\x04K\x01.", b"[" * 100_000):
        with pytest.raises(roughlab.RoughLabError, match="not a RoughLab model"):
            load_rules(content)
    with pytest.raises(roughlab.RoughLabError, match="fitted"):
        model_bytes(roughlab.CoverageClassifier())


def test_a_column_named_by_a_date_is_refused_and_the_earlier_file_is_kept(tmp_path):
    X = pd.DataFrame({pd.Timestamp("2020-01-31"): ["a", "b"] * 10})
    (path := tmp_path / "model.json").write_text("earlier")
    with pytest.raises(roughlab.RoughLabError, match=r"2020-01-31.*cannot be saved"):
        save_model(roughlab.CoverageClassifier().fit(X, ["no", "yes"] * 10), path)
    assert path.read_text() == "earlier"


def damaged(value):
    """`value` with one part, at any depth, replaced or left out."""
    yield from (None, -1, 99, 0.5, "x", [], [[]], {})
    if isinstance(value, dict):
        for key, part in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: changed} for changed in damaged(part))
    elif isinstance(value, list) and value:
        yield from ([changed, *value[1:]] for changed in damaged(value[0]))


def test_a_damaged_model_works_or_gives_our_error():
    refused = 0
    for document in damaged(json.loads(VERSION_1.read_bytes())):
        try:
            prediction_sheets(classify(load_rules(json.dumps(document).encode()), CASES), CASES)
        except roughlab.RoughLabError:
            refused += 1
    assert refused > 200
