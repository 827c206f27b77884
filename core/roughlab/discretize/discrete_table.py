"""From raw conditions, decisions and weights to coded records."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Floats, Ints
from roughlab.discretize.cutting import Cutting, fit_scale, is_measurement
from roughlab.discretize.distinct import distinct
from roughlab.discretize.scale import Scale
from roughlab.messages import N_, RoughLabError
from roughlab.roughset.partition import merge
from roughlab.roughset.records import Records

MISSING_POLICIES = {
    "value": N_("A value of their own"),
    "drop": N_("Drop those rows"),
    "fill": N_("Fill with the mode or median"),
}
ROBUST = Cutting()
UNCUT = Cutting("levels")


@dataclass(frozen=True, eq=False)
class DiscreteTable:
    """A table in codes, with the scales and classes that give the codes their meaning."""

    scales: tuple[Scale, ...]
    decision_name: str
    classes: tuple[Any, ...]
    rows: Records
    positions: Ints
    """Where each of `rows` stands in the raw table, some of whose rows may have been left out."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(scale.name for scale in self.scales)

    @cached_property
    def _merged(self) -> tuple[Records, Ints]:
        return merge(self.rows)

    @property
    def records(self) -> Records:
        """Equal rows merged and sorted: the same whatever their order, and for weights as for copies."""
        return self._merged[0]

    @property
    def record_of_row(self) -> Ints:
        return self._merged[1]

    def indices(self, names: Iterable[str]) -> tuple[int, ...]:
        """The attribute numbers of the columns with these names."""
        return tuple(column_indices(self.names, names))

    def without(self, names: Iterable[str]) -> "DiscreteTable":
        """The same rows without some columns."""
        barred = set(self.indices(names))
        left = [a for a in self.rows.attributes if a not in barred]
        if not left:
            raise RoughLabError("all_excluded", "Every column is forced out. Let at least one back in.")
        if not barred:
            return self
        return replace(self, scales=tuple(self.scales[a] for a in left), rows=self.rows.project(left))


def column_indices(columns: Iterable[Any], names: Iterable[Any]) -> list[int]:
    numbers = {name: number for number, name in enumerate(columns)}
    try:
        return [numbers[name] for name in names]
    except KeyError as error:
        raise RoughLabError(
            "no_such_attribute", "The table has no condition column “{column}”.", column=error.args[0]
        ) from None


def as_frame(X: Any) -> pd.DataFrame:
    """A DataFrame as it is; an array or rows with the column names x0, x1, …"""
    if isinstance(X, pd.DataFrame):
        return X
    cells = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
    return pd.DataFrame(cells, copy=False).add_prefix("x")


def as_decision(y: Any) -> pd.Series:
    """The classes as they were given, also from a frame or an array of one column."""
    if getattr(y, "ndim", 1) == 1:
        return pd.Series(y)
    frame = pd.DataFrame(y)
    if frame.shape[1] != 1:
        raise RoughLabError(
            "decision_columns", "The decision must be one column, not {count}.", count=frame.shape[1]
        )
    return frame.iloc[:, 0] if isinstance(y, pd.DataFrame) else frame[0].rename(None)


def discretize(
    X: Any,
    y: Any,
    weights: Any = None,
    *,
    cutting: Cutting = ROBUST,
    columns: Mapping[str, Cutting] | None = None,
    missing: str = "value",
) -> DiscreteTable:
    """Learn each column's levels and code the table.

    Measurements are cut by `cutting` (`UNCUT` cuts nothing); `columns` decides for the columns that it
    names, whatever they hold. `missing` is one of `MISSING_POLICIES`.
    """
    frame, decision, columns = as_frame(X), as_decision(y), columns or {}
    row_weights = checked_weights(weights, len(frame))
    _check_shape(frame, decision, missing)
    column_indices(frame.columns, columns)
    positions = _rows_in_use(frame, row_weights, missing)
    if positions is None:
        positions = np.arange(len(frame))
    else:
        frame, decision, row_weights = frame.iloc[positions], decision.iloc[positions], row_weights[positions]
    classes = distinct(decision)
    decisions = classes.codes.astype(np.intp)
    if decisions.max() == len(classes.values):
        row = int(positions[decisions == len(classes.values)].min()) + 1
        raise RoughLabError("decision_missing", "Row {row} has no decision.", row=row)
    scales, codes = [], []
    for name, cells in frame.items():
        column = distinct(cells)
        chosen = columns.get(name, cutting if is_measurement(column, cells.dtype) else None)
        scales.append(fit_scale(name, column, chosen, decisions, row_weights, missing == "fill"))
        codes.append(scales[-1].recode(column))
    rows = Records(
        np.stack(codes), tuple(scale.size for scale in scales), decisions, len(classes.values), row_weights
    )
    decision_name = "decision" if decision.name is None else str(decision.name)
    return DiscreteTable(tuple(scales), decision_name, tuple(classes.values.tolist()), rows, positions)


def _check_shape(frame: pd.DataFrame, decision: pd.Series, missing: str) -> None:
    if missing not in MISSING_POLICIES:
        raise RoughLabError(
            "unknown_missing_policy",
            "“{name}” is not a way to treat missing cells. Choose from: {choices}.",
            name=missing,
            choices=", ".join(MISSING_POLICIES),
        )
    if frame.empty:
        raise RoughLabError("nothing_to_learn", "Rules need at least one row and one condition column.")
    if len(decision) != len(frame):
        raise RoughLabError(
            "decision_length",
            "There are {rows} rows but {decisions} decisions.",
            rows=len(frame),
            decisions=len(decision),
        )
    if not frame.columns.is_unique:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise RoughLabError(
            "repeated_attribute", "Two condition columns are called “{column}”.", column=repeated
        )


def checked_weights(weights: Any, n_rows: int) -> Floats:
    checked = np.ones(n_rows) if weights is None else np.asarray(weights, dtype=float)
    if checked.shape != (n_rows,) or not (np.isfinite(checked) & (checked >= 0)).all():
        raise RoughLabError("bad_weights", "Each row needs one weight, a number of zero or more.")
    return checked


def _rows_in_use(frame: pd.DataFrame, weights: Floats, missing: str) -> Ints | None:
    """The positions of the rows to learn from, or None for all of them as they stand."""
    in_use = weights > 0
    if not in_use.any():
        raise RoughLabError("no_weight", "Every row has a weight of zero.")
    if missing == "drop":
        in_use &= frame.notna().all(axis=1).to_numpy()
        if not in_use.any():
            raise RoughLabError("no_complete_row", "Every row has a missing cell, so none would be left.")
    positions = np.flatnonzero(in_use)
    if (weights != weights.round()).any():
        # Fractions added in another order round differently, which could break a tie.
        return positions[np.argsort(weights[positions], kind="stable")]
    return None if in_use.all() else positions
