"""LEM2 as a classifier."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from roughlab.classifiers.base import ColumnCuts
from roughlab.classifiers.cutting import CuttingClassifier
from roughlab.lem2.induction import run_lem2
from roughlab.messages import Progress
from roughlab.rules.rule_set import RuleSet


class LEM2Classifier(CuttingClassifier):
    """Grzymała-Busse's LEM2: a local covering of each class's approximations by minimal rules.

    Parameters
    ----------
    kind : {"both", "certain", "possible"}, default="both"
        Cover the lower approximations, the upper ones, or both. A rule that also matches another class
        is marked `boundary`. The other parameters are those of `CuttingClassifier`.

    Attributes
    ----------
    rules_ : RuleSet
    induction_ : Induction
        The approximations, and how each rule was grown.
    """

    def __init__(
        self,
        kind: str = "both",
        *,
        discretizer: str = "robust",
        levels: int = 3,
        cuts: ColumnCuts | None = None,
        missing: str = "value",
        exclude: Sequence[str] = (),
    ) -> None:
        super().__init__(discretizer=discretizer, levels=levels, cuts=cuts, missing=missing, exclude=exclude)
        self.kind = kind

    def _find_rules(self, X: pd.DataFrame, y: pd.Series, weights: Any, progress: Progress) -> RuleSet:
        self.induction_ = run_lem2(X, y, weights, self._options(), progress, self.kind)
        return self.induction_.rules
