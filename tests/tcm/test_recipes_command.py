import pandas as pd
import pytest

from roughlab.tables.build import column_types
from roughlab.tables.read import read_table
from roughlab.tcm.corrections import Corrections
from roughlab.tcm.foods import NATURES
from roughlab_app.cli import main

RECIPES = """recipe,ingredients,label
soup,鸡肉300克，佳圆20克,yes
=custard,鸡蛋2个，牛奶100ml,no
rice,米50克，盐适量,no
"""


@pytest.fixture
def recipes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(RECIPES, encoding="utf-8")
    return tmp_path / "in.csv"


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx"])
def test_the_output_opens_as_a_table_of_measurements(recipes, output, capsys):
    assert main(["recipes", "in.csv", "--output", output]) == 0
    table = read_table(output)
    assert (table.identifiers, table.condition_names, table.decision_name) == (("recipe",), NATURES, "label")
    assert table.conditions.to_numpy().tolist() == [[0, 0, 0, 30, 0], [0, 0, 10, 0, 0], [0, 0, 5, 0, 0]]
    assert {column_types(table)[name] for name in NATURES} == {"number"}
    report = capsys.readouterr().err
    assert "佳圆 (in soup): " in report and "桂圆 longan?" in report
    assert "=custard: 50%; lacks 鸡蛋2个" in report
    assert report.splitlines()[-1].startswith("WARNING: 3 of the 3 recipes")


def test_corrections_and_estimates_resolve_everything(recipes, capsys):
    recipes.with_name("mine.json").write_text(Corrections().with_synonym("佳圆", "longan").to_json(), "utf-8")
    options = ["--corrections", "mine.json", "--estimate-amounts", "--flavours", "--details", "details.csv"]
    assert main(["recipes", "in.csv", "--output", "out.csv", *options]) == 0
    assert pd.read_csv("out.csv")[["recipe", "neutral", "warm", "sweet"]].to_numpy().tolist() == [
        ["soup", 0, 32, 32],
        ["'=custard", 20, 0, 20],
        ["rice", 5, 0, 5],
    ]
    assert pd.read_csv("details.csv")["grams"].tolist() == [300, 20, 100, 100, 50, 3]
    assert "Understood 100.0%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--output", "./in.csv"], "different files"),
        (["--min-understood", "1"], "No recipe is understood to 100%"),
        (["--min-grams", "nan"], "0 g or more"),
        (["--corrections", "in.csv"], "not a file of food corrections"),
        (["--label", "verdict"], "“verdict”"),
    ],
)
def test_refusals_leave_the_input_alone(recipes, options, words, capsys):
    assert main(["recipes", "in.csv", *options]) == 1
    assert words in capsys.readouterr().err
    assert recipes.read_text(encoding="utf-8") == RECIPES
