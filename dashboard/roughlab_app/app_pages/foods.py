"""Foods: look up, correct and extend the table of natures and flavours."""

from functools import partial

import streamlit as st

from roughlab.exports.formats import to_csv
from roughlab.tcm.corrections import Corrections
from roughlab.tcm.frames import change_frame, food_frame
from roughlab_app import state
from roughlab_app.i18n import _, current_translator, language
from roughlab_app.widgets.feedback import show_refusal
from roughlab_app.widgets.food_form import add_food, correct, show_food_form
from roughlab_app.widgets.grid import show_grid
from roughlab_app.widgets.layout import lazy_tabs, show_next


def show_table(corrections: Corrections) -> None:
    frame = food_frame(corrections, current_translator())
    grid, form = st.columns([3, 2], gap="medium")
    with grid:
        picked = show_grid(frame, "foods", pick=True, preselect=True, height=320)
    with form:
        if picked:
            show_food_form(corrections.table[str(picked.row)], "food")
        else:
            st.info(_("Click a food to correct it."), icon=":material/touch_app:")


def show_changes(corrections: Corrections) -> None:
    changes = corrections.changes
    listing, files = st.columns([3, 2], gap="medium")
    with files:
        st.download_button(
            _("Save my corrections as a file"),
            corrections.to_json(),
            "food-corrections.json",
            "application/json",
            icon=":material/download:",
            help=_("For a colleague, or for the command `roughlab recipes --corrections`."),
            disabled=not changes,
        )
        st.file_uploader(
            _("Add corrections from a file"),
            "json",
            key="corrections_file",
            on_change=add_from_file,
            help=_("They are added to yours. Where the two differ, the file wins."),
        )
    with listing:
        if not changes:
            st.info(_("You have not changed anything yet."), icon=":material/info:")
            return
        rows = change_frame(corrections, current_translator(), language())
        picked = show_grid(rows, "food_changes", pick=True)
        chosen = changes[rows.index.get_loc(picked.row)] if picked else ""
        st.button(
            _("Undo the selected change"),
            key="undo_change",
            icon=":material/undo:",
            disabled=picked is None,
            on_click=correct,
            args=(lambda current: current.without(chosen),),
        )


def add_from_file() -> None:
    if file := st.session_state["corrections_file"]:
        correct(lambda corrections: corrections.merged(Corrections.from_json(file.getvalue())))


corrections = state.analysis().corrections
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(
        _("Natures and flavours are model-labelled, and traditions differ. Correct any that you doubt."),
        width="stretch",
    )
    if st.button(_("Add a food"), key="add_food", icon=":material/add:"):
        add_food()
    st.download_button(
        "CSV",
        partial(to_csv, food_frame(corrections, current_translator())),
        "foods.csv",
        "text/csv",
        icon=":material/download:",
        help=_("The whole food table, with your corrections."),
    )
show_refusal()
lazy_tabs(
    "foods_tab",
    {
        _("Food table"): partial(show_table, corrections),
        _("My corrections"): partial(show_changes, corrections),
    },
)
show_next("recipes")
