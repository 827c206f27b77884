"""Rules, matrices and predictions as frames for people, headed in their language."""

from typing import Any

import numpy as np
import pandas as pd

from roughlab.coverage.matrices import STAGES, matrix
from roughlab.coverage.outcome import Outcome
from roughlab.exports.sheets import unused_name
from roughlab.messages import N_
from roughlab.rules.prediction import Prediction
from roughlab.rules.rule_set import RuleSet
from roughlab.rules.wording import ENGLISH, Wording

RULE_HEADINGS = {
    "conditions": N_("conditions"),
    "decision": N_("decision"),
    "support": N_("support"),
    "confidence": N_("confidence"),
    "coverage": N_("coverage"),
    "lift": N_("lift"),
    "correct": N_("correct"),
    "matched": N_("matched"),
    "length": N_("length"),
    "boundary": N_("boundary"),
}


def rule_sheet(rules: RuleSet, wording: Wording = ENGLISH) -> pd.DataFrame:
    """Every rule in words, with its measures."""
    frame = rules.to_frame(wording).assign(decision=_class_names(rules, wording)[rules.decisions])
    headings = {column: wording.translate(heading) for column, heading in RULE_HEADINGS.items()}
    return frame.rename(columns=headings).rename_axis(wording.translate("rule"))


def matrix_sheet(outcome: Outcome, stage: str, wording: Wording = ENGLISH) -> pd.DataFrame:
    return matrix(outcome, stage, wording).frame.rename_axis(wording.translate("number"))


def rule_sheets(
    rules: RuleSet, outcome: Outcome | None = None, wording: Wording = ENGLISH
) -> dict[str, pd.DataFrame]:
    """The rules, then each matrix of the coverage model if they came from its `outcome`."""
    sheets = {wording.translate("rules"): rule_sheet(rules, wording)}
    if outcome is not None:
        for stage, title in STAGES.items():
            sheets[wording.translate(title)] = matrix_sheet(outcome, stage, wording)
    return sheets


def prediction_sheet(
    prediction: Prediction, cases: pd.DataFrame, target: Any = None, wording: Wording = ENGLISH
) -> pd.DataFrame:
    """The cases as given, each with its answer, the verdict on class `target`, and the rules behind it."""
    rules, translate = prediction.rules, wording.translate
    reasons = [*rules.sentences(wording), translate("No rule matches: the answer is only a default.")]
    answers = {
        translate("prediction"): _class_names(rules, wording)[prediction.decisions],
        translate("probability"): prediction.probabilities.max(axis=1),
        translate("verdict"): pd.Categorical(prediction.verdicts(target)).map(translate),
        translate("fallback"): prediction.fallback,
        translate("reason"): pd.Categorical(reasons)[prediction.deciding_rule],
        translate("matching rules"): [
            " ".join([f"#{rule + 1}" for rule in fired]) for fired in prediction.fired
        ],
    }
    return cases.assign(**{unused_name(name, cases.columns): cells for name, cells in answers.items()})


def prediction_sheets(
    prediction: Prediction, cases: pd.DataFrame, target: Any = None, wording: Wording = ENGLISH
) -> dict[str, pd.DataFrame]:
    """The answers, then the rules that their numbers refer to."""
    answers = prediction_sheet(prediction, cases, target, wording)
    return {wording.translate("predictions"): answers, **rule_sheets(prediction.rules, None, wording)}


def _class_names(rules: RuleSet, wording: Wording) -> np.ndarray:
    """Text is renamed; numbers stay numbers."""
    return pd.Index([wording.rename(c) if isinstance(c, str) else c for c in rules.classes]).to_numpy()
