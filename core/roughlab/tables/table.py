"""The decision table: cells, and the role of each column."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from roughlab.messages import Note
from roughlab.tables.options import ReadOptions


@dataclass(frozen=True, eq=False)
class DecisionTable:
    """Rows of conditions with a decision. Never edit `frame` in place: make a new table.

    A column's dtype carries its declared type, so that the declaration survives any slicing:
    ``category`` is always levels and pandas' ``Float64`` is always a measurement. Text (``str``),
    ``int64`` and ``float64`` columns are judged by their values.
    """

    frame: pd.DataFrame
    decision_name: str
    weight_name: str | None = None
    identifiers: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    options: ReadOptions = field(default_factory=ReadOptions)
    all_rows: pd.DataFrame | None = None
    """`frame` with the rows that lack a decision, if any do: another decision may bring them back."""

    @cached_property
    def condition_names(self) -> tuple[str, ...]:
        other_roles = {self.decision_name, self.weight_name, *self.identifiers, *self.ignored}
        return tuple(name for name in self.frame.columns if name not in other_roles)

    @property
    def conditions(self) -> pd.DataFrame:
        return self.frame[list(self.condition_names)]

    @property
    def decision(self) -> pd.Series:
        return self.frame[self.decision_name]

    @property
    def weights(self) -> pd.Series | None:
        return None if self.weight_name is None else self.frame[self.weight_name]

    @property
    def row_labels(self) -> pd.Series:
        """What to call each row in a view: its identifier, else its number from 1."""
        if self.identifiers:
            return self.frame[self.identifiers[-1]]
        return pd.Series(range(1, len(self.frame) + 1), index=self.frame.index)

    @cached_property
    def digest(self) -> str:
        """A fingerprint of every cell, type and role, to key caches and stored verdicts on."""
        roles = (self.decision_name, self.weight_name, self.identifiers, self.ignored)
        schema = [(name, str(dtype)) for name, dtype in self.frame.dtypes.items()]
        digest = hashlib.sha256(repr((roles, schema)).encode())
        for _, column in self.frame.items():
            for part in _canonical_arrays(column):
                digest.update(np.ascontiguousarray(part).data)
        return digest.hexdigest()


def _canonical_arrays(column: pd.Series) -> tuple[np.ndarray, ...]:
    """Arrays that depend on the column's values alone, not on how they lie in memory."""
    if column.dtype == np.int64:
        return (column.to_numpy(),)
    if column.dtype.kind == "f":
        values = column.to_numpy(np.float64, na_value=np.nan)
        return (np.where(np.isnan(values), np.nan, values + 0.0),)
    codes, values = pd.factorize(column)
    return codes.astype(np.int32), np.frombuffer(json.dumps(values.tolist(), default=str).encode(), np.uint8)
