"""Every step of every lesson: the known answers, predictions, edits and links."""

import re

import altair as alt
import numpy as np
import pytest

from roughlab.discretize.discrete_table import discretize
from roughlab.messages import RoughLabError
from roughlab.roughset.regions import purities, three_regions
from roughlab.rules.wording import ENGLISH
from roughlab_app.charts.blocks import blocks_chart
from roughlab_app.charts.images import standalone, to_svg
from roughlab_app.keys import Key
from roughlab_app.lessons import diet, discernibility, information, q_learning, regions, tastes
from roughlab_app.lessons.blocks import block_frame, with_regions
from roughlab_app.lessons.course import LESSONS
from roughlab_app.lessons.desk import DESK

# What each step must show, whatever the language.
KNOWN = {
    "coverage": [
        [r"\frac{1}{1 + 2 + 1} = 0.25"],
        [r"POS}| = 5$", "BND}| = 4 + 8 = 12", "NEG}| = 5 + 2 + 8 = 15"],
        [r"\frac{9 - 1}{(9 - 1) + (2 - 0)} = 0.8", r"\frac{1 - 0}{(1 - 0) + (6 - 2)} = 0.2"],
        [rf"\frac{{{weight}}}{{32}}" for weight in (17, 5, 9, 7)],
        [r"= 21 \ge 21", r"R = \{a, b, c\}"],
        ["? (0) 0 0"],
        ["0 ? (0) 0"],
        [r"\omega_{4} = 2 + 1 = 3", r"\omega_{6} = 5 + 1 = 6", r"\frac{11 - 8}{11}"],
        [r"\frac{6 - 2}{6} = 0.667 > 0.5", r"0.5 \le 0.5", r"\frac{8 - 7}{8} = 0.125", "2 ✕ 0 0 2"],
        [r"\frac{8}{32} = 0.25", r"\frac{8}{8} = 1", r"\frac{8}{20} = 0.4", "8 ✕ 2 2 0"],
        ["a, b, c a, b, c", " 6 7\n"],
    ],
    "information": [
        ["= 270"],
        [r"\frac{140}{270} = 0.9990"],
        ["0.9990 - 0.4952 = 0.5038", "0.9990 - 0.0000 = 0.9990"],
        ["✕"],
        ["140 / 140", "110 / 110", "20 / 20", "90 / 124", "34 / 124"],
        ["100"],
    ],
    "q-learning": [
        [r"\} = \{e\}"],
        ["f = e ∧ (a ∨ c) ∧ (a ∨ b ∨ d)"],
        [r"\{a, e\},\allowbreak\; \{b, c, e\},\allowbreak\; \{c, d, e\}$", r"\{e\}"],
        [r"A_2 = \frac{2}{4} = 0.5", r"A_3 = \frac{4}{4} = 1"],
        [r"0.5 + \frac{1 - 0.5}{3} = 0.667", r"1 - \frac{1 - 0.5}{3} = 0.833"],
        [r"Q(3, x) = 1 + 0.8 \times 1 = 1.8", "k_x = 3"],
        ["x 3 3"],
        ["{a, e}"],
    ],
    "diet": [
        [r"\frac{4}{4 + 4 + 2 + 0 + 0} = 0.4"],
        [r"\frac{0.1}{\sqrt{0.16 \times 0.1}} = 0.791", "C 0.949 20 ✓", "E 0.913 2 \n"],
        [r"\frac{0.949 \times 0 + 0.791 \times 0.2}{0.949 + 0.791} = 0.091"],
        [r"223 \times", r"297 \times"],
        [r"\frac{0.3 \times", r"\frac{0.4 \times", r"\frac{500}"],
        ["57.96%"],  # 1 − 1638.7 × 500 / 1083 / 1800 kcal
        [r"+ 0.5 \times 0 + 2", r"+ 2 \times 0.25 \times"],
        ["Coello"],
    ],
}


