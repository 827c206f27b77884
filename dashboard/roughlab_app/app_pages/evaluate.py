"""Evaluate: how each method does on rows that it has not seen, and which α and θ to choose."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from roughlab.evaluation import sheets
from roughlab.evaluation.classical import compare_with_classical
from roughlab.evaluation.learners import BASELINES, LEARNERS
from roughlab.evaluation.scores import Score
from roughlab.evaluation.threshold_map import MOST_DEFERRED, ThresholdMap, map_thresholds
from roughlab.evaluation.validation import cross_validate, score_notes, score_on_test
from roughlab.messages import Progress
from roughlab.methods import COVERAGE_METHODS
from roughlab.options import Options
from roughlab.tables.cases import read_test_table
from roughlab.tables.table import DecisionTable
from roughlab_app import results, state
from roughlab_app.charts import evaluation as charts
from roughlab_app.classroom import most_cores
from roughlab_app.i18n import _, current_translator
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.downloads import download_sheet
from roughlab_app.widgets.feedback import show_notes
from roughlab_app.widgets.kept_file import kept_file, read_kept
from roughlab_app.widgets.layout import lazy_tabs
from roughlab_app.widgets.running import run_in_background
from roughlab_app.widgets.scores import show_scores
from roughlab_app.widgets.status import show_credit
from roughlab_app.widgets.thresholds import alpha_slider, theta_slider

CELLS_RUN_UNASKED = 20_000
KEPT: dict[str, Any] = {"persist_state": "session"}
PICKED = "pairs_picked_on_map"


def choose_folds() -> dict[str, Any]:
    """The keywords that the comparison and the map share."""
    with st.popover(_("Folds"), icon=":material/tune:"):
        folds_help = _("The rows are dealt into this many parts, and each is held out in turn.")
        seed_help = _("Another seed deals the rows differently. A sound result changes little.")
        cores_help = _("More cores finish a long run sooner, with the same result.")
        return {
            "folds": st.number_input(_("Folds"), 2, 100, 5, help=folds_help, key="folds", **KEPT),
            "seed": st.number_input(_("Seed"), 0, 10**9, help=seed_help, key="fold_seed", **KEPT),
            "n_jobs": st.number_input(_("Cores"), 1, most_cores(), help=cores_help, key="cores", **KEPT),
        }


def choose_learners() -> list[str]:
    titles = {name: _(title) for name, title in LEARNERS.items()}
    chosen = st.session_state.get(
        "learners_chosen", list(dict.fromkeys([settings.method, "compact", *BASELINES]))
    )
    return st.multiselect(
        _("Methods"),
        titles,
        format_func=titles.__getitem__,
        placeholder=_("Choose the methods to compare"),
        help=_("Each is scored on the same held-out rows."),
        width="stretch",
        **state.showing("learners", chosen, partial(st.session_state.__setitem__, "learners_chosen")),
    )


def score_key(learner: str) -> Hashable:
    """Only what this learner's score depends on, so that it outlives other changes."""
    if learner in BASELINES:
        return table.digest, settings.forced_out
    thresholds = (settings.alpha, settings.theta) if learner in COVERAGE_METHODS else ()
    return results.search_key(learner), settings.cutting, thresholds


def score_job(
    learner: str, options: Options, test: DecisionTable | None, how: Mapping[str, Any], progress: Progress
) -> Score:
    if test is None:
        return cross_validate(*parts, options, [learner], progress=progress, **how)[learner]
    held_out = test.conditions, test.decision, test.weights
    return score_on_test(parts, held_out, options, [learner], seed=how["seed"], progress=progress)[learner]


def read_test() -> DecisionTable | None:
    file = kept_file(
        _("Test table"),
        "test_table",
        _("Rules are learnt from the whole open table, and scored on these rows."),
    )
    if file is None:
        st.caption(_("Upload other rows with the same columns, decision included."))
        return None
    read = read_kept(file, "test_rows", partial(read_test_table, train=table), table.digest)
    return read[0] if read else None


def show_comparison() -> None:
    ways = {False: _("Cross-validation"), True: _("Test file")}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        learners = choose_learners()
        uses_file = st.segmented_control(
            _("Score on"),
            ways,
            default=False,
            format_func=ways.__getitem__,
            required=True,
            help=_("Parts of the open table in turn, or a file of other rows."),
            key="score_on",
            **KEPT,
        )
        how = choose_folds()
    test = read_test() if uses_file else None
    if uses_file and test is None:
        return
    basis = test.digest if test else how["folds"], how["seed"]
    keys = {learner: (learner, score_key(learner), basis) for learner in learners}
    jobs = {
        key: partial(
            score_job, learner, settings.options(None if learner in BASELINES else learner), test, how
        )
        for learner, key in keys.items()
    }
    done = run_in_background("comparison", jobs, _("Evaluate"), is_small)
    if scores := {learner: done[key] for learner, key in keys.items() if key in done}:
        is_picked = (table.digest, settings.alpha, settings.theta) in st.session_state.get(PICKED, ())
        if is_picked and test is None and scores.keys() & COVERAGE_METHODS:
            st.warning(
                _(
                    "α and θ were picked on the map from these same rows, which flatters the coverage model. "
                    "Quote the map's held-back score."
                )
            )
        show_notes(score_notes(next(iter(scores.values()))))
        show_scores(scores)


