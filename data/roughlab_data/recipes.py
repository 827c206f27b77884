"""The bundled recipes: model-labelled teaching data, not medical evidence."""

from functools import cache

from roughlab.messages import N_
from roughlab.tables.table import DecisionTable
from roughlab.tcm.foods import bundled_rows
from roughlab.tcm.recipes import Recipe, RecipeBook
from roughlab.tcm.sums import GRAMS_PER_POINT, sum_recipes

LABELS = (N_("nourishes the stomach"), N_("hard on the stomach"))
SETTINGS = {"unit": N_("g"), "unit_size": float(GRAMS_PER_POINT), "translate_names": True}
"""How the dashboard words rules about sums of natures: in grams, and in the reader's language."""
TEMPLATE = """recipe,ingredients,label
山药鸡汤,鸡肉300克，山药200克，红枣15克,养胃
拍黄瓜,黄瓜八两，大蒜15g，醋20ml,不养胃
"""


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
