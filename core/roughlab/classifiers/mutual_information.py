"""Rule reduction by mutual information as a classifier."""

from typing import Any

import pandas as pd

from roughlab.classifiers.cutting import CuttingClassifier
from roughlab.messages import Progress
from roughlab.mutual_information.reduction import run_reduction
from roughlab.rules.rule_set import RuleSet


class MutualInformationClassifier(CuttingClassifier):
    """A rule for each block of a positive-region reduct, shortened from the least informative value up.

    The parameters are those of `CuttingClassifier`.

    Attributes
    ----------
    reduct_ : list of str
    entropy_ : float
        H(D) in bits, over the positive region.
    gains_ : Series
        The mutual information of each attribute of the reduct with the decision, over the positive region.
    rules_ : RuleSet
        Uncertain rules are marked `boundary`.
    reduction_ : Reduction
        Every deletion that was tried.
    """

    def _find_rules(self, X: pd.DataFrame, y: pd.Series, weights: Any, progress: Progress) -> RuleSet:
        self.reduction_ = run_reduction(X, y, weights, self._options(), progress)
        self.reduct_ = [scale.name for scale in self.reduction_.scales]
        self.entropy_ = self.reduction_.entropy
        self.gains_ = self.reduction_.gain_table()["gain"]
        return self.reduction_.rules
