"""The first half of the coverage lesson: blocks, regions, importance and the reduct."""

from dataclasses import asdict
from functools import partial

import pandas as pd
import streamlit as st

from roughlab.coverage.reduct import ReductSearch
from roughlab.discretize.discrete_table import UNCUT, discretize
from roughlab.messages import N_
from roughlab.roughset.thresholds import Losses, reaches
from roughlab_app.charts import palette
from roughlab_app.charts.blocks import blocks_chart, rows_text
from roughlab_app.charts.sweeps import drawable_importance, importance_chart
from roughlab_app.i18n import _
from roughlab_app.lessons import desk
from roughlab_app.lessons.blocks import block_frame, with_regions
from roughlab_app.lessons.lesson import Sheet, Step
from roughlab_app.lessons.parts import figure, fraction, name_set, show_formulas, show_picture, summed, term
from roughlab_app.widgets.grid import numbered
from roughlab_app.widgets.thresholds import USUAL_LOSSES, alpha_slider, beta_slider
from roughlab_data.examples import EXAMPLES

ATTRIBUTES = ["a", "b", "c", "e"]
TABLE = Sheet(
    "coverage",
    N_("A row counts as many times as its weight says."),
    numbered(EXAMPLES["coverage"].load().frame.rename(columns={"count": "weight"})),
    {**dict.fromkeys(ATTRIBUTES, range(10)), N_("weight"): range(100), N_("decision"): ("no", "yes")},
)
_MEMBER, _OTHER = N_("member (·P)"), N_("non-member (·N)")
LOSSES = Sheet(
    "losses",
    N_("What each action costs, for a case that belongs to the class and for one that does not."),
    pd.DataFrame(
        {
            N_("action"): [N_("accept (P·)"), N_("defer (B·)"), N_("reject (N·)")],
            _MEMBER: [int(asdict(USUAL_LOSSES)[f"{action}p"]) for action in "pbn"],
            _OTHER: [int(asdict(USUAL_LOSSES)[f"{action}n"]) for action in "pbn"],
        }
    ),
    dict.fromkeys((_MEMBER, _OTHER), range(100)),
)
ALPHA = partial(alpha_slider, desk.bound)


def search() -> ReductSearch:
    cells = desk.cells(TABLE)
    return desk.worked_out(
        TABLE,
        lambda: ReductSearch(
            discretize(cells[ATTRIBUTES], cells["decision"], cells["weight"], cutting=UNCUT)
        ),
    )


def _chosen() -> list[str]:
    return sorted(desk.recall("attributes", ["a", "c"]))


def _choose_attributes() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("B =", help=_("The attributes on which the rows of a block are equal."), width="content")
        tie = desk.tie("attributes", _chosen())
        st.pills("B", ATTRIBUTES, selection_mode="multi", label_visibility="collapsed", **tie)


def _blocks() -> tuple[pd.DataFrame, str]:
    """The blocks over the chosen attributes, and the class whose share they show."""
    table, target = search().table, len(search().table.classes) - 1
    return block_frame(table, table.indices(_chosen()), target, desk.wording()), _(table.classes[target])


def _show_blocks() -> None:
    _choose_attributes()
    blocks, target = _blocks()
    show_picture(blocks_chart(blocks, f"P({target} | {_('block')})", _), 300)
    block = blocks.loc[blocks["top"].idxmin()]
    weights = " + ".join(map(figure, desk.cells(TABLE).loc[block["rows"], "weight"]))
    rows = term(rows_text(block["rows"], _))
    show_formulas(
        rf"P({term(target)} \mid {rows}) = \frac{{|X \cap [x]_B|}}{{|[x]_B|}}"
        rf" = \frac{{{figure(block['own'])}}}{{{weights}}} = {figure(block['share'])}"
    )


def _draw_regions(alpha: float, beta: float) -> pd.DataFrame:
    blocks, target = _blocks()
    blocks, names = with_regions(blocks, alpha, beta), (_("Positive"), _("Boundary"), _("Negative"))
    show_picture(blocks_chart(blocks, f"P({target} | {_('block')})", _, names, {"α": alpha, "β": beta}), 250)
    return blocks


def _show_regions() -> None:
    _choose_attributes()
    alpha, beta = desk.thresholds().alpha, desk.thresholds().beta
    blocks = _draw_regions(alpha, beta)
    tests = {"POS": rf"P \ge {alpha:g}", "BND": f"{beta:g} < P < {alpha:g}", "NEG": rf"P \le {beta:g}"}
    show_formulas(
        *(
            rf"{test}: \quad |\mathrm{{{name}}}| = {summed(blocks['weight'][blocks['region'] == region])}"
            for region, (name, test) in enumerate(tests.items())
        )
    )


