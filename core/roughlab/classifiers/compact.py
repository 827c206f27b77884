"""Compact rules as a classifier."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from roughlab.classifiers.base import ColumnCuts, RuleClassifier, as_cuttings, as_names
from roughlab.compact.learner import compact
from roughlab.messages import Progress
from roughlab.options import Options
from roughlab.rules.rule_set import RuleSet


class CompactRuleClassifier(RuleClassifier):
    """Few, accurate rules over value sets and intervals, chosen by description length.

    It finds its own thresholds in measurements, and has nothing to tune.

    Parameters
    ----------
    cuts : mapping, optional
        For some columns, the only cut points that rules may use, or a `Cutting` of their own.
    missing : {"value", "drop", "fill"}, default="value"
        A missing cell is a value of its own, drops its training row, or counts as the mode or median.
    exclude : sequence of str
        Columns that no rule may use.

    Attributes
    ----------
    rules_ : RuleSet
    compaction_ : Compaction
        What each round grew, pruned and replaced.
    """

    def __init__(
        self, *, cuts: ColumnCuts | None = None, missing: str = "value", exclude: Sequence[str] = ()
    ) -> None:
        self.cuts = cuts
        self.missing = missing
        self.exclude = exclude

    def _find_rules(self, X: pd.DataFrame, y: pd.Series, weights: Any, progress: Progress) -> RuleSet:
        options = Options(
            "compact", columns=as_cuttings(self.cuts), missing=self.missing, exclude=as_names(self.exclude)
        )
        self.compaction_ = compact(X, y, weights, options, progress)
        return self.compaction_.rules
