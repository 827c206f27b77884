"""Foods: look up, correct and extend the table of natures and flavours."""

from functools import partial

import pandas as pd
import streamlit as st

from roughlab.exports.formats import to_csv
from roughlab.tcm.corrections import Corrections, UnitWeight
from roughlab.tcm.foods import Food, bundled_foods
from roughlab.tcm.frames import food_frame
from roughlab_app import state
from roughlab_app.i18n import _, current_translator, language
from roughlab_app.views.foods import add_food, correct, show_food_form, show_refusal
from roughlab_app.views.unresolved import unit_in_words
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


def described(change: Food | UnitWeight | str, corrections: Corrections) -> tuple[str, str]:
    """What was changed, and how."""
    if isinstance(change, str):
        return change, _("Not an ingredient")
    if isinstance(change, UnitWeight):
        weight = _("{amount}: {grams:g} g").format(amount=unit_in_words(change.unit), grams=change.grams)
        return corrections.table[change.food_id].name(language()), weight
    before = bundled_foods().by_id.get(change.id)
    if before is None:
        return change.name(language()), _("Added, as {nature}").format(nature=_(change.nature))
    natures = [f"{_(before.nature)} → {_(change.nature)}"] * (before.nature != change.nature)
    names = [f"+ {name}" for name in change.names if name not in before.names]
    return change.name(language()), ", ".join(natures + names) or _("Details changed")


def show_changes(corrections: Corrections) -> None:
    changes: list[Food | UnitWeight | str] = [*corrections.foods, *corrections.weights, *corrections.skipped]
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
        rows = pd.DataFrame(
            [described(change, corrections) for change in changes], columns=[_("Food"), _("Your change")]
        )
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
