"""The probabilistic coverage model as a classifier."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from roughlab.classifiers.base import ColumnCuts, RuleClassifier, as_cuttings, as_names
from roughlab.coverage.pipeline import run_coverage
from roughlab.discretize.cutting import Cutting
from roughlab.messages import Progress
from roughlab.methods import check_coverage_method
from roughlab.options import Options
from roughlab.rules.rule_set import RuleSet


class CoverageClassifier(RuleClassifier):
    """Rules from an α-reduct, with conflicts settled by θ.

    Parameters
    ----------
    alpha : float, default=0.8
        The share of a block that a class needs in order to decide it.
    theta : float, default=0.5
        A side of a conflict is dropped as noise when (ω_max − ω) / ω_max is above this.
    method : {"checked", "published"}, default="checked"
        The paper's steps to the letter, or the same stages with guarantees: no class is given up, every
        rule reaches α or is marked `boundary`, no record is lost and no rule is redundant.
    discretizer : {"robust", "kmeans", "width", "frequency", "mdlp", "levels"}, optional
        How measurements are cut: by default "robust" when checked and "kmeans" when published.
    levels : int, default=3
        The number of intervals.
    cuts : mapping, optional
        For some columns, a list of cut points or a `Cutting` of their own.
    missing : {"value", "drop", "fill"}, default="value"
        A missing cell is a value of its own, drops its training row, or counts as the mode or median.
    include, exclude : sequence of str
        Columns forced into or out of the reduct.

    Attributes
    ----------
    reduct_ : list of str
    rules_ : RuleSet
    outcome_ : Outcome
        Every stage on the way to the rules.
    """

    def __init__(
        self,
        alpha: float = 0.8,
        theta: float = 0.5,
        method: str = "checked",
        *,
        discretizer: str | None = None,
        levels: int = 3,
        cuts: ColumnCuts | None = None,
        missing: str = "value",
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
    ) -> None:
        self.alpha = alpha
        self.theta = theta
        self.method = method
        self.discretizer = discretizer
        self.levels = levels
        self.cuts = cuts
        self.missing = missing
        self.include = include
        self.exclude = exclude

    def _find_rules(self, X: pd.DataFrame, y: pd.Series, weights: Any, progress: Progress) -> RuleSet:
        check_coverage_method(self.method)
        options = Options(
            self.method,
            self.alpha,
            self.theta,
            columns=as_cuttings(self.cuts),
            missing=self.missing,
            include=as_names(self.include),
            exclude=as_names(self.exclude),
        )
        cutting = Cutting(self.discretizer or options.default_cutting.method, self.levels)
        self.outcome_, rules = run_coverage(X, y, weights, replace(options, cutting=cutting), progress)
        self.reduct_ = [scale.name for scale in self.outcome_.stages.scales]
        return rules
