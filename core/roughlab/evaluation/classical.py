"""The paper's comparison of the coverage model with classical value reduction."""

from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Flags
from roughlab.coverage.outcome import Outcome
from roughlab.coverage.reduct import ReductSearch
from roughlab.coverage.stages import Stages, build_stages
from roughlab.discretize.discrete_table import as_frame
from roughlab.evaluation.validation import DEFAULTS
from roughlab.messages import N_, Progress, no_progress, progress_span
from roughlab.methods import METHODS
from roughlab.options import Options
from roughlab.rules.rule_set import RuleSet

MODELS = {
    "classical": N_("Classical value reduction"),
    "third": N_("As published, third degree"),
    "published": METHODS["published"].title,
    "checked": METHODS["checked"].title,
}


def compare_with_classical(
    X: Any, y: Any, weights: Any = None, options: Options = DEFAULTS, progress: Progress = no_progress
) -> pd.DataFrame:
    """A row for each of `MODELS`, all with the same cuts, measured on the table itself.

    Classical value reduction is the published steps at α = 1, with the conflicts left in. `conflicts`
    counts the pairs of rules with equal conditions and different decisions; `coverage` is the share of
    the cases that a rule of their class matches which is in no such pair.
    """
    table = options.discretize(X, y, weights)
    search = ReductSearch(table, options.include, options.exclude)
    runs = [(1.0, "published"), (options.alpha, "published"), (options.alpha, "checked")]
    classical, published, checked = (
        build_stages(
            table,
            search.reduct(alpha, method),
            alpha,
            method,
            progress_span(progress, run / 3, (run + 1) / 3),
        )
        for run, (alpha, method) in enumerate(runs)
    )
    kept = [
        (classical, np.ones(len(classical.omega), bool)),
        (published, Outcome(published, options.theta).in_third),
        (published, Outcome(published, options.theta).in_final),
        (checked, Outcome(checked, options.theta).in_final),
    ]
    rows = as_frame(X).iloc[table.positions]
    return pd.DataFrame([_measures(*model, rows) for model in kept], index=list(MODELS))


def _measures(stages: Stages, kept: Flags, X: pd.DataFrame) -> dict[str, float]:
    rules = RuleSet.from_cells(
        stages.table, stages.conditions, stages.second[kept], stages.decisions[kept], stages.counts[kept]
    )
    rows, sides, covered = stages.table.rows, np.bincount(rules.rivals), 0.0
    for code in range(len(rules.classes)):
        own = rows.decisions == code
        unopposed = np.flatnonzero(~rules.defers & (rules.decisions == code))
        covered += rows.weights[own][rules.matcher(X[own]).first_match(unopposed) >= 0].sum()
    return {
        "conflicts": int((sides * (sides - 1)).sum()) // 2,
        "rules": len(rules),
        "coverage": covered / rows.total,
    }
