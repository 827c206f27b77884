"""The controls for α, β and θ, which are the same on every page."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab.roughset.thresholds import Losses
from roughlab_app import state
from roughlab_app.i18n import _
from roughlab_app.settings import STEP
from roughlab_app.widgets.feedback import show_error

USUAL_LOSSES = Losses(pp=0, bp=2, np=6, pn=9, bn=1, nn=0)
Bound = Callable[[str], dict[str, Any]]
"""Ties a widget to a setting: the analysis's, unless a lesson brings its own."""


def alpha_slider(bound: Bound = state.bound) -> None:
    help = _("A block of like cases counts for a class when at least this share of it belongs to the class.")
    _slider(bound("alpha"), _("α, the certainty to accept"), help)


def beta_slider(bound: Bound = state.bound) -> None:
    help = _("A block is ruled out of a class when at most this share of it belongs. It stays below α.")
    _slider(bound("beta"), _("β, the share to reject"), help)


def theta_slider(bound: Bound = state.bound) -> None:
    help = _("Of two rules in conflict, the weaker is dropped if it trails by more than this share.")
    _slider(bound("theta"), _("θ, the error coverage rate"), help)


def _slider(tie: dict[str, Any], label: str, help: str) -> None:
    st.slider(label, 0.0, 1.0, step=STEP, help=help, **tie)


def loss_table() -> None:
    """Six costs that set α and β."""
    losses = asdict(state.settings().losses or USUAL_LOSSES)
    actions = {"p": _("Accept"), "b": _("Defer"), "n": _("Reject")}
    cases = {"p": _("The case belongs to the class"), "n": _("The case does not belong")}
    st.caption(
        _("Say what each action costs. α and β follow as the points where the cheapest action changes.")
    )
    with st.form("losses", border=False):
        for case, heading in cases.items():
            st.markdown(f"**{heading}**")
            for column, (action, label) in zip(st.columns(3), actions.items(), strict=True):
                name = action + case
                column.number_input(
                    f"{label} (λ{name.upper()})",
                    value=float(losses[name]),
                    step=1.0,
                    format="%g",
                    help=_("The cost of this action for such a case. Only the ratios among the six matter."),
                    key=f"loss_{name}",
                )
        submitted = st.form_submit_button(_("Set α and β"), type="primary", key="use_losses")
    if submitted:
        try:
            state.change(losses=Losses(**{name: st.session_state[f"loss_{name}"] for name in losses}))
        except RoughLabError as error:
            show_error(error)
        else:
            st.rerun()
