import io
import time

import altair as alt
import pandas as pd
import pytest

from roughlab.evaluation.sheets import confusion_sheet
from roughlab.evaluation.threshold_map import map_thresholds
from roughlab.evaluation.validation import cross_validate
from roughlab.methods import find_rules
from roughlab.options import Options
from roughlab.rules.model_file import model_bytes
from roughlab_app.charts import evaluation as charts
from roughlab_app.charts.images import standalone
from roughlab_data.examples import EXAMPLES

TABLE = EXAMPLES["coverage"].load()
PARTS = TABLE.conditions, TABLE.decision, TABLE.weights


def finished(app):
    deadline = time.monotonic() + 120
    while app.run().get("progress"):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert not app.exception
    return app


@pytest.fixture
def evaluate(open_page):
    app = open_page(example="coverage")
    app.session_state["learners_chosen"] = ["checked", "majority"]
    return finished(app.switch_page("app_pages/evaluate.py"))


@pytest.fixture
def classify(open_page):
    return open_page("classify", example="coverage")


def test_scores_are_the_librarys_and_outlive_a_visit_to_another_page(evaluate, monkeypatch):
    expected = [100 * cross_validate(*PARTS)["checked"].accuracy, 62.5]
    assert evaluate.dataframe[0].value["Accuracy"].tolist() == expected
    monkeypatch.setattr("roughlab.evaluation.validation.run_jobs", None)
    evaluate.switch_page("app_pages/home.py").run().switch_page("app_pages/evaluate.py").run()
    assert evaluate.dataframe[0].value["Accuracy"].tolist() == expected


def test_a_test_file_is_scored_or_refused_with_its_cause(evaluate):
    evaluate.segmented_control(key="score_on").set_value(True).run()
    evaluate.file_uploader(key="test_table").set_value(
        ("t.csv", b"a,b,c,e,decision\n1,0,1,1,yes\n", "text/csv")
    )
    assert finished(evaluate).dataframe[0].value["Accuracy"].tolist() == [100, 0]
    evaluate.file_uploader(key="test_table").set_value(("t.csv", b"a,b\n1,0\n", "text/csv")).run()
    assert "needed" in evaluate.error[0].value


def test_a_typed_case_changes_the_answer(classify):
    def typed(**cells):
        for field in classify.selectbox:
            if field.label in cells:
                field.set_value(cells[field.label])
        assert not classify.run().exception
        return classify

    assert "yes" in typed(a=1).success[0].value
    assert "Rival rules" in typed(a=2, b=2, c=0).warning[0].value
    assert "No rule matches" in typed(a=None).warning[0].value
    assert "Reject" in typed(a=1, **{"Accept, defer or reject the class": "no"}).error[0].value


def test_a_saved_model_classifies_an_uploaded_file(classify):
    iris = EXAMPLES["iris"].load()
    model = model_bytes(find_rules(iris.conditions, iris.decision, None, Options()))
    classify.segmented_control(key="rule_source").set_value("saved").run()
    classify.file_uploader(key="model_file").set_value(("m.json", model, "application/json")).run()
    classify.session_state["classify_tab"] = "Many cases"
    cases = iris.conditions.iloc[[0, 140], ::-1].to_csv(index=False).encode()
    classify.run().file_uploader(key="case_file").set_value(("c.csv", cases, "text/csv"))
    classify.session_state["classify_tab"] = "Many cases"
    assert classify.run().dataframe[0].value["prediction"].tolist() == iris.decision[[0, 140]].tolist()


def test_charts_are_valid_vega_lite():
    scores = cross_validate(*PARTS, learners=["checked", "majority"])
    cells = map_thresholds(*PARTS, alphas=[0.6, 0.8], thetas=[0.5]).cells
    drawn = [
        charts.size_chart(scores, str),
        charts.roc_chart(scores, 1, "yes", str),
        charts.confusion_chart(confusion_sheet(scores["checked"]), str),
        charts.map_chart(cells, "accuracy", 0.8, 0.5, str),
    ]
    for chart in drawn:
        alt.LayerChart.validate(standalone(chart))
    assert drawn[-1]["datasets"]["chosen"]["alpha"].tolist() == [0.8]


def test_a_test_file_is_read_from_the_sheet_that_is_chosen(evaluate):
    workbook = io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        TABLE.frame.add_prefix("old ").to_excel(writer, sheet_name="old", index=False)
        TABLE.frame.head(3).to_excel(writer, sheet_name="rows", index=False)
    evaluate.segmented_control(key="score_on").set_value(True).run()
    evaluate.file_uploader(key="test_table").set_value(("t.xlsx", workbook.getvalue(), "text/csv")).run()
    assert "needed" in evaluate.error[0].value
    evaluate.selectbox(key="test_rows_sheet").select("rows")
    assert len(finished(evaluate).dataframe[0].value) == 2
    assert not evaluate.error


def test_cases_are_read_in_the_encoding_that_is_named(classify):
    def run_tab():
        classify.session_state["classify_tab"] = "Many cases"
        return classify.run()

    cases = "姓名,a,b,c,e\n陳大文,1,0,1,1\n".encode("big5")
    run_tab().file_uploader(key="case_file").set_value(("c.csv", cases, "text/csv"))
    run_tab().selectbox(key="case_rows_encoding").select("big5")
    assert run_tab().dataframe[0].value["姓名"].tolist() == ["陳大文"]
