from dataclasses import replace

import numpy as np
import pytest

from roughlab.discretize.cutting import Cutting
from roughlab.methods import METHODS
from roughlab.store.database import Database
from roughlab.store.store import Store
from roughlab_app.keys import Key


def named(app, name):
    return app.text_input(key=Key.REVIEWER).set_value(name).run()


def click(app, key):
    next(button for button in app.button if (button.key or "").startswith(key)).click().run()
    assert not app.exception
    return app


def in_tab(app, tab):
    app.session_state["review_tab"] = tab
    return app.run()


def saved_verdicts():
    store = Store(Database())
    return [
        (each.reviewer, each.choice, each.comment)
        for entry in store.entries()
        for each in store.review(entry).verdicts
    ]


def listed(app):
    return app.dataframe[-1].value


@pytest.mark.parametrize("method", METHODS)
def test_any_methods_rules_come_with_their_evidence(open_page, method):
    app = open_page("review", example="iris", method=method)
    assert not app.warning and not app.error
    assert [metric.label for metric in app.metric] == [
        "Confidence",
        "95% interval",
        "Base rate",
        "Corrected p",
    ]
    assert (app.metric[2].value, app.metric[3].value) == ("33%", "< 0.001")


def test_rules_that_do_not_beat_the_majority_are_said_to_first(open_page):
    random, app = np.random.default_rng(0), open_page("data")
    rows = "".join(f"{a},{b},{c},{y}\n" for a, b, c, y in random.choice(["p", "q", "r"], (90, 4)))
    app.text_area(key="pasted").set_value("a,b,c,y\n" + rows)
    click(app, "read_pasted").switch_page("app_pages/review.py").run()
    assert app.warning[0].value.startswith("These rules do not beat guessing")
    order = [element.type for element in app.main]
    assert order.index("warning") < order.index("text_input")
    assert set(listed(app)["Evidence"]) == {"could be chance"}


def test_a_verdict_needs_a_name_and_the_comment_waits_for_it(open_page):
    app = open_page("review")
    app.text_area[0].set_value("mild")
    assert "name first" in click(app, "accept").error[0].value
    assert saved_verdicts() == []
    click(named(app, "Li"), "accept")
    assert saved_verdicts() == [("Li", "accept", "mild")]
    assert any(caption.value.startswith("Rule 2 of") for caption in app.caption)
    assert app.text_area[0].value == ""


def test_a_verdict_stays_as_alpha_moves_and_never_crosses_to_other_cuts(open_page):
    app = click(named(open_page("review", example="iris"), "Li"), "accept")
    before = listed(app)
    assert before["Verdict"].tolist() == ["accepted"] + ["not judged"] * (len(before) - 1)
    app.slider(key="setting_alpha").set_value(1.0).run()
    assert listed(app)["Rule"].tolist() != before["Rule"].tolist()
    app.slider(key="setting_alpha").set_value(0.8).run()
    assert listed(app).equals(before)

    analysis = app.session_state[Key.ANALYSIS]
    shifted = analysis.settings.changed(cutting=Cutting("width", 4))
    app.session_state[Key.ANALYSIS] = replace(analysis, settings=shifted)
    after = listed(app.run())
    assert after[after["Verdict"] != "not judged"]["Rule"].tolist() == [before["Rule"].iloc[0]]
    assert after["Verdict"].iloc[-1] == "accepted"  # Kept, after the rules that are mined now.


def test_a_verdict_given_in_another_window_is_not_overwritten(open_page):
    first = click(named(open_page("review"), "Wu"), "doubt")
    second = named(open_page("review"), "Li")
    named(first, "Li")
    second.text_area[0].set_value("too cold")
    click(first, "accept")
    assert "another window" in click(second, "reject").error[0].value
    assert saved_verdicts() == [("Wu", "doubt", ""), ("Li", "accept", "")]
    assert any("Rule 1 of" in caption.value for caption in second.caption)
    assert second.text_area[0].value == "too cold"


def test_a_verdict_can_be_changed_and_withdrawn(open_page):
    app = click(click(named(open_page("review", example="coverage"), "Li"), "accept"), "step_-1")
    click(click(app, "reject"), "step_-1")
    assert saved_verdicts() == [("Li", "reject", "")]
    click(app, "withdraw")
    assert saved_verdicts() == []


def test_two_reviewers_see_where_they_differ(open_page):
    first = click(click(named(open_page("review"), "Li"), "accept"), "accept")
    second = click(click(named(open_page("review"), "Wu"), "accept"), "reject")
    pairs, differences, every = (frame.value for frame in in_tab(first, "Reviewers").dataframe)
    assert pairs.iloc[0].tolist() == ["Li · Wu", 2, "1 (50%)", "0.00"]
    assert differences["Verdict"].tolist() == ["accepted", "rejected"]
    assert len(every) == 4
    assert in_tab(second, "Accepted rules").dataframe[0].value["Accepted rules"].iloc[0] == "1"


def test_writing_a_rule_and_classifying_with_it(open_page):
    app = in_tab(named(open_page("review", example="coverage"), "Li"), "Write a rule")
    for step in (lambda: app.multiselect[0].set_value(["a"]), lambda: app.multiselect[1].set_value([1])):
        step()
        in_tab(app, "Write a rule")
    assert app.metric[0].value == "0%"
    app.selectbox[0].set_value(1)
    assert [metric.value for metric in in_tab(app, "Write a rule").metric[:2]] == [
        "100%",
        "48–100%",
    ]  # 5 of 5.
    app.session_state["review_tab"] = "Write a rule"
    click(app, "accept")
    app.session_state[Key.RULE_SOURCE] = "accepted"
    app.switch_page("app_pages/classify.py").run()
    assert "yes" in app.selectbox[1].set_value(1).run().success[0].value
    assert not app.selectbox[1].set_value(0).run().success


def test_a_table_that_gives_no_rule_can_still_be_reviewed_and_reported(open_page):
    app = open_page("data", example="coverage", method="published")
    app.text_area(key="pasted").set_value("a,b,y\n" + "p,r,no\np,s,no\nq,r,no\nq,s,no\n" * 9 + "p,r,yes\n")
    click(app, "read_pasted").switch_page("app_pages/review.py").run()
    assert "no rules" in app.info[0].value
    for tab in ("Write a rule", "Accepted rules", "Reviewers"):
        assert not in_tab(app, tab).exception
    app.switch_page("app_pages/report.py").run()
    assert not app.exception and not app.error
