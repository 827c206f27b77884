"""The published and the checked coverage model side by side."""

from collections.abc import Mapping

import pandas as pd

from roughlab.coverage.outcome import Outcome
from roughlab.roughset.thresholds import reaches
from roughlab.rules.prediction import classify
from roughlab.rules.wording import Wording


def comparison_frame(
    outcomes: Mapping[str, Outcome], conditions: pd.DataFrame, wording: Wording
) -> pd.DataFrame:
    """A column for each outcome, measured on the raw `conditions` that it was learnt from."""
    return pd.DataFrame(
        {title: _figures(outcome, conditions, wording) for title, outcome in outcomes.items()}
    )


def _figures(outcome: Outcome, conditions: pd.DataFrame, wording: Wording) -> dict[str, str]:
    translate, stages, rules = wording.translate, outcome.stages, outcome.rules
    rows = stages.table.rows
    prediction = classify(rules, conditions.iloc[stages.table.positions])
    unsound = ~rules.boundary & ~reaches(rules.confidence, stages.alpha)
    shares = {
        translate("Cases that no rule matches"): prediction.fallback,
        translate("Cases deferred"): prediction.deferred,
        translate("Cases classed rightly"): prediction.decisions == rows.decisions,
    }
    return {
        translate("Reduct"): ", ".join(wording.rename(scale.name) for scale in stages.scales),
        translate("Final rules"): f"{len(rules):,}",
        translate("Conditions in a rule"): f"{rules.lengths.sum() / max(1, len(rules)):.1f}",
        translate("Rules below α that are not marked as boundary"): f"{unsound.sum():,}",
        **{label: f"{rows.weights[chosen].sum() / rows.total:.1%}" for label, chosen in shares.items()},
    }
