"""The paper's portion problem for fixed foods, and its exact optimum."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roughlab.diet.nutrients import ENERGY, MEAL_SHARES, Amounts
from roughlab.messages import RoughLabError

PAPER_FOODS = ("rice", "pork", "lettuce", "pear", "aubergine", "tofu", "shrimp", "cucumber")
PAPER_MEALS = (0, 0, 1, 1, 1, 2, 2, 2)
"""Of the paper's eight foods, two are breakfast, three lunch and three dinner."""
MOST_GRAMS = 500.0


@dataclass(frozen=True, eq=False)
class PortionProblem:
    """Grams of each food, from 0 to `most_grams`, with the meals' energy exactly 3 : 4 : 3."""

    per_gram: Amounts
    """Foods × nutrients."""
    meals: NDArray[np.intp]
    targets: Amounts
    most_grams: float | Amounts = MOST_GRAMS
    """One bound for all foods, or one for each."""

    def __post_init__(self) -> None:
        if not self.meal_energy.any(axis=0).all():
            raise RoughLabError("meal_without_food", "Each of the three meals needs at least one food.")

    @property
    def meal_energy(self) -> Amounts:
        """Foods × meals: the energy that a gram of the food gives to the meal."""
        return self.per_gram[:, [ENERGY]] * np.eye(len(MEAL_SHARES))[self.meals]

    def deviations(self, grams: Amounts) -> Amounts:
        """(intake − target) / target, for one day or for a row per day."""
        return grams @ self.per_gram / self.targets - 1

    def repair(self, grams: Amounts) -> Amounts:
        """Scale each row's meals to 3 : 4 : 3, keeping the day's energy unless a food passes its bound."""
        grams = np.clip(grams, 1e-3, self.most_grams)
        energy = grams @ self.meal_energy
        grams = grams * (MEAL_SHARES * energy.sum(axis=1, keepdims=True) / energy)[:, self.meals]
        return grams / np.maximum((grams / self.most_grams).max(axis=1, keepdims=True), 1)


def exact_portions(problem: PortionProblem) -> Amounts:
    """The grams with the least mean relative error: a linear programme."""
    from scipy.optimize import linprog

    foods, nutrients = problem.per_gram.shape
    shares = problem.meal_energy.T - np.outer(MEAL_SHARES, problem.per_gram[:, ENERGY])
    over_and_under = np.hstack([-np.eye(nutrients), np.eye(nutrients)])
    solved = linprog(
        np.r_[np.zeros(foods), np.ones(2 * nutrients)],
        A_eq=np.block(
            [[(problem.per_gram / problem.targets).T, over_and_under], [shares, np.zeros((3, 2 * nutrients))]]
        ),
        b_eq=np.r_[np.ones(nutrients), np.zeros(3)],
        bounds=[(0, most) for most in np.broadcast_to(problem.most_grams, foods)]
        + [(0, None)] * (2 * nutrients),
    )
    return solved.x[:foods]
