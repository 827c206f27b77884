"""Correcting the food table: the form for one food, and the one way a correction is made."""

import re
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab.tcm.corrections import Corrections
from roughlab.tcm.foods import FLAVOURS, GROUPS, NATURES, NO_NATURE, Food
from roughlab_app import state
from roughlab_app.i18n import _, current_translator
from roughlab_app.widgets.feedback import attempt, show_error


def correct(change: Callable[[Corrections], Corrections]) -> None:
    """For a widget's callback: change the corrections, or leave them and remember why."""
    attempt(lambda: state.correct(change(state.analysis().corrections)))


def show_food_form(food: Food, key: str) -> None:
    """Edit `food`, or add it if it has no id."""
    translate = current_translator()
    natures = (*NATURES, NO_NATURE)
    # The key changes with the food, so that the fields never show another food's values.
    with st.form(f"{key}_{hash(food)}", border=False):
        left, right = st.columns(2)
        name_zh = left.text_input(_("Chinese name"), food.name_zh, help=_("One of the two names is enough."))
        name_en = right.text_input(_("English name"), food.name_en, help=_("One of the two names is enough."))
        nature = left.selectbox(
            _("Nature"),
            natures,
            natures.index(food.nature) if food.id else None,
            format_func=translate,
            placeholder=_("Choose"),
            help=_("The sum that this food counts towards. Water and stock have none."),
        )
        group = right.selectbox(
            _("Food group"),
            GROUPS,
            list(GROUPS).index(food.group),
            format_func=lambda each: translate(GROUPS[each]),
            help=_("Decides which forms of it, such as slices or powder, are recognised."),
        )
        flavours = st.pills(
            _("Flavours"),
            FLAVOURS,
            selection_mode="multi",
            default=food.flavours,
            format_func=translate,
            help=_("Its whole weight counts towards each of its flavours."),
        )
        synonyms = st.text_input(
            _("Other names"),
            ", ".join(food.synonyms),
            help=_("Names that recipes use for it, with commas between."),
        )
        note = st.text_input(_("Remark"), food.note, help=_("Your source or reason."))
        if not st.form_submit_button(_("Save this food"), type="primary"):
            return
    if nature is None:
        st.error(_("Choose its nature."), icon=":material/error:")
        return
    edited = replace(
        food,
        name_zh=name_zh.strip(),
        name_en=name_en.strip(),
        synonyms=tuple(filter(None, map(str.strip, re.split("[,;，；、]", synonyms)))),
        group=group,
        nature=nature,
        flavours=tuple(flavours),
        other_natures=tuple(other for other in food.other_natures if other != nature),
        note=note.strip(),
    )
    try:
        state.correct(state.analysis().corrections.with_food(edited))
    except RoughLabError as error:
        show_error(error)
    else:
        st.rerun()


def add_food(name: str = "") -> None:
    """Open the form for a new food, in a dialog."""
    blank = Food("", "", name) if name.isascii() else Food("", name, "")
    st.dialog(_("Add a food"))(show_food_form)(blank, "new_food")
