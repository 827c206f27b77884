"""Foods and weighed ingredients as tables for people, in their language."""

from collections.abc import Iterable

import pandas as pd

from roughlab.messages import Translate
from roughlab.tcm.corrections import Corrections
from roughlab.tcm.foods import GROUPS
from roughlab.tcm.sums import SummedRecipe


def ingredient_frame(
    recipes: Iterable[SummedRecipe], translate: Translate = str, language: str = "en"
) -> pd.DataFrame:
    """A row for each ingredient: what was typed, what it was read as, and whether it counted."""
    headings = [
        translate("recipe"),
        translate("understood"),
        translate("as typed"),
        translate("food"),
        translate("grams"),
        translate("nature"),
        translate("outcome"),
    ]
    rows = [
        (
            each.recipe.name,
            round(each.understood, 4),
            line.ingredient.text,
            line.food and line.food.name(language),
            line.grams,
            line.food and translate(line.food.nature),
            translate(line.status.value),
        )
        for each in recipes
        for line in each.lines
    ]
    return pd.DataFrame(rows, columns=headings).astype({translate("grams"): float})


def food_frame(corrections: Corrections, translate: Translate = str) -> pd.DataFrame:
    """The food table as corrected, indexed by id, with the changed foods first."""
    changed = {food.id for food in corrections.foods}
    foods = sorted(corrections.table, key=lambda food: food.id not in changed)
    columns = {
        translate("Chinese name"): [food.name_zh for food in foods],
        translate("English name"): [food.name_en for food in foods],
        translate("Nature"): [translate(food.nature) for food in foods],
        translate("Flavours"): [", ".join(map(translate, food.flavours)) for food in foods],
        translate("In other traditions"): [", ".join(map(translate, food.other_natures)) for food in foods],
        translate("Food group"): [translate(GROUPS[food.group]) for food in foods],
        translate("Other names"): [", ".join(food.synonyms) for food in foods],
        translate("Remark"): [food.note for food in foods],
        translate("Labelled by"): [
            translate("you") if food.id in changed else translate("a model") for food in foods
        ],
    }
    return pd.DataFrame(columns, index=[food.id for food in foods])
