"""The nutrient figures behind the plans, and the user's own composition table."""

from functools import partial
from typing import Any

import streamlit as st

from roughlab.diet.pantry import Pantry, bundled_pantry
from roughlab.diet.pantry_file import read_pantry, template_frame
from roughlab.diet.reports import pantry_frame
from roughlab.exports.workbook import to_xlsx
from roughlab.messages import Note
from roughlab.tables.options import EXTENSIONS
from roughlab_app import diet_state
from roughlab_app.diet_state import diet
from roughlab_app.i18n import _, language
from roughlab_app.widgets.feedback import attempt, show_notes, show_refusal
from roughlab_app.widgets.grid import show_grid


def use(pantry: Pantry, notes: tuple[Note, ...] = ()) -> None:
    diet_state.change(pantry=pantry, liked=tuple(food for food in diet().liked if food in pantry.by_id))
    st.session_state["diet_pantry_notes"] = notes


def open_table() -> None:
    if file := st.session_state["diet_pantry_file"]:
        own = read_pantry(file.getvalue(), name=file.name, alone=st.session_state["diet_pantry_alone"])
        use(own.pantry, own.notes)


with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(
        _(
            "Per 100 g of the edible part. TFDA is Taiwan's Food Nutrient Database; "
            "FNDDS is the USDA's, 2017–2018."
        ),
        width="stretch",
    )
    if diet().pantry is not bundled_pantry():
        st.button(_("Back to the bundled foods"), on_click=use, args=(bundled_pantry(),))
    with st.popover(_("Load your own table"), icon=":material/upload:", key="diet_pantry_upload"):
        reread: dict[str, Any] = {"on_change": attempt, "args": (open_table,)}
        st.file_uploader(
            _(
                "A food's name and the nine nutrients per 100 g. "
                "A new food also needs a role and what it contains."
            ),
            EXTENSIONS,
            key="diet_pantry_file",
            **reread,
        )
        alone_help = _("Otherwise they join the bundled foods, and replace those of the same name.")
        st.toggle(_("Plan with my foods only"), help=alone_help, key="diet_pantry_alone", **reread)
        st.download_button(
            _("Download a template"),
            partial(to_xlsx, {"foods": template_frame(language(), _)}),
            "foods.xlsx",
            on_click="ignore",
        )
show_refusal()
show_notes(st.session_state.get("diet_pantry_notes", ()))
names = {_("Food"): st.column_config.TextColumn(width=130, pinned=True)}
show_grid(pantry_frame(diet().pantry, language(), _), "diet_foods", height=460, column_config=names)
