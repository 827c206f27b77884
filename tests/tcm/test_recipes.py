import io
import random

import pandas as pd
import pytest

from roughlab.messages import RoughLabError
from roughlab.tcm.corrections import Corrections
from roughlab.tcm.foods import FLAVOURS, NATURES, NO_NATURE, bundled_foods
from roughlab.tcm.recipes import Recipe, RecipeBook, read_recipes
from roughlab.tcm.sums import LACKING, incomplete_warning, sum_recipes
from roughlab.tcm.unresolved import suggested_weights, unknown_amounts, unknown_foods
from roughlab_data.recipes import LABELS, example_recipes, example_table, template_frame

EXPECTED = [["soup", 0, 15, 0, 31.5, 0, "yes"], ["salad", 20, 40, 0, 0, 0, "no"]]


def rows_of(text, **columns):
    return sum_recipes(read_recipes(text.encode(), **columns)).to_frame().to_numpy().tolist()


def summed(*texts, **options):
    book = RecipeBook(
        tuple(Recipe(f"r{number}", ((text, ""),), "yyn"[number % 3]) for number, text in enumerate(texts))
    )
    return sum_recipes(book, **options)


@pytest.mark.parametrize(
    "text",
    [
        "recipe,ingredients,label\nsoup,鸡肉300克，紅棗 15g，小米三两,yes\nsalad,黄瓜八两，海带200克,no",
        "soup,鸡肉300克，紅棗 15g，小米三两,yes\nsalad,黄瓜八两，海带200克,no",
        "a,b,c\nsoup,鸡肉300克，紅棗 15g，小米三两,yes\nsalad,黄瓜八两，海带200克,no",
        "序號,藥膳名稱,組成及用量,是否養胃,備註\n1,soup,雞肉六兩，紅棗三錢，小米三兩,yes,孕婦慎用\n"
        "2,salad,黃瓜八兩，海帶四兩,no,\n整理人：王,,,,",
        "编号,食疗方名,主要原料,其他辅料,专家评价,出处\n1,soup,鸡肉300克,红枣15克、小米150克,yes,甲\n"
        "2,salad,黄瓜400克 海带200克,,no,乙",
        "汤名,所用食材,每份用量,是否推荐,出处\nsoup,鸡肉,300克,yes,甲\n,红枣,15克,,\n,小米,三两,,\n"
        "salad,黄瓜,八两,no,乙\n,海带,四两,,",
        "序号,甲,乙,丙\n1,soup,鸡肉300克，紅棗 15g，小米三两,yes\n2,salad,黄瓜八两，海带200克,no",
        "編號,標籤,菜名,主料,輔料\n1,yes,soup,鸡肉300克,红枣15克、小米150克\n2,no,salad,黄瓜400克 海带200克,",
        "Recipe,Ingredient,Amount,Label\nsoup,鸡肉,300克,yes\nsalad,黄瓜,八两,no\nsoup,红枣,15g,yes\n"
        "soup,小米,三两,yes\nsalad,海带,0.2 kg,no",
        "菜名,食材,用量（克）,标签\nsoup,鸡肉,300,yes\n,红枣,10-20,\n,小米,三两,\nsalad,黄瓜,400,no\n,海带,200,",
        "recipe,ingredient,amount,unit,label\nsoup,鸡肉,0.3,kg,yes\nsoup,红枣,15,克,yes\nsoup,小米,三,两,yes\n"
        "salad,黄瓜,8,两,no\nsalad,海带,200,g,no",
        "recipe,ingredient,amount_kg,label\nsoup,chicken,0.3,yes\nsoup,jujubes,0.015,yes\nsoup,millet,0.15,yes\n"
        "salad,cucumber,0.4,no\nsalad,kelp,0.2,no",
        "recipe,ingredient,mg,label\nsoup,鸡肉,3.0E+05,yes\nsoup,红枣,15 000,yes\nsoup,小米,1.5e5,yes\n"
        "salad,黄瓜,400000,no\nsalad,海带,200000,no",
        "recipe,ingredient,label\nsoup,鸡肉300克,yes\nsoup,红枣15克,yes\nsoup,小米150克,yes\n"
        "salad,黄瓜400克,no\nsalad,海带200克,no",
    ],
)
def test_every_layout_gives_the_same_sums(text):
    assert rows_of(text) == EXPECTED


def test_an_open_file_without_a_header_is_read_whole():
    assert len(read_recipes(io.BytesIO("a,鸡肉30克,yes\nb,鸡肉40克,no".encode())).recipes) == 2


def test_columns_can_be_named():
    text = "w,x,y,z,v\n1,yes,soup,鸡肉315克 小米150克,2"
    assert rows_of(text, recipe="y", ingredients="z", label="x") == EXPECTED[:1]


def test_bare_numbers_are_grams_only_if_the_whole_column_is_bare():
    book = read_recipes("recipe,ingredient,amount,label\na,鸡肉,300,yes\na,小米,20,yes".encode())
    assert "amounts_as_grams" in [note.code for note in book.notes]
    assert sum_recipes(book).understood == 1
    mixed = read_recipes("recipe,ingredient,amount,label\na,鸡肉,300g,yes\na,鸡蛋,2,yes".encode())
    assert [(each.example, each.suggested_grams) for each in unknown_amounts(sum_recipes(mixed))] == [
        ("鸡蛋 2", 100)
    ]


