"""The Q-learning lesson. Its second half is here: how many intervals to cut each number into."""

from typing import Any

import pandas as pd
import streamlit as st

from roughlab.messages import N_, RoughLabError
from roughlab.options import Options
from roughlab.q_learning.matrices import best_actions
from roughlab.q_learning.plan import Plan
from roughlab.q_learning.search import CutSearch, search_cuts
from roughlab.q_learning.trials import Bench
from roughlab_app.charts.cut_search import accuracy_by_k_chart, matrix_chart
from roughlab_app.i18n import _
from roughlab_app.lessons import desk, discernibility, parts
from roughlab_app.lessons.lesson import Lesson, Sheet, Step
from roughlab_app.lessons.parts import (
    figure,
    fraction,
    name_set,
    show_formulas,
    show_picture,
    show_table,
    term,
)
from roughlab_app.views.levels import level_texts
from roughlab_app.widgets.grid import numbered

ATTRIBUTES = ["x", "y", "z"]
TABLE = Sheet(
    "cuts",
    N_("Made up, and chosen so that every reward occurs."),
    numbered(
        pd.DataFrame(
            {
                "x": [5, 5, 8, 8, 12, 13, 13, 13, 14, 15, 15, 20],
                "y": [14, 20, 10, 7, 15, 3, 15, 5, 10, 16, 4, 8],
                "z": [8, 3, 16, 2, 3, 2, 1, 9, 1, 15, 12, 14],
                "decision": ["no", "no", "yes", "yes", "yes", "no", "yes", "no", "yes", "yes", "no", "yes"],
            }
        )
    ),
    {**dict.fromkeys(ATTRIBUTES, range(100)), "decision": ("no", "yes")},
)
_MOST_LEVELS = 6
"""More would not fit the screen."""


def _plan() -> Plan:
    return Plan(gamma=desk.recall("gamma", Plan.gamma), max_levels=_MOST_LEVELS)


def _problem() -> tuple[Any, Any, None, Options]:
    cells = desk.cells(TABLE)
    # Float64 declares a measurement, however few distinct values an edit leaves.
    return cells[ATTRIBUTES].astype("Float64"), cells["decision"], None, Options("q-learning")


def _search() -> CutSearch:
    search = desk.worked_out(TABLE, lambda: search_cuts(*_problem(), _plan()), _plan())
    if search.final_rewards.empty:
        raise RoughLabError(
            "lesson_nothing_to_cut", "Every reduct is empty, so there is nothing to cut. Change a decision."
        )
    return search


def _choose_gamma() -> None:
    help = _("How much of the next k's best value is added to a reward.")
    st.slider(_("Discount γ"), 0.0, 1.0, step=0.05, help=help, **desk.tie("gamma", _plan().gamma))


def _show_accuracy() -> None:
    search, plan = _search(), _plan()
    task = Bench(*_problem(), plan.validation_fraction, plan.random_state).task(search.plain.levels, 1)
    held_out = task.answers.total
    formulas, chart = st.columns(2, gap="medium")
    with formulas:
        rows = ", ".join(map(str, sorted(task.held_out.index)))
        st.markdown(_("Held out for validation: rows {rows}.").format(rows=rows))
        show_formulas(
            *(
                rf"A_{k} = {fraction(trial.accuracy * held_out, held_out)} = {figure(trial.accuracy)},"
                rf" \quad R_{k} = {name_set(ATTRIBUTES[a] for a in trial.reduct)}"
                for k, trial in search.uniform.items()
            )
        )
    with chart:
        show_picture(accuracy_by_k_chart(search.accuracies(), search.thresholds, _), 300)


