"""Evidence and verdicts in words, for the Review page and the report alike."""

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

import pandas as pd

from roughlab.evaluation.scores import Score
from roughlab.messages import Translate
from roughlab.review.agreement import Agreement
from roughlab.review.measure import Performance
from roughlab.review.verdicts import CHOICES, OUTCOMES, Review, Verdict
from roughlab.rules.rule_set import RuleSet
from roughlab.rules.wording import Wording

if TYPE_CHECKING:
    from roughlab.review.evidence import Evidence


def validation_text(score: Score, translate: Translate) -> str:
    if score.beats_majority:
        text = translate(
            "On cases held out for validation, these rules were right {accuracy:.1%} of the time, against "
            "{majority:.1%} for always naming the commonest class."
        )
    else:
        text = translate(
            "These rules do not beat guessing. On cases held out for validation they were right "
            "{accuracy:.1%} of the time, not clearly more than the {majority:.1%} of always naming the "
            "commonest class. Treat them as ideas, not findings."
        )
    return text.format(accuracy=score.accuracy, majority=score.majority_share)


def evidence_frame(rules: RuleSet, evidence: "Evidence", wording: Wording) -> pd.DataFrame:
    """A row for each rule, numbered from 1."""
    return pd.DataFrame(
        {
            "sentence": pd.array(rules.sentences(wording), "str"),
            "for": rules.correct,
            "against": rules.matched - rules.correct,
            "confidence": rules.confidence,
            "low": evidence.low,
            "high": evidence.high,
            "base_rate": evidence.base_rate,
            "p": evidence.p,
            "established": evidence.established,
        },
        index=pd.RangeIndex(1, len(rules) + 1),
    )


def worded_evidence(frame: pd.DataFrame, translate: Translate) -> pd.DataFrame:
    """An `evidence_frame` as text under headings."""
    return pd.DataFrame(
        {
            translate("Rule"): frame["sentence"],
            translate("For"): frame["for"].map(amount_text),
            translate("Against"): frame["against"].map(amount_text),
            translate("Confidence"): frame["confidence"].map("{:.0%}".format),
            translate("95% interval"): list(map(interval_text, frame["low"], frame["high"])),
            translate("Base rate"): frame["base_rate"].map("{:.0%}".format),
            translate("Corrected p"): frame["p"].map(p_text),
            translate("Evidence"): [standing_text(each, translate) for each in frame["established"]],
        }
    )


def amount_text(amount: float) -> str:
    return f"{round(amount, 6):,.10g}"


def interval_text(low: float, high: float) -> str:
    return f"{100 * low:.0f}–{high:.0%}"


def p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def standing_text(established: bool, translate: Translate) -> str:
    return translate("established") if established else translate("could be chance")


def outcome_texts(review: Review, meanings: Iterable[Hashable], translate: Translate) -> list[str]:
    texts = {outcome: translate(words) for outcome, words in OUTCOMES.items()}
    return [texts[review.outcome(each) if each in review.by_meaning else "open"] for each in meanings]


def verdicts_frame(verdicts: Iterable[Verdict], wording: Wording) -> pd.DataFrame:
    translate = wording.translate
    headings = [
        translate("Rule"),
        translate("Reviewer"),
        translate("Verdict"),
        translate("Comment"),
        translate("Date (UTC)"),
    ]
    rows = [
        (
            wording.rule(each.rule),
            each.reviewer,
            translate(CHOICES[each.choice]),
            each.comment,
            f"{each.given_at:%Y-%m-%d}",
        )
        for each in verdicts
    ]
    return pd.DataFrame(rows, columns=headings)


def agreement_text(found: Agreement, translate: Translate) -> str:
    return translate("Rules judged by several reviewers: {shared:,}. They agree on {agreed:,}.").format(
        shared=found.shared, agreed=found.shared - len(found.differences)
    )


def pairs_frame(found: Agreement, translate: Translate) -> pd.DataFrame:
    headings = [
        translate("Reviewers"),
        translate("Rules both judged"),
        translate("Same verdict"),
        translate("Cohen's κ"),
    ]
    rows = [
        (
            f"{pair.first} · {pair.second}",
            pair.rules,
            f"{pair.agreed:,} ({pair.agreed / pair.rules:.0%})",
            "–" if pair.kappa is None else f"{pair.kappa:.2f}",
        )
        for pair in found.pairs
    ]
    return pd.DataFrame(rows, columns=headings)


def performance_frame(
    found: Performance, accepted: Performance, majority: float, translate: Translate
) -> pd.DataFrame:
    """The mined rules beside the accepted ones, on the table itself."""

    def column(figures: Performance) -> list[str]:
        shares = figures.decided, figures.right_when_decided, figures.accuracy, majority
        return [
            f"{figures.rules:,}",
            f"{figures.conditions:,}",
            *("–" if x is None else f"{x:.1%}" for x in shares),
        ]

    measures = [
        translate("Rules"),
        translate("Conditions in all"),
        translate("Cases that a rule decides"),
        translate("Right, where a rule decides"),
        translate("Right, over all cases"),
        translate("Right by always naming the commonest class"),
    ]
    columns = {
        translate("On this table"): measures,
        translate("Mined rules"): column(found),
        translate("Accepted rules"): column(accepted),
    }
    return pd.DataFrame(columns)
