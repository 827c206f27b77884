"""The Q-learning search for cuts as a classifier."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import pandas as pd

from roughlab.classifiers.base import ColumnCuts
from roughlab.classifiers.cutting import CuttingClassifier
from roughlab.messages import Progress
from roughlab.q_learning.plan import Plan, check_discretizer
from roughlab.q_learning.search import search_cuts
from roughlab.rules.rule_set import RuleSet


class QLearningClassifier(CuttingClassifier):
    """Rules from a reduct, with each measurement's number of intervals chosen on held-out training rows.

    Parameters
    ----------
    gamma : float, default=0.8
        The discount of the Q matrix.
    thresholds : (float, float), optional
        The accuracies from which the reward is 0 and 1. By default they part those seen into thirds.
    refine : bool, default=True
        Go on from the Q matrix's answer with a local search, which never ends below the best uniform k.
    max_levels, n_reducts, max_trials : int, default=16, 3, 40
        The largest k, the reducts tried for each choice of cuts, and the choices tried by the local search.
    validation_fraction : float, default=0.3
    random_state : int, default=0
        Seeds the validation split.
    n_jobs : int, optional
        Trials run side by side through joblib. The result does not depend on it.
    discretizer : {"robust", "kmeans", "width", "frequency"}, default="robust"
    cuts, missing, exclude
        As in `CuttingClassifier`. Columns in `cuts` are not searched.

    Attributes
    ----------
    reduct_ : list of str
    cuts_ : dict
        The cut points of each searched column. Any of our classifiers takes it as `cuts`.
    rules_ : RuleSet
    search_ : CutSearch
        The accuracy of each k, the three matrices, and the plain result beside the refined one.
    """

    def __init__(
        self,
        gamma: float = 0.8,
        *,
        thresholds: tuple[float, float] | None = None,
        refine: bool = True,
        max_levels: int = 16,
        n_reducts: int = 3,
        max_trials: int = 40,
        validation_fraction: float = 0.3,
        random_state: int = 0,
        n_jobs: int | None = None,
        discretizer: str = "robust",
        cuts: ColumnCuts | None = None,
        missing: str = "value",
        exclude: Sequence[str] = (),
    ) -> None:
        self.gamma = gamma
        self.thresholds = thresholds
        self.refine = refine
        self.max_levels = max_levels
        self.n_reducts = n_reducts
        self.max_trials = max_trials
        self.validation_fraction = validation_fraction
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.discretizer = discretizer
        self.cuts = cuts
        self.missing = missing
        self.exclude = exclude

    levels = 2  # Where the search starts.

    def _find_rules(self, X: pd.DataFrame, y: pd.Series, weights: Any, progress: Progress) -> RuleSet:
        check_discretizer(self.discretizer)
        plan = Plan(**{field.name: getattr(self, field.name) for field in fields(Plan)})
        self.search_ = search_cuts(X, y, weights, self._options(), plan, progress)
        self.reduct_ = [self.search_.table.names[a] for a in self.search_.reduct]
        self.cuts_ = {name: list(cutting.cuts) for name, cutting in self.search_.cuttings().items()}
        return self.search_.rules
