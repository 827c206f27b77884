"""A column as its distinct values and, for each row, which of them it holds."""

from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Floats, Ints

_NARROW_RANGE = 255
_FIRST_LOOK = 1024  # Cells among which a tall column has usually shown all its values.


@dataclass(frozen=True, eq=False)
class Distinct:
    """`values` ascend, numbers before text. A missing cell has the code ``len(values)``."""

    values: np.ndarray
    codes: Ints

    @property
    def is_numeric(self) -> bool:
        return self.values.dtype.kind in "iuf"

    def weigh(self, weights: Floats) -> Floats:
        """The weight of each value, then of the missing cells."""
        return np.bincount(self.codes, weights, len(self.values) + 1).astype(float, copy=False)


def distinct(column: pd.Series) -> Distinct:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iu" and len(column):
        cells = np.ascontiguousarray(column.to_numpy())
        low, high = int(cells.min()), int(cells.max())
        if high - low < _NARROW_RANGE:  # Codes already, give or take an offset: no hashing needed.
            codes = cells.astype(np.uint8) - np.uint8(low % 256)
            present = np.bincount(codes[:_FIRST_LOOK], minlength=high - low + 1) > 0
            if not present.all():
                present = np.bincount(codes) > 0
            if not present.all():
                codes = (present.cumsum() - 1).astype(np.uint8)[codes]
            return Distinct(np.arange(low, high + 1, dtype=cells.dtype)[present], codes)
    if getattr(column.dtype, "storage", None) == "pyarrow" and isinstance(column.dtype, pd.StringDtype):
        return _distinct_texts(column.array.__arrow_array__())
    try:
        found, uniques = column.array.factorize()
    except TypeError:  # Cells such as lists have no hash, but they have a text.
        found, uniques = column.astype("str").array.factorize()
    values = np.asarray(uniques)
    if values.dtype.kind in "iuf":
        order = np.argsort(values)
    else:
        values = _plain_values(list(uniques) if values.dtype.kind in "mM" else values.tolist())
        order = np.array(
            sorted(range(len(values)), key=lambda i: (isinstance(values[i], str), values[i])), int
        )
    ranks = np.full(len(values) + 1, len(values), np.min_scalar_type(len(values) + 1))
    ranks[order] = np.arange(len(values))
    return Distinct(values[order], ranks[found])


def _distinct_texts(cells: Any) -> Distinct:
    """Straight from an Arrow chunked array: on a small table, the way through pandas is slow."""
    encoded = cells.combine_chunks().dictionary_encode("encode")
    texts = encoded.dictionary.to_pylist()
    values = sorted(text for text in texts if text is not None)
    rank_of = dict(zip(values, range(len(values)), strict=True))
    ranks = np.array([rank_of.get(text, len(values)) for text in texts], np.min_scalar_type(len(values) + 1))
    return Distinct(np.array(values, object if values else float), ranks.take(encoded.indices.to_numpy()))


def _plain_values(values: list[Any]) -> np.ndarray:
    """Python's own numbers and text, in a numeric array if all are numbers."""
    plain = [value.item() if isinstance(value, np.generic) else value for value in values]
    plain = [_from_decimal(value) if isinstance(value, Decimal) else value for value in plain]
    if all(isinstance(value, int | float) and not isinstance(value, bool) for value in plain):
        return np.array(plain)
    return np.array([value if isinstance(value, str | Real) else str(value) for value in plain], object)


def _from_decimal(value: Decimal) -> int | float:
    """Database drivers give their numbers as decimals."""
    return int(value) if value.is_finite() and value == value.to_integral_value() else float(value)
