"""Balanced days for one person, which they can change food by food."""

import json
from functools import partial

import streamlit as st

from roughlab.diet.natures import meal_sums, meal_verdicts, verdicts_on_offer
from roughlab.diet.nutrients import MEALS
from roughlab.diet.plan import Day, Plan
from roughlab.diet.reports import (
    days_frame,
    intake_frame,
    menu_frame,
    pagoda_frame,
    plan_json,
    shopping_frame,
)
from roughlab.exports.workbook import to_xlsx
from roughlab.tcm.foods import NATURES
from roughlab.tcm.names import listed
from roughlab.tcm.sums import GRAMS_PER_POINT
from roughlab_app import diet_state, results, reviewing
from roughlab_app.charts.bars import shares_chart
from roughlab_app.charts.diet import intake_chart
from roughlab_app.charts.palette import NATURE_COLOURS
from roughlab_app.diet_state import bound, diet, food_name
from roughlab_app.i18n import _, current_translator, language
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.diet_menu import show_edits, show_menu
from roughlab_app.widgets.diet_profile import group_labels, show_exclusions, show_own_targets, show_person
from roughlab_app.widgets.feedback import show_notes
from roughlab_app.widgets.layout import lazy_tabs, show_next
from roughlab_app.widgets.status import show_credit
from roughlab_app.widgets.text import escape

DAYS_IN_WEEK = 7


def show_wishes() -> None:
    warmth = {-1: _("Cooler"), 0: _("Either"), 1: _("Warmer")}
    label = warmth[diet().warmth] if diet().warmth else _("Natures")
    with st.popover(label, icon=":material/thermostat:", key="diet_natures"):
        st.segmented_control(
            _("The day's nature"),
            warmth,
            format_func=warmth.__getitem__,
            required=True,
            help=_("Lean towards foods that tradition calls cool or warm. The nutrients come first."),
            **bound("warmth"),
        )
        rules = diet_state.recipe_rules()
        classes = {
            name: results.wording().value(name) for name in (verdicts_on_offer(rules) if rules else ())
        }
        if diet().favoured not in classes:
            diet_state.change(favoured=None)
        st.selectbox(
            _("Meals of which the recipe rules say"),
            classes,
            None,
            format_func=classes.__getitem__,
            placeholder=_("Anything"),
            disabled=not classes,
            help=_("Steer each meal towards this verdict, as far as the nutrients allow."),
            **bound("favoured"),
        )


def show_length() -> None:
    with st.popover(
        _("Days: {count}").format(count=diet().days), icon=":material/calendar_month:", key="diet_length"
    ):
        st.slider(_("Days to plan"), 1, 14, help=_("Each day is balanced on its own."), **bound("days"))
        st.slider(
            _("Most days a week for one food"),
            1,
            7,
            help=_("Rice, oil, milk and eggs may come every day."),
            **bound("most_repeats"),
        )


def show_heading(plan: Plan) -> int:
    """The day picker, that day's verdict and the downloads. Returns the day's number from 0."""
    with st.container(horizontal=True, vertical_alignment="center"):
        number = 0
        if len(plan.days) > 1:
            name = _("Day {number}") if len(plan.days) <= DAYS_IN_WEEK else "{number}"
            labels = [
                name.format(number=at) + ("" if day.is_balanced else " ✗")
                for at, day in enumerate(plan.days, 1)
            ]
            number = st.segmented_control(
                _("Day"),
                range(len(labels)),
                default=0,
                format_func=labels.__getitem__,
                required=True,
                label_visibility="collapsed",
                key=f"diet_day_of_{len(labels)}",
            )
        day = plan.days[number]
        st.badge(
            _("{met} of 9 nutrients within ±10% · mean error {error:.1%}").format(
                met=day.nutrients_met, error=day.mean_error
            ),
            color="green" if day.is_balanced else "red",
            icon=":material/check:" if day.is_balanced else ":material/warning:",
        )
        st.space("stretch")
        offer_downloads(plan)
    return number


def offer_downloads(plan: Plan) -> None:
    words = (language(), current_translator())
    sheets = {
        _("All days"): partial(days_frame, plan, *words),
        _("Menu"): partial(menu_frame, plan, *words),
        _("Shopping list"): partial(shopping_frame, plan, *words),
    }
    st.download_button(
        _("Plan and shopping list"),
        lambda: to_xlsx({title: make() for title, make in sheets.items()}),
        _("meal-plan") + ".xlsx",
        icon=":material/download:",
        key="diet_workbook",
        on_click="ignore",
    )
    st.download_button(
        "JSON",
        lambda: json.dumps(plan_json(plan), indent=2),
        "meal-plan.json",
        "application/json",
        key="diet_json",
        on_click="ignore",
    )


