"""The parameters of the cut search."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from numbers import Integral, Real
from typing import Any

from roughlab.discretize.cutting import LEVEL_COUNT_METHODS, MOST_INTERVALS
from roughlab.messages import RoughLabError


@dataclass(frozen=True)
class Plan:
    """The parameters of `QLearningClassifier` that steer the search."""

    gamma: float = 0.8
    thresholds: tuple[float, float] | None = None
    refine: bool = True
    max_levels: int = 16
    n_reducts: int = 3
    max_trials: int = 40
    validation_fraction: float = 0.3
    random_state: int = 0
    n_jobs: int | None = None

    def __post_init__(self) -> None:
        def within(value: Any, kind: type, low: float, high: float) -> bool:
            return isinstance(value, kind) and low <= value <= high  # type: ignore[operator]

        bars = (0, 0) if self.thresholds is None else self.thresholds
        is_pair = isinstance(bars, Sequence) and len(bars) == 2
        demands = {
            "0 ≤ gamma ≤ 1": within(self.gamma, Real, 0, 1),
            "0 ≤ thresholds[0] ≤ thresholds[1] ≤ 1": is_pair
            and within(bars[0], Real, 0, 1)
            and within(bars[1], Real, bars[0], 1),
            f"max_levels ∈ {{2, …, {MOST_INTERVALS}}}": within(self.max_levels, Integral, 2, MOST_INTERVALS),
            "n_reducts ∈ {1, 2, …}": within(self.n_reducts, Integral, 1, inf),
            "max_trials ∈ {0, 1, …}": within(self.max_trials, Integral, 0, inf),
            "0.01 ≤ validation_fraction ≤ 0.9": within(self.validation_fraction, Real, 0.01, 0.9),
            "n_jobs ∈ {None, ±1, ±2, …}": self.n_jobs is None or isinstance(self.n_jobs, Integral),
            "random_state ∈ {0, 1, …}": within(self.random_state, Integral, 0, inf),
        }
        for demand, holds in demands.items():
            _require(holds, demand)


def check_discretizer(name: str) -> None:
    """The search chooses numbers of intervals, so it needs a discretiser that takes one."""
    _require(name in LEVEL_COUNT_METHODS, f"discretizer ∈ {{{', '.join(LEVEL_COUNT_METHODS)}}}")


def _require(holds: bool, demand: str) -> None:
    if not holds:
        raise RoughLabError("search_parameter", "The cut search needs {demand}.", demand=demand)
