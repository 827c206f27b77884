"""Who the plan is for, and what they will not eat."""

from functools import partial

import streamlit as st

from roughlab.diet.avoidances import AVOIDANCES
from roughlab.diet.intakes import ACTIVITIES, OLDEST, SEXES, STAGES, YOUNGEST
from roughlab.diet.nutrients import NUTRIENTS
from roughlab_app import diet_state, state
from roughlab_app.diet_state import bound, diet, food_name
from roughlab_app.i18n import _, language


def choose(
    field: str, label: str, options: dict[str, str], help: str, width: int, placeholder: str | None = None
) -> None:
    """A select box for a field of the diet, among options whose labels are our own texts."""
    labels = {key: _(text) for key, text in options.items()}
    st.selectbox(
        label,
        labels,
        None if placeholder else 0,
        format_func=labels.__getitem__,
        help=help,
        width=width,
        placeholder=placeholder,
        **bound(field),
    )


def show_person() -> None:
    choose("sex", _("Sex"), SEXES, _("Sets the reference intakes."), 120)
    st.number_input(_("Age"), YOUNGEST, OLDEST, help=_("In years."), width=90, **bound("age"))
    activity_help = _("Light: desk work. Moderate: mostly on your feet. Heavy: manual work or daily sport.")
    choose("activity", _("Activity"), ACTIVITIES, activity_help, 185)


def group_labels() -> dict[str, str]:
    """The groups that can be excluded, by their key, in the visitor's language."""
    return {avoidance.words[0]: _(avoidance.label) for avoidance in AVOIDANCES}


def show_exclusions() -> None:
    labels = group_labels()
    foods = [name for food in diet().pantry if (name := food_name(food.id)) not in labels.values()]
    st.multiselect(
        _("Never include"),
        list(dict.fromkeys([*labels, *foods, *diet().exclusions])),
        format_func=lambda word: labels.get(word, word),
        accept_new_options=True,
        placeholder=_("Allergens, diets or any food"),
        help=_("Pick a group, or type any food in English or Chinese. Hidden sources are left out too."),
        width="stretch",
        **bound("exclusions"),
    )


def show_own_targets() -> None:
    label = _("Targets: changed") if diet().stage or diet().overrides else _("Targets")
    with st.popover(label, icon=":material/target:", key="diet_targets"):
        stage_help = _("Pregnancy and breastfeeding raise several targets.")
        choose(
            "stage",
            _("Life stage"),
            STAGES,
            stage_help,
            300,
            placeholder=_("Neither pregnant nor breastfeeding"),
        )
        st.caption(_("Type an amount to replace a reference intake. Fat and carbohydrate follow energy."))
        own = dict(diet().overrides)
        columns = st.columns(3)
        for at, (nutrient, name) in enumerate(NUTRIENTS.items()):
            columns[at % 3].number_input(
                _(name),
                min_value=0.01,
                value=None,
                step=0.1 if nutrient == "vit_b1_mg" else 1.0,
                format="%g",
                placeholder=_("Reference"),
                **state.showing(
                    f"diet_{nutrient}_{language()}", own.get(nutrient), partial(_override, nutrient)
                ),
            )


def _override(nutrient: str, amount: float | None) -> None:
    own = dict(diet().overrides) | {nutrient: amount}
    diet_state.change(overrides=tuple((name, value) for name, value in own.items() if value is not None))
