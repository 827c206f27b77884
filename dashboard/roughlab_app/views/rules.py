"""Rules as a list to sort and filter, and the rows behind one of them."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from roughlab.arrays import Ints
from roughlab.roughset.thresholds import reaches
from roughlab.rules.rule import Rule
from roughlab.rules.rule_set import RuleSet
from roughlab.rules.wording import Wording
from roughlab.tables.table import DecisionTable


def rules_frame(rules: RuleSet, wording: Wording) -> pd.DataFrame:
    """`RuleSet.to_frame`, with the decisions in words too."""
    names = np.array([wording.value(name) for name in rules.classes], object)
    return rules.to_frame(wording).assign(decision=names[rules.decisions])


def narrowed(
    frame: pd.DataFrame, classes: Collection[str], confidence: float, cases: float, with_boundary: bool
) -> pd.DataFrame:
    """The rows of a `rules_frame` that reach `confidence` and `cases`. No `classes` means all."""
    passing = reaches(frame["confidence"], confidence) & (frame["correct"] >= cases)
    wanted = frame["decision"].isin(classes) | (not classes)
    return frame[passing & wanted & (with_boundary | ~frame["boundary"])]


def rows_for_and_against(rule: Rule, table: DecisionTable, in_use: Ints) -> tuple[Ints, Ints]:
    """Of the positions `in_use` that the rule matches, those with its decision, and the others."""
    matching = np.sort(in_use[rule.covers(table.conditions)[in_use]])
    agrees = (table.decision.iloc[matching] == rule.decision).to_numpy()
    return matching[agrees], matching[~agrees]
