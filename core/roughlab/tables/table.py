"""The decision table: cells, and the role of each column."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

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
        digest.update(pd.util.hash_pandas_object(self.frame, index=False).to_numpy().tobytes())
        return digest.hexdigest()
