"""The coverage lesson. Its second half is here: from the pending matrix to the final rules."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.coverage.explain import explain_cell
from roughlab.coverage.matrices import STAGES, Matrix, conflict_frame, matrix
from roughlab.coverage.outcome import Outcome
from roughlab.coverage.published import PENDING, STAR
from roughlab.coverage.stages import build_stages
from roughlab.discretize.scale import value_text
from roughlab.messages import N_, RoughLabError
from roughlab_app.i18n import _
from roughlab_app.lessons import desk, parts, regions
from roughlab_app.lessons.lesson import Lesson, Step
from roughlab_app.lessons.parts import figure, fraction, show_formulas, show_table, summed, term
from roughlab_app.lessons.regions import ALPHA, TABLE
from roughlab_app.views.comparison import comparison_frame
from roughlab_app.widgets.grid import page_digest, wide_enough
from roughlab_app.widgets.matrix import CHANGED
from roughlab_app.widgets.thresholds import theta_slider

_MARKS = {STAR: "star", PENDING: "pending"}
_THETA = partial(theta_slider, desk.bound)


def _outcome(method: str = "published") -> Outcome:
    search, alpha = regions.search(), desk.thresholds().alpha
    stages = build_stages(search.table, search.reduct(alpha, method), alpha, method)
    return Outcome(stages, desk.thresholds().theta)


def _outcome_with_attributes() -> Outcome:
    outcome = _outcome()
    if not outcome.stages.reduct:
        raise RoughLabError(
            "lesson_empty_reduct",
            "The reduct is empty: the table as one block already decides as much as its attributes do. "
            "Raise α or change a decision.",
        )
    return outcome


def _legible(shown: Matrix) -> pd.DataFrame:
    """Its cells as text, without the fates that would give the later steps away."""
    return shown.frame.iloc[:, :-1].astype(object).map(value_text).replace("*", "∗")


def _predict_marks(stage: str, before: str, options: dict[str, str]) -> None:
    """The matrix of `before`, whose open cells turn into those of `stage` as the student asks for them."""
    outcome, wording = _outcome_with_attributes(), desk.wording()
    earlier, later = matrix(outcome, before, wording), matrix(outcome, stage, wording)
    is_open = np.ones_like(later.changed) if before == "records" else earlier.cells == PENDING
    open_cells = [(row, column) for row, column in np.argwhere(is_open).tolist()]
    values = matrix(outcome, "records", wording).frame.iloc[:, :-1].astype(object).map(value_text)
    frame = _legible(earlier)
    digest, css = page_digest(values), np.full(frame.shape, "", object)
    grid, question = st.columns([5, 4], gap="medium")
    with question:
        show_all = st.toggle(
            _("Reveal every cell"),
            help=_("Skip the predictions."),
            **desk.tie("all", desk.recall("all", False)),
        )
        asked = desk.recall("cell") if desk.recall("cell") in open_cells else next(iter(open_cells), None)
        if asked is None:
            st.markdown(_("No cell is pending, so nothing changes."))
        else:
            row, column = asked
            text = _("Row {row}, attribute {name}: what goes here?").format(
                row=row + 1, name=frame.columns[column]
            )
            answer = _MARKS.get(later.cells[asked], "kept")
            if show_all:
                st.markdown(f"**{text}** {options[answer]}")
            if show_all or parts.predict(text, options, answer, (digest, asked)):
                reason = explain_cell(outcome.stages, stage, row, column)
                css[np.concatenate([reason.agreeing, reason.opposing])] = parts.WITNESS
                st.markdown(reason.note.worded(_))
            following = open_cells[(open_cells.index(asked) + 1) % len(open_cells)]
            st.button(_("Another cell"), on_click=partial(desk.keep, "cell", following), key="learn_another")
            st.caption(
                _("Or click a cell. Revealed cells are orange; the records that settle one are green.")
            )
    for cell in open_cells:
        if show_all or (digest, cell) in parts.guesses():
            frame.iat[cell], css[cell] = _legible(later).iat[cell], CHANGED
    if not show_all:  # The value behind a mark stays in sight, since the next prediction needs it.
        frame = frame.where(frame == values, frame + " (" + values + ")")
    if asked:
        css[asked] = parts.ASKED
    key = f"learn_marks_{stage}"
    with grid:
        pick = _picker(key, list(frame.columns))
        show_table(frame, css, key=key, on_select=pick, selection_mode="single-cell")


def _picker(key: str, columns: list[str]) -> Callable[[], None]:
    def pick() -> None:
        for row, column in st.session_state[key]["selection"]["cells"]:
            desk.keep("cell", (row, columns.index(column)))

    return pick


def _show_pending() -> None:
    _predict_marks("pending", "records", {"kept": _("its value"), "star": "∗", "pending": "?"})


def _show_first() -> None:
    _predict_marks("first", "pending", {"kept": _("its value"), "star": "∗"})


def _beside_matrix(stage: str, before: str, explain: Callable[[Outcome], None]) -> None:
    """The rules of `before`, with those that do not reach `stage` crossed out."""
    outcome = _outcome_with_attributes()
    shown, frame = matrix(outcome, stage, desk.wording()), _legible(matrix(outcome, before, desk.wording()))
    css = np.full(frame.shape, "", object)
    css[frame.index.isin(shown.frame.index[shown.changed.any(axis=1)])] = CHANGED
    css[~frame.index.isin(shown.frame.index)] = parts.GONE
    frame.index = pd.Index([f"{rule}" if rule in shown.frame.index else f"{rule} ✕" for rule in frame.index])
    grid, formulas = st.columns(2, gap="medium")
    with grid:
        show_table(frame, css)
    with formulas:
        explain(outcome)


def _strength(before: int, after: int, strength: float) -> str:
    return rf"\mu = \frac{{{before} - {after}}}{{{before}}} = {figure(strength)}"


def _explain_merging(outcome: Outcome) -> None:
    stages = outcome.stages
    deleted = np.flatnonzero(stages.rule_of_record < 0) + 1
    st.markdown(
        _("Records deleted, having no value left: {rows}.").format(rows=", ".join(map(str, deleted)) or "∅")
    )
    weights = (stages.records.weights[stages.rule_of_record == rule] for rule in range(len(stages.omega)))
    show_formulas(
        *(
            rf"\omega_{{{rule}}} = {summed(merged)}"
            for rule, merged in enumerate(weights, 1)
            if len(merged) > 1
        ),
        _strength(len(stages.records), len(stages.omega), stages.reduction_strength),
    )


def _explain_conflicts(outcome: Outcome) -> None:
    conflicts = conflict_frame(outcome, desk.wording())
    if conflicts.empty:
        st.markdown(_("No rules conflict here. Give two equal rows different decisions to see θ at work."))
        return
    lines = []
    for number, rule in conflicts.iterrows():
        stronger, weaker, goes = rule["stronger_omega"], rule["weaker_omega"], rule["fate"] == "dropped"
        sign, verdict = (">", _("rule {rule} goes")) if goes else (r"\le", _("rule {rule} stays"))
        lines.append(
            rf"\frac{{{stronger:g} - {weaker:g}}}{{{stronger:g}}} = {figure(rule['ratio'])} {sign}"
            rf" {outcome.theta:g} \;\Rightarrow\; {term(verdict.format(rule=number))}"
        )
    strength = _strength(len(outcome.in_third), outcome.in_third.sum(), outcome.reduction_strength)
    show_formulas(r"(\omega_{\max} - \omega) / \omega_{\max} > \theta \;?", *lines, strength)


def _explain_measures(outcome: Outcome) -> None:
    rules = outcome.rules
    if not len(rules):
        st.markdown(_("Every record was starred away, so no rule is left. The last step says why."))
        return
    sentences = zip(outcome.final + 1, map(desk.wording().rule, rules), strict=True)
    options = [f"{number}: {sentence}" for number, sentence in sentences]
    index = parts.choose(
        "rule", _("Rule to work through"), _("The formulas show this rule's numbers."), options
    )
    rule, correct = rules[index], rules.correct[index]
    measures = {
        _("Support"): (rules.class_weights.sum(), rule.support, _("all rows")),
        _("Confidence"): (rules.matched[index], rule.confidence, _("matching rows")),
        _("Coverage"): (rules.class_weights[rules.decisions[index]], rule.coverage, _("rows of the class")),
    }
    show_formulas(
        *(
            rf"{term(name)} = \frac{{{term(_('right matches'))}}}{{{term(whole)}}}"
            rf" = {fraction(correct, below)} = {figure(value)}"
            for name, (below, value, whole) in measures.items()
        )
    )


def _show_departures() -> None:
    parts.show_departures(
        (
            _("Its prose drops a rule whose ratio is below θ."),
            _("Above θ, as its pseudo-code and its own example have it."),
        ),
        (
            _("Its “confidence” divides by the size of the class."),
            _("We call that coverage, as the field does, and show both."),
        ),
        (
            _("It stars cells one at a time, and deletes rows that are all ∗."),
            _("That can leave rules below α and rows with no rule, so by default every rule is checked."),
        ),
        (
            _("Any set that reaches POS will do, even the empty one."),
            _("A rare class would vanish, so by default no class may be given up."),
        ),
    )
    outcomes = {_("As published"): _outcome(), _("Checked"): _outcome("checked")}
    frame = comparison_frame(outcomes, desk.cells(TABLE)[regions.ATTRIBUTES], desk.wording())
    show_table(frame, column_config={"_index": wide_enough(frame.index, 400)})


LESSON = Lesson(
    N_("Coverage model"),
    (
        *regions.STEPS,
        Step(
            STAGES["pending"],
            N_(
                "Keep only R and merge equal rows into records. For each cell, find the other records that "
                "are equal on the rest of R. One has another decision: **keep the value**. All agree: **∗**. "
                "There are none: **?**."
            ),
            TABLE,
            _show_pending,
            (ALPHA,),
        ),
        Step(
            STAGES["first"],
            N_(
                "Settle each **?** from left to right. If the record has a kept value, and all records that "
                "match its kept values share its decision: **∗**. Otherwise its value comes back, and counts "
                "as kept."
            ),
            TABLE,
            _show_first,
            (ALPHA,),
        ),
        Step(
            STAGES["second"],
            N_(
                "Rows that are all ∗ are deleted. Equal rules merge (shaded), and ω is their summed weight. "
                "The **reduction strength** μ is the share of rules that a step removes."
            ),
            TABLE,
            partial(_beside_matrix, "second", "second", _explain_merging),
            (ALPHA,),
        ),
        Step(
            STAGES["third"],
            N_(
                "Rules with equal conditions and different decisions conflict. The weaker is dropped as "
                "noise if it trails by **more than θ**. Shaded rules have lost a rival."
            ),
            TABLE,
            partial(_beside_matrix, "third", "second", _explain_conflicts),
            (ALPHA, _THETA),
        ),
        Step(
            STAGES["final"],
            N_(
                "Each conflict that is left goes to the larger ω (shaded), so in the paper θ never changes "
                "the final rules. The measures count every row that a rule matches, which is not ω."
            ),
            TABLE,
            partial(_beside_matrix, "final", "third", _explain_measures),
            (ALPHA, _THETA),
        ),
        Step(
            parts.DEPARTURES,
            N_("This lesson followed the paper. RoughLab's default, the checked steps, is compared below."),
            TABLE,
            _show_departures,
            (ALPHA, _THETA),
        ),
    ),
)
