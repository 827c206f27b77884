"""The Reducts and Other methods pages, run without a browser."""

import altair as alt
import numpy as np
import pandas as pd
import pytest

from benchmarks.tables import planted
from roughlab.roughset.epsilon_curve import epsilon_curve
from roughlab.tables.table import DecisionTable
from roughlab_app.charts import cut_search, reducts
from roughlab_app.charts.images import standalone, to_svg
from roughlab_app.keys import Key
from roughlab_app.settings import Settings
from roughlab_app.state import Analysis

TABS = {
    "reducts": ("reducts_tab", ["All reducts", "Discernibility matrix", "One reduct that tolerates noise"]),
    "mutual-information": ("information_tab", ["1. Entropy and gain", "2. Deleting values", "3. Rules"]),
    "q-learning": ("search_tab", ["1. Accuracy against k", "2. Rewards and Q", "3. Cuts", "4. Rules"]),
    "lem2": ("no_tab", [""]),
}
AWKWARD = {
    "one class": {"a": [0.5, 1.5, 2.5], "d": ["x"] * 3},
    "nothing to tell apart": {"a": [1, 1], "d": ["x", "y"]},
    "our own headings": {"Cases": [0.5, None, 2.5, 4.0], "Then": list("*?*_"), "d": [1, 2, 2, 1]},
}


def rerun(app, **session):
    for key, value in session.items():
        app.session_state[key] = value
    app.run()
    assert not app.exception
    assert not app.error
    return app


def with_table(app, columns, **settings):
    table = DecisionTable(pd.DataFrame(columns), "d")
    return rerun(app, **{Key.ANALYSIS: Analysis("mine", table, Settings(**settings))})


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def settings_of(app):
    return app.session_state[Key.ANALYSIS].settings


@pytest.mark.parametrize("view", TABS)
def test_every_tab_copes_with_awkward_tables(open_page, view):
    app = open_page("reducts" if view == "reducts" else "methods", example="climate")
    key, labels = TABS[view]
    for columns in AWKWARD.values():
        with_table(app, columns, method="checked" if view == "reducts" else view)
        for label in labels:
            rerun(app, **{key: label})


def test_the_function_is_shown_before_and_after_absorption(open_page):
    app = open_page("reducts", example="coverage")
    assert figures(app) == {"Reducts": "2", "Smallest": "3 of 4", "Core": "2"}
    rerun(app, reducts_tab="Discernibility matrix")
    matrix, clauses = (frame.value for frame in app.dataframe)
    assert matrix.loc["3 · yes", ["1 · no", "2 · no"]].tolist() == ["c", "∅"]
    assert clauses.set_index("Clause").loc["a ∨ b", "Absorbed by"] == "b"
    assert app.text[0].value == "b ∧ c ∧ (a ∨ e)"


def test_a_partial_list_is_announced(open_page):
    app = open_page("reducts", example="tic-tac-toe")
    app.number_input("reduct_limit").set_value(3).run()
    assert "partial" in app.warning[0].value
    assert figures(app)["Reducts"] == "≥ 3"


def test_missing_cells_can_match_anything(open_page):
    app = with_table(open_page("reducts"), {"a": ["p", None], "b": ["p", "q"], "d": ["x", "y"]})
    assert figures(app)["Reducts"] == "2"
    assert figures(app.checkbox("reduct_wildcards").check().run())["Reducts"] == "1"


def test_a_reduct_is_sent_on_and_can_be_taken_back(open_page):
    app = open_page("reducts", example="coverage", method="lem2")
    settings = settings_of(app.button("send_reduct").click().run())
    assert (settings.forced_in, settings.forced_out, settings.method) == (("a", "b", "c"), ("e",), "checked")
    app.switch_page("app_pages/reducts.py").run()
    assert figures(app)["Reducts"] == "2"
    assert settings_of(app.button("stop_forcing").click().run()).forced_out == ()


def test_the_slider_starts_at_the_planted_attributes(open_page):
    X, y = planted(10_000)
    app = rerun(with_table(open_page("reducts"), X.assign(d=y)), reducts_tab=TABS["reducts"][1][2])
    assert any(line.value.endswith("** a0\\, a1\\, a2\\, a3\\, a4") for line in app.markdown)


def test_mutual_information_shows_the_papers_figures(open_page):
    app = open_page("methods", example="climate")
    assert list(figures(app).values()) == ["2 of 2", "0.9990", "5 → 3", "2"]
    assert settings_of(app.button("use_method").click().run()).method == "mutual-information"


def test_the_searched_cuts_are_adopted_and_can_be_searched_again(open_page):
    app = rerun(open_page("methods", example="iris", method="q-learning"), search_tab="3. Cuts")
    shown = app.dataframe[0].value.set_index("Attribute")["Meaning"].str.count("·")
    app.session_state["search_tab"] = "3. Cuts"
    adopted = settings_of(app.button("adopt_cuts").click().run()).columns
    assert {name: len(cutting.cuts) for name, cutting in adopted} == shown.to_dict()
    app.switch_page("app_pages/methods.py").run()
    assert settings_of(app.button("search_fixed").click().run()).columns == ()


def test_the_charts_are_valid_and_draw_their_data():
    curve, q = epsilon_curve(*planted(300)), pd.DataFrame({"a.b[0]": [1.64, np.nan]}, [2, 3])
    charts = [
        (reducts.size_chart(curve, 0.25, str), "ε = 0.25"),
        (reducts.accuracy_chart(curve, 0.25, str), "always the commonest class"),
        (cut_search.accuracy_by_k_chart(pd.Series({2: 0.5, 3: 0.8}), (0.6, 0.7), str), "reward 1"),
        (cut_search.matrix_chart(q, "NR", str, mark_best=True), "1.64"),
    ]
    for chart, text in charts:
        alt.LayerChart.validate(standalone(chart))
        assert f">{text}<" in to_svg(chart)
