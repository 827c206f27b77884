"""The α × θ map, and a score for the chosen pair from rows that the map never saw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Floats
from roughlab.coverage.outcome import Outcome
from roughlab.coverage.reduct import ReductSearch
from roughlab.coverage.stages import build_stages
from roughlab.evaluation.folds import Fold, Sample, merged_sample, stratified_folds
from roughlab.evaluation.learners import rule_answers
from roughlab.evaluation.scores import Score
from roughlab.evaluation.validation import DEFAULTS, score_learner
from roughlab.messages import Progress, no_progress, progress_span
from roughlab.methods import check_coverage_method
from roughlab.options import Options
from roughlab.parallel import run_jobs

ALPHAS = tuple(percent / 100 for percent in range(50, 101, 5))
THETAS = tuple(percent / 100 for percent in range(0, 101, 10))
MOST_DEFERRED = 0.2
_HELD_BACK_ONE_IN = 4


@dataclass(frozen=True, eq=False)
class ThresholdMap:
    """The best of many validated scores is partly luck. So a quarter of the cases is `held_back` from the
    map, and `quote` scores a pair on those."""

    cells: pd.DataFrame
    """For each `alpha` and `theta`: `accuracy` on decided rows, the share `deferred`, and `rules`."""
    explored: Sample
    held_back: Sample
    options: Options

    def suggest(self, most_deferred: float = MOST_DEFERRED) -> tuple[float, float]:
        """The most accurate α and θ among those that defer no more than this share, or else the least.
        Of equals, the pair that defers least, then has the fewest rules."""
        cells = self.cells.round(12)
        allowed = cells[cells["deferred"] <= max(most_deferred, cells["deferred"].min())]
        best = allowed.sort_values(["accuracy", "deferred", "rules"], ascending=[False, True, True]).iloc[0]
        return float(best["alpha"]), float(best["theta"])

    def accuracy_near(self, alpha: float, theta: float) -> float:
        """The map's own figure in the cell nearest to a pair."""
        cells = self.cells
        return float(cells["accuracy"][np.hypot(cells["alpha"] - alpha, cells["theta"] - theta).idxmin()])

    def quote(self, alpha: float, theta: float, progress: Progress = no_progress) -> Score:
        """How the rules of the explored cases, at this pair, do on the cases held back."""
        options = replace(self.options, alpha=alpha, theta=theta)
        return score_learner(options.method, self.explored, self.held_back, options, 0, progress)


def map_thresholds(
    X: Any,
    y: Any,
    weights: Any = None,
    options: Options = DEFAULTS,
    *,
    alphas: Sequence[float] = ALPHAS,
    thetas: Sequence[float] = THETAS,
    folds: int = 5,
    seed: int = 0,
    n_jobs: int | None = None,
    progress: Progress = no_progress,
) -> ThresholdMap:
    """Cross-validate the coverage model at every pair of `alphas` and `thetas`."""
    check_coverage_method(options.method)
    explored, held_back = stratified_folds(merged_sample(X, y, weights), _HELD_BACK_ONE_IN, seed)[0].split()
    jobs = [
        partial(_map_fold, fold, options, alphas, thetas) for fold in stratified_folds(explored, folds, seed)
    ]
    total, decided, correct, rules = np.sum(run_jobs(jobs, n_jobs, progress), axis=0).T
    cells = pd.DataFrame(product(alphas, thetas), columns=["alpha", "theta"])
    cells["accuracy"] = pd.Series(correct) / decided
    cells["deferred"] = (1 - decided / total).clip(0)
    cells["rules"] = rules / len(jobs)
    return ThresholdMap(cells, explored, held_back, options)


def _map_fold(
    fold: Fold, options: Options, alphas: Sequence[float], thetas: Sequence[float], progress: Progress
) -> Floats:
    """For each pair: the weight held out, decided and decided rightly, and the number of rules."""
    train, test = fold.split()
    table = options.discretize(train.X, train.y, train.weights)
    search = ReductSearch(table, options.include, options.exclude)
    rows = []
    for done, alpha in enumerate(alphas):
        span = progress_span(progress, done / len(alphas), (done + 1) / len(alphas))
        reduct = search.reduct(alpha, options.method, progress_span(span, 0, 0))
        stages = build_stages(table, reduct, alpha, options.method, span)
        by_final_rules: dict[bytes, tuple[float, ...]] = {}  # Most steps of θ change no rule.
        for theta in thetas:
            outcome = Outcome(stages, theta)
            if (key := outcome.in_final.tobytes()) not in by_final_rules:
                answers = rule_answers(outcome.rules, test.X, train)
                decided, right = test.weights * answers.decided, answers.decisions == test.decisions
                by_final_rules[key] = (test.weights.sum(), decided.sum(), decided[right].sum(), answers.rules)
            rows.append(by_final_rules[key])
    return np.array(rows)
