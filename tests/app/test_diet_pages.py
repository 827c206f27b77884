import altair as alt
import numpy as np
import pytest

from roughlab.diet.intakes import reference_intakes
from roughlab.diet.mopso import SwarmSettings, repeat_swarm
from roughlab.diet.nutrients import NUTRIENTS
from roughlab.diet.pantry import bundled_pantry, per_gram
from roughlab.diet.portions import PAPER_FOODS, PAPER_MEALS, PortionProblem
from roughlab_app.charts.diet import archive_chart, convergence_chart, intake_chart
from roughlab_app.keys import Key


def foods(app):
    return [item.food.id for item in app.session_state[Key.DIET_PLAN][1].days[0].items]


def said(app):
    assert not app.exception
    return " ".join(element.value for element in (*app.markdown, *app.caption))


def test_exclude_ban_lock_and_undo(open_page):
    app = open_page("diet_plan")
    assert "9 of 9" in said(app) and said(app).count("not medical advice") == 1
    app.multiselect(key="diet_exclusions_en").select("vegan").run()
    vegan = foods(app)
    assert not {bundled_pantry()[food].pagoda for food in vegan} & {"meat", "fish", "egg", "dairy"}
    app.button(key=f"diet_ban_0_breakfast_{vegan[0]}").click().run()
    assert vegan[0] not in foods(app) and "Banned" in said(app)
    app.selectbox(key="diet_add_0_dinner").select("okra").run()
    assert "okra" in foods(app)
    app.button(key="diet_undo").click().run()
    assert foods(app) == vegan


def test_the_person_and_their_exclusions_are_there_on_the_next_visit(open_page):
    app = open_page("diet_plan")
    app.number_input(key="diet_age_en").set_value(52)
    app.multiselect(key="diet_exclusions_en").select("milk").run()
    banned = foods(app)[0]
    app.button(key=f"diet_ban_0_breakfast_{banned}").click().run()
    again = open_page("diet_plan").session_state[Key.DIET]
    assert (again.age, again.exclusions, again.edits.banned) == (52, ("milk",), {banned})


def test_a_refused_profile_is_explained_and_can_be_mended(open_page):
    app = open_page("diet_plan", lang="zh_CN")
    app.number_input(key="diet_age_zh_CN").set_value(70)
    app.selectbox(key="diet_activity_zh_CN").select("heavy").run()
    assert "65 岁" in app.error[0].value
    app.selectbox(key="diet_activity_zh_CN").select("light").run()
    assert not app.error and "午餐" in said(app)


def test_meals_are_judged_by_the_accepted_rules_once_there_are_some(open_page):
    def natures(app):
        app.switch_page("app_pages/diet_plan.py")
        app.session_state["diet_tabs"] = "Natures and rules"
        return said(app.run())

    app = open_page("diet_plan")
    assert "No rule has been accepted yet" in natures(app)
    app.switch_page("app_pages/review.py").run()
    app.text_input(key="reviewer").set_value("Li").run()
    next(button for button in app.button if (button.key or "").startswith("accept")).click().run()
    assert "rules that reviewers accepted" in natures(app)
    assert len(app.selectbox(key="diet_favoured_en").options) == 1
    natures(flowers := open_page("home", example="iris"))
    assert "Open a table of recipes" in flowers.info[0].value


def test_an_uploaded_log_is_used_and_a_bad_one_leaves_it_in_place(open_page):
    app = open_page("diet_tastes")
    assert "Simulated" in said(app)
    log = b"user,date,food\nAnn,1,*okra*\nAnn,2,*okra*\nAnn,2,rice\n"
    app.file_uploader(key="diet_log_file").set_value(("log.csv", log, "text/csv")).run()
    assert "Simulated" not in said(app)
    assert app.dataframe[0].value.iloc[0].tolist() == ["*okra*", "Your own habit", 2]
    app.file_uploader(key="diet_log_file").set_value(("bad.csv", b"user,food\nAnn,rice\n", "text/csv")).run()
    assert "three columns" in app.error[0].value and app.dataframe[0].value.iloc[0, 0] == "*okra*"


def test_an_own_composition_table_reaches_the_plan(open_page):
    app = open_page("diet_foods")
    table = f"food,role,{','.join(NUTRIENTS)}\ntempeh,protein,192,20.3,10.8,7.6,0,0.07,111,2.7,0\n"
    app.file_uploader(key="diet_pantry_file").set_value(("own.csv", table.encode(), "text/csv")).run()
    app.switch_page("app_pages/diet_plan.py").run()
    app.selectbox(key="diet_add_0_lunch").select("own:tempeh").run()
    assert "own:tempeh" in foods(app) and "9 of 9" in said(app)


def test_the_swarm_page_follows_a_trade_off(open_page):
    app = open_page("diet_swarm")
    alike, _, exact = (float(metric.value.split("%")[0]) for metric in app.metric)
    app.multiselect(key="swarm_trade_off_en").select("vit_a_ug").select("fat_g").run()
    assert exact < alike < float(app.metric[0].value.split("%")[0])


@pytest.mark.parametrize("chart", ["intake", "convergence", "archive"])
def test_charts_are_valid_vega_lite(chart):
    amounts = per_gram([bundled_pantry()[name] for name in PAPER_FOODS])
    problem = PortionProblem(amounts, np.array(PAPER_MEALS), reference_intakes("f", 30).amounts)
    runs = repeat_swarm(problem, SwarmSettings(iterations=2, particles=3), runs=2)
    spec = {
        "intake": intake_chart(problem.deviations(runs[0].grams[0])),
        "convergence": convergence_chart(runs, 0.1),
        "archive": archive_chart(runs[0].errors, 0, runs[1].errors[0]),
    }[chart]
    spec["datasets"] = {name: frame.to_dict("records") for name, frame in spec["datasets"].items()}
    alt.LayerChart.validate(spec)
