"""Rules, matrices and predictions as frames for people, headed in their language."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from roughlab.coverage.matrices import STAGES, matrix
from roughlab.coverage.outcome import Outcome
from roughlab.exports.sheets import unused_name
from roughlab.messages import N_
from roughlab.rules.prediction import ACCEPT, DEFER, REJECT, Prediction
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


def rule_lines(rules: RuleSet, wording: Wording = ENGLISH) -> list[str]:
    """Every rule as a numbered line of text, with its measures."""
    template = wording.translate(
        "#{number} {sentence}  [confidence {confidence:.1%} ({correct:,.10g} of {matched:,.10g}), "
        "support {support:.1%}, coverage {coverage:.1%}]"
    )
    mark, rows = f" [{wording.translate('boundary')}]", rules.to_frame(wording).to_dict("records")
    return [
        template.format(number=number, sentence=sentence, **row) + mark * row["boundary"]
        for number, (sentence, row) in enumerate(zip(rules.sentences(wording), rows, strict=True), 1)
    ]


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


def answer_lines(prediction: Prediction, target: Any = None, wording: Wording = ENGLISH) -> tuple[str, str]:
    """For the first case: the verdict on class `target`, by default the likeliest, and its ground."""
    translate, likeliest = wording.translate, prediction.rules.classes[prediction.decisions[0]]
    headlines = {
        ACCEPT: translate("Accept: {name}"),
        DEFER: translate("Defer: {name} is neither accepted nor rejected"),
        REJECT: translate("Reject: not {name}"),
    }
    if prediction.fallback[0]:
        ground = translate("No rule matches this case. “{name}” is only a default.")
    elif prediction.deferred[0]:
        ground = translate(
            "Rival rules match, and θ lets them stand. The likeliest class is “{name}” ({chance:.0%})."
        )
    else:
        ground = translate("The strongest rule that matches says “{name}” (estimated chance {chance:.0%}).")
    return (
        headlines[prediction.verdicts(target)[0]].format(
            name=wording.value(likeliest if target is None else target)
        ),
        ground.format(name=wording.value(likeliest), chance=prediction.probabilities[0].max()),
    )


def prediction_sheet(
    prediction: Prediction, cases: pd.DataFrame, target: Any = None, wording: Wording = ENGLISH
) -> pd.DataFrame:
    """The cases as given, each with its answer, the verdict on class `target`, and the rules behind it."""
    rules, translate = prediction.rules, wording.translate
    reasons = [*rules.sentences(wording), translate("No rule matches: the answer is only a default.")]
    verdict = translate("verdict") + ("" if target is None else f" ({wording.value(target)})")
    answers = {
        translate("prediction"): _class_names(rules, wording)[prediction.decisions],
        translate("probability"): prediction.probabilities.max(axis=1).round(6),
        verdict: pd.Categorical(prediction.verdicts(target)).map(translate),
        translate("fallback"): prediction.fallback,
        translate("reason"): pd.Categorical(reasons)[prediction.deciding_rule],
        translate("matching rules"): _rule_numbers(prediction),
    }
    return cases.assign(**{unused_name(name, cases.columns): cells for name, cells in answers.items()})


def _rule_numbers(prediction: Prediction) -> pd.api.extensions.ExtensionArray:
    """Such as "#3 #1" for each case."""
    firings, text = prediction.firings, pa.large_string()
    names = pa.array([f"#{rule + 1}" for rule in range(len(prediction.rules))], text)
    named = pa.LargeListArray.from_arrays(firings.offsets, names.take(firings.values))
    return pd.array(pc.binary_join(named, pa.scalar(" ", text)), dtype="str")


def prediction_sheets(
    prediction: Prediction, cases: pd.DataFrame, target: Any = None, wording: Wording = ENGLISH
) -> dict[str, pd.DataFrame]:
    """The answers, then the rules that their numbers refer to."""
    answers = prediction_sheet(prediction, cases, target, wording)
    return {wording.translate("predictions"): answers, **rule_sheets(prediction.rules, None, wording)}


def _class_names(rules: RuleSet, wording: Wording) -> np.ndarray:
    """Text is renamed; numbers stay numbers."""
    return pd.Index([wording.rename(c) if isinstance(c, str) else c for c in rules.classes]).to_numpy()