def shown(app):
    """The step's formulas and words, and a line for each row of its tables."""
    frames = [table.value for table in (*app.dataframe[1:], *app.table)]
    rows = [" ".join(map(str, row)) for frame in frames for row in frame.itertuples()]
    text = "\n".join([*(block.value for block in app.markdown), *rows, ""])
    return re.sub(r"\\text\{(.*?)\}", r"\1", text)


def click(app, name):
    app.button(f"learn_{name}").click().run()
    assert not app.exception


def go(app, lesson, step):
    app.session_state[DESK]["place"] = (lesson, step)
    app.run()
    if any(button.key == "learn_guess_reveal" for button in app.button):
        click(app, "guess_reveal")
    assert not app.exception
    return shown(app)


def edit(app, sheet, edits):
    """AppTest cannot type into an editor, so this does what its callback does."""
    app.session_state[DESK][sheet.key] = sheet.edited(sheet.start, edits)


def every_row(sheet, **values):
    return dict.fromkeys(range(len(sheet.start)), values)


@pytest.fixture
def app(open_page):
    return open_page("learn")


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_stepping_forward_shows_every_known_answer(open_page, language):
    app = open_page("learn", lang=language)
    assert app.button("learn_back").disabled
    for lesson, steps in KNOWN.items():
        for step, answers in enumerate(steps, 1):
            assert app.session_state[DESK]["place"] == (lesson, step)
            if any(button.key == "learn_guess_reveal" for button in app.button):
                click(app, "guess_reveal")
            text = shown(app)
            assert [answer for answer in answers if answer not in text] == [], text
            assert (LESSONS[lesson].steps[step - 1].text in text) == (language == "en")
            if not app.button("learn_forward").disabled:
                click(app, "forward")
    assert app.button("learn_forward").disabled
    click(app, "back")
    assert app.session_state[DESK]["place"] == ("diet", 7)


@pytest.mark.parametrize(
    ("step", "rows"),
    [(6, "??0 002 002 ∗?? 1?? 2∗? ?1∗ ∗∗∗ 220 220 ?∗1"), (7, "0∗0 002 002 ∗1∗ 1∗∗ 2∗1 ∗1∗ ∗∗∗ 220 220 2∗1")],
)
def test_revealing_every_cell_gives_the_known_matrix(app, step, rows):
    go(app, "coverage", step)
    app.toggle[0].set_value(True).run()
    assert " ".join(app.dataframe[1].value[["a", "b", "c"]].sum(axis=1)) == rows


def test_a_mark_is_hidden_until_it_is_predicted(app):
    app.selectbox("learn_step_coverage_en").select_index(5).run()
    assert not app.dataframe[1].value.stack().str.contains("[?∗]").any()
    click(app, "guess_star")
    assert "Not quite. The answer: ?" in shown(app)
    click(app, "another")
    assert "Row 1, attribute b" in shown(app) and "The answer" not in shown(app)
    click(app, "guess_pending")
    assert "Right: ?" in shown(app) and "1 ? (0) ? (0) 0" in shown(app)


def test_the_thresholds_are_the_lessons_own(open_page):
    app = open_page("learn", example="iris", alpha="0.9")
    before = app.session_state[Key.ANALYSIS]
    go(app, "coverage", 2)
    app.slider("learn_alpha").set_value(0.75).run()
    app.slider("learn_beta").set_value(0.9).run()
    assert "POS}| = 8 + 5 = 13" in shown(app) and app.slider("learn_beta").value == 0.74
    edit(app, regions.TABLE, {1: {"weight": 3}})
    go(app, "coverage", 9)
    app.slider("learn_theta").set_value(0.4).run()
    assert app.session_state[Key.ANALYSIS] is before
    assert dict(app.query_params).keys() == {"lang", "lesson", "step"}


@pytest.mark.parametrize(
    ("lesson", "step", "place"),
    [("diet", "3", ("diet", 3)), ("diet", "99", ("diet", 1)), ("<b>", "²", ("coverage", 1))],
)
def test_a_link_opens_its_step_as_far_as_it_is_valid(app, lesson, step, place):
    del app.session_state[DESK]
    app.query_params.update(lesson=lesson, step=step)
    assert app.run().session_state[DESK]["place"] == place


