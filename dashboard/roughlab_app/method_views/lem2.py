"""LEM2: each class's approximations, and how each rule was grown."""

import pandas as pd
import streamlit as st

from roughlab.lem2.induction import Induction, run_lem2
from roughlab_app import results
from roughlab_app.i18n import _
from roughlab_app.method_views.parts import list_rules, steps_key, steps_of
from roughlab_app.widgets.text import escape

METHOD = "lem2"


def show() -> None:
    st.caption(
        _("Certain rules cover each class's lower approximation, and possible rules its upper approximation.")
    )
    induction = steps_of(METHOD, run_lem2)
    _show_approximations(induction)
    rules, growth = st.columns([3, 2], gap="medium")
    with rules:
        picked = list_rules(induction.rules, steps_key(METHOD), _("possible"), pick=True)
    if picked is not None:
        with growth, st.container(border=True, key="growth"):
            _show_growth(induction, picked)


def _show_approximations(induction: Induction) -> None:
    frame: pd.DataFrame = induction.approximations().rename(index=results.wording().value).reset_index()
    column = st.column_config.NumberColumn
    st.dataframe(
        frame,
        hide_index=True,
        height="auto" if len(frame) <= 5 else 212,
        column_config={
            "class": _("Decision"),
            "weight": _("Cases"),
            "lower": column(_("Lower approximation"), help=_("Cases in blocks that hold this class alone.")),
            "upper": column(_("Upper approximation"), help=_("Cases in blocks that hold this class at all.")),
            "certain": _("Certain rules"),
            "possible": _("Possible rules"),
        },
    )


def _show_growth(induction: Induction, rule: int) -> None:
    wording, steps = results.wording(), induction.steps(rule)
    st.markdown(f"**{_('How rule {number} was grown').format(number=rule + 1)}**")
    if not steps:
        st.markdown(_("The approximation holds every case, so the rule needs no condition."))
        return
    st.caption(_("Each step adds the condition that most uncovered cases meet, until none outside matches."))
    lines = []
    for number, step in enumerate(steps, 1):
        counts = _(
            "Uncovered cases matched: {goal:,.10g}. Outside the approximation: {outside:,.10g}."
        ).format(goal=step.goal, outside=step.outside)
        condition = escape(wording.condition(step.condition))
        if step.kept:
            lines.append(f"{number}. **{condition}**  \n:small[{counts}]")
        else:
            lines.append(
                f"{number}. ~~{condition}~~  \n:small[{counts} {_('Dropped at the end as needless.')}]"
            )
    st.markdown("\n".join(lines))
