"""Reducts and the discernibility matrix, as people read them."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.roughset.all_reducts import Reducts
from roughlab.roughset.discernibility import Discernibility, clause_order, members
from roughlab.rules.wording import Wording

NO_DIFFERENCE = "∅"


def listed(names: Iterable[str], wording: Wording) -> str:
    return wording.translate(", ").join(wording.rename(name) for name in names)


def reducts_frame(found: Reducts, wording: Wording) -> pd.DataFrame:
    translate = wording.translate
    return pd.DataFrame(
        {
            translate("Size"): [len(reduct) for reduct in found],
            translate("Attributes"): [listed(reduct, wording) or NO_DIFFERENCE for reduct in found],
        },
        index=pd.RangeIndex(1, len(found) + 1),
    )


def formula(clauses: Iterable[Sequence[str]], wording: Wording) -> str:
    """``e ∧ (a ∨ c)``"""
    terms = [(" ∨ ".join(map(wording.rename, clause)), len(clause) > 1) for clause in clauses]
    return " ∧ ".join(f"({term})" if bracketed else term for term, bracketed in terms)


def function_frame(
    matrix: Discernibility, names: Sequence[str], absorbed: Iterable[Sequence[str]], wording: Wording
) -> pd.DataFrame:
    """Each distinct clause before absorption, with a shortest clause that absorbs it."""
    translate, counts = wording.translate, matrix.function()
    numbers = {name: number for number, name in enumerate(names)}
    kept = [sum(1 << numbers[name] for name in clause) for clause in absorbed]
    clauses = sorted(counts, key=clause_order)
    texts = {clause: " ∨ ".join(wording.rename(names[a]) for a in members(clause)) for clause in clauses}
    absorbers = (next(short for short in kept if short & clause == short) for clause in clauses)
    return pd.DataFrame(
        {
            translate("Clause"): list(texts.values()),
            translate("Pairs"): [counts[clause] for clause in clauses],
            translate("Absorbed by"): [
                "" if short == clause else texts[short]
                for clause, short in zip(clauses, absorbers, strict=True)
            ],
        }
    )


def matrix_frame(
    matrix: Discernibility, table: DiscreteTable, labels: pd.Series, wording: Wording
) -> pd.DataFrame:
    """The lower triangle. A record is named after the first of its rows, and records stand in that order."""
    first_row = np.full(len(table.records), len(labels))
    np.minimum.at(first_row, table.record_of_row, table.positions)
    order = np.argsort(first_row)
    classes = [wording.value(table.classes[decision]) for decision in table.records.decisions[order]]
    names = labels.iloc[first_row[order]]
    if not names.is_unique:
        names = first_row[order] + 1
    headings = [f"{name} · {decision}" for name, decision in zip(names, classes, strict=True)]
    clauses = matrix.matrix()

    def text(clause: int | None) -> str:
        if clause is None:
            return ""
        return listed((table.names[a] for a in members(clause)), wording) or NO_DIFFERENCE

    cells = [
        [text(clauses[one][other]) if column < row else "" for column, other in enumerate(order)]
        for row, one in enumerate(order)
    ]
    return pd.DataFrame(cells, headings, headings).iloc[1:, :-1]
