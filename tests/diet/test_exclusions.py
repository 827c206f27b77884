import pytest

from roughlab.diet.avoidances import AVOIDANCES
from roughlab.diet.exclusions import resolve_exclusions
from roughlab.diet.pantry import bundled_pantry
from roughlab.messages import RoughLabError


def barred(*words):
    return resolve_exclusions(words, bundled_pantry()).barred


@pytest.mark.parametrize(
    ("words", "out", "stay"),
    [
        (
            "milk|MILK|Dairy|dairy products|dairy-free|lactose intolerant|牛奶|乳製品|牛奶过敏",
            "milk yogurt cheese bread",
            "soy_milk",
        ),
        ("egg|Eggs|no eggs|鸡蛋|雞蛋|蛋", "egg quail_egg duck_egg pasta bread", "aubergine chicken"),
        (
            "soy|Soya|soybeans|大豆|豆制品|soy products",
            "tofu soy_milk soybean_oil soybean_sprout edamame",
            "mung_bean",
        ),
        ("wheat|小麦|flour", "noodles mantou bread dried_tofu wheat_gluten", "rice buckwheat"),
        ("gluten|gluten-free|Gluten free|麸质|无麸质", "noodles barley oats dried_tofu", "rice"),
        ("peanuts|Peanut|花生|对花生过敏", "peanut peanut_oil", "walnut"),
        ("nuts|坚果", "peanut walnut almond chestnut peanut_oil", "water_chestnut"),
        ("tree nuts|tree_nuts|walnuts|核桃", "walnut cashew pine_nut", "peanut"),
        ("prawns|shrimp|虾|基围虾", "shrimp dried_shrimp crab", "hairtail"),
        ("shellfish|Shellfish", "shrimp crab clam oyster squid", "salmon oyster_mushroom"),
        ("fish|fishes|鱼|魚", "salmon hairtail cod", "shrimp"),
        ("seafood|海鲜", "salmon shrimp clam", "pork"),
        (
            "pork|no pork|no-pork|No_Pork|猪肉|不吃猪肉|豬肉",
            "pork lean_pork lard pork_blood flatbread",
            "beef",
        ),
        ("vegetarian|Vegetarian diet|素食", "pork lard duck_blood dried_shrimp cod chicken", "egg milk"),
        ("vegan|纯素", "pork egg milk bread pasta", "tofu"),
        ("chicken|鸡肉", "chicken chicken_wing silkie_chicken", "egg duck"),
        ("mushrooms|蘑菇", "shiitake enoki wood_ear", "kelp"),
        ("rice|大米|米饭|white rice", "rice brown_rice rice_noodles rice_congee", "millet"),
        ("potatoes|土豆|马铃薯", "potato", "sweet_potato"),
        ("Tomatoes|西红柿", "tomato", "persimmon"),
        ("tofu|豆腐", "tofu dried_tofu soft_tofu", "soy_milk"),
        ("strawberries|草莓", "strawberry", "blueberry"),
        ("berries", "strawberry blueberry mulberry", "cherry"),
        ("melons", "melon watermelon", "winter_melon"),
        ("chillies|Chilies|辣椒", "green_pepper", "tomato"),
        ("eggplant|茄子", "aubergine", "egg"),
        ("soy milk|豆浆", "soy_milk", "milk tofu"),
        ("yoghurt|酸奶", "yogurt", "tofu"),
        ("soy sauce|酱油|生抽", "dried_tofu", "rice"),
        ("liver|肝", "pork_liver", "pork"),
        ("milk, eggs|milk and eggs|milk egg|牛奶、鸡蛋|牛奶，鸡蛋|牛奶和鸡蛋", "yogurt egg", "tofu"),
    ],
)
def test_words_bar_their_foods_and_hidden_sources(words, out, stay):
    assert set(out.split()) | set(stay.split()) <= set(bundled_pantry().by_id)
    for word in words.split("|"):
        assert set(out.split()) <= barred(word), word
        assert not set(stay.split()) & barred(word), word


def test_every_name_of_a_food_bars_it():
    for food in bundled_pantry():
        for name in (food.id, food.food.name_zh, food.food.name_en.upper(), *food.food.synonyms[-1:]):
            assert food.id in barred(name), name


def test_every_word_of_a_group_bars_all_of_the_group():
    for avoidance in AVOIDANCES:
        members = {food.id for food in bundled_pantry() if food.contains & avoidance.tags}
        assert all(members <= barred(word) for word in avoidance.words), avoidance.label


@pytest.mark.parametrize("word", ["mlik", "peanutts", "牛乃", "milk, egss", "no", "vegitarian", "???", "a"])
def test_a_misspelt_word_is_an_error(word):
    with pytest.raises(RoughLabError) as refusal:
        barred(word)
    assert refusal.value.code == "unknown_exclusion"


def test_the_error_suggests_the_word_that_was_meant():
    with pytest.raises(RoughLabError, match="Did you mean: vegetarian"):
        barred("vegitarian")


def test_the_cook_is_told_of_soy_sauce():
    assert "Soy sauce" in str(resolve_exclusions(["wheat"], bundled_pantry()).notes[0])
    assert not resolve_exclusions(["apples"], bundled_pantry()).notes
