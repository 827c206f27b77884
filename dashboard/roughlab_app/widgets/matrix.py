"""One matrix of the coverage model, and why any of its cells is what it is."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.coverage.explain import explain_cell
from roughlab.coverage.matrices import STAGES, Matrix, matrix
from roughlab.coverage.outcome import Outcome
from roughlab.exports.results import matrix_sheet
from roughlab.exports.sheets import unused_name
from roughlab.messages import N_
from roughlab_app import results
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.widgets.downloads import download_sheet
from roughlab_app.widgets.grid import Picked, show_grid, wide_enough
from roughlab_app.widgets.rows import show_rows
from roughlab_app.widgets.text import escape

CHANGED = "background-color: rgba(230, 159, 0, 0.18); font-weight: bold"
WIDEST = 150
MOST_IN_VIEW = 5
INTRODUCTIONS = {
    "records": N_("The table on the reduct alone, with equal rows merged and their weights added."),
    "pending": N_(
        "Each cell, tried alone: **∗** is not needed, **?** is still open. Shaded cells have changed."
    ),
    "first": N_(
        "Each record as a rule, where **∗** means any value. Shaded cells differ from the pending matrix."
    ),
    "second": N_(
        "Equal rules are merged, and ω is their summed weight. Shaded rules stand for several records."
    ),
    "third": N_("Rules that trail a rival by more than θ are gone. Shaded rules have lost a rival."),
    "final": N_("The rules that are used. Any shaded rule has won a conflict on support."),
}


def show_matrix(outcome: Outcome, stage: str) -> None:
    shown = _matrix(outcome, stage)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(_(INTRODUCTIONS[stage]), width="stretch")
        download_sheet(stage, _(STAGES[stage]), partial(matrix_sheet, outcome, stage, results.wording()))
    grid, reason = st.columns([13, 7], gap="medium")
    with grid:
        style = partial(_shading, shown)
        picked = show_grid(
            shown.frame,
            f"matrix_{stage}",
            pick=True,
            preselect=True,
            style=style,
            hide_index=False,
            column_config=_widths(shown),
        )
    with reason, st.container(border=True, key="reason"):
        if picked and picked.column in shown.frame.columns[: len(outcome.stages.reduct)]:
            _show_reason(outcome, stage, shown, picked)
        else:
            st.markdown(_("Click a cell under an attribute to see why it is what it is."))


def _matrix(outcome: Outcome, stage: str) -> Matrix:
    key = results.stages_key(), outcome.theta, stage, language()
    return cached("matrix", key, partial(matrix, outcome, stage, results.wording()))


def _widths(shown: Matrix) -> dict[str, Any]:
    attributes = shown.frame.iloc[:, : shown.cells.shape[1]]
    config = {
        str(name): wide_enough([str(name), *cells.cat.categories], WIDEST)
        for name, cells in attributes.items()
    }
    if len(config) > MOST_IN_VIEW:  # The decision would be out of sight.
        config[shown.frame.columns[len(config)]] = st.column_config.Column(pinned=True)
    return config


def _shading(shown: Matrix, page: pd.DataFrame) -> pd.DataFrame:
    css = np.full(page.shape, "", object)
    changed = shown.changed[shown.frame.index.get_indexer(page.index)]
    css[:, : changed.shape[1]][changed] = CHANGED
    return pd.DataFrame(css, page.index, page.columns)


def _show_reason(outcome: Outcome, stage: str, shown: Matrix, picked: Picked) -> None:
    stages, frame = outcome.stages, shown.frame
    record = int(shown.records[frame.index.get_loc(picked.row)])
    reason = explain_cell(stages, stage, record, frame.columns.get_loc(picked.column))
    question = _("Why is {attribute} “{value}” in row {row}?").format(
        attribute=picked.column, value=frame.at[picked.row, picked.column], row=picked.row
    )
    st.markdown(f"**{escape(question)}**  \n{escape(reason.note.worded(_))}")
    witnesses = np.concatenate([[record], reason.opposing, reason.agreeing]).astype(int)
    if st.toggle(
        _("Show the rows of your table"), key="raw_witnesses", help=_("A record stands for all equal rows.")
    ):
        positions = [stages.positions_of(part) for part in (witnesses[:1], reason.opposing, reason.agreeing)]
        show_rows(np.concatenate(positions), "witness_rows", [scale.name for scale in stages.scales])
        return
    records = _matrix(outcome, "records").frame.iloc[witnesses, :-1]
    roles = [_("this record"), _("disagrees"), _("agrees")]
    counts = [1, len(reason.opposing), len(reason.agreeing)]
    records.insert(0, unused_name(_("Witness"), records.columns), np.repeat(roles, counts))
    show_grid(records, "witnesses", hide_index=False)
