"""The bundled recipes: model-labelled teaching data, not medical evidence."""

from functools import cache

from roughlab.tables.table import DecisionTable
from roughlab.tcm.foods import bundled_rows
from roughlab.tcm.recipes import Recipe, RecipeBook
from roughlab.tcm.sums import sum_recipes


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
