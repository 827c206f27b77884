import io

import pandas as pd
import pytest

from roughlab_app.keys import Key

WEATHER = "sky,wind,play\nsun,weak,yes\nsun,strong,no\nrain,weak,yes\nrain,strong,no\n"


def upload(app, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    app.file_uploader(key="table_file").set_value((name, content, "text/csv")).run()
    assert not app.exception
    return app.session_state[Key.ANALYSIS]


def open_tab(app, label):
    app.session_state["data_tab"] = label
    return app.run()


def table_of(app):
    return app.session_state[Key.ANALYSIS].table


@pytest.mark.parametrize(
    "content",
    [
        "",
        "a\nx\ny\nx\n",
        "a,d\nx,no\ny,no\nx,no\n",
        "a,d\nx,no\n",
        "a,d\n" + "".join(f"{n % 2},c{n}\n" for n in range(40)),
    ],
    ids=["empty", "one column", "one class", "one row", "a class for every row"],
)
def test_an_unusable_table_is_refused_and_the_last_one_stays(open_page, content):
    app = open_page("data")
    before = upload(app, WEATHER)
    assert not app.error
    assert upload(app, content, "bad.csv") is before
    assert len(app.error) == 1


def test_a_refused_file_can_be_opened_with_another_decision(open_page):
    app = open_page("data")
    upload(app, "a,d,name\n" + "".join(f"{n % 3},{n % 2},{n}.5\n" for n in range(40)))
    assert app.error
    app.selectbox(key="read_decision").select("d").run()
    assert not app.error
    assert table_of(app).decision_name == "d"


def test_pasted_cells_become_the_table(open_page):
    app = open_page("data")
    app.text_area(key="pasted").set_value(WEATHER.replace(",", "\t"))
    app.button(key="read_pasted").click().run()
    assert table_of(app).condition_names == ("sky", "wind")


def test_another_sheet_can_be_chosen(open_page):
    workbook = io.BytesIO()
    weather = pd.read_csv(io.StringIO(WEATHER))
    with pd.ExcelWriter(workbook) as writer:
        weather.to_excel(writer, sheet_name="first", index=False)
        weather.add_suffix("2").to_excel(writer, sheet_name="second", index=False)
    app = open_page("data")
    upload(app, workbook.getvalue(), "mine.xlsx")
    open_tab(app, "How the file was read").selectbox(key="read_sheet").select("second").run()
    assert table_of(app).decision_name == "play2"


def test_reading_again_keeps_the_roles(open_page):
    app = open_page("data")
    upload(app, WEATHER + "-,weak,no\n")
    app.selectbox(key="role_decision").select("wind").run()
    open_tab(app, "How the file was read").multiselect(key="read_missing").select("-").run()
    assert table_of(app).decision_name == "wind"
    assert table_of(app).frame["sky"].isna().sum() == 1


def test_a_column_leaves_its_old_role_for_the_new(open_page):
    app = open_page("data", example="coverage")
    app.multiselect(key="role_ignored").select("e").run()
    assert table_of(app).condition_names == ("a", "b", "c")
    app.selectbox(key="role_decision").select("e").run()
    assert table_of(app).condition_names == ("a", "b", "c", "decision")


def test_a_role_that_cannot_work_is_refused_and_the_menu_goes_back(open_page):
    app = open_page("data", example="climate")
    app.selectbox(key="role_weight").select("solar").run()
    assert app.error
    assert table_of(app).weight_name == app.selectbox(key="role_weight").value == "days"


def test_the_tabs_tell_of_contradictions_missing_cells_and_types(open_page):
    app = open_page("data")
    upload(app, "Group,size,d\nx,1,no\ny,2,no\nx,1,yes\n?,3,yes\n")
    assert open_tab(app, "Contradictions").dataframe[0].value["Group′"].to_dict() == {1: 1, 3: 1}
    open_tab(app, "Classes and missing cells").radio(key="setting_missing").set_value("drop").run()
    assert app.session_state[Key.ANALYSIS].settings.missing == "drop"
    assert list(open_tab(app, "Column types").dataframe[0].value["Different values"]) == [2, 3]


def test_pasted_text_is_never_taken_for_another_encoding(open_page, monkeypatch):
    monkeypatch.setattr("roughlab.tables.source.from_bytes", None)
    app = open_page("data")
    app.text_area(key="pasted").set_value("é\t证\n" + "寒\t是\n热\t否\n" * 2)
    app.button(key="read_pasted").click().run()
    assert list(table_of(app).frame.columns) == ["é", "证"]


def test_the_example_is_shown_and_filtered_in_the_visitors_language(open_page):
    app = open_page("data", lang="zh_CN")
    assert app.selectbox(key="role_decision").options == ["食谱", "寒", "凉", "平", "温", "热", "标签"]
    app.text_input(key="cells_filter").set_value("标签=伤胃").run()
    assert set(app.dataframe[0].value["label"]) == {"hard on the stomach"}
