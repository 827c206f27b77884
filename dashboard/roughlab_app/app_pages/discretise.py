"""Discretise: how each numeric column is cut into levels, and what the levels mean."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.discretize.cutting import CUTTING_METHODS, Cutting
from roughlab.discretize.scale import Scale
from roughlab.discretize.typed import cuts_text, read_cuts, read_level_names
from roughlab.exports.sheets import unused_name
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.charts.bars import shares_chart
from roughlab_app.charts.histogram import histogram_chart
from roughlab_app.i18n import _, language
from roughlab_app.views.levels import level_counts, scales_frame
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.downloads import download_sheet
from roughlab_app.widgets.feedback import attempt, show_refusal
from roughlab_app.widgets.grid import show_grid, wide_enough
from roughlab_app.widgets.layout import show_next

MOST_LEVELS = 20
WITHOUT_LEVEL_COUNT = ("mdlp", "typed", "levels")


def cutting_of(scale: Scale) -> Cutting:
    options = results.options()
    usual = (
        options.default_cutting
        if scale.cuts is not None
        else replace(options.default_cutting, method="levels")
    )
    return options.columns.get(scale.name, usual)


def recut(scale: Scale, **changes: Any) -> None:
    """Change how one column is cut. Typed cut points start from the present ones."""
    if changes.get("method") == "typed":
        changes.setdefault("cuts", scale.cuts or ())
    columns = dict(state.settings().columns) | {scale.name: replace(cutting_of(scale), **changes)}
    state.change(columns=tuple(columns.items()))


def type_cuts(scale: Scale, text: str) -> None:
    recut(scale, method="typed", cuts=read_cuts(text, scale))


def name_levels(scale: Scale, text: str) -> None:
    recut(scale, names=read_level_names(text, scale))


def cut_all_alike(scale: Scale) -> None:
    chosen = cutting_of(scale)
    # Columns keep their own names and units, and those that stand as levels stay so.
    columns = tuple(
        (name, own if own.method == "levels" else replace(own, method=chosen.method, levels=chosen.levels))
        for name, own in state.settings().columns
    )
    state.change(cutting=Cutting(chosen.method, chosen.levels), columns=columns)


def show_controls(scale: Scale) -> None:
    cutting = cutting_of(scale)
    methods = {key: _(title) for key, title in CUTTING_METHODS.items()}

    def tied(field: str, value: Any, change: Callable[[Scale, Any], None] | None = None) -> dict[str, Any]:
        apply = partial(change, scale) if change else lambda new: recut(scale, **{field: new})
        return state.showing(f"cut_{field}", value, lambda new: attempt(partial(apply, new)))

    st.selectbox(
        _("How to cut"),
        methods,
        format_func=methods.__getitem__,
        help=_("k-means finds natural groups; MDLP cuts where the classes change."),
        **tied("method", cutting.method),
    )
    st.number_input(
        _("Levels"),
        2,
        max(MOST_LEVELS, cutting.levels),
        disabled=cutting.method in WITHOUT_LEVEL_COUNT,
        help=_("How many levels to aim for. A common zero gets one more."),
        width=120,
        **tied("levels", cutting.levels),
    )
    st.text_input(
        _("Cut points"),
        help=_("Type your own, with spaces between. A value at a cut goes up; >0 sets zero apart."),
        **tied("cuts", cuts_text(scale), type_cuts),
    )
    with st.popover(_("More")):
        st.text_input(
            _("Names of the levels"),
            disabled=scale.cuts is None,
            help=_("One for each level, lowest first, with commas between."),
            **tied("names", ", ".join(scale.level_names), name_levels),
        )
        st.text_input(_("Unit"), help=_("Shown after the numbers in rules."), **tied("unit", cutting.unit))
        st.button(
            _("Cut every numeric column this way"),
            help=_("Gives them this method and number of levels."),
            key="cut_all",
            on_click=cut_all_alike,
            args=(scale,),
            disabled=cutting.method in ("typed", "levels"),
        )
        st.button(
            _("Reset every column"),
            help=_("Back to the usual cuts, names and units."),
            on_click=partial(state.change, cutting=None, columns=()),
        )


def show_levels(counts: pd.DataFrame) -> None:
    totals = counts.sum(axis=1)
    shares = 100 * counts.div(totals, axis=0)
    level, cases = (unused_name(heading, counts.columns) for heading in (_("Level"), _("Cases")))
    st.markdown(f"**{_('What each level means')}**")
    st.dataframe(
        pd.concat([totals.rename(cases), shares], axis=1).rename_axis(level),
        column_config={"_index": wide_enough(counts.index, 280)}
        | {name: st.column_config.NumberColumn(format="%.0f%%") for name in counts},
        placeholder="",
    )


table, discrete, wording = state.table(), results.discrete(), results.wording()
cut_first = sorted(discrete.scales, key=lambda scale: table.frame[scale.name].dtype.kind not in "iuf")
if all(scale.cuts is None for scale in discrete.scales):
    st.info(_("Every column holds levels already, so there is nothing to cut."), icon=":material/check:")

with st.container(horizontal=True, vertical_alignment="bottom"):
    names = [scale.name for scale in cut_first]
    name = st.selectbox(
        _("Column"),
        names,
        format_func=wording.rename,
        help=_("The column to look at. Numeric ones come first."),
        key="cut_column",
        persist_state="session",
        width=230,
    )
    (attribute,) = discrete.indices([name])
    scale = discrete.scales[attribute]
    if table.frame[name].dtype.kind in "iuf":
        show_controls(scale)
show_refusal()

counts = level_counts(discrete, attribute, wording)
colour_of = results.class_colours()
picture, meaning = st.columns([6, 5], gap="medium")
with picture:
    values = (
        np.array([])
        if scale.cuts is None
        else table.frame[name].to_numpy(float, na_value=np.nan)[discrete.positions]
    )
    if (known := np.isfinite(values)).any():
        rows = discrete.rows
        chart = histogram_chart(
            values[known], rows.decisions[known], rows.weights[known], scale, list(counts), colour_of, wording
        )
    else:
        chart = shares_chart(
            counts.loc[counts.sum(axis=1).sort_values(ascending=False).index], colour_of, _("Cases")
        )
    show_chart(chart, "histogram", _("Cases by class"))
with meaning:
    show_levels(counts)

with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown(f"**{_('All columns')}**", width="stretch")
    download_sheet("levels", _("Levels"), partial(scales_frame, discrete, wording, most=None))
show_grid(
    cached("scales", (results.discrete_key(), language()), partial(scales_frame, discrete, wording)), "scales"
)
show_next("attributes")
