"""The lesson on shortening rules by mutual information."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.messages import N_, RoughLabError
from roughlab.mutual_information.reduction import Reduction, run_reduction
from roughlab.options import Options
from roughlab.roughset.entropy import weighted_entropy
from roughlab.roughset.thresholds import reaches
from roughlab_app.charts.blocks import blocks_chart
from roughlab_app.i18n import _
from roughlab_app.lessons import desk, parts
from roughlab_app.lessons.blocks import block_frame
from roughlab_app.lessons.lesson import Lesson, Sheet, Step
from roughlab_app.lessons.parts import figure, fraction, name_set, show_formulas, show_table, summed, term
from roughlab_app.method_views.mutual_information import attempt_reason
from roughlab_app.views.deletions import deletions_frame
from roughlab_app.views.levels import level_counts
from roughlab_app.widgets.grid import numbered, page_digest
from roughlab_data.examples import EXAMPLES

ATTRIBUTES = [N_("solar"), N_("volcanic")]
TABLE = Sheet(
    "climate",
    N_("Solar and volcanic activity, and the temperature. A row counts once for each of its days."),
    numbered(EXAMPLES["climate"].load().frame),
    {
        **dict.fromkeys(ATTRIBUTES, ("low", "medium", "high")),
        N_("days"): range(1000),
        N_("temperature"): ("low", "high"),
    },
)


def _reduction() -> Reduction:
    cells = desk.cells(TABLE)
    return run_reduction(
        cells[ATTRIBUTES], cells["temperature"], cells["days"], Options("mutual-information")
    )


def _reduction_with_work() -> Reduction:
    reduction = _reduction()
    if not (reduction.reduct and reduction.certain.any()):
        raise RoughLabError(
            "lesson_nothing_to_shorten",
            "No block is pure, or all rows have one decision, so there is no rule to shorten. "
            "Change a temperature.",
        )
    return reduction


def _show_blocks() -> None:
    reduction = _reduction()
    table = reduction.table
    blocks = block_frame(table, reduction.reduct, 0, desk.wording())
    blocks["region"] = np.where(reaches(blocks["top"], 1), 0, 1)
    title = f"P({_(table.classes[0])} | {_('block')})"
    parts.show_picture(blocks_chart(blocks, title, _, (_("certain"), _("uncertain"))), 280)
    show_formulas(
        f"R = {name_set(scale.name for scale in reduction.scales)}",
        rf"|\mathrm{{POS}}| = {summed(blocks['weight'][blocks['region'] == 0])}",
    )


def _entropy_terms(counts: np.ndarray) -> str:
    shares = [fraction(count, counts.sum()) for count in counts if count]
    return " ".join(rf"- {share} \log_2 {share}" for share in shares)


def _positive_counts(reduction: Reduction, place: int) -> pd.DataFrame:
    """The weight of each class at each level of one attribute of the reduct, in the positive region."""
    positive = replace(
        reduction.table, scales=reduction.scales, rows=reduction.records.take(reduction.certain)
    )
    counts = level_counts(positive, place, desk.wording())
    return counts[counts.sum(axis=1) > 0]


def _show_entropy() -> None:
    reduction = _reduction_with_work()
    records = reduction.records.take(reduction.certain)
    show_formulas(
        *(
            rf"{term(_('temperature'))} = {term(_(name))}: \quad "
            + summed(records.weights[records.decisions == decision])
            for decision, name in enumerate(reduction.table.classes)
        ),
        r"H(D) = -\sum_d p(d) \log_2 p(d)",
        rf"H(D) = {_entropy_terms(records.class_weights)} = {reduction.entropy + 0.0:.4f}",
    )


def _show_gains() -> None:
    reduction = _reduction_with_work()
    names = [scale.name for scale in reduction.scales]
    left, right = st.columns([1, 2], gap="medium")
    with left:
        help = _("The formulas show this attribute's numbers.")
        place = parts.choose("informant", _("Attribute"), help, list(map(_, names)), first=1)
        counts, gains = _positive_counts(reduction, place), reduction.gain_table()
        show_table(counts.add_prefix("D = "))
    weights, total = counts.to_numpy(), counts.to_numpy().sum()
    entropies = np.abs(weighted_entropy(weights) / weights.sum(axis=1))
    mean = " + ".join(
        rf"{fraction(row.sum(), total)} \times {figure(entropy, 4)}"
        for row, entropy in zip(weights, entropies, strict=True)
    )
    with right:
        show_formulas(
            *(
                rf"H(D \mid {term(level)}) = {_entropy_terms(row)} = {figure(entropy, 4)}"
                for level, row, entropy in zip(counts.index, weights, entropies, strict=True)
            ),
            rf"H(D \mid {term(_(names[place]))}) = {mean} = {gains['conditional_entropy'][names[place]]:.4f}",
        )
    show_formulas(
        *(
            rf"I({term(_(str(name)))}; D) = H(D) - H(D \mid {term(_(str(name)))})"
            rf" = {reduction.entropy:.4f} - {row['conditional_entropy']:.4f} = {row['gain']:.4f}"
            for name, row in gains.iterrows()
        )
    )


def _show_deletions() -> None:
    reduction, wording = _reduction_with_work(), desk.wording()
    whole = deletions_frame(replace(reduction, kept=np.ones_like(reduction.kept)), wording)
    shortened, digest = deletions_frame(reduction, wording), page_digest(whole)
    certain = np.flatnonzero(reduction.certain).tolist()
    grid, questions = st.columns(2, gap="medium")
    with questions:
        options = [str(record + 1) for record in certain]
        help = _("Only certain rules are shortened.")
        record = certain[parts.choose("shortened", _("Rule to work through"), help, options)]
        for place, attempt in zip(reduction.order, reduction.attempts(record), strict=True):
            question = _("Can “{condition}” be deleted?").format(condition=wording.condition(attempt.tried))
            if not parts.predict_whether(question, attempt.deleted, (digest, record, place)):
                break
            st.markdown(attempt_reason(attempt, wording))
    for row in certain:
        for place in reduction.order:
            if (digest, row, place) in parts.guesses():
                whole.iat[row, place] = shortened.iat[row, place]
    css = np.full(whole.shape, "", object)
    css[record] = parts.ASKED
    with grid:
        show_table(whole, css)


def _show_rules() -> None:
    rules = _reduction().rules
    counts = zip(rules.correct, rules.matched, rules.confidence, strict=True)
    frame = pd.DataFrame(
        {
            _("Rules"): map(desk.wording().rule, rules),
            _("Kind of rule"): np.where(rules.boundary, _("uncertain"), _("certain")),
            _("Confidence"): [
                f"{right:g} / {matched:g} = {figure(share)}" for right, matched, share in counts
            ],
        }
    )
    show_table(numbered(frame))


def _show_departures() -> None:
    parts.show_departures(
        (
            _("It leaves open which rows the entropy is taken over."),
            _("The positive region alone: no other reading gives the paper's own figures."),
        ),
        (
            _("Our copy of it lacks the table."),
            _(
                "We rebuilt the table from its rules and entropies. They do not fix the days of rows 3 and "
                "6, or how rows 2 and 5 share their 100."
            ),
        ),
    )


LESSON = Lesson(
    N_("Mutual information"),
    (
        Step(
            N_("Certain and uncertain rules"),
            N_(
                "Each block over a reduct R gives a rule. A pure block gives a **certain** rule, and these "
                "blocks are the positive region. A mixed block gives an **uncertain** rule for each decision."
            ),
            TABLE,
            _show_blocks,
        ),
        Step(
            N_("Entropy of the decision"),
            N_(
                "**Entropy** measures how hard the decision D is to guess: 0 bits if it is always the same, "
                "1 bit for an even split in two. Only the days in the positive region are counted."
            ),
            TABLE,
            _show_entropy,
        ),
        Step(
            N_("What an attribute tells"),
            N_(
                "Split those days by one attribute, and average the entropy that is left. The fall is the "
                "**mutual information** I. The attribute that tells least is tried first for deletion."
            ),
            TABLE,
            _show_gains,
        ),
        Step(
            N_("Deleting values"),
            N_(
                "Try each value of a certain rule, the least informative first. It is deleted (✕) if the "
                "shorter rule matches no row of another decision, uncertain rows included."
            ),
            TABLE,
            _show_deletions,
        ),
        Step(
            N_("The shortened rules"),
            N_("Rules that have become equal merge. Uncertain rules stay whole."),
            TABLE,
            _show_rules,
        ),
        Step(
            parts.DEPARTURES,
            N_("The method is the paper's. Two things had to be settled."),
            TABLE,
            _show_departures,
        ),
    ),
)