def show_nutrients(day: Day) -> None:
    chart, table = st.columns(2)
    with chart:
        show_chart(intake_chart(day.deviations, _), "intake", _("Intake against target"))
    table.dataframe(intake_frame(day, _), hide_index=True, placeholder="", height="content")
    st.caption(
        _(
            "Targets: Chinese Dietary Reference Intakes (WS/T 578.1-2017 and the 2013 edition). "
            "Cooking losses are not counted."
        )
    )


def show_pagoda(day: Day) -> None:
    st.dataframe(pagoda_frame(day, _), hide_index=True, height="content", width=640)
    st.caption(
        _("Chinese Food Guide Pagoda, 2022. Where a group and a nutrient pull apart, the nutrient wins.")
    )


def show_natures(day: Day) -> None:
    chart, verdicts = st.columns(2, gap="large")
    grams = (meal_sums(day)[list(NATURES)] * GRAMS_PER_POINT).rename(
        index=lambda meal: _(MEALS[meal]), columns=_
    )
    with chart:
        colours = dict(zip(grams.columns, NATURE_COLOURS, strict=True))
        show_chart(shares_chart(grams, colours, _("Grams")), "meal_natures", _("Each meal's five natures"))
    with verdicts:
        show_verdicts(day)
    if diet_state.recipe_rules():
        show_credit()


def show_verdicts(day: Day) -> None:
    rules, wording = diet_state.recipe_rules(), results.wording()
    if not rules:
        st.info(_("Open a table of recipes, and its rules will speak of each meal."))
        st.page_link("app_pages/recipes.py")
        return
    if reviewing.accepted_rules():
        st.caption(_("By the rules that reviewers accepted."))
    else:
        st.caption(_("No rule has been accepted yet, so these are mined rules that nobody has rejected."))
    for verdict in meal_verdicts(day, rules):
        meal, rule = _(MEALS[verdict.meal]), verdict.rule
        if rule is None:
            st.markdown(f"**{meal}** · {_('No rule matches this meal.')}")
            continue
        said = _("The rules disagree.") if verdict.deferred else escape(wording.value(rule.decision))
        evidence = _(
            "Right for {correct:g} of {matched:g} recipes; {share:.0%} of all recipes are in this class."
        ).format(correct=rule.correct, matched=rule.matched, share=rule.class_weight / rule.total_weight)
        st.markdown(
            f"**{meal}** · {said}  \n:gray[:small[{escape(wording.rule(rule))}]]  \n:gray[:small[{evidence}]]"
        )


def show_left_out() -> None:
    for word, barred in diet_state.exclusions().by_word:
        foods = [food_name(food.id) for food in diet().pantry if food.id in barred]
        left_out = escape(listed(foods, None)) or _("No food that we plan holds this.")
        st.markdown(f"**{escape(group_labels().get(word, word))}** · {left_out}")


def show_all_days(plan: Plan) -> None:
    st.table(days_frame(plan, language(), _).astype(str).map(escape), hide_index=True)


def show_shopping(plan: Plan) -> None:
    st.dataframe(shopping_frame(plan, language(), _), hide_index=True, height="content", width=720)


with st.container(horizontal=True, vertical_alignment="bottom"):
    show_person()
    show_exclusions()
    show_own_targets()
    show_wishes()
    show_length()
show_edits()
plan = diet_state.plan()
number = show_heading(plan)
day = plan.days[number]
if day.notes:
    st.warning("  \n".join(escape(note.worded(_)) for note in day.notes), icon=":material/warning:")
show_menu(day, number)
show_notes(plan.notes)
tabs = {
    _("Nutrients"): partial(show_nutrients, day),
    _("Food groups"): partial(show_pagoda, day),
    _("Natures and rules"): partial(show_natures, day),
    _("Shopping list"): partial(show_shopping, plan),
}
if len(plan.days) > 1:
    tabs[_("All days")] = partial(show_all_days, plan)
if diet().exclusions:
    tabs[_("Excluded foods")] = partial(show_left_out)
lazy_tabs("diet_tabs", tabs)
st.caption(_("Weights are of the edible part, without bone, shell or peel. This is not medical advice."))
show_next("diet_swarm")
