"""Attributes: what α and β make of each attribute, the three regions, and the reduct."""

from functools import partial

import pandas as pd
import streamlit as st

from roughlab.roughset.regions import three_regions
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.charts import palette
from roughlab_app.charts.bars import MOST_BARS, ranking_chart, shares_chart
from roughlab_app.charts.sweeps import MOST_CURVES, drawable_importance, importance_chart, reduct_sweep_chart
from roughlab_app.i18n import _, language
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.downloads import download_sheet
from roughlab_app.widgets.feedback import show_notes
from roughlab_app.widgets.grid import show_grid
from roughlab_app.widgets.layout import show_next
from roughlab_app.widgets.text import escape
from roughlab_app.widgets.thresholds import alpha_slider, beta_slider, loss_table

MOST_BADGES = 40
# Cells of the merged table up to which the reduct is found at every step of the slider, and unasked.
FINE_SWEEP, UNASKED_SWEEP = 50_000, 1_000_000


def force(side: str, names: list[str]) -> None:
    state.change(**{side: names})


def show_forcing() -> None:
    sides = {
        "forced_in": (_("Always keep"), _("Attributes that you know to matter.")),
        "forced_out": (_("Never use"), _("Attributes that are costly or wrong to use.")),
    }
    for side, (label, help) in sides.items():
        st.multiselect(
            label,
            state.table().condition_names,
            format_func=wording.rename,
            placeholder=_("None"),
            help=help,
            **state.showing(side, list(getattr(settings, side)), partial(force, side)),
        )


def show_reduct() -> None:
    badges = [f":primary-badge[{escape(name)}]" for name in reduct[:MOST_BADGES]] + ["…"] * (
        len(reduct) > MOST_BADGES
    )
    share = search.purities(chosen).positive(settings.alpha) / search.table.rows.total
    heading = _("The reduct keeps {kept} of {total} attributes:").format(
        kept=len(reduct), total=len(importance)
    )
    outcome = _("With them, {share:.1%} of the cases lie in a block where some class reaches α.").format(
        share=share
    )
    if search.purities(()).positive(settings.alpha):
        outcome += " " + _(
            "The commonest class alone reaches this α, so even a useless attribute ranks high."
        )
    if forced := len(settings.forced_in) + len(settings.forced_out):
        outcome += " " + _("Attributes that you forced in or out: {count}.").format(count=forced)
    st.container(border=True, key="reduct").markdown(f"**{heading}** {' '.join(badges)}  \n:small[{outcome}]")


def show_regions() -> None:
    regions = three_regions(search.purities(chosen), settings.alpha, settings.beta)
    parts = {
        _("Positive"): regions.positive,
        _("Boundary"): regions.boundary,
        _("Negative"): regions.negative,
    }
    colours = dict(zip(parts, palette.REGIONS, strict=True))
    amounts = pd.DataFrame(parts, [wording.value(name) for name in search.table.classes])
    help = _(
        "Over the reduct, a class accepts its positive region, rejects its negative one, defers the rest."
    )
    show_chart(shares_chart(amounts, colours, _("Cases")), "regions", _("Three regions"), help)
    if len(amounts) > MOST_BARS:
        st.caption(_("The first {count} classes are shown.").format(count=MOST_BARS))


def show_sweep() -> None:
    cells = search.table.records.codes.size
    label, help = (
        _("Find the reduct along α (slow on a table this large)"),
        _("Finds the reduct again at each of 20 values of α."),
    )
    if cells > UNASKED_SWEEP and not st.toggle(label, help=help):
        return
    steps = 100 if cells <= FINE_SWEEP else 20
    sweep = partial(search.sweep, steps, method)
    reducts = results.cached_job(
        "sweep", (results.search_key(method), method), _("Finding the reduct…"), sweep
    )
    named = {alpha: [names[attribute] for attribute in each] for alpha, each in reducts.items()}
    help = _("A bar shows where the attribute is in the reduct, tried at every {step:g} of α.").format(
        step=1 / steps
    )
    show_chart(reduct_sweep_chart(named, settings.alpha, colour_of), "sweep", _("The reduct along α"), help)


def curves() -> pd.DataFrame:
    steps = drawable_importance(search.importance_curves())
    return steps.assign(name=steps["name"].map(wording.rename))


settings, wording, method = state.settings(), results.wording(), results.coverage_method()
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    alpha_slider()
    beta_slider()
    losses = st.popover(_("Set by losses"), icon=":material/balance:", key="losses_open", on_change="rerun")
    if losses.open:
        with losses:
            loss_table()
    forcing = st.popover(
        _("Force in or out"), icon=":material/push_pin:", key="forcing_open", on_change="rerun"
    )
    if forcing.open:
        with forcing:
            show_forcing()

search, chosen = results.search(method), results.reduct()
names = [wording.rename(name) for name in search.table.names]
reduct = [names[attribute] for attribute in chosen]
importance = search.importance(settings.alpha).set_axis(names)
colour_of = results.attribute_colours()
show_reduct()

left, middle, right = st.columns([9, 6, 8], gap="medium")
with left:
    steps = cached("curves", (results.search_key(method), language()), curves)
    help = _(
        "The share of cases that this attribute alone decides with certainty α. Bold lines are the reduct."
    )
    chart = importance_chart(steps, reduct, settings.alpha, colour_of, _)
    show_chart(chart, "importance", _("Importance against α"), help)
    if len(names) > MOST_CURVES:
        st.caption(_("The {count} highest curves are shown.").format(count=MOST_CURVES))
with middle:
    help = _("Importance at this α. A tick marks the reduct, which takes attributes that work together.")
    show_chart(ranking_chart(importance, reduct, colour_of), "ranking", _("Ranking"), help)
with right:
    show_regions()
with st.container():
    show_notes(search.notes(settings.alpha))
show_sweep()

every = st.expander(_("Every attribute's importance"), key="all_importances", on_change="rerun")
if every.open:
    with every:
        ranked = importance.sort_values(ascending=False, kind="stable")
        columns = {
            _("Attribute"): ranked.index,
            _("Importance"): ranked,
            _("In the reduct"): ranked.index.isin(reduct),
        }
        bar = st.column_config.ProgressColumn(format="percent", min_value=0, max_value=1, color="primary")
        frame = pd.DataFrame(columns).reset_index(drop=True)
        show_grid(frame, "importances", column_config={_("Importance"): bar})
        download_sheet("importance", _("Importance"), lambda: frame)
show_next("coverage")
