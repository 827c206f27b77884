"""The bundled recipes: model-labelled teaching data, not medical evidence."""

from functools import cache

import pandas as pd

from roughlab.messages import N_, Translate
from roughlab.tables.table import DecisionTable
from roughlab.tcm.foods import bundled_rows
from roughlab.tcm.recipes import Recipe, RecipeBook
from roughlab.tcm.sums import GRAMS_PER_POINT, sum_recipes

LABELS = (N_("nourishes the stomach"), N_("hard on the stomach"))
SETTINGS = {"unit": N_("g"), "unit_size": float(GRAMS_PER_POINT), "translate_names": True}
"""How the dashboard words rules about sums of natures: in grams, and in the reader's language."""


def template_frame(translate: Translate = str) -> pd.DataFrame:
    """Two recipes that show how to write more, under headings in the reader's language."""
    return pd.DataFrame(
        {
            translate("recipe"): [translate("Chicken and yam soup"), translate("Smashed cucumber")],
            translate("ingredients"): [
                translate("chicken 300 g; Chinese yam 200 g; jujubes 15 g"),
                translate("cucumber 0.4 kg; garlic 15 g; vinegar 20 ml"),
            ],
            translate("label"): list(map(translate, LABELS)),
        }
    )


@cache
def example_recipes() -> RecipeBook:
    """Each is named in both languages, so that all readers share one table and its verdicts."""
    return RecipeBook(
        tuple(
            Recipe(f"{row['recipe']} {row['recipe_en']}", ((row["ingredients"], ""),), row["label"])
            for row in bundled_rows("recipes.csv")
        )
    )


@cache
def example_table() -> DecisionTable:
    return sum_recipes(example_recipes()).to_table()
