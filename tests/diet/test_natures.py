import pytest

from roughlab.diet.intakes import reference_intakes
from roughlab.diet.natures import favoured_regions, meal_sums, meal_verdicts, speaks_of_recipes
from roughlab.diet.nutrients import MEALS
from roughlab.diet.planner import plan_days
from roughlab.diet.request import Request
from roughlab.methods import find_rules
from roughlab.options import Options
from roughlab.tcm.recipes import Recipe, RecipeBook
from roughlab.tcm.sums import sum_recipes
from roughlab_data.recipes import LABELS, example_table

TARGETS = reference_intakes("m", 40)


@pytest.fixture(scope="module")
def rules():
    table = example_table()
    return find_rules(table.conditions, table.decision, table.weights, Options())


def test_a_meal_sums_as_the_same_recipe_would():
    (day,) = plan_days(Request(TARGETS)).days
    texts = [
        "，".join(f"{item.food.food.name_zh}{item.grams:g}克" for item in day.meal(meal)) for meal in MEALS
    ]
    book = RecipeBook(
        tuple(Recipe(meal, ((text, ""),), "x") for meal, text in zip(MEALS, texts, strict=True))
    )
    for meal, recipe in zip(MEALS, sum_recipes(book).recipes, strict=True):
        assert meal_sums(day).loc[meal].to_dict() == pytest.approx(recipe.sums)


def test_a_warmer_day_is_warmer_and_still_balanced():
    days = [plan_days(Request(TARGETS, warmth=warmth)).days[0] for warmth in (-1, 0, 1)]
    cooler, usual, warmer = (meal_sums(day).eval("2 * hot + warm - cool - 2 * cold").sum() for day in days)
    assert cooler < usual < warmer and all(day.is_balanced for day in days)


@pytest.mark.parametrize("label", LABELS)
def test_meals_can_be_steered_to_either_verdict(rules, label):
    (day,) = plan_days(Request(TARGETS, favoured=favoured_regions(rules, label))).days
    assert speaks_of_recipes(rules) and day.is_balanced
    assert [verdict.rule and verdict.rule.decision for verdict in meal_verdicts(day, rules)] == [label] * 3
