"""Which recipes are open and how they are read and counted. The choices are kept for the next visit."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from roughlab.exports.workbook import to_xlsx
from roughlab.messages import N_, RoughLabError
from roughlab.tables.read import sheet_names
from roughlab.tcm.columns import may_list_ingredients
from roughlab.tcm.recipes import holds_recipes, recipe_headings
from roughlab.tcm.sums import MIN_GRAMS
from roughlab_app import saving, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, current_translator
from roughlab_app.keys import Key
from roughlab_app.widgets.opening import current_upload
from roughlab_app.widgets.reading import ENCODINGS
from roughlab_data.recipes import template_frame

FILE_TYPES = ("csv", "tsv", "txt", "xlsx", "xls", "ods")
ROLES = {
    "recipe": N_("Column of names"),
    "ingredients": N_("Column of ingredients"),
    "amount": N_("Column of amounts, if any"),
    "label": N_("Column of labels"),
}
_CHOICES = "recipe_choices"
_FIRST_CHOICES = {"version": 1, "flavours": False, "min_grams": MIN_GRAMS, "min_understood": 0}
_MOST_BYTES_TRIED = 2_000_000


def _choices() -> dict[str, Any]:
    if _CHOICES not in st.session_state:
        st.session_state[_CHOICES] = _FIRST_CHOICES | (saving.kept(_CHOICES) or {})
    return st.session_state[_CHOICES]


def _choose(**changes: Any) -> None:
    st.session_state[_CHOICES] = _choices() | changes
    saving.keep(_CHOICES, _choices())


def _tied(name: str, value: Any) -> dict[str, Any]:
    return state.showing(f"recipes_{name}", value, lambda chosen: _choose(**{name: chosen}))


def _open(name: str, content: bytes) -> None:
    st.session_state[Key.RECIPES] = (name, content)
    _choose(**dict.fromkeys(("sheet", "encoding", *ROLES)))


def _open_file(key: str) -> None:
    if file := st.session_state[key]:
        _open(file.name, file.getvalue())


def _open_pasted() -> None:
    _open(_("Pasted recipes"), st.session_state["recipes_pasted"].encode())
    _choose(encoding="utf_8")


def offer_as_recipes() -> None:
    """If recipes were uploaded as if they were a decision table, lead to the page that weighs them."""
    upload = current_upload()
    if not upload or len(upload.content) > _MOST_BYTES_TRIED:
        return
    if not may_list_ingredients(upload.columns if upload.error else state.table().frame.columns):
        return
    if cached("holds_recipes", upload.content, partial(holds_recipes, upload.content, name=upload.name)):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                _("This file looks like recipes. To find rules, their ingredients must be summed first."),
                icon=":material/soup_kitchen:",
            )
            if st.button(_("Open it as recipes"), type="primary", key="open_as_recipes"):
                _open(upload.name, upload.content)
                st.switch_page("app_pages/recipes.py")


def show_sources(is_example: bool, content: bytes) -> None:
    template = template_frame(current_translator())
    key = f"recipes_file_{hash(content)}"  # A new key empties the uploader, so it never names a closed file.
    st.file_uploader(
        _("Upload recipes"),
        FILE_TYPES,
        key=key,
        on_change=partial(_open_file, key),
        label_visibility="collapsed",
        width="stretch",
    )
    with st.popover(_("Paste recipes"), icon=":material/content_paste:"):
        st.text_area(
            _("Copy the columns recipe, ingredients and label from a spreadsheet, or type them like this."),
            placeholder=template.to_csv(index=False),
            key="recipes_pasted",
            height=160,
            width=520,
        )
        st.button(_("Read these recipes"), key="read_pasted", type="primary", on_click=_open_pasted)
    if is_example:
        st.download_button(
            _("Template"),
            partial(to_xlsx, {_("Recipes"): template}),
            _("recipe-template") + ".xlsx",
            on_click="ignore",
            icon=":material/description:",
            help=_("A file to fill in. A row per ingredient (recipe, ingredient, amount, label) works too."),
        )
    else:
        st.button(
            _("Back to the example"),
            key="recipes_example",
            on_click=partial(st.session_state.pop, Key.RECIPES),
        )


def choose_reading(name: str, content: bytes) -> dict[str, Any]:
    """Keywords for `read_recipes`. A file that cannot be read offers no columns, and is explained below."""

    def choose(choice: str, label: str, options: tuple[str, ...], help: str) -> str | None:
        chosen = _choices().get(choice)
        tied = _tied(choice, chosen if chosen in options else None)
        return st.selectbox(label, options, None, placeholder=_("Automatic"), help=help, width=260, **tied)

    reading: dict[str, Any] = {}
    with suppress(RoughLabError):
        if sheets := cached("recipe_sheets", content, partial(sheet_names, content)):
            help = _("The sheet that holds the recipes.")
            reading["sheet"] = choose("sheet", _("Sheet"), sheets, help)
        else:
            help = _("Change this if the text looks garbled.")
            reading["encoding"] = choose("encoding", _("Encoding"), ENCODINGS, help)
        read = partial(recipe_headings, content, name=name, **reading)
        headings = cached("recipe_headings", (name, content, *reading.items()), read)
        help = _("Choose it if it was not found by its heading.")
        for role, label in ROLES.items():
            reading[role] = choose(role, _(label), headings, help)
    return reading


def choose_counting() -> tuple[float, bool, float]:
    """The least weight that counts, whether to add flavours, and the least share understood."""
    tied = {name: _tied(name, _choices()[name]) for name in ("flavours", "min_grams", "min_understood")}
    flavours = st.toggle(
        _("Add the five flavours"),
        help=_("Five more columns: sour, bitter, sweet, pungent and salty."),
        **tied["flavours"],
    )
    min_grams = st.number_input(
        _("Leave out ingredients under (g)"),
        min_value=0.0,
        step=1.0,
        format="%g",
        help=_("The paper leaves out ingredients under 10 g."),
        **tied["min_grams"],
    )
    percent = st.slider(
        _("Use only recipes understood to at least (%)"),
        0,
        100,
        step=5,
        help=_("At 100, no recipe with an unknown food or amount goes into the table."),
        **tied["min_understood"],
    )
    return min_grams, flavours, percent / 100
