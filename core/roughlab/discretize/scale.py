"""A scale: how the cells of one column map to numbered levels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Ints
from roughlab.discretize.distinct import Distinct, distinct
from roughlab.messages import RoughLabError


@dataclass(frozen=True)
class Scale:
    """The levels of a column: its `values` as they stand or, if `cuts` is given, intervals.

    A number equal to a cut lies in the interval above it. After the ordinary levels come one code for
    missing cells and one for values that training never saw.
    """

    name: str
    values: tuple[Any, ...] = ()
    cuts: tuple[float, ...] | None = None
    has_missing: bool = False
    fill_level: int | None = None
    """The level that a missing cell counts as, if it is not a level of its own."""
    level_names: tuple[str, ...] = ()
    """The user's names for the intervals."""
    graded: bool = True
    """Whether intervals that have no names are called low, medium, high, or only by their ranges."""
    unit: str = ""
    unit_size: float = 1.0
    """How many of `unit` a 1 in the column stands for."""

    def __hash__(self) -> int:
        # Conditions are hashed often, and a column may have very many values.
        return hash((self.name, len(self.values), self.cuts))

    @property
    def missing_level(self) -> int:
        return len(self.values) if self.cuts is None else len(self.cuts) + 1

    @property
    def unseen_level(self) -> int:
        return self.missing_level + 1

    @property
    def size(self) -> int:
        """The number of levels in the training table."""
        return self.missing_level + self.has_missing

    def encode(self, column: pd.Series) -> Ints:
        """The level of each raw cell."""
        if self.cuts is not None and column.dtype.kind in "iuf":
            return self._intervals_of(column.to_numpy(float, na_value=np.nan))
        return self.recode(distinct(column))

    def recode(self, column: Distinct) -> Ints:
        if self.cuts is None:
            values = tuple(column.values.tolist())
            if values == self.values and self.fill_level is None:
                return column.codes
            levels = [self._level_of(value) for value in values]
            table = np.array([*levels, self._level_of_missing], self._dtype)
        else:
            table = self._intervals_of(np.append(self._numbers(column), np.nan))
        return table.take(column.codes)

    @property
    def _dtype(self) -> np.dtype:
        return np.min_scalar_type(self.unseen_level)

    @property
    def _level_of_missing(self) -> int:
        return self.missing_level if self.fill_level is None else self.fill_level

    def _intervals_of(self, numbers: np.ndarray) -> Ints:
        levels = np.searchsorted(self.cuts or (), numbers, side="right").astype(self._dtype)
        levels[np.isnan(numbers)] = self._level_of_missing
        return levels

    def _numbers(self, column: Distinct) -> np.ndarray:
        if column.is_numeric:
            return column.values
        numbers = pd.to_numeric(column.values, errors="coerce").astype(float)
        if np.isnan(numbers).any():
            raise RoughLabError(
                "not_a_number",
                "Column “{column}” should hold numbers, but row {row} holds “{value}”.",
                column=self.name,
                row=int(np.argmax(column.codes == np.isnan(numbers).argmax())) + 1,
                value=column.values[np.isnan(numbers).argmax()],
            )
        return numbers

    def _level_of(self, value: Any) -> int:
        level = self._levels.get(value)
        return self._levels_by_spelling.get(_spelling(value), self.unseen_level) if level is None else level

    @cached_property
    def _levels(self) -> dict[Any, int]:
        return {value: level for level, value in enumerate(self.values)}

    @cached_property
    def _levels_by_spelling(self) -> dict[str, int]:
        """New cases may write `YES.` for `yes`, or "1" for 1. Not so where case tells two levels apart."""
        levels = {_spelling(value): level for level, value in enumerate(self.values)}
        return levels if len(levels) == len(self.values) else {}


def value_text(value: Any) -> str:
    """A cell as people write it: 1, not 1.0."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _spelling(value: Any) -> str:
    return value_text(value).strip().rstrip(".。").casefold()
