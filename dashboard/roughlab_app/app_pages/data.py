"""Data: open a table, check how it was read, and give each column its role."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from roughlab.discretize.discrete_table import MISSING_POLICIES
from roughlab.exports.sheets import unused_name
from roughlab.tables.build import column_types, with_cells, with_roles, with_types
from roughlab.tables.summary import TableSummary, summarize
from roughlab.tables.table import DecisionTable
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.charts.bars import bar_chart
from roughlab_app.i18n import _
from roughlab_app.keys import Key
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.feedback import attempt, show_notes, show_refusal
from roughlab_app.widgets.grid import choose_page, grid_place, numbered, show_grid
from roughlab_app.widgets.layout import lazy_tabs, show_figures, show_next
from roughlab_app.widgets.opening import current_upload, show_choices, show_sources
from roughlab_app.widgets.recipe_source import offer_as_recipes
from roughlab_app.widgets.rows import in_words
from roughlab_app.widgets.status import show_credit


def change_table(change: Callable[[DecisionTable], DecisionTable]) -> None:
    attempt(lambda: state.change_table(change(state.table())))


def give_role(role: str, chosen: Any) -> None:
    """Give columns a role, which takes them out of any other role that they can leave."""
    roles = state.roles(state.table())
    taken = chosen if isinstance(chosen, list) else [chosen]
    roles["weight"] = None if roles["weight"] in taken else roles["weight"]
    for several in ("identifiers", "ignored"):
        roles[several] = [name for name in roles[several] if name not in taken]
    change_table(partial(with_roles, **(roles | {role: chosen})))


def show_roles(table: DecisionTable) -> None:
    roles = state.roles(table)
    names = list(table.frame.columns)
    others = [name for name in names if name != table.decision_name]

    def tied(role: str) -> dict[str, Any]:
        tie = state.showing(f"role_{role}", roles[role], partial(give_role, role))
        return tie | {"format_func": results.wording().rename}

    decision, weight, identifiers, ignored = st.columns(4)
    decision.selectbox(_("Decision"), names, help=_("The column that the rules predict."), **tied("decision"))
    weight.selectbox(
        _("Weight"),
        others,
        None,
        placeholder=_("Every row counts once"),
        help=_("A column that says how many cases each row stands for."),
        **tied("weight"),
    )
    identifiers.multiselect(
        _("Row names"),
        others,
        placeholder=_("None"),
        help=_("Columns that label the rows but take no part in rules."),
        **tied("identifiers"),
    )
    ignored.multiselect(
        _("Ignored columns"),
        others,
        placeholder=_("None"),
        help=_("Columns to leave out."),
        **tied("ignored"),
    )


def show_cells(table: DecisionTable, summary: TableSummary) -> None:
    rows = numbered(table.frame)
    page = rows.loc[choose_page(in_words(rows), "cells").index]  # The filter takes the words on show.
    key = f"cells_{st.session_state.get(Key.EDITOR_ROUND)}_{hash(tuple(page.index))}"

    def save() -> None:
        edited = st.session_state[key]["edited_rows"]
        change_table(
            partial(with_cells, edits={page.index[int(row)] - 1: cells for row, cells in edited.items()})
        )

    wording = results.wording()
    headings: dict[str, Any] = {name: wording.rename(name) for name in page.columns}
    classes = {name: wording.value(name) for name in summary.class_weights.index}
    if any(isinstance(name, str) and name != word for name, word in classes.items()):  # Ours, translated.
        headings[table.decision_name] = st.column_config.SelectboxColumn(
            headings[table.decision_name], options=classes, format_func=classes.__getitem__
        )
    as_text = dict.fromkeys(page.select_dtypes("category"), "str")  # Else only known levels could be typed.
    grid_place("cells").data_editor(
        page.astype(as_text),
        key=key,
        on_change=save,
        hide_index=False,
        placeholder="",
        column_config=headings,
    )
    st.caption(_("Double-click a cell to edit it. Every page follows at once; your file is not changed."))


def show_balance(table: DecisionTable, summary: TableSummary) -> None:
    classes, missing = st.columns(2, gap="large")
    with classes:
        chart = bar_chart(
            summary.class_weights.rename(results.wording().value),
            summary.total_weight,
            _("Cases"),
            results.class_colours(),
        )
        show_chart(chart, "classes", _("Class balance"))
    with missing:
        policies = {key: _(title) for key, title in MISSING_POLICIES.items()}
        st.radio(
            _("How to treat missing cells"),
            policies,
            format_func=policies.__getitem__,
            horizontal=True,
            help=_("In validation, what to fill in is learnt from the training rows alone."),
            **state.bound("missing"),
        )
        gaps = summary.missing_weights[summary.missing_weights > 0]
        if gaps.empty:
            st.success(_("No cell is missing."), icon=":material/check:")
        else:
            chart = bar_chart(
                gaps.rename(results.wording().rename),
                summary.total_weight,
                _("Cases"),
                results.attribute_colours(),
            )
            show_chart(chart, "missing", _("Missing cells"))


def show_contradictions(table: DecisionTable, summary: TableSummary) -> None:
    groups = summary.contradictions
    if groups.empty:
        st.success(
            _("No two rows with the same conditions have different decisions."), icon=":material/check:"
        )
        return
    st.caption(
        _("The rows of a group agree on every condition but not on the decision. No rule can part them.")
    )
    rows = in_words(numbered(table.frame).iloc[groups.index])
    rows.insert(0, unused_name(_("Group"), rows.columns), groups.to_numpy())
    show_grid(rows, "contradictions", hide_index=False)


def show_types(table: DecisionTable) -> None:
    types = cached("types", table.digest, partial(column_types, table))
    kinds = {"number": _("Numbers, cut into levels"), "levels": _("Levels as they stand")}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(
            _("Column"),
            table.condition_names,
            format_func=results.wording().rename,
            help=_("The column whose type to change."),
            key="typed_column",
            width=290,
        )
        st.segmented_control(
            _("Treat it as"),
            kinds,
            format_func=kinds.__getitem__,
            required=True,
            help=_("Choose levels for codes, such as 1 = north and 2 = south."),
            **state.showing(
                "column_type", types[name], lambda kind: change_table(partial(with_types, types={name: kind}))
            ),
        )
    columns = {
        _("Column"): list(map(results.wording().rename, table.condition_names)),
        _("Treated as"): [kinds[types[name]] for name in table.condition_names],
        _("Different values"): cached("distinct", table.digest, table.conditions.nunique).to_numpy(),
    }
    show_grid(pd.DataFrame(columns), "columns")


def show_reading() -> None:
    upload = current_upload()
    if upload and not upload.error:
        st.caption(
            _("Changing any of these reads the file again, which undoes edits to cells and column types.")
        )
        show_choices(upload)
    else:
        st.caption(
            _("After you upload or paste a table, its sheet, encoding and header row can be changed here.")
        )


table = state.table()
summary = cached("summary", table.digest, partial(summarize, table))

show_sources()
with st.container():
    offer_as_recipes()
    show_credit()
    show_notes(table.notes)
    if show_refusal():
        state.reset_editor()
show_roles(table)
show_figures(
    {
        _("Rows"): f"{len(table.frame):,}",
        _("Condition attributes"): f"{len(table.condition_names):,}",
        _("Classes"): f"{len(summary.class_weights):,}",
        _("Missing cells"): f"{summary.missing_weights.sum():,.10g}",
        _("Contradictory cases"): f"{summary.contradictory_weight:,.10g}",
    },
    {_("Contradictory cases"): _("Cases that equal another on every condition, but not in the decision.")},
)
lazy_tabs(
    "data_tab",
    {
        _("Cells"): partial(show_cells, table, summary),
        _("Classes and missing cells"): partial(show_balance, table, summary),
        _("Contradictions"): partial(show_contradictions, table, summary),
        _("Column types"): partial(show_types, table),
        _("How the file was read"): show_reading,
    },
)
show_next("discretise")
