"""Checked decision tables: made from a DataFrame, or from another table with a change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from roughlab.messages import RoughLabError
from roughlab.tables.options import ColumnType
from roughlab.tables.table import DecisionTable


def make_table(
    frame: pd.DataFrame,
    decision: str | None = None,
    weight: str | None = None,
    *,
    identifiers: Sequence[str] | None = None,
    ignored: Sequence[str] | None = None,
    types: Mapping[str, ColumnType] | None = None,
) -> DecisionTable:
    """A checked table. Roles left as `None` are worked out as `read_table` does."""
    frame = frame.astype(
        {name: "category" if kind == "levels" else "Float64" for name, kind in (types or {}).items()}
    )
    decision = decision or frame.columns[-1]
    if decision not in frame:
        raise RoughLabError("unknown_column", "There is no column “{column}”.", column=decision)
    return DecisionTable(frame, decision, weight, tuple(identifiers or ()), tuple(ignored or ()))


def with_roles(
    table: DecisionTable,
    decision: str,
    weight: str | None = None,
    *,
    identifiers: Sequence[str] = (),
    ignored: Sequence[str] = (),
) -> DecisionTable:
    """The same cells with exactly these roles."""
    changed = make_table(table.frame, decision, weight, identifiers=identifiers, ignored=ignored)
    return replace(changed, options=table.options)


def with_types(table: DecisionTable, types: Mapping[str, ColumnType]) -> DecisionTable:
    """The same table with these columns declared as numbers or as levels."""
    return replace(table, frame=make_table(table.frame, types=types).frame)


def with_cells(table: DecisionTable, edits: Mapping[int, Mapping[str, object]]) -> DecisionTable:
    """The table with cells changed: ``{row position from 0: {column: value}}``; `None` empties one."""
    frame = table.frame.copy()
    for row, cells in edits.items():
        for name, value in cells.items():
            frame.loc[row, name] = value
    return replace(table, frame=frame)


def column_types(table: DecisionTable) -> dict[str, ColumnType]:
    """How each column will be treated, declared or not."""
    return {name: "number" if column.dtype.kind in "if" else "levels" for name, column in table.frame.items()}
