"""What to know about a table before mining it: class balance, missing cells, contradictions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from roughlab.tables.table import DecisionTable


@dataclass(frozen=True, eq=False)
class TableSummary:
    """Every figure is a sum of weights, which is a count of rows where the table has none."""

    total_weight: float
    class_weights: pd.Series
    """By class, the largest first."""
    missing_weights: pd.Series
    """By condition column, in the table's order."""
    contradictions: pd.Series
    """For each row that shares all its conditions with a row of another class: the number of their
    group, from 1. Indexed by row position and sorted by group."""
    contradictory_weight: float


def summarize(table: DecisionTable) -> TableSummary:
    """Count classes, missing cells and contradictory rows. Rows of weight 0 count for nothing."""
    weights = np.ones(len(table.frame)) if table.weights is None else table.weights.to_numpy(float)
    rows = np.flatnonzero(weights)
    frame, weights = table.frame.iloc[rows], weights[rows]
    names = list(table.condition_names)
    blocks = frame.groupby(names, dropna=False, sort=False).ngroup().to_numpy()
    classes, labels = pd.factorize(frame[table.decision_name], sort=True)
    one_class_of_block = np.empty(len(rows), classes.dtype)
    one_class_of_block[blocks] = classes
    mixed = np.isin(blocks, blocks[classes != one_class_of_block[blocks]])
    return TableSummary(
        total_weight=float(weights.sum()),
        class_weights=pd.Series(np.bincount(classes, weights), index=list(labels)).sort_values(
            ascending=False, kind="stable"
        ),
        missing_weights=pd.Series([weights[gaps].sum() for gaps in frame[names].isna().to_numpy().T], names),
        contradictions=pd.Series(pd.factorize(blocks[mixed])[0] + 1, index=rows[mixed]).sort_values(
            kind="stable"
        ),
        contradictory_weight=float(weights[mixed].sum()),
    )