@pytest.mark.parametrize(("ids", "names"), [("7788", ["粥 #7", "粥 #8"]), ("1234", ["粥"])])
def test_recipe_ids_tell_namesakes_apart_but_row_numbers_do_not(ids, names):
    text = "编号,菜名,食材,用量,标签\n" + "".join(f"{each},粥,大米,50克,yes\n" for each in ids)
    assert [row[0] for row in rows_of(text)] == names


def test_two_recipes_of_one_name_stay_two():
    rows = rows_of("recipe,ingredients,label\n粥,大米100克，盐1克,yes\n粥,小米100克,no")
    assert [row[:4] for row in rows] == [["粥 #2", 0, 0, 10], ["粥 #3", 0, 10, 0]]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a,b,c,d,e\nv,w,x,y,z", "recipe_columns"),
        ("recipe,ingredients,label\nsoup,,yes", "no_recipes"),
        ("recipe,ingredient,amount,label\na,盐,1g,yes\na,糖,1g,no", "two_labels"),
        ("recipe,ingredient,amount,label\n,盐,1g,yes\na,糖,1g,no", "recipe_without_name"),
        ("recipe,ingredients,label\na," + "盐" * 2001 + ",yes", "ingredients_too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, code):
    with pytest.raises(RoughLabError) as refusal:
        rows_of(text)
    assert refusal.value.code == code


def test_sums_equal_the_obvious_calculation():
    chance = random.Random(0)
    foods = [food for food in bundled_foods() if food.nature != NO_NATURE]
    recipes = [{food: chance.randint(1, 60) for food in chance.sample(foods, 8)} for _ in range(100)]
    texts = [
        "".join(
            f"{chance.choice(food.names)} {grams}克{chance.choice('，、；, ')}"
            for food, grams in recipe.items()
        )
        for recipe in recipes
    ]
    for recipe, got in zip(recipes, summed(*texts).recipes, strict=True):
        assert got.sums == pytest.approx(
            {
                quality: sum(
                    grams / 10
                    for food, grams in recipe.items()
                    if grams >= 10 and quality in (food.nature, *food.flavours)
                )
                for quality in (*NATURES, *FLAVOURS)
            }
        )


@pytest.mark.parametrize(
    ("text", "min_grams", "warm"),
    [
        ("姜9.9克", 10, 0),
        ("姜10克", 10, 1),
        ("姜6克，生姜片6克", 10, 1.2),
        ("姜6克，葱6克", 10, 0),
        ("姜3克", 0, 0.3),
    ],
)
def test_light_ingredients_are_left_out(text, min_grams, warm):
    assert summed(text, min_grams=min_grams).recipes[0].sums["warm"] == warm


def test_water_counts_for_nothing_and_needs_no_amount():
    (recipe,) = summed("大米50克，清水1升，高汤适量").recipes
    assert (recipe.understood, recipe.sums["neutral"]) == (1, 5)


def test_what_is_unknown_is_listed_and_never_a_silent_zero():
    sums = summed("鸡肉300克，鸡蛋3个，盐适量，神仙草20克", "鸡蛋1个，盐2克", "大米50克", "米9两")
    assert [each.understood for each in sums.recipes] == [0.25, 0.5, 1, 1]
    assert [(each.name, each.recipes) for each in unknown_foods(sums)] == [("神仙草", ("r0",))]
    assert [(each.food.id, each.recipes) for each in unknown_amounts(sums)] == [
        ("egg", ("r0", "r1")),
        ("salt", ("r0",)),
    ]
    assert sums.to_frame()["warm"].isna().tolist() == [False, True, False, False]
    assert [note.code for note in sums.notes] == ["not_understood"]
    table = sums.to_table()
    assert table.frame[LACKING].fillna("").tolist() == ["鸡蛋3个、盐适量、神仙草20克", "", ""]
    assert (table.condition_names, table.row_labels.tolist()) == (NATURES, ["r0", "r2", "r3"])
    assert str(incomplete_warning(table)).startswith("1 of the 3 recipes")
    assert str(sums.warning).startswith("2 of the 4 recipes")
    assert sums.at_least(1).warning is incomplete_warning(example_table()) is None
    assert [each.recipe.name for each in sums.at_least(0.5).recipes] == ["r1", "r2", "r3"]


def test_suggested_weights_count_once_accepted():
    texts = ("鸡蛋3个，生姜5片，白糖两汤匙", "鸡蛋1个")
    sums = summed(*texts, corrections=Corrections().with_weights(suggested_weights(summed(*texts))))
    assert sums.to_frame()[["neutral", "warm"]].to_numpy().tolist() == [[18, 1.5], [5, 0]]


def test_the_example_is_fully_understood_and_is_a_table_of_measurements():
    assert (
        sum_recipes(example_recipes()).understood
        == sum_recipes(read_recipes(template_frame().to_csv(index=False).encode())).understood
        == 1
    )
    table = example_table()
    assert (table.identifiers, table.condition_names) == (("recipe",), NATURES)
    assert table.frame["recipe"].nunique() == 160
    assert set(table.decision) == set(LABELS)
    assert set(table.conditions.dtypes) == {pd.Float64Dtype()}


def test_nine_in_ten_weighed_rows_of_real_home_recipes_are_understood(shared_data):
    rows = pd.read_csv(shared_data / "food" / "recipe_ingredients_howtocook.csv")
    rows = rows[rows["grams"].notna() | rows["ml"].notna()].fillna({"ingredient": ""})
    parts = tuple(zip(rows["ingredient"], rows["amount_text"], strict=True))
    assert sum_recipes(RecipeBook((Recipe("all", parts),))).understood >= 0.9