def _show_rewards() -> None:
    search = _search()
    accuracies, (low, high) = search.accuracies(), search.thresholds
    worst, best = figure(accuracies.min()), figure(accuracies.max())
    third = rf"\frac{{{best} - {worst}}}{{3}}"
    show_formulas(
        rf"{term(_('reward {value}').format(value=0))}: \; A_k \ge {worst} + {third} = {figure(low)}"
        rf" \qquad {term(_('reward {value}').format(value=1))}: \; A_k \ge {best} - {third} = {figure(high)}",
        r" \qquad ".join(rf"A_{k} = {figure(accuracy)}" for k, accuracy in accuracies.items()),
    )
    matrices = {_("Reward"): search.rewards, _("Final reward"): search.final_rewards}
    for column, (title, matrix) in zip(st.columns(2, gap="medium"), matrices.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            show_picture(matrix_chart(matrix, "NR", str), 190)


def _show_q() -> None:
    search = _search()
    q, rewards, actions = search.q, search.final_rewards, best_actions(search.q)
    formulas, chart = st.columns(2, gap="medium")
    with chart:
        show_picture(matrix_chart(q, "·", str, mark_best=True), 190)
    with formulas:
        names = list(q.columns)
        help = _("The formulas show this attribute's numbers.")
        name = names[parts.choose("learner", _("Attribute"), help, names)]
        lines = [r"Q(k, a) = R(k, a) + \gamma \max Q(k + 1, \cdot)"]
        for k in reversed(q.index):
            if pd.isna(q.at[k, name]):
                lines.append(rf"R({k}, {name}) = -1: \; {term(_('no action'))}")
            elif k == q.index[-1]:
                lines.append(rf"Q({k}, {name}) = R({k}, {name}) = {figure(q.at[k, name])}")
            else:
                future = figure(q.loc[k + 1].fillna(0).max())
                lines.append(
                    rf"Q({k}, {name}) = {figure(rewards.at[k, name])} + {_plan().gamma:g} \times {future}"
                    rf" = {figure(q.at[k, name])}"
                )
        show_formulas(*lines, rf"\Rightarrow k_{name} = {actions.get(name, search.best_k)}")


def _show_cuts() -> None:
    search, wording = _search(), desk.wording()
    cuts = {
        _("k by the Q matrix"): search.plain.levels,
        _("k after local search"): search.chosen.levels,
        _("Meaning"): [" · ".join(level_texts(scale, wording)) for scale in search.table.scales],
    }
    show_table(pd.DataFrame(cuts, ATTRIBUTES), key="learn_cuts")
    st.markdown(
        _(
            "Validation accuracy: {plain:.0%} by the Q matrix, {chosen:.0%} after local search. "
            "The cuts were chosen on those few rows, so this says little about new ones."
        ).format(plain=search.plain.accuracy, chosen=search.chosen.accuracy)
    )
    rules = numbered(pd.DataFrame({_("Rules"): map(wording.rule, search.rules)}))
    show_table(rules, height="content" if len(rules) <= 7 else 215)


def _show_departures() -> None:
    parts.show_departures(
        (
            _("It answers {a, b, c, e} and {a, c, d, e} for its example."),
            _("Neither is minimal: both contain the reduct {a, e}. We list only minimal sets."),
        ),
        (
            _("It chooses cuts by their accuracy on the test rows."),
            _("On a part of the training rows, so that the test stays fair."),
        ),
        (
            _("Our copy of it lacks the accuracies that earn each reward."),
            _("They are parameters. By default they part the accuracies seen into thirds."),
        ),
        (
            _("It stops at the Q matrix."),
            _(
                "Its update adds the same amount to every action of a k, so it learns little. We go on by "
                "local search, and never return cuts that validate worse than the best uniform k."
            ),
        ),
    )


LESSON = Lesson(
    N_("Discernibility and Q-learning"),
    (
        *discernibility.STEPS,
        Step(
            N_("Try each k"),
            N_(
                "Numbers must first be cut into intervals, but how many? For k = 2, 3, … cut every column "
                "into k, find a reduct R and its rules, and their accuracy A on the held-out rows. "
                "Stop when two k in a row bring no gain, or here at 6."
            ),
            TABLE,
            _show_accuracy,
        ),
        Step(
            N_("Rewards"),
            N_(
                "The attributes of each k's reduct earn −1, 0 or 1 as its accuracy is low, middling or high. "
                "The others are NR. Then attributes with only NR are dropped, and the other NR become −1."
            ),
            TABLE,
            _show_rewards,
        ),
        Step(
            N_("The Q matrix"),
            N_(
                "Work back from the last k, adding to each reward a share γ of the best that follows. A cell "
                "of −1 is no action. Each attribute takes the k of its highest Q (framed), or else the most "
                "accurate k."
            ),
            TABLE,
            _show_q,
            (_choose_gamma,),
        ),
        Step(
            N_("Cuts and rules"),
            N_(
                "The paper stops here. RoughLab also tries other k, one attribute at a time, and keeps what "
                "validates better. The rules are then found again on all the rows."
            ),
            TABLE,
            _show_cuts,
            (_choose_gamma,),
        ),
        Step(
            parts.DEPARTURES,
            N_("This lesson kept to the paper, except in these points."),
            TABLE,
            _show_departures,
        ),
    ),
)
