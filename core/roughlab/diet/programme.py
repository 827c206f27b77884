"""A mixed-integer programme with priced misses, and a quick way to a good whole-number answer.

HiGHS's own branch and bound spends most of a second proving what nobody needs proved. Diving, which
settles one variable at a time and re-solves the linear programme from where it stood, takes a tenth.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import highspy
import numpy as np

from roughlab.diet.nutrients import Amounts

_OPTIONS: dict[str, bool | int | str] = {
    "output_flag": False,
    "presolve": "off",
    # Devex pricing: steepest-edge weights cost more to set up than a re-solve takes.
    "simplex_dual_edge_weight_strategy": 1,
    # A count, not a time limit, so that a busy machine gives the same plan.
    "mip_max_nodes": 200,
}
_FEASIBLE = int(highspy.SolutionStatus.kSolutionStatusFeasible)
_WHOLE = 1e-6
_SMALL_LOSS = 0.05
"""A step of a dive that costs less than this is taken without trying the other way."""


@dataclass(frozen=True, eq=False)
class Solution:
    values: Amounts
    cost: float


class Programme:
    """Minimise `costs` · x over whole numbers between `lower` and `upper`, under rows added one by one."""

    def __init__(self, costs: Amounts, lower: Amounts, upper: Amounts) -> None:
        self._lower, self._upper = lower, upper
        self._columns = np.arange(len(costs), dtype=np.int32)
        self._highs = highspy.Highs()
        for option, value in _OPTIONS.items():
            self._highs.setOptionValue(option, value)
        self._highs.addVars(len(costs), lower, upper)
        self._highs.changeColsCost(len(costs), self._columns, costs)

    def require(self, weights: Amounts, low: float = -np.inf, high: float = np.inf) -> int:
        """Add a row that must hold, and return its number."""
        used = np.flatnonzero(weights).astype(np.int32)
        self._highs.addRow(low, high, len(used), used, weights[used])
        return self._highs.getNumRow() - 1

    def prefer(self, weights: Amounts, low: float, high: float, price: float) -> int:
        """Add a row that may be missed, at `price` for each unit."""
        row = self.require(weights, low, high)
        self.allow_miss([row], price, [1])
        self.allow_miss([row], price, [-1])
        return row

    def allow_miss(self, rows: Sequence[int], price: float, factors: Sequence[float]) -> None:
        """Add one priced variable, from 0 up, that is added to `rows` with these `factors`."""
        self._highs.addCol(price, 0, np.inf, len(rows), np.array(rows, np.int32), np.array(factors, float))

    def move(self, row: int, low: float, high: float) -> None:
        self._highs.changeRowBounds(row, low, high)

    def relaxed(self) -> Solution | None:
        """The best answer if fractions are allowed; `None` if there is none."""
        self._bound(self._lower, self._upper)
        return self._solve()

    def reduced_costs(self) -> Amounts:
        """What one more of each variable would add to the cost of the last relaxed answer."""
        return np.array(self._highs.getSolution().col_dual[: len(self._columns)])

    def dive(self, ranks: Amounts, random: np.random.Generator, noise: float) -> Solution | None:
        """Settle fractions one by one: high `ranks` first, and then the nearest to rounding up."""
        lower, upper = self._lower.copy(), self._upper.copy()
        current = self.relaxed()
        while current is not None:
            parts = current.values - np.floor(current.values + _WHOLE)
            unsettled = np.flatnonzero(parts > _WHOLE)
            if not len(unsettled):
                return Solution(current.values.round(), current.cost)
            urgency = ranks[unsettled] + parts[unsettled] + noise * random.random(len(unsettled))
            current = self._settle(int(unsettled[np.argmax(urgency)]), current, lower, upper)
        return None

    def search(self) -> Solution | None:
        """HiGHS's own branch and bound: slower than a dive, and more thorough. Call it last."""
        whole = np.full(len(self._columns), highspy.HighsVarType.kInteger)
        self._highs.changeColsIntegrality(len(self._columns), self._columns, whole)
        self._highs.setOptionValue("presolve", "on")
        self._highs.setOptionValue("mip_abs_gap", 1.0)
        found = self._solve()
        return Solution(found.values.round(), found.cost) if found else None

    def _settle(self, column: int, current: Solution, lower: Amounts, upper: Amounts) -> Solution | None:
        """Round one variable the cheaper way, and record its new bounds in `lower` and `upper`."""
        value = current.values[column]
        ways = [(np.ceil(value), upper[column]), (lower[column], np.floor(value))]
        tried = []
        for bounds in ways if value % 1 >= 0.5 else reversed(ways):
            self._highs.changeColBounds(column, *bounds)
            if found := self._solve():
                tried.append((found, bounds))
                if found.cost < current.cost + _SMALL_LOSS:
                    break
        if not tried:
            return None
        found, (lower[column], upper[column]) = min(tried, key=lambda attempt: attempt[0].cost)
        self._highs.changeColBounds(column, lower[column], upper[column])
        return found

    def _bound(self, lower: Amounts, upper: Amounts) -> None:
        self._highs.changeColsBounds(len(self._columns), self._columns, lower, upper)

    def _solve(self) -> Solution | None:
        self._highs.run()
        if self._highs.getInfoValue("primal_solution_status")[1] != _FEASIBLE:
            return None
        values = np.array(self._highs.getSolution().col_value[: len(self._columns)])
        return Solution(values, self._highs.getObjectiveValue())
