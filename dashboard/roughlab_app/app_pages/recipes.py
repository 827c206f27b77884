"""Recipes: from lists of ingredients to a decision table of natures."""

from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from roughlab.exports.sheets import Sheets
from roughlab.exports.workbook import to_xlsx
from roughlab.messages import N_, RoughLabError
from roughlab.tables.read import sheet_names
from roughlab.tcm.frames import ingredient_frame, sums_frame
from roughlab.tcm.recipes import read_recipes, recipe_headings
from roughlab.tcm.sums import MIN_GRAMS, RecipeSums, sum_recipes
from roughlab.tcm.unresolved import unknown_amounts, unknown_foods
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, current_translator, language
from roughlab_app.keys import Key
from roughlab_app.widgets.downloads import download_menu, sheet_files
from roughlab_app.widgets.feedback import show_error, show_notes, show_refusal
from roughlab_app.widgets.grid import numbered, show_grid
from roughlab_app.widgets.reading import ENCODINGS
from roughlab_app.widgets.text import escape
from roughlab_app.widgets.unresolved import show_unknown_amounts, show_unknown_foods
from roughlab_data.examples import EXAMPLES
from roughlab_data.recipes import SETTINGS, example_recipes, template_frame

EXAMPLE = "recipes"
FILE_TYPES = ("csv", "tsv", "txt", "xlsx", "xls", "ods")
ROLES = {
    "recipe": N_("Column of names"),
    "ingredients": N_("Column of ingredients"),
    "amount": N_("Column of amounts, if any"),
    "label": N_("Column of labels"),
}


def open_recipes(name: str, content: bytes) -> None:
    st.session_state[Key.RECIPES] = (name, content)
    for choice in ("sheet", "encoding", *ROLES):
        st.session_state[f"recipes_{choice}"] = None


def open_file(key: str) -> None:
    if file := st.session_state[key]:
        open_recipes(file.name, file.getvalue())


def open_pasted() -> None:
    open_recipes(_("Pasted recipes"), st.session_state["recipes_pasted"].encode())


