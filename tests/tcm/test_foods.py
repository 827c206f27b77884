from collections import Counter

import pytest

from roughlab.tcm.foods import FLAVOURS, GROUPS, NATURES, NO_NATURE, bundled_foods, bundled_rows
from roughlab.tcm.matching import match_food, similar_foods
from roughlab.tcm.names import name_key

FOODS = bundled_foods()


def test_the_table_is_whole_and_no_name_is_ambiguous():
    assert len(FOODS.by_id) == len(FOODS) >= 400
    uses = Counter(name_key(name) for food in FOODS for name in food.names)
    assert [name for name, count in uses.items() if count > 1] == []
    for food in FOODS:
        assert food.name_zh and food.name_en and food.group in GROUPS
        assert (food.nature == NO_NATURE) == (food.group == "water") == (not food.flavours)
        assert {food.nature, *food.other_natures} <= {*NATURES, NO_NATURE}
        assert food.nature not in food.other_natures
        assert set(food.flavours) <= set(FLAVOURS)


def test_piece_weights_are_of_known_foods():
    assert {row["id"] for row in bundled_rows("piece_weights.csv")} <= FOODS.by_id.keys()


@pytest.mark.parametrize(
    ("name", "food_id"),
    {
        "紅棗": "jujube",
        "乾薑": "dried_ginger",
        "麵條": "noodles",
        "蘿蔔": "white_radish",
        "Tomatoes": "tomato",
        "strawberries": "strawberry",
        "ＥＧＧＳ": "egg",
        "新鲜山药片": "chinese_yam",
        "煮熟的腊肉": "cured_pork",
        "干姜片": "dried_ginger",
        "姜(干)": "dried_ginger",
        "生姜片": "ginger",
        "鸡丁": "chicken",
        "鸡精": "chicken_bouillon",
        "牛肉末": "beef",
        "大料(八角)": "star_anise",
        "生抽/老抽": "soy_sauce",
        "🥛 牛奶": "milk",
        "finely chopped onions": "onion",
        "dried sliced ginger": "dried_ginger",
    }.items(),
)
def test_names_are_matched(name, food_id):
    assert match_food(name, FOODS).id == food_id


@pytest.mark.parametrize(
    "name",
    [
        *(
            "鱼香",
            "鱼香肉丝",
            "鸡骨草",
            "鸡汁",
            "冰片",
            "枣仁",
            "牛肉粉",
            "蟹肉棒",
            "蟹柳",
            "生鱼片",
            "素鸡",
            "牛黄",
        ),
        *("白糖或冰糖", "素肉(牛肉)", "chicken salt", "eggnog", "peppers", "", "片"),
    ],
)
def test_a_name_that_only_holds_a_food_is_not_that_food(name):
    assert match_food(name, FOODS) is None


@pytest.mark.parametrize(
    ("name", "food_id"), [("佳圆肉", "longan"), ("brocoli", "broccoli"), ("山东大红枣", "jujube")]
)
def test_a_slip_gets_its_food_suggested(name, food_id):
    assert food_id in [food.id for food in similar_foods(name, FOODS)]


def test_nothing_is_suggested_for_what_resembles_nothing():
    assert similar_foods("zzzqqq", FOODS) == similar_foods("", FOODS) == ()
