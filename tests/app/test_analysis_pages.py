"""The pages from Discretise to Rules, run without a browser."""

from collections import Counter

import pytest

from roughlab.coverage import reduct
from roughlab.methods import METHODS
from roughlab_app import results
from roughlab_app.keys import Key
from roughlab_data.examples import EXAMPLES

PAGES = ("data", "discretise", "attributes", "coverage", "rules")


def settings_of(app):
    return app.session_state[Key.ANALYSIS].settings


def text_of(app):
    return "\n".join(element.value for element in app.markdown).replace("\\", "")


def go(app, page):
    app.switch_page(f"app_pages/{page}.py").run()
    assert not app.exception
    assert not app.error
    return app


def open_tab(app, label):
    app.session_state["coverage_tab"] = label
    app.run()
    assert not app.exception
    return app


def reduct_line(app):
    return next(line for line in text_of(app).splitlines() if "The reduct keeps" in line)


@pytest.mark.parametrize("example", ["recipes", "climate", "tic-tac-toe"])
def test_every_page_works_in_chinese_and_at_the_ends_of_alpha(open_page, example):
    app = open_page(example=example, lang="zh_CN", alpha="1", theta="0")
    for page in PAGES:
        go(app, page)
    assert app.title[0].value == "规则"
    app = open_page(example=example, alpha="0", theta="1", method="published")
    for page in PAGES[2:]:
        go(app, page)
    assert app.warning


def test_on_the_first_example_alpha_changes_the_reduct_and_theta_the_rules(open_page):
    app = open_page("attributes")
    assert app.session_state[Key.ANALYSIS].example == next(iter(EXAMPLES))
    before = reduct_line(app)
    assert reduct_line(app.slider(key="setting_alpha").set_value(0.6).run()) != before
    app.slider(key="setting_alpha").set_value(0.8).run()
    go(app, "rules")
    few = len(app.slider(key="setting_theta").set_value(0.1).run().dataframe[0].value)
    assert len(app.slider(key="setting_theta").set_value(0.9).run().dataframe[0].value) > few


@pytest.mark.parametrize(
    ("tab", "rows"),
    [
        ("Pending matrix", "??0 002 002 *?? 1?? 2*? ?1* *** 220 220 ?*1"),
        ("First-degree matrix", "0*0 002 002 *1* 1** 2*1 *1* *** 220 220 2*1"),
        ("Third-degree matrix", "0*0 002 *1* 1** 2*1 220 220"),
    ],
)
def test_the_matrices_show_the_known_answer(open_page, tab, rows):
    app = open_tab(open_page("coverage", example="coverage", method="published"), tab)
    assert ["".join(row) for row in app.dataframe[0].value[["a", "b", "c"]].to_numpy()] == rows.split()
    assert "θ never changes the final rules" in text_of(app)


def test_a_cell_is_explained_with_its_witnesses(open_page):
    app = open_tab(open_page("coverage", example="coverage", method="published"), "First-degree matrix")
    assert "Why is a “0” in row 1?" in text_of(app)
    witnesses = app.dataframe[1].value
    assert witnesses["Witness"].to_dict() == {1: "this record", 10: "disagrees", 7: "agrees", 9: "agrees"}
    app.toggle(key="raw_witnesses").set_value(True)
    assert list(open_tab(app, "First-degree matrix").dataframe[1].value["count"]) == [5, 1, 1, 2]


def test_each_conflict_shows_both_weights_its_ratio_and_its_fate(open_page):
    app = open_tab(open_page("coverage", example="coverage", method="published"), "Conflicts")
    shown = app.dataframe[0].value[["Stronger ω", "Weaker ω", "Ratio", "Fate of the weaker"]]
    assert shown.to_numpy().tolist() == [
        [6, 2, pytest.approx(4 / 6), "dropped by θ"],
        [2, 1, 0.5, "survives θ, loses on support"],
    ]


def test_the_two_forms_are_compared(open_page):
    app = open_tab(open_page("coverage", example="tic-tac-toe"), "Published against checked")
    unsound = app.table[0].value.loc["Rules below α that are not marked as boundary"]
    assert unsound["Checked"] == "0" != unsound["As published"]


def test_without_conflicts_theta_has_nothing_to_do(open_page):
    assert "θ has nothing to do" in text_of(open_page("coverage", example="monks-1"))


