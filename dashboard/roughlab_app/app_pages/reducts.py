"""Reducts: all of them, the discernibility function behind them, and one that tolerates noise."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from roughlab.roughset.all_reducts import Reducts, discernibility, find_reducts
from roughlab.roughset.epsilon_curve import curve_of
from roughlab.roughset.notions import NOTIONS
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.charts.bars import MOST_BARS, bar_chart
from roughlab_app.charts.reducts import accuracy_chart, size_chart
from roughlab_app.classroom import most_search_seconds
from roughlab_app.i18n import _, language
from roughlab_app.views.reducts import formula, function_frame, listed, matrix_frame, reducts_frame
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.downloads import download_sheet
from roughlab_app.widgets.grid import show_grid, wrapping_height
from roughlab_app.widgets.layout import lazy_tabs, show_figures
from roughlab_app.widgets.text import escape

MOST_DRAWN_RECORDS = 60
MOST_LISTED_CELLS = 1_000_000  # Pairs × attributes.
MOST_CLAUSES_WRITTEN = 40
MOST_NAMES_WRITTEN = 60
LIST_WIDTH = 480


def choose_search() -> tuple[str, bool, int, int]:
    notions = {key: _(title) for key, title in NOTIONS.items()}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        notion = st.selectbox(
            _("What a reduct must keep"),
            notions,
            format_func=notions.__getitem__,
            help=_("The two differ only where equal rows have different decisions."),
            key="reduct_notion",
            persist_state="session",
            width=300,
        )
        has_missing = any(scale.has_missing for scale in discrete.scales)
        matches_anything = has_missing and st.checkbox(
            _("A missing cell matches anything"),
            help=_("Otherwise it is a value of its own."),
            key="reduct_wildcards",
            persist_state="session",
        )
        with st.popover(_("Budget"), icon=":material/timer:"):
            stops = _("The search stops here, and says that its list is partial.")
            limit = st.number_input(
                _("Most reducts"),
                1,
                200_000,
                10_000,
                1000,
                help=stops,
                key="reduct_limit",
                persist_state="session",
            )
            seconds = st.number_input(
                _("Most seconds"),
                1,
                most_search_seconds(),
                5,
                help=stops,
                key="reduct_seconds",
                persist_state="session",
            )
    return notion, matches_anything, limit, seconds


def reducts_for(search: tuple[str, bool, int, int]) -> Reducts:
    find = partial(find_reducts, discrete, *search)
    return results.cached_job("all reducts", (table_key, search), _("Listing reducts…"), find, keep=4)


def named(attributes: Sequence[str]) -> str:
    more = " …" if len(attributes) > MOST_NAMES_WRITTEN else ""
    return escape(listed(attributes[:MOST_NAMES_WRITTEN], wording)) + more


def offer_to_send(reduct: Sequence[str], label: str) -> None:
    help = _("Forces these attributes in and the others out. Undo it here or on the Attributes page.")
    if st.button(label, type="primary", help=help, disabled=not reduct, key="send_reduct"):
        others = [name for name in discrete.names if name not in reduct]
        state.change(forced_in=reduct, forced_out=others, method=method)
        st.switch_page("app_pages/coverage.py")


def show_counts(found: Reducts) -> None:
    smallest = _("Smallest") if found.smallest_is_certain else _("Smallest found")
    show_figures(
        {
            _("Reducts"): f"{'≥ ' * found.partial}{len(found):,}",
            smallest: _("{size} of {total}").format(size=len(found.smallest), total=len(found.names)),
            _("Core"): str(len(found.core)),
        },
        {
            _("Reducts"): _("A reduct tells the classes apart as all attributes do, and can spare none."),
            smallest: _("The number of attributes in the shortest reduct."),
            _("Core"): _("The attributes that are in every reduct."),
        },
    )


def show_all() -> None:
    controls, figures = st.columns([6, 5], gap="medium", vertical_alignment="center")
    with controls:
        search = choose_search()
    found = reducts_for(search)
    if found.partial:
        st.warning(escape(found.notes[0].worded(_)), icon=":material/hourglass_bottom:")
    with figures:
        show_counts(found)
    frame = cached("reducts frame", (table_key, search, language()), partial(reducts_frame, found, wording))
    listing, chart = st.columns([6, 5], gap="medium")
    with listing:
        st.markdown(_("**Core:** {names}").format(names=named(found.core) or _("empty")))
        actions = st.container(horizontal=True, vertical_alignment="center")
        picked = show_grid(
            frame,
            "reducts",
            pick=True,
            preselect=True,
            hide_index=False,
            column_config={
                _("Size"): st.column_config.Column(width=50),
                _("Attributes"): st.column_config.Column(width=LIST_WIDTH),
            },
            row_height=wrapping_height(frame[_("Attributes")], LIST_WIDTH),
        )
        with actions:
            if picked:
                number = frame.index.get_loc(picked.row)
                label = _("Send reduct {number} to Coverage matrices").format(number=number + 1)
                offer_to_send(found[number], label)
            title = _("Reducts (partial list)") if found.partial else _("Reducts")
            stem = "reducts-partial" if found.partial else "reducts"
            download_sheet(stem, title, lambda: frame)
    with chart:
        if found.smallest:
            frequency = found.frequency.rename(index=wording.rename)
            bars = bar_chart(frequency, len(found), _("Reducts"), results.attribute_colours())
            show_chart(bars, "reduct_frequency", _("How often each attribute occurs"))
            if len(frequency) > MOST_BARS:
                st.caption(_("The {count} commonest are drawn.").format(count=MOST_BARS))


def show_discernibility() -> None:
    search = choose_search()
    found, matrix = reducts_for(search), discernibility(discrete, *search[:2])
    if not matrix.n_pairs:
        st.info(_("All rows have one decision, so there is nothing to tell apart."))
        return
    st.markdown(f"**{_('1. The discernibility matrix')}**")
    if len(matrix.records) <= MOST_DRAWN_RECORDS:
        st.caption(
            _("For two rows with different decisions: the attributes on which they differ, or ∅ if none.")
            + " "
            + _("Equal rows appear once.")
        )
        st.dataframe(matrix_frame(matrix, discrete, state.table().row_labels, wording))
    else:
        st.caption(
            _(
                "It is drawn for up to {most} distinct rows. This table has {rows:,}, in {pairs:,} pairs."
            ).format(most=MOST_DRAWN_RECORDS, rows=len(matrix.records), pairs=matrix.n_pairs)
        )
    if found.clauses is None:
        st.warning(_("The budget ran out before the discernibility function was known."))
        return
    before, after = st.columns([6, 5], gap="medium")
    with before:
        st.markdown(f"**{_('2. Its function, before absorption')}**")
        if matrix.n_pairs * len(found.names) <= MOST_LISTED_CELLS:
            st.caption(_("Each cell is a clause. A clause that contains a shorter one is absorbed by it."))
            build = partial(function_frame, matrix, found.names, found.clauses, wording)
            show_grid(cached("function", (table_key, search[:2], language()), build), "clauses")
        else:
            st.caption(_("It has a clause for each pair: too many to list."))
    with after:
        st.markdown(f"**{_('3. After absorption')}**")
        st.caption(
            _(
                "Clauses left: {count:,}. A reduct takes an attribute from each; lone ones are the core."
            ).format(count=len(found.clauses))
        )
        text = formula(found.clauses[:MOST_CLAUSES_WRITTEN], wording)
        more = " ∧ …" if len(found.clauses) > MOST_CLAUSES_WRITTEN else ""
        st.container(border=True, key="absorbed").text(text + more or _("empty"))
        if more:
            whole = partial(formula, found.clauses, wording)
            st.download_button(_("Download all clauses"), whole, "discernibility.txt", on_click="ignore")


def show_tolerance() -> None:
    curve = results.cached_job(
        "epsilon curve", table_key, _("Finding the reduct…"), partial(curve_of, discrete)
    )
    best = curve.suggested
    slider, advice = st.columns([2, 3], vertical_alignment="center", gap="medium")
    with slider:
        epsilon = st.slider(
            _("Tolerance ε"),
            0.0,
            0.999,
            min(best.epsilon, 0.999),
            0.001,
            format="%.3f",
            help=_("The share of the table's information about the decision that may be lost."),
            key=f"epsilon_{best.epsilon}",
            persist_state="session",
        )
    with advice:
        st.caption(
            _(
                "An exact reduct keeps attributes that only explain noise. The green band, around "
                "ε = {epsilon:g}, gives the smallest reduct that predicts about as well as any."
            ).format(epsilon=best.epsilon)
        )
    step = curve.at(epsilon)
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="greedy_reduct"):
        heading = _("The reduct keeps {kept} of {total} attributes:").format(
            kept=len(step.reduct), total=len(discrete.names)
        )
        st.markdown(f"**{heading}** {named(step.reduct)}", width="stretch")
        offer_to_send(step.reduct, _("Send it to Coverage matrices"))
    size, accuracy = st.columns(2, gap="medium")
    with size:
        show_chart(size_chart(curve, epsilon, _), "reduct_size", _("Size against ε"))
    with accuracy:
        help = _(
            "Each row is classified by the other rows of its block. The attributes were chosen on all rows."
        )
        show_chart(accuracy_chart(curve, epsilon, _), "reduct_accuracy", _("Leave-one-out accuracy"), help)


method, wording = results.coverage_method(), results.wording()
discrete, table_key = results.discrete(method), results.discrete_key(method)
if forced := len(state.settings().forced_in) + len(state.settings().forced_out):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            _("Attributes that you forced in or out: {count}.").format(count=forced)
            + " "
            + _("This page looks at all attributes."),
            width="content",
        )
        st.button(
            _("Stop forcing"),
            type="tertiary",
            icon=":material/undo:",
            on_click=partial(state.change, forced_in=(), forced_out=()),
            help=_("Lets the Attributes page choose the reduct again."),
            key="stop_forcing",
        )
lazy_tabs(
    "reducts_tab",
    {
        _("All reducts"): show_all,
        _("Discernibility matrix"): show_discernibility,
        _("One reduct that tolerates noise"): show_tolerance,
    },
)
if any(scale.cuts is not None for scale in discrete.scales):
    st.caption(_("Numeric columns are cut as on the Discretise page."))
