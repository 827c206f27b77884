import json

import pytest

from roughlab.diet.nutrients import NUTRIENTS
from roughlab_app.cli import main

WOMAN = ["diet", "--sex", "f", "--age", "30"]


def test_the_json_has_exactly_the_promised_shape(capsys):
    assert (
        main(
            [*WOMAN, "--activity", "light", "--exclude", "milk", "--exclude", "大豆", "--days", "2", "--json"]
        )
        == 0
    )
    plan = json.loads(capsys.readouterr().out)
    assert (
        list(plan) == ["targets", "days"]
        and list(plan["targets"]) == list(NUTRIENTS)
        and len(plan["days"]) == 2
    )
    for day in plan["days"]:
        assert list(day) == ["items"]
        assert all(list(item) == ["food", "meal", "grams", "nutrients"] for item in day["items"])
        assert not any(word in item["food"] for item in day["items"] for word in ("milk", "yogurt", "tofu"))
        for nutrient, target in plan["targets"].items():
            assert sum(item["nutrients"][nutrient] for item in day["items"]) == pytest.approx(target, rel=0.1)


def test_a_log_likes_locks_and_targets_reach_the_plan(tmp_path, capsys):
    log = tmp_path / "log.csv"
    log.write_text("user,date,food\nAnn,2024-01-01,清炒丝瓜\nAnn,2024-01-02,清炒丝瓜\n", encoding="utf-8")
    assert (
        main(
            [
                *WOMAN,
                "--log",
                str(log),
                "--like",
                "mango",
                "--lock",
                "dinner:duck:60",
                "--target",
                "protein_g=70",
            ]
        )
        == 0
    )
    said = capsys.readouterr().out
    assert all(text in said for text in ("luffa", "mango", "60 g  duck", "70.00", "9 of 9"))
    assert said.count("not medical advice") == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--exclude", "mlik"], "mlik"), (["--age", "2"], "ages 7 to 120"), (["--user", "Ann"], "--log")],
)
def test_a_refusal_prints_no_plan(capsys, words, cause):
    assert main([*WOMAN, *words, "--json"]) == 1
    printed = capsys.readouterr()
    assert cause in printed.err and not printed.out


def test_chinese_words_are_taken_and_a_misspelt_allergen_is_suggested(capsys):
    assert main([*WOMAN, "--activity", "轻", "--lock", "午餐：豆腐：150", "--json"]) == 0
    items = json.loads(capsys.readouterr().out)["days"][0]["items"]
    assert ("lunch", 150) in [(item["meal"], item["grams"]) for item in items if "tofu" in item["food"]]
    assert main([*WOMAN, "--exclude", "牛乃"]) == 1
    assert "牛奶" in capsys.readouterr().err