def test_theta_redoes_no_earlier_stage_and_alpha_recounts_no_curve(open_page, monkeypatch):
    calls = Counter()

    def count(owner, name):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: calls.update([name]) or original(*args))

    count(results, "build_stages")
    count(results.Options, "discretize")
    count(reduct, "purities")
    count(reduct.ReductSearch, "importance_curves")
    app = go(open_page("coverage", example="coverage"), "attributes")
    first = calls.copy()
    assert len(first) == 4
    go(app, "coverage").slider(key="setting_theta").set_value(0.2).run()
    go(app, "attributes").slider(key="setting_alpha").set_value(0.66).run()
    assert (settings_of(app).alpha, settings_of(app).theta) == (0.66, 0.2)
    assert calls == first


def test_an_expert_forces_attributes_in_and_out(open_page):
    app = open_page("attributes", example="monks-1")
    assert "[tie]" not in reduct_line(app)
    for side, expected in (("forced_in", True), ("forced_out", False)):
        app.session_state["forcing_open"] = True
        app.run().multiselect(key=side).select("tie").run()
        assert ("[tie]" in reduct_line(app)) == expected


def test_typed_cuts_and_names_reach_the_rules(open_page):
    app = open_page("discretise", example="iris")
    app.selectbox(key="cut_column").select("petal width (cm)").run()
    app.text_input(key="cut_cuts").set_value("１.７５， 0.8").run()
    app.text_input(key="cut_names").set_value("slim, middling，wide").run()
    assert "petal width (cm) is slim (under 0.8)" in list(go(app, "rules").dataframe[0].value["If"])


def test_cuts_are_typed_in_the_unit_that_is_shown(open_page):
    app = open_page("discretise", example="recipes")
    app.text_input(key="cut_cuts").set_value(">0 25").run()
    assert app.dataframe[0].value.index[-1].endswith("(25 g or more)")
    assert app.text_input(key="cut_cuts").value.split() == [">0", "25"]


@pytest.mark.parametrize("typed", ["five", "2,5", "nan"])
def test_unreadable_cuts_are_refused(open_page, typed):
    app = open_page("discretise", example="iris")
    assert app.text_input(key="cut_cuts").set_value(typed).run().error
    assert settings_of(app).columns == ()


def test_one_way_of_cutting_goes_to_every_column(open_page):
    app = open_page("discretise", example="iris")
    app.number_input(key="cut_levels").set_value(4).run().button(key="cut_all").click().run()
    assert list(app.dataframe[1].value["Levels"]) == [4] * 4


def test_a_rule_comes_with_its_rows_and_counter_examples(open_page):
    app = open_page("rules", example="iris")
    confidence, agreeing = app.dataframe[0].value["Confidence"].iloc[0], len(app.dataframe[1].value)
    assert (confidence, agreeing) == (100, 50)
    app.multiselect(key="rule_classes").select("virginica").run()
    rule, agreeing = app.dataframe[0].value.iloc[0], len(app.dataframe[1].value)
    app.session_state["evidence_tab"] = "Counter-examples"
    opposing = app.run().dataframe[1].value
    assert "virginica" not in set(opposing["species"])
    assert rule["Confidence"] == pytest.approx(100 * agreeing / (agreeing + len(opposing)))


def test_a_link_with_nonsense_in_it_opens_the_defaults(open_page):
    app = open_page("rules", example="?", alpha="nan", beta="x", theta="7", method="magic", lang="xx")
    assert settings_of(app).alpha == 0.8
    assert (settings_of(app).theta, settings_of(app).method) == (0.5, "checked")


@pytest.mark.parametrize("method", ["checked", "published"])
def test_every_tab_works_with_an_empty_reduct(open_page, method):
    app = open_page("coverage", example="climate", alpha="0.1", method=method)
    assert "the reduct is empty" in text_of(app)
    for tab in [tab.label for tab in app.tabs]:
        assert not open_tab(app, tab).error


@pytest.mark.parametrize("method", METHODS)
def test_the_rules_page_serves_every_method(open_page, method):
    app = open_page("rules", example="climate")
    app.selectbox(key="setting_method").select(method).run()
    assert not app.exception
    assert "solar is low" in list(app.dataframe[0].value["If"])


def test_an_alpha_that_the_commonest_class_reaches_is_pointed_out(open_page):
    def warns(alpha):
        app = open_page("attributes", example="coverage", alpha=alpha)
        return any("commonest class alone" in text.value for text in app.markdown)

    assert warns("0.62")  # The commonest class has 62.5% of the cases.
    assert not warns("0.63")
