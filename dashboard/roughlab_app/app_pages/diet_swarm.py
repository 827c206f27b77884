"""The diet paper's way: portions of eight fixed foods by particle swarm, beside the exact optimum."""

from dataclasses import asdict
from typing import Any

import numpy as np
import streamlit as st

from roughlab.diet.mopso import SwarmResult, SwarmSettings, repeat_swarm
from roughlab.diet.nutrients import MEALS, NUTRIENTS, Amounts, within
from roughlab.diet.pantry import STATES, per_gram
from roughlab.diet.portions import PAPER_FOODS, PAPER_MEALS, PortionProblem, exact_portions
from roughlab_app import diet_state, results
from roughlab_app.charts.diet import archive_chart, convergence_chart, intake_chart
from roughlab_app.diet_state import diet, food_name
from roughlab_app.i18n import _, language
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.layout import show_figures

RUNS = 30
FAVOURED_WEIGHT = 10
KEPT: dict[str, Any] = {"persist_state": "session"}


def choose_foods() -> list[str]:
    """Eight ids, in the order of the meals."""
    sources = {"paper": _("The paper's eight foods"), "taste": _("Your eight picks")}
    source = st.segmented_control(
        _("Foods to weigh out"),
        sources,
        default="paper",
        format_func=sources.__getitem__,
        required=True,
        help=_("Two make breakfast, three lunch and three dinner, with energy 3 : 4 : 3."),
        key="swarm_foods",
        **KEPT,
    )
    barred = diet_state.exclusions().barred | diet().edits.banned
    first = PAPER_FOODS if source == "paper" else ()
    return diet_state.taste().favourites(diet().pantry, len(PAPER_MEALS), barred, first)


def choose_settings() -> tuple[SwarmSettings, int]:
    controls: dict[str, tuple[str, Any, Any, str]] = {
        "inertia": (_("Inertia (w)"), 0.0, 1.0, _("How much of its speed a particle keeps.")),
        "own_pull": (_("Own pull (c1)"), 0.0, 4.0, _("The pull towards a particle's own best place.")),
        "leader_pull": (_("Leader's pull (c2)"), 0.0, 4.0, _("The pull towards a day from the archive.")),
        "iterations": (_("Iterations"), 1, 200, _("How often the swarm moves.")),
        "particles": (_("Particles"), 1, 100, _("How many days are tried at each move.")),
        "archive_size": (_("Archive size"), 1, 1000, _("The most unbeaten days that are kept.")),
        "divisions": (
            _("Grid divisions"),
            1,
            50,
            _("Cells per nutrient in the grid that measures crowding."),
        ),
    }
    chosen = {}
    with st.popover(_("Swarm settings"), icon=":material/tune:"):
        columns = st.columns(2)
        for at, (setting, default) in enumerate(asdict(SwarmSettings()).items()):
            label, least, most, help = controls[setting]
            chosen[setting] = columns[at % 2].slider(
                label, least, most, default, help=help, key=f"swarm_{setting}", **KEPT
            )
        seed_help = _("The same seed gives the same runs.")
        seed = columns[1].number_input(_("First seed"), 0, 10**6, help=seed_help, key="swarm_seed", **KEPT)
    return SwarmSettings(**chosen), seed


def choose_trade_off() -> Amounts:
    labels = {nutrient: _(label) for nutrient, label in NUTRIENTS.items()}
    favoured = st.multiselect(
        _("Trade-off: nutrients that matter most"),
        labels,
        format_func=labels.__getitem__,
        placeholder=_("All alike"),
        help=_("Picks the archived day that is best when these count ten times as much."),
        key=f"swarm_trade_off_{language()}",
        width="stretch",
    )
    return np.array([FAVOURED_WEIGHT if nutrient in favoured else 1.0 for nutrient in NUTRIENTS])


def show_summary(runs: tuple[SwarmResult, ...], chosen_errors: Amounts, exact_errors: Amounts) -> None:
    def said(errors: Amounts) -> str:
        return _("{error:.1%} · {met} of 9").format(error=errors.mean(), met=within(errors).sum())

    best = [run.errors[0].mean() for run in runs]
    over_runs = _("Best day of each of {runs} runs").format(runs=RUNS)
    figures = {
        _("Chosen day"): said(chosen_errors),
        over_runs: f"{np.mean(best):.1%} ± {np.std(best, ddof=1):.1%}",
        _("Exact optimum"): said(exact_errors),
    }
    helps = (
        _("Mean error over the nine nutrients, and how many are within ±10%."),
        _("Mean and standard deviation of the least mean error that a run finds."),
        _("No portions of these foods have a lower mean error. It is found by linear programming."),
    )
    show_figures(figures, dict(zip(figures, helps, strict=True)))


def show_portions(foods: list[str], grams: Amounts, exact: Amounts) -> None:
    meals = list(MEALS.values())
    rows = [
        {
            _("Meal"): _(meals[meal]),
            _("Food"): food_name(food),
            _("Weighed"): _(STATES[diet().pantry[food].state]),
            _("Chosen day, g"): round(ours),
            _("Exact optimum, g"): round(best),
        }
        for food, meal, ours, best in zip(foods, PAPER_MEALS, grams, exact, strict=False)
    ]
    st.dataframe(rows, hide_index=True)
    st.caption(
        _("No portions rescue a poor choice of foods. The meal plan chooses foods and portions together.")
    )
    st.page_link("app_pages/diet_plan.py", icon=":material/arrow_forward:")


with st.container(horizontal=True, vertical_alignment="bottom"):
    foods = choose_foods()
    weights = choose_trade_off()
    settings, seed = choose_settings()
targets = diet_state.targets().amounts
problem = PortionProblem(
    per_gram([diet().pantry[food] for food in foods]), np.array(PAPER_MEALS[: len(foods)], int), targets
)
runs, exact = results.cached_job(
    "swarm",
    (diet().pantry, tuple(foods), tuple(targets), settings, seed),
    _("Running the swarm…"),
    lambda progress: (repeat_swarm(problem, settings, RUNS, seed, progress), exact_portions(problem)),
)
chosen, exact_errors = runs[0].trade_off(weights), np.abs(problem.deviations(exact))
show_summary(runs, runs[0].errors[chosen], exact_errors)
left, right = st.columns(2)
with left:
    show_chart(convergence_chart(runs, exact_errors.mean(), _), "convergence", _("Convergence"))
    show_portions(foods, runs[0].grams[chosen], exact)
with right:
    title = _("Pareto archive: {count} unbeaten days").format(count=len(runs[0].errors))
    show_chart(archive_chart(runs[0].errors, chosen, exact_errors, _), "archive", title)
    show_chart(
        intake_chart(problem.deviations(runs[0].grams[chosen]), _), "swarm_intake", _("Intake against target")
    )