def pick(alpha: float, theta: float) -> None:
    state.change(alpha=alpha, theta=theta, method=results.coverage_method())
    st.session_state.setdefault(PICKED, set()).add((table.digest, alpha, theta))


def pick_clicked(chart: str) -> None:
    for cell in st.session_state[chart]["selection"].get(charts.PAIR) or ():
        pick(float(cell["alpha"]), float(cell["theta"]))


def show_map() -> None:
    method, titles = (
        results.coverage_method(),
        {name: _(title) for name, title in sheets.MAP_MEASURES.items()},
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        measure = st.segmented_control(
            _("Show"),
            titles,
            default="accuracy",
            format_func=titles.__getitem__,
            required=True,
            help=_("What the map shows for each pair of α and θ."),
            key="map_measure",
            **KEPT,
        )
        as_surface = st.toggle(
            _("As a surface"),
            help=_("The same figures in three dimensions. Drag to turn them."),
            key="map_surface",
            width="stretch",
        )
        how = choose_folds()
    key = results.search_key(method), method, how["folds"], how["seed"]
    options = settings.options(method)
    job = {key: lambda progress: map_thresholds(*parts, options, progress=progress, **how)}
    if not (found := run_in_background("map", job, _("Draw the map"), is_small, keep=2).get(key)):
        return
    left, right = st.columns([2, 1], gap="medium")
    with left:
        help = _(
            "Cross-validated on three quarters of the cases. A case that no rule matches counts as deferred."
        )
        if as_surface:
            show_chart(
                charts.map_surface(found.cells, measure, _), "threshold_surface", titles[measure], help
            )
        else:
            chart = charts.map_chart(found.cells, measure, settings.alpha, settings.theta, _)
            # A new key forgets the last click, so that the same cell can be clicked after a slider moved.
            name, title = f"map_{settings.alpha:g}_{settings.theta:g}", _("Click a cell to set α and θ")
            show_chart(
                chart, name, title, help, on_select=partial(pick_clicked, name), selection_mode=charts.PAIR
            )
    with right:
        show_choice(found, key)


def show_choice(found: ThresholdMap, key: Hashable) -> None:
    alpha_slider()
    theta_slider()
    pair, (alpha, theta) = (settings.alpha, settings.theta), found.suggest()
    score = results.cached_job("quote", (key, pair), _("Validating…"), partial(found.quote, *pair), keep=8)
    with st.container(border=True, key="quotation"):
        st.markdown(sheets.quotation(score, found.accuracy_near(*pair), _))
        st.caption(_("Choose by the map, then quote this. Choosing by this figure would flatter it too."))
    with st.container(horizontal=True):
        st.button(
            _("Suggested: α = {alpha:g}, θ = {theta:g}").format(alpha=alpha, theta=theta),
            help=_("The most accurate pair that defers at most {share:.0%}.").format(share=MOST_DEFERRED),
            key="suggested_pair",
            on_click=pick,
            args=(alpha, theta),
        )
        download_sheet("map", _("map"), partial(sheets.map_sheet, found, current_translator()), quiet=False)


def show_classical() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        alpha_slider()
        theta_slider()
    method = results.coverage_method()
    key = results.stages_key(method), settings.theta
    job = {key: partial(compare_with_classical, *parts, settings.options(method))}
    if not (done := run_in_background("classical", job, _("Compare"), is_small)):
        return
    sheet = sheets.classical_sheet(done[key], _)
    config = {
        sheet.columns[-1]: st.column_config.ProgressColumn(
            format="percent", min_value=0, max_value=1, color="primary"
        )
    }
    st.dataframe(sheet.reset_index(), column_config=config, hide_index=True)
    st.caption(
        _(
            "Classical value reduction is the published steps at α = 1, with the conflicts left in. "
            "A pair conflicts when its conditions are equal and its decisions differ; the checked model "
            "keeps such pairs to defer a case. The last column is the share of cases that a rule of their "
            "class matches which is in no such pair."
        )
        + " "
        + _("These figures are for this table itself, not for new cases.")
    )
    download_sheet("classical", _("summary"), lambda: sheet, quiet=False)


table, settings = state.table(), state.settings()
parts = table.conditions, table.decision, table.weights
is_small = parts[0].size <= CELLS_RUN_UNASKED
lazy_tabs(
    "evaluate_tab",
    {
        _("Compare methods"): show_comparison,
        _("Map of α and θ"): show_map,
        _("Against classical reduction"): show_classical,
    },
)
show_credit()