def _show_losses() -> None:
    cells = desk.cells(LOSSES)
    losses = Losses(*cells[_MEMBER].tolist(), *cells[_OTHER].tolist())
    alpha, beta = losses.thresholds()

    def ratio(first: str, second: str, third: str, fourth: str) -> str:
        shape = r"\frac{{{0} - {1}}}{{({0} - {1}) + ({2} - {3})}}"
        names = first, second, third, fourth
        symbols = shape.format(*(rf"\lambda_{{{name.upper()}}}" for name in names))
        return f"{symbols} = {shape.format(*(getattr(losses, name) for name in names))}"

    show_formulas(
        rf"\alpha = {ratio('pn', 'bn', 'bp', 'pp')} = {figure(alpha)}",
        rf"\beta = {ratio('bn', 'nn', 'np', 'bp')} = {figure(beta)}",
    )
    _draw_regions(alpha, beta)


def _show_importance() -> None:
    table, alpha = search().table, desk.thresholds().alpha
    lines = []
    for attribute, (name, importance) in enumerate(search().importance(alpha).items()):
        blocks = block_frame(table, [attribute], 0, desk.wording())
        weights = " + ".join(map(figure, blocks["weight"][reaches(blocks["top"], alpha)])) or "0"
        positive = fraction(search().purities([attribute]).positive(alpha), table.rows.total)
        lines.append(
            rf"\frac{{\mathrm{{POS}}({name_set([str(name)])})}}{{|U|}}"
            rf" = \frac{{{weights}}}{{{figure(table.rows.total)}}}"
            rf"{f' = {positive}' if '+' in weights else ''} = {figure(importance)}"
        )
    for column, half in zip(st.columns(2), (lines[:2], lines[2:]), strict=True):
        with column:
            show_formulas(*half)
    curves = drawable_importance(search().importance_curves())
    reduct = [table.names[a] for a in search().reduct(alpha, "published")]
    show_picture(importance_chart(curves, reduct, alpha, palette.colours(ATTRIBUTES), _), 280)


def _show_reduct() -> None:
    found, alpha = search(), desk.thresholds().alpha
    reduct = found.reduct(alpha, "published")
    goal = found.purities(found.allowed).positive(alpha)

    def positive(attributes: list[int], against: float) -> tuple[str, bool]:
        weight = found.purities(attributes).positive(alpha)
        names = name_set(ATTRIBUTES[a] for a in sorted(attributes))
        sign = r"\ge" if reaches(weight, against) else "<"
        return rf"\mathrm{{POS}}({names}) = {figure(weight)} {sign} {figure(against)}", weight >= against

    ranked = found.table.indices(found.importance(alpha).sort_values(ascending=False, kind="stable").index)
    added = []
    for size in range(len(ranked) + 1):
        line, suffices = positive(list(ranked[:size]), goal)
        added.append(line)
        if suffices:
            break
    show_formulas(rf"\mathrm{{POS}}({name_set(ATTRIBUTES)}) = {figure(goal)}")
    left, right = st.columns(2)
    with left.container(border=True):
        st.markdown(_("**Add**, the most important first:"))
        show_formulas(*added)
    with right.container(border=True):
        spare = [ATTRIBUTES[a] for a in ranked[:size] if a not in reduct]
        st.markdown(_("**Drop** what can be spared: {names}.").format(names=", ".join(spare) or "∅"))
        if reduct:
            st.markdown(_("Without any of the rest, POS would fall:"))
            weight = found.purities(reduct).positive(alpha)
            show_formulas(*(positive([a for a in reduct if a != out], weight)[0] for out in reduct))
    show_formulas(f"R = {name_set(ATTRIBUTES[a] for a in reduct)}")


STEPS = (
    Step(
        N_("Blocks"),
        N_(
            "Rows that are equal on the attributes B cannot be told apart: they form a **block**. "
            "Each jar is a block, filled to the share of one class X. Change B and watch the blocks split."
        ),
        TABLE,
        _show_blocks,
    ),
    Step(
        N_("Three regions"),
        N_(
            "A block whose share reaches α is accepted into the class, and one at or below β is rejected. "
            "The rest is the **boundary**. Move α and β."
        ),
        TABLE,
        _show_regions,
        (ALPHA, partial(beta_slider, desk.bound)),
    ),
    Step(
        N_("α and β from losses"),
        N_(
            "α and β need not be guessed. Say what each action costs, and they follow as the shares at which "
            "the cheapest action changes. Make a wrong acceptance dearer, and α rises."
        ),
        LOSSES,
        _show_losses,
    ),
    Step(
        N_("Importance of an attribute"),
        N_(
            "POS is the weight of the blocks in which **some** class reaches α. An attribute's importance is "
            "POS of that attribute alone, as a share of the table. It falls in steps as α rises."
        ),
        TABLE,
        _show_importance,
        (ALPHA,),
    ),
    Step(
        N_("The reduct"),
        N_(
            "A **reduct** R decides as much as all the attributes do. Add attributes until POS is reached. "
            "Then, from the last added, drop each whose removal does not lower POS."
        ),
        TABLE,
        _show_reduct,
        (ALPHA,),
    ),
)
