"""The choices that turn a table into rules, whatever the method."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from roughlab.discretize.cutting import Cutting
from roughlab.discretize.discrete_table import DiscreteTable, discretize
from roughlab.roughset.thresholds import check_alpha, check_theta


@dataclass(frozen=True)
class Options:
    """α and θ matter to the coverage model alone, as does `include`; no method uses `exclude`d columns."""

    method: str = "checked"
    alpha: float = 0.8
    theta: float = 0.5
    cutting: Cutting | None = None
    """For every measurement that `columns` does not name. None leaves it to the method."""
    columns: Mapping[str, Cutting] = field(default_factory=dict)
    missing: str = "value"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_alpha(self.alpha)
        check_theta(self.theta)
        for name in ("alpha", "theta"):
            if isinstance(value := getattr(self, name), np.floating):
                # Widened as it stands, a float32's 0.8 is 0.80000001, which 4 in 5 does not reach.
                object.__setattr__(self, name, float(str(value)))

    @property
    def default_cutting(self) -> Cutting:
        return self.cutting or Cutting("kmeans" if self.method == "published" else "robust")

    def discretize(self, X: Any, y: Any, weights: Any = None) -> DiscreteTable:
        return discretize(
            X, y, weights, cutting=self.default_cutting, columns=self.columns, missing=self.missing
        )
