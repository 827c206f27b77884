"""Mutual information: the gains, each deletion with its reason, and the rules."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.mutual_information.reduction import Attempt, Reduction, run_reduction
from roughlab.rules.wording import Wording
from roughlab_app import results
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.method_views.parts import list_rules, steps_key, steps_of
from roughlab_app.views.deletions import deletions_frame
from roughlab_app.widgets.downloads import download_sheet
from roughlab_app.widgets.feedback import show_notes
from roughlab_app.widgets.grid import show_grid
from roughlab_app.widgets.layout import lazy_tabs, show_figures
from roughlab_app.widgets.matrix import CHANGED
from roughlab_app.widgets.text import escape

METHOD = "mutual-information"


def show() -> None:
    st.caption(
        _("Each block of a reduct gives a rule. Its values are then deleted, the least informative first.")
    )
    reduction = steps_of(METHOD, run_reduction)
    rules = reduction.rules
    show_notes(rules.notes)
    show_figures(
        {
            _("Reduct"): _("{size} of {total}").format(
                size=len(reduction.reduct), total=len(reduction.table.names)
            ),
            _("Entropy H(D)"): f"{reduction.entropy:.4f}",
            _("Certain rules"): f"{reduction.certain.sum():,} → {(~rules.boundary).sum():,}",
            _("Uncertain rules"): f"{rules.boundary.sum():,}",
        },
        {
            _("Reduct"): _("The attributes that keep the positive region."),
            _("Entropy H(D)"): _("In bits, over the positive region only."),
            _("Certain rules"): _("One for each pure block, before and after deleting values and merging."),
            _("Uncertain rules"): _("One for each decision of a mixed block. They stay whole."),
        },
    )
    lazy_tabs(
        "information_tab",
        {
            _("1. Entropy and gain"): partial(_show_gains, reduction),
            _("2. Deleting values"): partial(_show_deletions, reduction),
            _("3. Rules"): partial(_show_rules, reduction),
        },
    )


def _show_gains(reduction: Reduction) -> None:
    headings = {
        "attribute": _("Attribute"),
        "conditional_entropy": _("Conditional entropy H(D | a)"),
        "gain": _("Gain"),
    }
    gains = (
        reduction.gain_table().rename(index=results.wording().rename).reset_index().rename(columns=headings)
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            _("Gain is the mutual information H(D) − H(D | a), in bits. Deleting starts at the top."),
            width="stretch",
        )
        download_sheet("gains", _("Gain"), lambda: gains)
    config = {
        headings["conditional_entropy"]: st.column_config.NumberColumn(format="%.4f"),
        headings["gain"]: st.column_config.ProgressColumn(
            format="%.4f", min_value=0.0, max_value=reduction.entropy or 1.0, color="primary"
        ),
    }
    st.dataframe(gains, hide_index=True, column_config=config)


def _show_rules(reduction: Reduction) -> None:
    list_rules(reduction.rules, steps_key(METHOD), _("uncertain"))


def _show_deletions(reduction: Reduction) -> None:
    wording = results.wording()
    frame = cached("deletions", (steps_key(METHOD), language()), partial(deletions_frame, reduction, wording))

    def shading(page: pd.DataFrame) -> pd.DataFrame:
        css = np.full(page.shape, "", object)
        css[:, : len(reduction.reduct)][~reduction.kept[page.index - 1]] = CHANGED
        return pd.DataFrame(css, page.index, page.columns)

    grid, reasons = st.columns([3, 2], gap="medium")
    with grid:
        st.caption(_("A value marked ✕ was deleted. Click a rule to see why."))
        picked = show_grid(frame, "deletions", pick=True, preselect=True, style=shading, hide_index=False)
    if picked is None:
        return
    record = frame.index.get_loc(picked.row)
    with reasons, st.container(border=True, key="deletion_reasons"):
        st.markdown(f"**{_('Row {row}').format(row=picked.row)}**")
        if not reduction.certain[record]:
            st.markdown(_("Its block holds several decisions, so the rule is uncertain and stays whole."))
        lines = (attempt_reason(attempt, wording) for attempt in reduction.attempts(record))
        st.markdown("\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1)))


def attempt_reason(attempt: Attempt, wording: Wording) -> str:
    tried = escape(wording.rename(attempt.tried.attribute))
    if attempt.deleted:
        return _("**{attribute}** is deleted: without it, no case of another decision matches.").format(
            attribute=tried
        )
    cases = (
        _("{count:,.10g} of “{decision}”").format(count=weight, decision=escape(wording.value(name)))
        for name, weight in attempt.conflicts.items()
    )
    return _("**{attribute}** stays: without it, other cases would match ({cases}).").format(
        attribute=tried, cases=_(", ").join(cases)
    )
