"""A plan as JSON and as tables for people: the menu, the shopping list, and intake against target."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from roughlab.diet.nutrients import ENERGY, MEALS, NUTRIENTS, by_nutrient
from roughlab.diet.pagoda import PAGODA
from roughlab.diet.pantry import ROLES, STATES, Pantry, PantryFood
from roughlab.diet.plan import Day, Item, Plan
from roughlab.messages import Translate
from roughlab.tcm.names import listed


def plan_json(plan: Plan) -> dict[str, Any]:
    def items(day: Day) -> list[dict[str, Any]]:
        return [
            {
                "food": item.food.food.name("en"),
                "meal": item.meal,
                "grams": item.grams,
                "nutrients": by_nutrient(item.nutrients),
            }
            for item in day.items
        ]

    return {
        "targets": by_nutrient(plan.days[0].targets.amounts),
        "days": [{"items": items(day)} for day in plan.days],
    }


def menu_frame(plan: Plan, language: str = "en", translate: Translate = str) -> pd.DataFrame:
    return pd.DataFrame(
        {
            translate("Day"): number,
            translate("Meal"): translate(MEALS[item.meal]),
            **_weighed(item.food, item.grams, language, translate),
            **_labelled(item.nutrients, translate),
        }
        for number, day in enumerate(plan.days, 1)
        for item in day.items
    )


def days_frame(plan: Plan, language: str = "en", translate: Translate = str) -> pd.DataFrame:
    """A row for each day and a column for each meal, to pin up in the kitchen."""

    def served(items: Iterable[Item]) -> str:
        return listed(
            (f"{item.food.food.name(language)} {item.grams:g} {translate('g')}" for item in items), None
        )

    return pd.DataFrame(
        {translate("Day"): number}
        | {translate(label): served(day.meal(meal)) for meal, label in MEALS.items()}
        for number, day in enumerate(plan.days, 1)
    )


def shopping_frame(plan: Plan, language: str = "en", translate: Translate = str) -> pd.DataFrame:
    """Each food once, with the grams of its edible part over all days."""
    grams: dict[PantryFood, float] = defaultdict(float)
    for day in plan.days:
        for item in day.items:
            grams[item.food] += item.grams
    foods = sorted(grams, key=lambda food: (list(ROLES).index(food.role), -grams[food]))
    return pd.DataFrame(_weighed(food, grams[food], language, translate) for food in foods)


def intake_frame(day: Day, translate: Translate = str) -> pd.DataFrame:
    limits = day.targets.upper_limits
    return pd.DataFrame(
        {
            translate("Nutrient"): [translate(label) for label in NUTRIENTS.values()],
            translate("Intake"): day.intake.round(2),
            translate("Daily target"): day.targets.amounts,
            translate("Off by, %"): (100 * day.deviations).round(1),
            translate("Upper limit"): np.where(np.isfinite(limits), limits, np.nan),
        }
    )


def pagoda_frame(day: Day, translate: Translate = str) -> pd.DataFrame:
    def row(grams: float, least: float, most: float) -> dict[str, Any]:
        return {
            translate("Grams"): round(grams),
            translate("Pagoda's range"): f"{least:.0f}–{most:.0f}",
            "": "↓" if round(grams) < round(least) else "↑" if round(grams) > round(most) else "✓",
        }

    energy = day.targets.amounts[ENERGY]
    return pd.DataFrame(
        {
            translate("Food group"): translate(group.label),
            **row(day.grams_of(group), *group.range_for(energy)),
        }
        for group in PAGODA
    )


def pantry_frame(pantry: Pantry, language: str = "en", translate: Translate = str) -> pd.DataFrame:
    """Every food's figures per 100 g, with their source."""
    return pd.DataFrame(
        {
            translate("Food"): food.food.name(language),
            translate("Weighed"): translate(STATES[food.state]),
            **_labelled(np.array(food.per_100g), translate),
            translate("Source of the figures"): food.source,
        }
        for food in pantry
    )


def _weighed(food: PantryFood, grams: float, language: str, translate: Translate) -> dict[str, Any]:
    return {
        translate("Food"): food.food.name(language),
        translate("Grams"): grams,
        translate("Weighed"): translate(STATES[food.state]),
        translate("Part of the meal"): translate(ROLES[food.role]),
    }


def _labelled(amounts: np.ndarray, translate: Translate) -> dict[str, float]:
    return dict(zip(map(translate, NUTRIENTS.values()), amounts.round(3).tolist(), strict=True))
