"""The main job in a real browser. CI also runs this against an installed wheel."""

import io
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from roughlab_data.examples import TABLES


def open_tab(visitor, name):
    visitor.page.get_by_role("tab", name=name, exact=True).click()
    visitor.settle()


def cells(grid, row):
    """The texts of a grid's row, from 1, as a screen reader gets them."""
    cells = grid.locator(f"tbody tr[aria-rowindex='{row + 1}'] td")
    expect(cells.first).to_be_attached()
    return cells.all_text_contents()


def downloaded_rules(visitor):
    visitor.widget("download_rules").get_by_role("button").first.click()
    content = visitor.download(visitor.page.get_by_role("button", name="CSV", exact=True))
    visitor.page.keyboard.press("Escape")
    return pd.read_csv(io.BytesIO(content))


def test_upload_tune_inspect_and_download(visitor):
    page = visitor.page
    visitor.open("data", example="climate")
    visitor.upload(TABLES / "coverage.csv")
    visitor.choose("role_weight", "count")

    visitor.go("attributes")
    visitor.slide("setting_alpha", 2)
    expect(visitor.widget("reduct")).to_contain_text("keeps 3 of 4")
    expect(visitor.widget("importance_chart")).to_contain_text("α = 0.82")

    visitor.go("coverage")
    page.get_by_text("As published", exact=True).click()
    expect(visitor.widget("theta_effect")).to_contain_text("drops 1 of the 2")
    visitor.slide("setting_theta", -1)
    expect(visitor.widget("theta_effect")).to_contain_text("drops 2 of the 2")

    visitor.go("attributes")
    expect(visitor.widget("setting_alpha").get_by_role("slider")).to_have_value("0.82")
    visitor.go("coverage")
    expect(visitor.widget("setting_theta").get_by_role("slider")).to_have_value("0.49")
    assert parse_qs(urlsplit(page.url).query)["theta"] == ["0.49"]

    open_tab(visitor, "Pending matrix")
    matrix = page.get_by_test_id("stDataFrame").first
    assert cells(matrix, 1)[:5] == ["1", "?", "?", "0", "no"]
    matrix.click(position={"x": 70, "y": 80})
    expect(visitor.widget("reason")).to_contain_text("Why is a “0” in row 2?")

    visitor.go("rules")
    rules = downloaded_rules(visitor)
    assert len(rules) == 6
    assert rules.set_index("conditions").loc["a is 1", "decision"] == "yes"


def test_sliders_keep_their_values_from_one_page_to_the_next(visitor):
    visitor.open("attributes", example="coverage", alpha=0.7, theta=0.4)
    for page in ("coverage", "rules"):
        visitor.go(page)
        expect(visitor.widget("setting_alpha").get_by_role("slider")).to_have_value("0.7")
        expect(visitor.widget("setting_theta").get_by_role("slider")).to_have_value("0.4")
    visitor.slide("setting_theta", 1)
    assert parse_qs(urlsplit(visitor.page.url).query)["theta"] == ["0.41"]


def test_one_edited_cell_of_a_large_table_reaches_the_rules(visitor, tmp_path):
    colour = np.tile(["red", "blue"], 30_000)
    pd.DataFrame({"colour": colour, "verdict": np.where(colour == "red", "stop", "go")}).to_csv(
        tmp_path / "large.csv", index=False
    )
    visitor.open("data", example="climate")
    visitor.upload(tmp_path / "large.csv")
    visitor.go("rules")
    assert list(downloaded_rules(visitor)["correct"]) == [30_000, 30_000]

    visitor.go("data")
    visitor.page.get_by_role("button", name="600").click()
    visitor.settle()
    editor = visitor.page.get_by_test_id("stDataFrame")
    editor.dblclick(position={"x": editor.bounding_box()["width"] - 60, "y": 50})
    visitor.page.locator("#portal textarea").fill("go")
    visitor.page.keyboard.press("Enter")
    visitor.settle()
    assert cells(editor, 1) == ["59901", "red", "go"]
    visitor.go("rules")
    assert list(downloaded_rules(visitor)["correct"]) == [30_000, 29_999]
