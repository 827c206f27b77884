import altair as alt
import numpy as np
import pandas as pd
import pytest

from roughlab.coverage.matrices import flow, stage_sizes
from roughlab.coverage.outcome import Outcome, theta_curve
from roughlab.coverage.reduct import ReductSearch
from roughlab.coverage.stages import build_stages
from roughlab.discretize.discrete_table import discretize
from roughlab.discretize.scale import Scale
from roughlab.rules.wording import ENGLISH
from roughlab_app.charts import bars, palette, sweeps
from roughlab_app.charts.flow import flow_chart
from roughlab_app.charts.histogram import histogram_chart
from roughlab_app.charts.images import standalone, to_pdf, to_png, to_svg
from roughlab_data.examples import EXAMPLES

TABLE = EXAMPLES["coverage"].load()
SEARCH = ReductSearch(discretize(TABLE.conditions.add_suffix(".x[0]"), TABLE.decision, TABLE.weights))
OUTCOME = Outcome(build_stages(SEARCH.table, (0, 1, 2), 0.8, "published"), 0.5)
COLOURS = palette.colours(SEARCH.table.names)
STEPS = sweeps.drawable_importance(SEARCH.importance_curves())


def histogram(values):
    values = np.array(values, float)
    classes, ones = np.arange(len(values)) % 2, np.ones(len(values))
    scale = Scale("a.x[0]", cuts=(2.0,))
    return histogram_chart(values, classes, ones, scale, ["p", "q"], palette.colours("pq"), ENGLISH)


CHARTS = {
    "importance": (sweeps.importance_chart(STEPS, ["a.x[0]"], 0.8, COLOURS, str), "α = 0.8"),
    "sweep": (sweeps.reduct_sweep_chart({0.5: [], 1.0: ["a.x[0]"]}, 0.8, COLOURS), "a.x[0]"),
    "theta": (sweeps.theta_chart(theta_curve(OUTCOME.stages), {"conflicts": "冲突"}, 0.5, ",d"), "冲突"),
    "ranking": (bars.ranking_chart(SEARCH.importance(0.8), ["a.x[0]"], COLOURS), "53% ✓"),
    "bars": (bars.bar_chart(pd.Series({"no": 20, "yes": 12}), 32, "Cases"), "20 (62.5%)"),
    "shares": (bars.shares_chart(pd.DataFrame({"p": [1]}, ["<b>"]), palette.colours("p"), ""), "&lt;b&gt;"),
    "flow": (flow_chart(flow(OUTCOME), stage_sizes(OUTCOME), str), "dropped by θ"),
    "histogram": (histogram([1, 2, 3]), "a.x[0]"),
}


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_is_valid_and_draws_its_data_without_a_browser(name):
    chart, text = CHARTS[name]
    alt.LayerChart.validate(standalone(chart))
    assert f">{text}<" in to_svg(chart)


def test_a_chart_saves_as_png():
    assert to_png(CHARTS["bars"][0]).startswith(b"\x89PNG")


def test_a_thinned_curve_is_exact_wherever_the_slider_can_stand():
    random = np.random.default_rng(0)
    search = ReductSearch(
        discretize(
            pd.DataFrame({"a": random.integers(900, size=30_000).astype(str)}), random.random(30_000) < 0.7
        )
    )
    curves = search.importance_curves()
    steps = sweeps.drawable_importance(curves)
    assert len(steps) < len(curves)
    assert list(steps["y"][1:]) == pytest.approx([search.importance(alpha)["a"] for alpha in steps["x"][1:]])


def test_an_outlier_does_not_squeeze_the_histogram_and_is_still_counted():
    drawn = histogram([*np.linspace(0, 10, 500), 1e9])["datasets"]["bars"]
    assert drawn["end"].max() < 11
    assert drawn["amount"].sum() == 501


def test_a_saved_chart_has_its_names_in_full():
    long = "the installment commitment of the applicant"
    chart = bars.ranking_chart(pd.Series({long: 0.5}), [], palette.colours([long]))
    assert f">{long}<" in to_svg(chart)
    assert to_pdf(chart).startswith(b"%PDF")


def test_among_many_curves_the_telling_ones_are_named_and_no_colour_has_two_names():
    names = [f"a{n}" for n in range(20)]
    ends = {name: 0.95 if name == "a17" else 0.7 for name in names}
    steps = pd.concat(pd.DataFrame({"name": n, "x": [0, ends[n], 1], "y": [1, 1, 0]}) for n in names)
    chart = sweeps.importance_chart(steps.reset_index(drop=True), [], 0.8, palette.colours(names), str)
    scale = chart["layer"][1]["encoding"]["color"]["scale"]
    assert (scale["domain"][0], scale["domain"][-1]) == ("a17", "others")
    assert len(set(scale["range"])) == len(scale["domain"])
    assert {*chart["datasets"]["steps"]["name"], *chart["datasets"]["pale"]["name"]} == set(names)


def test_the_natures_run_from_blue_to_red_and_share_no_colour():
    colour_of = palette.attribute_colours(EXAMPLES["recipes"].load())
    assert (colour_of["cold"], colour_of["hot"]) == (palette.BLUE, palette.RED)
    assert len(set(colour_of.values())) == len(colour_of)
