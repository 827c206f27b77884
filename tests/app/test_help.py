import pytest

PAGES = ["data", "discretise", "attributes", "reducts", "coverage", "rules", "evaluate", "classify"]
CONTROLS = (
    *("selectbox", "multiselect", "slider", "number_input", "text_input", "text_area"),
    *("radio", "checkbox", "toggle", "segmented_control", "file_uploader"),
)


@pytest.mark.parametrize("page", PAGES)
def test_every_control_with_a_label_has_a_line_of_help(open_page, page):
    app = open_page(example="iris")
    app.session_state["learners_chosen"] = ["majority"]
    app.switch_page(f"app_pages/{page}.py").run()
    controls = [control.proto for kind in CONTROLS for control in getattr(app, kind)]
    labelled = [each for each in controls if each.label_visibility.value == each.label_visibility.VISIBLE]
    assert labelled
    assert [each.label for each in labelled if not each.help] == []
