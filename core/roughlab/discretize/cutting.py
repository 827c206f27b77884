"""The user's choice of how a column becomes levels, and the scale that it gives."""

from dataclasses import dataclass
from math import isfinite
from numbers import Integral, Real

import numpy as np
import pandas as pd

from roughlab.arrays import Floats, Ints
from roughlab.discretize import cuts
from roughlab.discretize.distinct import Distinct
from roughlab.discretize.scale import Scale
from roughlab.messages import N_, RoughLabError

CUTTING_METHODS = {
    "robust": N_("k-means, resisting outliers"),
    "kmeans": N_("Plain k-means"),
    "width": N_("Equal width"),
    "frequency": N_("Equal frequency"),
    "mdlp": N_("By the classes (MDLP)"),
    "typed": N_("Typed cut points"),
    "levels": N_("Each value is a level"),
}
FINE = "fine"
"""The method for learners that pick their own thresholds. It gives too many levels to offer to users."""
_BY_LEVEL_COUNT = {
    "robust": cuts.robust_cuts,
    "kmeans": cuts.kmeans_cuts,
    "width": cuts.width_cuts,
    "frequency": cuts.frequency_cuts,
}
LEVEL_COUNT_METHODS = tuple(_BY_LEVEL_COUNT)
MOST_INTERVALS = 255
MOST_INTEGER_LEVELS = 10


@dataclass(frozen=True)
class Cutting:
    """How to cut a numeric column: a `method` and its number of `levels`, or typed `cuts`.

    `names` are used if there is one for each interval. `unit` and `unit_size` only word the ranges.
    """

    method: str = "robust"
    levels: int = 3
    cuts: tuple[float, ...] = ()
    names: tuple[str, ...] = ()
    unit: str = ""
    unit_size: float = 1.0

    def __post_init__(self) -> None:
        if self.method not in (*CUTTING_METHODS, FINE):
            raise RoughLabError(
                "unknown_cutting",
                "“{name}” is not a way to discretise. Choose from: {choices}.",
                name=self.method,
                choices=", ".join(CUTTING_METHODS),
            )
        if not isinstance(self.levels, Integral) or not 2 <= self.levels <= MOST_INTERVALS:
            raise RoughLabError(
                "level_count", "The number of levels must be from 2 to {most}.", most=MOST_INTERVALS
            )
        if not all(isinstance(cut, Real) and isfinite(cut) for cut in self.cuts):
            raise RoughLabError("cut_not_a_number", "Each cut point must be a number.")
        object.__setattr__(self, "cuts", tuple(sorted({float(cut) for cut in self.cuts})))
        object.__setattr__(self, "names", tuple(self.names))


def is_measurement(column: Distinct, dtype: object) -> bool:
    """Whether a column is cut by default. Text, categories and a few whole numbers are levels already."""
    if not column.is_numeric or isinstance(dtype, pd.CategoricalDtype):
        return False
    values = column.values
    has_fractions = values.dtype.kind == "f" and bool((values != values.round()).any())
    return has_fractions or len(values) > MOST_INTEGER_LEVELS or isinstance(dtype, pd.Float64Dtype)


def fit_scale(
    name: str, column: Distinct, cutting: Cutting | None, decisions: Ints, weights: Floats, fill: bool
) -> Scale:
    """The scale of one column. With `fill`, a missing cell counts as the column's median or mode."""
    fill = fill and len(column.values) > 0
    has_missing = not fill and int(column.codes.max()) == len(column.values)
    if cutting is None or cutting.method == "levels":
        mode = int(column.weigh(weights)[:-1].argmax()) if fill else None
        return Scale(name, tuple(column.values.tolist()), has_missing=has_missing, fill_level=mode)
    if not column.is_numeric:
        raise RoughLabError("text_not_cut", "Column “{column}” holds text, so it cannot be cut.", column=name)
    value_weights = column.weigh(weights)[:-1]
    points = _cut_points(column, value_weights, cutting, decisions, weights)
    median_level = None
    if fill:
        median = column.values[cuts.quantile_indices(value_weights, [0.5])[0]]
        median_level = int(np.searchsorted(points, median, side="right"))
    return Scale(
        name,
        cuts=points,
        has_missing=has_missing,
        fill_level=median_level,
        level_names=cutting.names if len(cutting.names) == len(points) + 1 else (),
        unit=cutting.unit,
        unit_size=cutting.unit_size,
    )


def _cut_points(
    column: Distinct, value_weights: Floats, cutting: Cutting, decisions: Ints, weights: Floats
) -> tuple[float, ...]:
    if cutting.method == "typed":
        return cutting.cuts
    # Infinities fall in the outer intervals, and very large integers may be one and the same float.
    numbers = column.values.astype(float)
    usable = np.isfinite(numbers) & np.append(True, numbers[1:] > numbers[:-1])[: len(numbers)]
    if usable.sum() < 2:
        return ()
    if cutting.method in ("mdlp", FINE):
        class_weights = np.zeros((len(numbers) + 1, int(decisions.max()) + 1))
        np.add.at(class_weights, (column.codes, decisions), weights)
        if cutting.method == FINE:
            return tuple(cuts.fine_cuts(numbers[usable], class_weights[:-1][usable], cutting.levels))
        return tuple(cuts.mdlp_cuts(numbers[usable], class_weights[:-1][usable]))
    return tuple(_BY_LEVEL_COUNT[cutting.method](numbers[usable], value_weights[usable], cutting.levels))
