"""Recipes: from lists of ingredients to a decision table of natures."""

from functools import partial

import streamlit as st

from roughlab.exports.sheets import Sheets
from roughlab.messages import RoughLabError
from roughlab.tcm.frames import ingredient_frame, sums_frame
from roughlab.tcm.recipes import read_recipes
from roughlab.tcm.sums import RecipeSums, sum_recipes
from roughlab.tcm.unresolved import unknown_amounts, unknown_foods
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, current_translator, language
from roughlab_app.keys import Key
from roughlab_app.widgets.downloads import download_menu, sheet_files
from roughlab_app.widgets.feedback import show_error, show_notes, show_refusal
from roughlab_app.widgets.grid import numbered, show_grid
from roughlab_app.widgets.recipe_source import choose_counting, choose_reading, show_sources
from roughlab_app.widgets.text import escape
from roughlab_app.widgets.unresolved import show_unknown_amounts, show_unknown_foods
from roughlab_data.examples import EXAMPLES
from roughlab_data.recipes import SETTINGS, example_recipes

EXAMPLE = "recipes"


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
