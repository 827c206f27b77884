"""The first half of the Q-learning lesson: from the discernibility matrix to every reduct."""

import pandas as pd
import streamlit as st

from roughlab.discretize.discrete_table import UNCUT, DiscreteTable, discretize
from roughlab.messages import N_, RoughLabError
from roughlab.roughset.all_reducts import Reducts, discernibility, find_reducts
from roughlab.roughset.discernibility import Discernibility
from roughlab_app.i18n import _
from roughlab_app.lessons import desk, parts
from roughlab_app.lessons.lesson import Sheet, Step
from roughlab_app.lessons.parts import name_set, show_formulas, show_table, term
from roughlab_app.views.reducts import formula, function_frame, matrix_frame
from roughlab_app.widgets.grid import numbered

ATTRIBUTES = ["a", "b", "c", "d", "e"]
PAPERS_ANSWER = ["a", "b", "c", "e"]
TABLE = Sheet(
    "discernibility",
    N_("Made up to give the same function as the paper's example."),
    numbered(
        pd.DataFrame(
            [
                (0, 0, 0, 0, 0, "yes"),
                (0, 1, 1, 1, 0, "yes"),
                (0, 0, 0, 0, 1, "no"),
                (1, 0, 1, 0, 0, "no"),
                (1, 1, 0, 1, 0, "no"),
                (1, 1, 1, 0, 1, "no"),
            ],
            columns=[*ATTRIBUTES, "decision"],
        )
    ),
    {**dict.fromkeys(ATTRIBUTES, range(10)), "decision": ("no", "yes")},
)


def _worked_out() -> tuple[DiscreteTable, Discernibility, Reducts]:
    cells = desk.cells(TABLE)
    table = discretize(cells[ATTRIBUTES], cells["decision"], cutting=UNCUT)
    found = find_reducts(table)
    if not found.clauses:
        raise RoughLabError(
            "lesson_nothing_to_discern",
            "No two rows differ in both a value and the decision, so no attribute is needed. Change a cell.",
        )
    return table, discernibility(table, "discernibility", False), found


def _function(found: Reducts) -> str:
    return formula(found.clauses or (), desk.wording())


def _show_matrix() -> None:
    table, matrix, _found = _worked_out()
    cells = desk.cells(TABLE)
    show_table(matrix_frame(matrix, table, cells.index.to_series(), desk.wording()))
    one, other = (cells.index[cells["decision"] == decision][0] for decision in ("yes", "no"))
    differing = [name for name in ATTRIBUTES if cells.at[one, name] != cells.at[other, name]]
    show_formulas(
        rf"c_{{{one},{other}}} = \{{x : x(u_{one}) \ne x(u_{other})\}} = {name_set(differing)}",
    )


def _show_function() -> None:
    table, matrix, found = _worked_out()
    clauses, result = st.columns(2, gap="medium")
    with clauses:
        show_table(function_frame(matrix, table.names, found.clauses or (), desk.wording()), hide_index=True)
    with result:
        show_formulas(r"x \wedge (x \vee y) = x", f"f = {_function(found)}")


def _show_reducts() -> None:
    found = _worked_out()[2]
    show_formulas(f"f = {_function(found)}")
    chosen = sorted(desk.recall("candidate", PAPERS_ANSWER))
    help = _("It starts as one of the paper's answers.")
    tie = desk.tie("candidate", chosen)
    st.pills(_("A set to test"), ATTRIBUTES, selection_mode="multi", help=help, **tie)
    question = _("Is {{{names}}} a reduct?").format(names=", ".join(chosen))
    if not parts.predict_whether(question, tuple(chosen) in found, (found.clauses, tuple(chosen))):
        return
    missed = [clause for clause in found.clauses or () if not set(clause) & set(chosen)]
    smaller = [reduct for reduct in found if set(reduct) < set(chosen)]
    if missed:
        st.markdown(_("It misses the clause {clause}.").format(clause=formula(missed[:1], desk.wording())))
    elif smaller:
        st.markdown(
            _("It is not minimal: {{{names}}} meets every clause too.").format(names=", ".join(smaller[0]))
        )
    else:
        st.markdown(_("It meets every clause, and no attribute can be spared."))
    show_formulas(
        rf"{term(_('Reducts'))}: \; " + r",\allowbreak\; ".join(map(name_set, found)),
        rf"{term(_('Core'))}: \; {name_set(found.core)}",
    )


STEPS = (
    Step(
        N_("The discernibility matrix"),
        N_(
            "Two rows with different decisions must be told apart. Their cell lists the attributes on which "
            "they differ: any one of them will do. A pair that differs on none (∅) is skipped."
        ),
        TABLE,
        _show_matrix,
    ),
    Step(
        N_("Absorption"),
        N_(
            "Read each cell as an “or” (∨), and join the cells with “and” (∧). A clause that contains a "
            "shorter one asks for nothing new, so it is **absorbed**."
        ),
        TABLE,
        _show_function,
    ),
    Step(
        N_("All reducts and the core"),
        N_(
            "A **reduct** has an attribute of every clause, and none to spare. The **core** is the clauses "
            "of one attribute: it is in every reduct."
        ),
        TABLE,
        _show_reducts,
    ),
)
