import json
from dataclasses import replace

import pytest

from roughlab.messages import RoughLabError
from roughlab.tcm.corrections import Corrections, UnitWeight
from roughlab.tcm.foods import Food, bundled_foods
from roughlab.tcm.recipes import Recipe, RecipeBook
from roughlab.tcm.sums import sum_recipes

MILLET = bundled_foods()["millet"]
EVERY_KIND = (
    Corrections()
    .with_food(replace(MILLET, nature="warm"))
    .with_food(Food("", "九死还魂草", "", nature="cold", flavours=("bitter",)))
    .with_synonym("佳圆", "longan")
    .with_weights([UnitWeight("own_九死还魂草", "把", 30)])
    .with_skipped("砂锅")
)
VERSION_1 = """{"format": "roughlab-food-corrections", "version": 1, "skipped": ["砂锅"],
"foods": [{"id": "own_x", "name_zh": "", "name_en": "x", "synonyms": ["y"], "group": "other", "nature": "hot",
"flavours": ["sour"], "other_natures": [], "note": ""}],
"weights": [{"food_id": "egg", "unit": "个", "grams": 60}]}"""


def test_corrections_change_the_sums_but_not_the_bundled_table():
    book = RecipeBook((Recipe("r", (("小米100克，九死还魂草两把，新鲜佳圆20克，砂鍋1个", ""),)),))
    (recipe,) = sum_recipes(book, EVERY_KIND).recipes
    assert (recipe.understood, recipe.sums["warm"], recipe.sums["cold"], recipe.sums["bitter"]) == (
        1,
        12,
        6,
        6,
    )
    assert sum_recipes(book).recipes[0].sums["cool"] == 10


def test_they_survive_json_and_merging():
    assert Corrections.from_json(EVERY_KIND.to_json()) == EVERY_KIND
    assert Corrections().merged(EVERY_KIND) == EVERY_KIND.merged(EVERY_KIND) == EVERY_KIND


def test_the_first_version_still_opens():
    assert Corrections.from_json(VERSION_1) == Corrections(
        (Food("own_x", "", "x", ("y",), "other", "hot", ("sour",)),),
        (UnitWeight("egg", "个", 60),),
        ("砂锅",),
    )


def test_a_synonym_can_become_a_food_of_its_own_and_go_back():
    corrections = Corrections().with_food(Food("", "生抽", "", nature="neutral"))
    assert corrections.table.find("生抽").nature == "neutral"
    assert "生抽" not in corrections.table["soy_sauce"].synonyms
    assert corrections.without(corrections.foods[0]).table.find("生抽").id == "soy_sauce"


def test_changing_a_food_back_leaves_no_correction():
    assert Corrections().with_food(replace(MILLET, nature="hot")).with_food(MILLET) == Corrections()


def test_an_added_food_takes_its_weights_with_it():
    assert EVERY_KIND.without(EVERY_KIND.table.find("九死还魂草")).weights == ()


@pytest.mark.parametrize(
    ("food", "code"),
    [
        (Food("", "紅棗", ""), "food_name_taken"),
        (Food("", " ", ""), "food_without_name"),
        (Food("", "新", "", nature="tepid"), "bad_food"),
    ],
)
def test_a_bad_food_is_refused(food, code):
    with pytest.raises(RoughLabError) as refusal:
        Corrections().with_food(food)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"version": 2}, "newer_corrections"),
        ({"format": "other"}, "bad_corrections"),
        ({"foods": [7]}, "bad_corrections"),
        ({"foods": [{"id": "x", "name_zh": 1, "name_en": ""}]}, "bad_corrections"),
        ({"skipped": "abc"}, "bad_corrections"),
        ({"weights": [{"food_id": "nothing", "unit": "个", "grams": 1}]}, "bad_corrections"),
        ({"weights": [{"food_id": "egg", "unit": "个", "grams": "1"}]}, "bad_corrections"),
        ({"weights": [{"food_id": "egg", "unit": "个", "grams": float("nan")}]}, "bad_weight"),
    ],
)
def test_a_bad_file_is_refused(change, code):
    with pytest.raises(RoughLabError) as refusal:
        Corrections.from_json(json.dumps(json.loads(VERSION_1) | change))
    assert refusal.value.code == code


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff\xfe\xfd", VERSION_1[:90]])
def test_what_is_not_corrections_is_refused(content):
    with pytest.raises(RoughLabError, match="not a file of food corrections"):
        Corrections.from_json(content)
