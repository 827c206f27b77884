"""An analysis with every type of column, as the kept fixtures hold it. Do not change it."""

from datetime import UTC, datetime

import numpy as np
import pandas as pd

from roughlab.discretize.scale import Scale
from roughlab.review.verdicts import Verdict
from roughlab.rules.rule import Condition, Rule
from roughlab.store.saved import Content
from roughlab.tables.table import DecisionTable

FRAME = pd.DataFrame(
    {
        "菜名": ["小米粥", "007", "NA", "<b>汤</b>"],
        "cold": pd.array([0, 1.5, None, 30], "Float64"),
        "sepal.length": [0.1 + 0.2, np.inf, np.nan, -1e-300],
        "pot": ["clay", None, "", "clay"],
        "grade": pd.Categorical([3, 1, None, 3], [3, 2, 1], ordered=True),
        "taste": pd.Categorical(["甘", "苦", "甘", None]),
        "serial": [2**62 + 1, 2, 3, 4],
        "count": [2, 1, 3, 1],
        "label": ["养胃", "养胃", "伤胃", "伤胃"],
    }
)
TABLE = DecisionTable(FRAME, "label", "count", ("菜名",), ("serial",))
SETTINGS = {
    "version": 1,
    "cutting": None,
    "columns": [
        ["cold", {"method": "typed", "levels": 3, "cuts": [2.0], "names": [], "unit": "g", "unit_size": 10.0}]
    ],
    "missing": "value",
    "alpha": 0.7,
    "beta": 0.2,
    "losses": None,
    "theta": 0.4,
    "method": "checked",
    "forced_in": ["cold"],
    "forced_out": [],
    "unit": "",
    "unit_size": 1.0,
    "translate_names": False,
}
CORRECTIONS = {
    "format": "roughlab-food-corrections",
    "version": 1,
    "foods": [],
    "weights": [],
    "skipped": ["砂锅"],
}
CONTENT = Content("养胃 <recipes>", TABLE, SETTINGS, CORRECTIONS)
WHEN = datetime(2027, 1, 2, 12, 30, tzinfo=UTC)


def cold_under(cut):
    scale = Scale("cold", cuts=(float(cut),), has_missing=True, unit="g", unit_size=10.0)
    return Rule((Condition(scale, (0,)),), "养胃", 3.0, 3.0, 3.0, 7.0)


CLAY = Rule(
    (Condition(Scale("pot", ("", "clay"), has_missing=True), (1, 2)),), "伤胃", 1.0, 4.0, 4.0, 7.0, True
)
VERDICTS = (
    Verdict(cold_under(2), "甲", "accept", "寒凉少\n则养胃", WHEN),
    Verdict(cold_under(2), "B", "doubt", "", WHEN),
    Verdict(CLAY, "甲", "reject", "*no*", WHEN),
)


def assert_same(content, expected=CONTENT):
    pd.testing.assert_frame_equal(content.table.frame, expected.table.frame, check_exact=True)
    assert content.table.digest == expected.table.digest
    assert vars(content) | {"table": None} == vars(expected) | {"table": None}
