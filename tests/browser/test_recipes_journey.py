import io

import pandas as pd

RECIPES = "菜名,食材,标签\n鸡汤,鸡肉300克，神仙草20克,养胃\n蛋羹,鸡蛋2个,养胃\n拍黄瓜,黄瓜八两,伤胃\n"


def test_an_expert_adds_a_food_accepts_a_weight_and_saves_the_sums(visitor, tmp_path):
    page, file = visitor.page, tmp_path / "recipes.csv"
    file.write_bytes(RECIPES.encode("gb18030"))
    visitor.open("recipes", lang="en")
    visitor.upload(file)

    page.get_by_text("Unknown foods: 1").click()
    page.get_by_role("button", name="Add a food").click()
    visitor.settle()
    page.get_by_role("dialog").get_by_role("combobox").first.click()
    page.get_by_role("option", name="cold", exact=True).click()
    page.get_by_role("button", name="Save this food").click()
    page.get_by_text("Every food is known.").wait_for()

    page.get_by_text("Unknown amounts: 1").click()
    page.get_by_role("button", name="Use these weights").click()
    page.get_by_text("Every amount is known.").wait_for()

    visitor.go("foods")
    visitor.go("recipes")
    page.get_by_role("button", name="Download").click()
    saved = visitor.download(page.get_by_role("button", name="CSV"))
    assert pd.read_csv(io.BytesIO(saved)).iloc[:, 1:5].to_numpy().tolist() == [
        [2, 0, 0, 30],
        [0, 0, 10, 0],
        [0, 40, 0, 0],
    ]


def test_one_click_leads_to_rules_in_the_same_language(visitor):
    visitor.open("recipes", lang="zh_CN")
    visitor.widget("find_rules").get_by_role("button").click()
    visitor.page.wait_for_url("**/rules*")
    visitor.settle()
    assert visitor.page.get_by_role("heading", level=1).inner_text() == "规则"
