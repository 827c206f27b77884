"""Ingredients that were not understood, each with the means to resolve it."""

import math

import pandas as pd
import streamlit as st

from roughlab.tcm.amounts import HEAVIEST_GRAMS
from roughlab.tcm.corrections import UnitWeight
from roughlab.tcm.foods import FoodTable
from roughlab.tcm.frames import unit_in_words
from roughlab.tcm.matching import similar_foods
from roughlab.tcm.names import listed
from roughlab.tcm.unresolved import UnknownAmount, UnknownFood
from roughlab_app.i18n import _, language
from roughlab_app.widgets.food_form import add_food, correct
from roughlab_app.widgets.text import escape

FOODS_PER_PAGE = 6


def show_unknown_foods(unknown: list[UnknownFood], foods: FoodTable) -> None:
    if not unknown:
        st.success(_("Every food is known."), icon=":material/check:")
        return
    pages = math.ceil(len(unknown) / FOODS_PER_PAGE)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(_("Say which food each is. Your answer holds for every recipe."), width="stretch")
        page = st.pagination(pages, max_visible_pages=5, key=f"unknown_page_of_{pages}") if pages > 1 else 1
    names = {food.id: " ".join(filter(None, (food.name_zh, food.name_en))) for food in foods}
    for each in unknown[(page - 1) * FOODS_PER_PAGE : page * FOODS_PER_PAGE]:
        _show_unknown_food(each, foods, names)


def _show_unknown_food(unknown: UnknownFood, foods: FoodTable, names: dict[str, str]) -> None:
    def resolve(food_id: str | None) -> None:
        if food_id:
            correct(lambda corrections: corrections.with_synonym(unknown.name, food_id))

    key = f"unknown_{unknown.name}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        where = _("Used in: {recipes}").format(recipes=listed(unknown.recipes))
        st.markdown(
            f"**{escape(unknown.name)}** :gray[× {len(unknown.recipes)}]", help=escape(where), width=180
        )
        with st.container(horizontal=True, gap="xsmall", width="stretch"):
            similar = similar_foods(unknown.name, foods)
            if not similar:
                st.caption(_("No food has a similar name."))
            for food in similar:
                st.button(
                    escape(food.name(language())) + "?",
                    key=f"{key}_is_{food.id}",
                    on_click=resolve,
                    args=(food.id,),
                )
        st.selectbox(
            _("Another food"),
            names,
            None,
            format_func=names.__getitem__,
            placeholder=_("Another food"),
            label_visibility="collapsed",
            width=180,
            key=f"{key}_other",
            on_change=lambda: resolve(st.session_state[f"{key}_other"]),
        )
        if st.button(_("Add a food"), key=f"{key}_new", icon=":material/add:", type="tertiary"):
            add_food(unknown.name)
        st.button(
            _("Not an ingredient"),
            key=f"{key}_skip",
            icon=":material/block:",
            type="tertiary",
            help=_("Pass over these words, such as a remark or a utensil."),
            on_click=correct,
            args=(lambda corrections: corrections.with_skipped(unknown.name),),
        )


def show_unknown_amounts(unknown: list[UnknownAmount]) -> None:
    if not unknown:
        st.success(_("Every amount is known."), icon=":material/check:")
        return
    top = st.container(horizontal=True, vertical_alignment="center")
    top.caption(
        _("These weights are a model's suggestions. Edit or clear them; none counts until you agree."),
        width="stretch",
    )
    grams = _("Weighs (g)")
    columns = {
        _("Food"): [each.food.name(language()) for each in unknown],
        _("For example"): [each.example for each in unknown],
        _("Used in"): [listed(each.recipes, 3) for each in unknown],
        _("This much"): [unit_in_words(each.unit, _) for each in unknown],
        grams: pd.Series([each.suggested_grams for each in unknown], dtype=float),
    }
    edited = st.data_editor(
        pd.DataFrame(columns),
        key=f"amounts_{hash(tuple(unknown))}",
        hide_index=True,
        placeholder="",
        disabled=[heading for heading in columns if heading != grams],
        column_config={grams: st.column_config.NumberColumn(min_value=0, max_value=HEAVIEST_GRAMS)},
    )
    weights = [
        UnitWeight(each.food.id, each.unit, float(weight))
        for each, weight in zip(unknown, edited[grams], strict=True)
        if pd.notna(weight)
    ]
    if top.button(_("Use these weights"), key="use_weights", type="primary"):
        correct(lambda corrections: corrections.with_weights(weights))
        st.rerun()
