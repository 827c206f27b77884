"""What holds on every page: language, links, users' text and saved charts."""

import pandas as pd
from playwright.sync_api import expect

COLUMN = "![a](pic.png) *b* :red[c]"
VALUES = ["3~5g, 6~9g :tada: $x$", "<b>y</b> -> www.example.test"]


def test_the_browsers_language_is_the_default_and_can_be_changed(new_visitor):
    visitor = new_visitor(locale="zh-TW")
    visitor.open(example="iris", alpha=0.9)
    visitor.page.get_by_role("button", name="查看规则").click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("规则")
    visitor.page.get_by_text("English").click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("Rules")
    visitor.settle()
    expect(visitor.widget("setting_method").get_by_role("combobox")).to_have_value("Coverage model, checked")

    other = new_visitor(locale="zh-CN")
    other.page.goto(visitor.page.url)
    expect(other.page.get_by_text("Iris flowers · 150 rows")).to_be_visible()
    expect(other.widget("setting_alpha").get_by_role("slider")).to_have_value("0.9")


def test_text_that_looks_like_markup_shows_as_typed(visitor, tmp_path):
    pd.DataFrame({COLUMN: VALUES * 4, "kind": ["_p_", "`q`"] * 4}).to_csv(
        tmp_path / "a_*b*_.csv", index=False
    )
    visitor.open("data", example="climate")
    visitor.upload(tmp_path / "a_*b*_.csv")
    expect(visitor.page.get_by_text("a_*b*_.csv · 8 rows")).to_be_visible()
    visitor.go("attributes")
    expect(visitor.widget("reduct")).to_contain_text(COLUMN)
    visitor.go("rules")
    sentence = visitor.widget("evidence").get_by_test_id("stMarkdown").first
    expected = [
        f"Rule 1: if {COLUMN} is {value}, then {kind}"
        for value, kind in zip(VALUES, ["_p_", "`q`"], strict=True)
    ]
    assert sentence.inner_text().splitlines()[0] in expected
    assert sentence.locator("a, img").count() == 0


def test_the_chinese_pages_work_on_a_real_table(visitor, shared_data):
    visitor.open("data", example="climate", lang="zh_CN")
    visitor.upload(shared_data / "tables" / "credit-g.csv")
    for path, chart in (("discretise", "histogram"), ("attributes", "sweep"), ("coverage", "flow")):
        visitor.go(path)
        expect(visitor.widget(f"{chart}_chart").locator("svg.marks")).to_be_attached()
    visitor.go("rules")
    expect(visitor.widget("evidence")).to_contain_text("规则 1：如果")


def test_losses_move_the_sliders_and_a_chart_saves(visitor):
    page = visitor.page
    visitor.open("attributes", example="coverage")
    page.get_by_role("button", name="Set by losses").click()
    visitor.widget("loss_pn").get_by_role("spinbutton").fill("0.5")
    page.get_by_role("button", name="Set α and β").click()
    expect(page.get_by_text("λBN < λPN")).to_be_visible()
    visitor.widget("loss_pn").get_by_role("spinbutton").fill("19")
    page.get_by_role("button", name="Set α and β").click()
    expect(visitor.widget("setting_alpha").get_by_role("slider")).to_have_value("0.9")
    page.keyboard.press("Escape")
    visitor.settle()
    visitor.widget("importance_save").get_by_role("button").first.click()
    assert "α = 0.9" in visitor.download(page.get_by_role("button", name="SVG", exact=True)).decode()
