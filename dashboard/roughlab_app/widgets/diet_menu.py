"""A day's three meals, in which each food can be locked, swapped or banned."""

from collections.abc import Callable

import streamlit as st

from roughlab.diet.edits import Edits
from roughlab.diet.nutrients import ENERGY, MEALS
from roughlab.diet.pantry import ROLES
from roughlab.diet.plan import Day, Item
from roughlab.diet.planner import MOST_LOCKED_G
from roughlab.diet.request import Lock
from roughlab.tcm.names import listed
from roughlab_app import diet_state
from roughlab_app.diet_state import diet, food_name
from roughlab_app.i18n import _
from roughlab_app.widgets.text import escape


def show_menu(day: Day, number: int) -> None:
    columns = st.columns(len(MEALS), border=True, gap="xsmall")
    for column, (meal, label), share in zip(columns, MEALS.items(), day.meal_shares, strict=True):
        with column.container(gap=None):
            kcal = sum(item.nutrients[ENERGY] for item in day.meal(meal))
            st.markdown(f"**{_(label)}** :gray[· {_energy(kcal)} · {share:.0%}]")
            for item in day.meal(meal):
                _show_item(item, number)
            _offer_more(meal, number)
    st.caption(_("Click a food to lock, swap or ban it."))


def show_edits() -> None:
    """Say what has been locked, swapped out and banned, and offer to undo it."""
    edits = diet().edits
    lists = {
        _("Locked: {foods}"): [lock.food for lock in edits.locks],
        _("Swapped out: {foods}"): sorted(food for _day, food in edits.dropped),
        _("Banned: {foods}"): sorted(edits.banned),
    }
    said = [text.format(foods=listed(map(food_name, foods), None)) for text, foods in lists.items() if foods]
    if said:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(escape(" · ".join(said)), width="content")
            st.button(
                _("Undo these changes"),
                type="tertiary",
                icon=":material/undo:",
                key="diet_undo",
                on_click=_keep,
                args=(Edits(),),
            )


def _show_item(item: Item, number: int) -> None:
    edits, food = diet().edits, item.food
    place = (number, item.meal, food.id)
    is_locked = edits.is_locked(*place)
    remarks = " · ".join(map(_, item.food.remarks))
    label = f"{escape(food_name(food.id))} **{item.grams:g} {_('g')}**"
    label += f" :gray[:small[{remarks}]]" if remarks else ""
    key = f"{number}_{item.meal}_{food.id}"
    with st.popover(
        label, type="tertiary", icon=":material/lock:" if is_locked else None, key=f"diet_item_{key}"
    ):
        st.caption(f"{_(ROLES[food.role])} · {_energy(item.nutrients[ENERGY])}")
        with st.container(horizontal=True):
            toggled = (
                edits.unlock(*place)
                if is_locked
                else edits.lock(Lock(food.id, item.meal, item.grams, number))
            )
            actions = (
                ("lock", _("Unlock") if is_locked else _("Lock"), _("Keep this food and amount."), toggled),
                ("swap", _("Swap"), _("Plan this day with something else."), edits.swap(*place)),
                ("ban", _("Ban"), _("Leave this food out of every day."), edits.ban(food.id)),
            )
            for action, text, help, edited in actions:
                st.button(text, help=help, key=f"diet_{action}_{key}", on_click=_keep, args=(edited,))
        grams_key, other_key = f"diet_grams_{key}_{item.grams}", f"diet_other_{key}"
        st.number_input(
            _("Lock at this many grams"),
            min(item.grams, 1.0),
            float(MOST_LOCKED_G),
            item.grams,
            food.step_g,
            format="%g",
            key=grams_key,
            on_change=lambda: _keep(
                edits.lock(Lock(food.id, item.meal, st.session_state[grams_key], number))
            ),
        )
        _pick_food(
            _("Swap for"),
            [
                name
                for name in _allowed(item.meal)
                if diet().pantry[name].role == food.role and name != food.id
            ],
            other_key,
            lambda other: edits.swap(*place, other),
        )


def _energy(kcal: float) -> str:
    return _("{energy:.0f} kcal").format(energy=kcal)


def _offer_more(meal: str, number: int) -> None:
    with st.popover(f":gray[{_('Add to this meal')}]", type="tertiary", icon=":material/add:"):
        _pick_food(
            _("Lock this food into the meal"),
            _allowed(None),
            f"diet_add_{number}_{meal}",
            lambda food: diet().edits.lock(Lock(food, meal, day=number)),
        )


def _pick_food(label: str, foods: list[str], key: str, edited: Callable[[str], Edits]) -> None:
    def picked() -> None:
        food, st.session_state[key] = st.session_state[key], None
        if food:
            _keep(edited(food))

    names = {food: food_name(food) for food in foods}
    st.selectbox(
        label,
        names,
        None,
        format_func=names.__getitem__,
        placeholder=_("Choose a food"),
        key=key,
        on_change=picked,
    )


def _allowed(meal: str | None) -> list[str]:
    barred = diet_state.exclusions().barred
    return [food.id for food in diet().pantry if food.id not in barred and meal in (None, *food.meals)]


def _keep(edits: Edits) -> None:
    diet_state.change(edits=edits)
