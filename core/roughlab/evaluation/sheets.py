"""Scores as frames for people, headed in their language."""

from collections.abc import Mapping

import pandas as pd

from roughlab.evaluation.classical import MODELS
from roughlab.evaluation.learners import LEARNERS
from roughlab.evaluation.scores import Score
from roughlab.evaluation.threshold_map import ThresholdMap
from roughlab.messages import N_, Translate
from roughlab.rules.wording import ENGLISH, Wording

MEASURES = {
    "accuracy": N_("Accuracy"),
    "spread": N_("Spread"),
    "balanced_accuracy": N_("Balanced accuracy"),
    "f1": "F1",
    "auc": "AUC",
    "matched": N_("Matched"),
    "deferred": N_("Deferred"),
    "rules": N_("Rules"),
    "length": N_("Length"),
    "beats_majority": N_("Beats majority"),
}
MAP_MEASURES = {"accuracy": N_("Accuracy when decided"), "deferred": N_("Deferred"), "rules": N_("Rules")}
CLASSICAL_MEASURES = {
    "conflicts": N_("Conflicting pairs"),
    "rules": N_("Rules"),
    "coverage": N_("Covered without conflict"),
}


def summary_sheet(scores: Mapping[str, Score], translate: Translate = str) -> pd.DataFrame:
    """A row for each learner, a column for each of `MEASURES`."""
    return pd.DataFrame(
        {
            translate(title): [getattr(score, name) for score in scores.values()]
            for name, title in MEASURES.items()
        },
        index=pd.Index([translate(LEARNERS[name]) for name in scores], name=translate("Method")),
    )


def class_sheet(score: Score, wording: Wording = ENGLISH) -> pd.DataFrame:
    translate = wording.translate
    measures = {
        translate("Cases"): score.confusion.sum(axis=1),
        translate("Recall"): score.recall,
        translate("Precision"): score.precision,
        "F1": score.class_f1,
        "AUC": score.class_auc,
    }
    return pd.DataFrame(measures, index=pd.Index(map(wording.value, score.classes), name=translate("Class")))


def confusion_sheet(score: Score, wording: Wording = ENGLISH) -> pd.DataFrame:
    """A row for each true class, a column for each answer."""
    names = [wording.value(name) for name in score.classes]
    return pd.DataFrame(score.confusion, pd.Index(names, name=wording.translate("True class")), names)


def score_sheets(scores: Mapping[str, Score], wording: Wording = ENGLISH) -> dict[str, pd.DataFrame]:
    """The summary, then every learner's measures by class and confusion matrix."""
    translate = wording.translate
    sheets = {translate("summary"): summary_sheet(scores, translate)}
    for title, sheet in ((translate("classes"), class_sheet), (translate("confusion"), confusion_sheet)):
        parts = {translate(LEARNERS[name]): sheet(score, wording) for name, score in scores.items()}
        sheets[title] = pd.concat(parts, names=[translate("Method")])
    return sheets


def map_sheet(threshold_map: ThresholdMap, translate: Translate = str) -> pd.DataFrame:
    headings = {"alpha": "α", "theta": "θ"} | {name: translate(title) for name, title in MAP_MEASURES.items()}
    return threshold_map.cells.rename(columns=headings)


def classical_sheet(comparison: pd.DataFrame, translate: Translate = str) -> pd.DataFrame:
    return comparison.rename(
        index={name: translate(title) for name, title in MODELS.items()},
        columns={name: translate(title) for name, title in CLASSICAL_MEASURES.items()},
    ).rename_axis(translate("Method"))


def basis(score: Score, translate: Translate = str) -> str:
    """What a score was measured on."""
    if (folds := len(score.fold_accuracies)) > 1:
        template = translate("Stratified {folds}-fold cross-validation on {cases:,} cases.")
    else:
        template = translate("Scored on {cases:,} test cases.")
    return template.format(folds=folds, cases=score.cases)


def quotation(score: Score, on_map: float, translate: Translate = str) -> str:
    """What `ThresholdMap.quote` found for a pair whose accuracy `on_map` is known."""
    if not score.decided_weight:
        return translate("These rules decide none of the {cases:,} cases held back from the map.").format(
            cases=score.cases
        )
    low, high = score.decided_interval
    figures = translate(
        "On {cases:,} cases held back from the map: {accuracy:.1%} right when decided "
        "(95% interval {low:.0%} to {high:.0%}), {deferred:.1%} deferred. "
        "The commonest class has {majority:.1%}."
    ).format(
        cases=score.cases,
        accuracy=score.decided_accuracy,
        low=low,
        high=high,
        deferred=score.deferred,
        majority=score.majority_share,
    )
    if low > on_map:
        caution = translate(
            "These cases look easier than most: the map has only {accuracy:.1%}, so expect less."
        )
        return f"{figures} {caution.format(accuracy=on_map)}"
    return figures
