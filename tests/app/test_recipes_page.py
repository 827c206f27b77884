import pytest

from roughlab_app.keys import Key

RECIPES = """recipe,ingredients,label
soup,鸡肉300克，佳圆20克，砂锅1个,yes
custard,鸡蛋2个，牛奶100ml,no
rice,米50克,no
"""


def paste(app, text):
    app.text_area(key="recipes_pasted").set_value(text)
    return app.button(key="read_pasted").click().run()


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


@pytest.mark.parametrize(("language", "words"), [("en", "not medical evidence"), ("zh_CN", "不是医学证据")])
def test_the_example_says_what_it_is(open_page, language, words):
    assert any(words in caption.value for caption in open_page("recipes", lang=language).caption)


def test_resolving_everything_and_sending_it_down_the_pipeline(open_page):
    app = paste(open_page("recipes"), RECIPES)
    assert "2 of the 3 recipes have an unknown food or amount" in app.warning[0].value
    app.segmented_control(key="recipes_view").set_value("foods").run()
    app.button(key="unknown_佳圆_is_longan").click().run()
    app.button(key="unknown_砂锅_skip").click().run()
    app.segmented_control(key="recipes_view").set_value("amounts").run()
    app.button(key="use_weights").click().run()
    app.button(key="find_rules").click().run()
    assert not app.exception
    analysis = app.session_state[Key.ANALYSIS]
    assert analysis.table.conditions.to_numpy().tolist() == [
        [0, 0, 0, 32, 0],
        [0, 0, 20, 0, 0],
        [0, 0, 5, 0, 0],
    ]
    assert (len(analysis.corrections), analysis.example, analysis.settings.unit_size) == (3, None, 10)


def test_a_table_that_holds_no_recipes_is_explained(open_page):
    app = paste(open_page("recipes"), "a,b,c,d,e\nv,w,x,y,z")
    assert "Recipes need the columns" in app.error[0].value
    assert not app.button(key="recipes_example").click().run().error


def test_columns_that_no_heading_gives_away_can_be_chosen(open_page):
    app = paste(
        open_page("recipes"), "a,b,c,d,e\n1,yes,soup,鸡肉300克,x\n2,no,rice,米50克,y\n3,no,egg,蛋50克,z"
    )
    for role, column in {"recipe": "c", "ingredients": "d", "label": "b"}.items():
        app.selectbox(key=f"recipes_{role}").set_value(column).run()
    table = app.button(key="find_rules").click().run().session_state[Key.ANALYSIS].table
    assert table.frame[["recipe", "warm", "label"]].to_numpy().tolist() == [
        ["soup", 30, "yes"],
        ["rice", 0, "no"],
        ["egg", 0, "no"],
    ]


def test_recipes_uploaded_as_a_table_are_led_to_their_page_and_marked_from_then_on(open_page):
    app = open_page("data")
    app.file_uploader(key="table_file").set_value(("mine.csv", RECIPES.encode(), "text/csv")).run()
    app.button(key="open_as_recipes").click().run().switch_page("app_pages/recipes.py").run()
    app.toggle(key="recipes_flavours").set_value(True).run().button(key="find_rules").click().run()

    next_visit = open_page("recipes")
    assert next_visit.toggle(key="recipes_flavours").value
    assert any("Incomplete sums: 2" in link.proto.label for link in next_visit.get("page_link"))
    report = next_visit.switch_page("app_pages/report.py").run().get("iframe")[0].proto.srcdoc
    assert "2 of the 3 recipes have an unknown food or amount" in report


def test_a_corrected_nature_reaches_the_table(open_page):
    app = open_page("foods")
    before = app.session_state[Key.ANALYSIS].table.frame.set_index("recipe").loc["白米粥 Plain rice congee"]
    labelled(app.selectbox, "Nature").set_value("hot")
    labelled(app.button, "Save this food").click().run()
    app.switch_page("app_pages/recipes.py").run().button(key="find_rules").click().run()
    after = app.session_state[Key.ANALYSIS].table.frame.set_index("recipe").loc["白米粥 Plain rice congee"]
    assert (before["neutral"], before["hot"], after["neutral"], after["hot"]) == (10, 0, 0, 10)
