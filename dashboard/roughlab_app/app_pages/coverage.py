"""Coverage: what θ does, each matrix on the way to the rules, and the conflicts."""

from functools import partial

import streamlit as st

from roughlab.coverage.matrices import FATES, STAGES, conflict_frame, flow, stage_sizes
from roughlab.coverage.outcome import Outcome, theta_curve
from roughlab.methods import COVERAGE_METHODS
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.charts.flow import flow_chart
from roughlab_app.charts.sweeps import theta_chart
from roughlab_app.i18n import _, language
from roughlab_app.views.comparison import comparison_frame
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.downloads import download_sheet
from roughlab_app.widgets.grid import show_grid, wrapping_height
from roughlab_app.widgets.layout import lazy_tabs, show_next
from roughlab_app.widgets.matrix import show_matrix
from roughlab_app.widgets.text import escape
from roughlab_app.widgets.thresholds import alpha_slider, theta_slider

CONDITIONS_WIDTH = 390


def what_theta_does(outcome: Outcome) -> str:
    weaker = int((~outcome.stages.conflicts.wins).sum())
    if not outcome.stages.reduct:
        return _("At this α the reduct is empty, so the matrices have no attributes. Try another α.")
    if not weaker:
        return _("No two rules conflict at this α, so θ has nothing to do.")
    dropped = _(
        "θ drops {dropped:,} of the {weaker:,} rules that have a stronger rival (μ = {strength:.3f})."
    ).format(dropped=int((~outcome.in_third).sum()), weaker=weaker, strength=outcome.reduction_strength)
    if outcome.stages.method == "published":
        return dropped + " " + _("The rest lose on support: as published, θ never changes the final rules.")
    return dropped + " " + _("Where a rival stays, the case is deferred.")


def show_overview(outcome: Outcome) -> None:
    curve = cached("theta curve", results.stages_key(), partial(theta_curve, outcome.stages))
    shares = {"reduction_strength": _("Reduction strength μ"), "coverage": _("Cases with no rival rule")}
    counts = {"final_rules": _(STAGES["final"])}
    if outcome.stages.method == "published":  # When checked, the third degree is final.
        counts["third_degree_rules"] = _(STAGES["third"])
    left, middle, right = st.columns(3, gap="medium")
    with left:
        help = _("μ is the share of the second-degree rules that θ drops.")
        show_chart(
            theta_chart(curve, shares, outcome.theta, "%"), "strength", _("Strength and coverage"), help
        )
    with middle:
        show_chart(theta_chart(curve, counts, outcome.theta, ",d"), "rule_count", _("Number of rules"))
    with right:
        chart = theta_chart(curve, {"conflicts": _("Conflicts")}, outcome.theta, ",d")
        show_chart(chart, "conflict_count", _("Conflicts that remain"))
    help = _("Merging equal rules gives μ = {strength:.3f} from the first degree to the second.").format(
        strength=outcome.stages.reduction_strength
    )
    show_chart(flow_chart(flow(outcome), stage_sizes(outcome), _), "flow", _("Where the records go"), help)


def show_conflicts(outcome: Outcome) -> None:
    key = results.stages_key(), outcome.theta, language()
    conflicts = cached("conflicts", key, partial(conflict_frame, outcome, results.wording()))
    if conflicts.empty:
        st.success(
            _("No two rules have the same conditions and different decisions."), icon=":material/check:"
        )
        return
    st.caption(
        _("The ratio is (stronger ω − weaker ω) / stronger ω. The weaker rule is dropped if it is above θ.")
    )
    headings = {
        "stronger": _("Stronger"),
        "stronger_omega": _("Stronger ω"),
        "weaker": _("Weaker"),
        "weaker_omega": _("Weaker ω"),
        "ratio": _("Ratio"),
        "fate": _("Fate of the weaker"),
        "conditions": _("Conditions"),
    }
    worded = conflicts.assign(fate=conflicts["fate"].map({fate: _(words) for fate, words in FATES.items()}))
    ratio = st.column_config.ProgressColumn(format="%.3f", min_value=0, max_value=1, color="primary")
    frame = worded[list(headings)].rename(columns=headings)
    config = {_("Ratio"): ratio, _("Conditions"): st.column_config.Column(width=CONDITIONS_WIDTH)}
    height = wrapping_height(conflicts["conditions"], CONDITIONS_WIDTH)
    show_grid(frame, "conflicts", column_config=config, row_height=height)
    download_sheet("conflicts", _("Conflicts"), lambda: frame)


def show_comparison() -> None:
    st.caption(
        _(
            "As published, cells are starred one at a time, which can leave weak rules and unmatched cases. "
            "The checked steps prevent both. These figures are for this table itself, not for new cases."
        )
    )
    outcomes = {forms[method]: results.outcome(method) for method in COVERAGE_METHODS}
    key = results.stages_key(), state.settings().theta, language()
    frame = cached(
        "comparison", key, partial(comparison_frame, outcomes, state.table().conditions, results.wording())
    )
    st.table(frame.map(escape))  # Unlike a grid, it wraps a long reduct.


forms = dict(zip(COVERAGE_METHODS, (_("Checked"), _("As published")), strict=True))
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    theta_slider()
    alpha_slider()
    st.segmented_control(
        _("Steps"),
        forms,
        format_func=forms.__getitem__,
        required=True,
        help=_("Follow the paper to the letter, or check every rule against the table as it forms."),
        **state.showing(
            "coverage_form", results.coverage_method(), lambda method: state.change(method=method)
        ),
    )

outcome = results.outcome()
st.container(key="theta_effect").markdown(what_theta_does(outcome))
lazy_tabs(
    "coverage_tab",
    {
        _("Overview"): partial(show_overview, outcome),
        **{_(title): partial(show_matrix, outcome, stage) for stage, title in STAGES.items()},
        _("Conflicts"): partial(show_conflicts, outcome),
        _("Published against checked"): show_comparison,
    },
)
show_next("rules")