def show_sources(is_example: bool, content: bytes) -> None:
    template = template_frame(current_translator())
    key = f"recipes_file_{hash(content)}"  # A new key empties the uploader, so it never names a closed file.
    st.file_uploader(
        _("Upload recipes"),
        FILE_TYPES,
        key=key,
        on_change=partial(open_file, key),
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
        st.button(_("Read these recipes"), key="read_pasted", type="primary", on_click=open_pasted)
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
    choose = partial(st.selectbox, index=None, placeholder=_("Automatic"), persist_state="session", width=260)
    reading: dict[str, Any] = {}
    with suppress(RoughLabError):
        if sheets := cached("recipe_sheets", content, partial(sheet_names, content)):
            help = _("The sheet that holds the recipes.")
            reading["sheet"] = choose(_("Sheet"), sheets, key="recipes_sheet", help=help)
        else:
            help = _("Change this if the text looks garbled.")
            reading["encoding"] = choose(_("Encoding"), ENCODINGS, key="recipes_encoding", help=help)
        read = partial(recipe_headings, content, name=name, **reading)
        headings = cached("recipe_headings", (name, content, *reading.items()), read)
        help = _("Choose it if it was not found by its heading.")
        for role, label in ROLES.items():
            reading[role] = choose(_(label), headings, key=f"recipes_{role}", help=help)
    return reading


def choose_counting() -> tuple[float, bool, float]:
    """The least weight that counts, whether to add flavours, and the least share understood."""
    kept: dict[str, Any] = {"persist_state": "session"}
    flavours = st.toggle(
        _("Add the five flavours"),
        key="recipes_flavours",
        help=_("Five more columns: sour, bitter, sweet, pungent and salty."),
        **kept,
    )
    min_grams = st.number_input(
        _("Leave out ingredients under (g)"),
        min_value=0.0,
        value=MIN_GRAMS,
        step=1.0,
        format="%g",
        key="recipes_min_grams",
        help=_("The paper leaves out ingredients under 10 g."),
        **kept,
    )
    percent = st.slider(
        _("Use only recipes understood to at least (%)"),
        0,
        100,
        step=5,
        key="recipes_min_understood",
        help=_("At 100, no recipe with an unknown food or amount goes into the table."),
        **kept,
    )
    return min_grams, flavours, percent / 100


def show_sums(sums: RecipeSums, flavours: bool, is_example: bool) -> None:
    frame = numbered(sums_frame(sums, flavours))
    if is_example:
        frame["label"] = frame["label"].map(_)
    frame = frame.rename(columns=_)
    config = {name: st.column_config.NumberColumn(format="%g", width=54) for name in frame.columns[3:]}
    config[_("recipe")] = st.column_config.TextColumn(width=190, pinned=True)
    config[_("understood")] = st.column_config.ProgressColumn(
        format="%.0f%%", min_value=0, max_value=100, width=95
    )
    grid, details = st.columns([7, 4])
    with grid:
        picked = show_grid(
            frame,
            "recipe_sums",
            pick=True,
            preselect=True,
            column_config=config,
            height=min(315, 35 * len(frame) + 38),
        )
    with details:
        if picked is None:
            st.info(_("Click a recipe to see how it was read."), icon=":material/touch_app:")
            return
        recipe = sums.recipes[frame.index.get_loc(picked.row)]
        st.markdown(f"**{escape(recipe.recipe.name)}**")
        lines = ingredient_frame([recipe], current_translator(), language()).iloc[:, 2:]
        st.dataframe(lines, hide_index=True, placeholder="")


def find_rules(sums: RecipeSums, flavours: bool, name: str | None) -> None:
    """`name` is the file's, or `None` for the example."""
    table = sums.to_table(flavours)
    if table.digest != state.table().digest:  # Else the choices made on other pages still hold.
        state.open_table(table, name or EXAMPLE, None if name else EXAMPLE, **SETTINGS)
    st.switch_page("app_pages/rules.py")


def offer_downloads(sums: RecipeSums, flavours: bool) -> None:
    translate, code = current_translator(), language()

    def sheets() -> Sheets:
        details = ingredient_frame(sums.recipes, translate, code)
        return {"recipes": sums.to_frame(flavours), "ingredients": details}

    download_menu("recipe_downloads", partial(sheet_files, "recipe-sums", sheets, ("xlsx", "csv")))


name, content = st.session_state.get(Key.RECIPES, (None, b""))
with st.container(horizontal=True, vertical_alignment="center"):
    show_sources(name is None, content)
    reading = {}
    if name:
        with st.popover(_("Choose columns"), icon=":material/view_column:"):
            reading = choose_reading(name, content)
    with st.popover(_("How to count"), icon=":material/tune:"):
        min_grams, flavours, min_understood = choose_counting()

source = (content, *reading.items())
book = (
    cached("recipe_book", source, partial(read_recipes, content, name=name, **reading))
    if name
    else example_recipes()
)
corrections = state.analysis().corrections
weigh = partial(sum_recipes, book, corrections, min_grams)
sums = results.cached_job(
    "recipe_sums", (name, source, corrections, min_grams), _("Reading the recipes…"), weigh
)
kept = sums.at_least(min_understood)
foods, amounts = unknown_foods(sums), unknown_amounts(sums)

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container(gap=None, width="stretch"):
        summary = _("Recipes: {recipes:,} · ingredients understood: {share:.1%} · sums are in units of 10 g")
        st.markdown(f"**{summary.format(recipes=len(sums.recipes), share=sums.understood)}**")
        st.caption(escape(name or _(EXAMPLES[EXAMPLE].credit)))
    offer_downloads(kept, flavours)
    label = _("Find rules in {count:,} recipes").format(count=len(kept.learnable))
    wanted = st.button(
        label, key="find_rules", type="primary", icon=":material/arrow_forward:", icon_position="right"
    )
with st.container():
    show_refusal()
    if kept.warning:
        remedy = _("Resolve them below, or leave them out under “How to count”.")
        st.warning(f"{escape(kept.warning.worded(_))} {remedy}", icon=":material/warning:")
    if wanted:
        try:
            find_rules(kept, flavours, name)
        except RoughLabError as error:
            show_error(error)

titles = {
    "sums": _("Sums"),
    "foods": _("Unknown foods: {count:,}").format(count=len(foods)),
    "amounts": _("Unknown amounts: {count:,}").format(count=len(amounts)),
}
# Not tabs: those would jump back to the first whenever a count in their labels changed.
view = st.segmented_control(
    _("Sums"),
    titles,
    default="sums",
    required=True,
    format_func=titles.__getitem__,
    key="recipes_view",
    label_visibility="collapsed",
)
if view == "foods":
    show_unknown_foods(foods, corrections.table)
elif view == "amounts":
    show_unknown_amounts(amounts)
else:
    show_sums(sums, flavours, is_example=name is None)
show_notes((*kept.notes, *book.notes))
