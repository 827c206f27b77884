"""The table beside every step, in which the student may change a cell."""

from functools import partial
from typing import Any

import streamlit as st

from roughlab_app.i18n import _, language
from roughlab_app.lessons import desk
from roughlab_app.lessons.lesson import Sheet
from roughlab_app.lessons.parts import ROW_HEIGHT
from roughlab_app.widgets.feedback import attempt, show_refusal
from roughlab_app.widgets.grid import grid_place, wide_enough

_ICON_WIDTH = 18


def show_sheet(sheet: Sheet) -> None:
    cells, key = desk.cells(sheet), f"learn_editor_{sheet.key}_{language()}_{desk.recall('round', 0)}"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(_("Double-click a cell to change it."), width="stretch")
        st.button(
            _("Undo edits"),
            icon=":material/undo:",
            type="tertiary",
            help=_("Go back to the lesson's own table."),
            disabled=cells.equals(sheet.start),
            on_click=partial(desk.keep, sheet.key, sheet.start),
            key="learn_undo",
        )
    fixed = [column for column in cells.columns if column not in sheet.allowed]
    grid_place("learn_sheet").data_editor(
        cells.assign(**{column: cells[column].map(sheet.word) for column in fixed}),
        column_config={"_index": st.column_config.Column(width=40)}
        | {column: _column(sheet, column) for column in cells.columns},
        disabled=["_index", *fixed],
        hide_index=bool(fixed),
        height="content",
        row_height=ROW_HEIGHT,
        on_change=partial(_take_edits, sheet, key),
        key=key,
    )
    if not show_refusal():
        st.caption(_(sheet.caption))


def _column(sheet: Sheet, column: str) -> Any:
    allowed, label = sheet.allowed.get(column), sheet.word(column)
    if allowed is None:
        return label
    width = wide_enough([label], 100)["width"] + _ICON_WIDTH
    if isinstance(allowed, range):
        return st.column_config.NumberColumn(
            label, width=width, required=True, min_value=allowed[0], max_value=allowed[-1], step=1
        )
    return st.column_config.SelectboxColumn(
        label, width=width, required=True, options=allowed, format_func=lambda value: sheet.word(str(value))
    )


def _take_edits(sheet: Sheet, key: str) -> None:
    attempt(partial(desk.edit, sheet, st.session_state[key]["edited_rows"]))
    desk.keep("round", desk.recall("round", 0) + 1)  # A new editor forgets an edit that was refused.
