"""Q-learning: accuracy against k, the three matrices, and the cuts that come of them."""

from functools import partial

import pandas as pd
import streamlit as st

from roughlab.q_learning.plan import Plan
from roughlab.q_learning.search import CutSearch, search_cuts
from roughlab_app import results, state
from roughlab_app.charts.cut_search import MOST_ATTRIBUTES, accuracy_by_k_chart, matrix_chart
from roughlab_app.i18n import _
from roughlab_app.method_views.parts import list_rules, steps_key, steps_of
from roughlab_app.views.levels import level_texts
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.feedback import show_notes
from roughlab_app.widgets.grid import show_grid
from roughlab_app.widgets.layout import lazy_tabs, show_figures

METHOD = "q-learning"


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            _("Chooses each numeric column's number of intervals, k, by accuracy on held-out training rows."),
            width="stretch",
        )
        plan = _choose_plan()
    search = steps_of(METHOD, search_cuts, plan)
    show_notes(search.rules.notes)
    _show_fixed_columns(search)
    best = search.uniform[search.best_k]
    labels = (
        _("Best uniform k = {k}").format(k=search.best_k),
        _("The Q matrix's cuts"),
        _("After local search"),
    )
    show_figures(
        {
            **{
                label: f"{trial.accuracy:.1%}"
                for label, trial in zip(labels, (best, search.plain, search.chosen), strict=True)
            },
            _("Rules"): f"{len(search.rules):,}",
        },
    )
    st.caption(
        _(
            "Accuracy on {count:,.10g} held-out cases, where the commonest class makes up {share:.0%}. "
            "The cuts were chosen on them, so expect less on new cases."
        ).format(count=search.held_out.sum(), share=search.held_out.max() / search.held_out.sum())
    )
    lazy_tabs(
        "search_tab",
        {
            _("1. Accuracy against k"): partial(_show_accuracy, search),
            _("2. Rewards and Q"): partial(_show_matrices, search),
            _("3. Cuts"): partial(_show_cuts, search),
            _("4. Rules"): partial(_show_rules, search, plan),
        },
    )


def _choose_plan() -> Plan:
    with st.popover(_("Parameters"), type="tertiary", icon=":material/tune:"):
        gamma = st.slider(
            _("Discount γ"),
            0.0,
            1.0,
            Plan.gamma,
            0.05,
            help=_("How much of the next k's best value is added to a reward."),
            key="gamma",
            persist_state="session",
        )
        is_relative = st.checkbox(
            _("Part the accuracies seen into thirds"),
            True,
            help=_("The lowest third is rewarded −1, the middle 0 and the highest 1."),
            key="relative_rewards",
            persist_state="session",
        )
        low, high = st.slider(
            _("Accuracies that earn 0 and 1"),
            0,
            100,
            (80, 90),
            format="%d%%",
            disabled=is_relative,
            help=_("Below the first, the reward is −1."),
            key="reward_thresholds",
            persist_state="session",
        )
        st.caption(_("These change only this view. To keep its result, adopt the cuts."))
    return Plan(gamma, None if is_relative else (low / 100, high / 100))


def _show_fixed_columns(search: CutSearch) -> None:
    own = dict(state.settings().columns)
    fixed = [scale.name for scale in search.table.scales if scale.cuts is not None and scale.name in own]
    if fixed:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                _("Columns that keep their cuts from the Discretise page: {count}.").format(count=len(fixed)),
                width="content",
            )
            others = tuple(pair for pair in own.items() if pair[0] not in fixed)
            st.button(
                _("Reset them and search"),
                type="tertiary",
                icon=":material/undo:",
                on_click=partial(state.change, columns=others),
                help=_("Forgets those cuts, so that the search can choose its own."),
                key="search_fixed",
            )
    elif not search.searched:
        st.info(_("Every column holds levels already, so there is nothing to cut."), icon=":material/check:")


def _show_accuracy(search: CutSearch) -> None:
    chart, table = st.columns(2, gap="medium")
    with chart:
        help = _("The search stops once accuracy has not risen for two successive k.")
        picture = accuracy_by_k_chart(search.accuracies(), search.thresholds, _)
        show_chart(picture, "accuracy_by_k", _("Every numeric column in k intervals"), help)
    rename, names = results.wording().rename, search.table.names
    rows = [
        (k, 100 * trial.accuracy, _(", ").join(rename(names[a]) for a in trial.reduct))
        for k, trial in search.uniform.items()
    ]
    table.dataframe(
        pd.DataFrame(rows, columns=["k", _("Accuracy"), _("Best reduct")]),
        hide_index=True,
        column_config={_("Accuracy"): st.column_config.NumberColumn(format="%.1f%%")},
    )


def _show_matrices(search: CutSearch) -> None:
    rename = results.wording().rename
    matrices = {
        "rewards": (_("Reward"), _("NR: the attribute is not in that k's reduct."), search.rewards, "NR"),
        "final_rewards": (
            _("Final reward"),
            _("Attributes in no reduct are dropped, and the other NR become −1."),
            search.final_rewards,
            "",
        ),
        "q": ("Q", _("A cell of −1 is no action. Each attribute takes the k that is framed."), search.q, "·"),
    }
    places = st.columns(3) if len(search.q) <= 6 else [st.container() for _matrix in matrices]
    for place, (key, (title, caption, matrix, empty)) in zip(places, matrices.items(), strict=True):
        with place:
            if not matrix.empty:
                show_chart(matrix_chart(matrix, empty, rename, mark_best=key == "q"), f"matrix_{key}", title)
                st.caption(caption)
    if search.rewards.shape[1] > MOST_ATTRIBUTES:
        st.caption(_("At most {count} attributes are drawn.").format(count=MOST_ATTRIBUTES))


def _show_cuts(search: CutSearch) -> None:
    if not search.searched:
        st.caption(_("There are none."))
        return
    help = _("Sets these as each column's cut points, for every method.")
    if st.button(_("Adopt these cuts on the Discretise page"), type="primary", help=help, key="adopt_cuts"):
        state.change(columns=tuple((dict(state.settings().columns) | search.cuttings()).items()))
        st.switch_page("app_pages/discretise.py")
    scales, wording, searched = search.table.scales, results.wording(), search.searched
    frame = pd.DataFrame(
        {
            _("Attribute"): [wording.rename(scales[a].name) for a in searched],
            _("In the reduct"): [a in search.reduct for a in searched],
            _("k by the Q matrix"): [search.plain.levels[a] for a in searched],
            _("k after local search"): [search.chosen.levels[a] for a in searched],
            _("Meaning"): ["  ·  ".join(level_texts(scales[a], wording)) for a in searched],
        }
    )
    show_grid(frame, "searched_cuts")


def _show_rules(search: CutSearch, plan: Plan) -> None:
    list_rules(search.rules, steps_key(METHOD, plan), _("uncertain"))