@pytest.mark.parametrize(
    ("lesson", "step", "sheet", "edits", "answer"),
    [
        ("coverage", 3, regions.LOSSES, {0: {"non-member (·N)": 19}}, "(19 - 1) + (2 - 0)} = 0.9"),
        ("coverage", 9, regions.TABLE, {1: {"weight": 3}}, r"\frac{6 - 3}{6} = 0.5 \le 0.5"),
        ("information", 2, information.TABLE, {6: {"days": 20}}, r"\frac{140}{280} = 1.0000"),
        ("q-learning", 2, discernibility.TABLE, {3: {"c": 0}}, "f = a ∧ e$"),
        ("diet", 2, tastes.TABLE, every_row(tastes.TABLE, B=3), r"no variance, so \quad r = 0$"),
        ("diet", 4, diet.TABLE, {0: {"grams": 100}}, r"intake = {100 \times"),
    ],
)
def test_an_edit_shows_what_follows_and_can_be_undone(app, lesson, step, sheet, edits, answer):
    edit(app, sheet, edits)
    assert answer in go(app, lesson, step)
    click(app, "undo")
    assert answer not in shown(app)


def extreme_and_random_edits(sheet, random):
    def every_cell(pick):
        rows = range(len(sheet.start))
        return {row: {column: pick(allowed) for column, allowed in sheet.allowed.items()} for row in rows}

    yield every_cell(lambda allowed: allowed[0])
    yield every_cell(lambda allowed: allowed[-1])
    yield every_cell(lambda allowed: allowed[random.integers(2)])
    yield every_cell(lambda allowed: allowed[random.integers(len(allowed))])


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_step_survives_extreme_edits(app, lesson):
    for number, step in enumerate(LESSONS[lesson].steps, 1):
        for edits in extreme_and_random_edits(step.sheet, np.random.default_rng(number)):
            edit(app, step.sheet, edits)
            assert not re.search(r"\b(nan|inf|None)\b", go(app, lesson, number))
            assert not app.error and app.dataframe[0].value.shape == step.sheet.start.shape


def test_a_step_with_nothing_to_work_on_says_why(app):
    edit(app, q_learning.TABLE, every_row(q_learning.TABLE, decision="no"))
    go(app, "q-learning", 6)
    assert "nothing to cut" in app.info[0].value


@pytest.mark.parametrize("value", [None, "", "3", -1, 100, 1.5, float("nan"), float("inf")])
@pytest.mark.parametrize("column", ["weight", "decision"])
def test_a_pasted_value_that_does_not_fit_is_refused(column, value):
    with pytest.raises(RoughLabError, match="This cell takes"):
        regions.TABLE.edited(regions.TABLE.start, {0: {column: value}})


@pytest.mark.parametrize("attributes", [(), (0,), (0, 2), (0, 1, 2, 3)])
@pytest.mark.parametrize(("alpha", "beta"), [(0.8, 0.2), (0.75, 0.25), (1, 0)])
def test_the_picture_has_the_librarys_regions(attributes, alpha, beta):
    cells = regions.TABLE.start
    table = discretize(cells[regions.ATTRIBUTES], cells["decision"], cells["weight"])
    blocks = with_regions(block_frame(table, attributes, 1, ENGLISH), alpha, beta)
    known = three_regions(purities(table.records, attributes), alpha, beta)
    weights = np.bincount(blocks["region"], blocks["weight"], 3).tolist()
    assert weights == [known.positive[1], known.boundary[1], known.negative[1]]
    if attributes == (0, 2) and alpha == 0.8:
        chart = blocks_chart(blocks, "P", str, ("POS", "BND", "NEG"), {"α": alpha, "β": beta})
        alt.LayerChart.from_dict(standalone(chart))
        assert all(label in to_svg(chart) for label in ("6/8", "BND", "α = 0.8", "rows 2, 3"))
