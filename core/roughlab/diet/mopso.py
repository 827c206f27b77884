"""Multi-objective particle swarm optimisation with an adaptive grid (Coello, Pulido and Lechuga, 2004)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roughlab.diet.nutrients import Amounts
from roughlab.diet.portions import PortionProblem
from roughlab.messages import Progress, RoughLabError, no_progress


@dataclass(frozen=True)
class SwarmSettings:
    """The defaults are the diet paper's. Like that paper, the swarm has no mutation step."""

    inertia: float = 0.5
    own_pull: float = 2.0
    leader_pull: float = 2.0
    iterations: int = 40
    particles: int = 30
    archive_size: int = 500
    divisions: int = 10

    def __post_init__(self) -> None:
        if min(self.iterations, self.particles, self.archive_size, self.divisions) < 1:
            raise RoughLabError(
                "bad_swarm_setting", "Iterations, particles, archive size and divisions must be at least 1."
            )


PAPER_SETTINGS = SwarmSettings()


@dataclass(frozen=True, eq=False)
class SwarmResult:
    grams: Amounts
    """The Pareto archive, a day per row, least mean error first."""
    errors: Amounts
    """|intake − target| / target for each of those days and each nutrient."""
    best_errors: Amounts
    """After each iteration, the least mean error in the archive."""
    archive_sizes: NDArray[np.intp]

    def trade_off(self, weights: Amounts) -> int:
        """The archived day with the least error when nutrients matter by these weights."""
        return int(np.argmin(self.errors @ weights))


def run_swarm(
    problem: PortionProblem, settings: SwarmSettings = PAPER_SETTINGS, seed: int = 0
) -> SwarmResult:
    random = np.random.default_rng(seed)
    shape = (settings.particles, len(problem.meals))
    position = problem.repair(random.uniform(0, problem.most_grams, shape))
    errors = np.abs(problem.deviations(position))
    velocity = np.zeros(shape)
    own_best, own_errors = position.copy(), errors.copy()
    archive = _Archive(shape[1], errors.shape[1], settings, random)
    archive.add(position, errors)
    best_errors, sizes = [], []
    for _ in range(settings.iterations):
        velocity = (
            settings.inertia * velocity
            + settings.own_pull * random.random(shape) * (own_best - position)
            + settings.leader_pull * random.random(shape) * (archive.leaders(settings.particles) - position)
        )
        moved = position + velocity
        velocity[(moved < 0) | (moved > problem.most_grams)] *= -1
        position = problem.repair(moved)
        errors = np.abs(problem.deviations(position))
        archive.add(position, errors)
        # Where neither the new place nor the remembered one dominates, a coin decides.
        better, worse = (errors < own_errors).any(axis=1), (errors > own_errors).any(axis=1)
        replaced = better & (~worse | (random.random(settings.particles) < 0.5))
        own_best[replaced], own_errors[replaced] = position[replaced], errors[replaced]
        best_errors.append(archive.errors.mean(axis=1).min())
        sizes.append(len(archive.errors))
    order = np.argsort(archive.errors.mean(axis=1), kind="stable")
    return SwarmResult(archive.grams[order], archive.errors[order], np.array(best_errors), np.array(sizes))


def repeat_swarm(
    problem: PortionProblem,
    settings: SwarmSettings = PAPER_SETTINGS,
    runs: int = 30,
    seed: int = 0,
    progress: Progress = no_progress,
) -> tuple[SwarmResult, ...]:
    """Independent runs, seeded `seed`, `seed` + 1, and so on."""
    results = []
    for run in range(runs):
        results.append(run_swarm(problem, settings, seed + run))
        progress((run + 1) / runs)
    return tuple(results)


def grid_cells(errors: Amounts, divisions: int) -> NDArray[np.intp]:
    """Each row's cell, on a grid stretched over the rows. Only occupied cells are numbered."""
    low, span = errors.min(axis=0), np.ptp(errors, axis=0)
    steps = np.minimum((errors - low) / np.where(span > 0, span, 1) * divisions, divisions - 1).astype(
        np.int32
    )
    rows = np.ascontiguousarray(steps).view(f"V{steps.shape[1] * steps.itemsize}").ravel()
    return np.unique(rows, return_inverse=True)[1]


def thin_crowds(cells: NDArray[np.intp], size: int, random: np.random.Generator) -> NDArray[np.intp]:
    """The `size` rows that are left by evicting at random from whichever cell is most crowded."""
    shuffled = random.permutation(len(cells))
    grouped = shuffled[np.argsort(cells[shuffled], kind="stable")]
    place_in_cell = np.arange(len(cells)) - np.searchsorted(cells[grouped], cells[grouped])
    return np.sort(grouped[np.lexsort((random.random(len(cells)), place_in_cell))[:size]])


def _no_worse(left: Amounts, right: Amounts) -> NDArray[np.bool_]:
    """[i, j]: is `left[i]` at most `right[j]` in every objective?"""
    left, right = np.ascontiguousarray(left.T), np.ascontiguousarray(right.T)
    return np.logical_and.reduce(left[:, :, None] <= right[:, None, :])


class _Archive:
    """The days that no other day seen beats in every nutrient."""

    def __init__(
        self, foods: int, objectives: int, settings: SwarmSettings, random: np.random.Generator
    ) -> None:
        self.grams, self.errors = np.empty((0, foods)), np.empty((0, objectives))
        self._settings, self._random = settings, random

    def add(self, grams: Amounts, errors: Amounts) -> None:
        among = _no_worse(errors, errors)
        beaten = (among & (~among.T | np.triu(among, 1))).any(axis=0)  # Of equal rows, the first stays.
        enters = ~beaten & ~_no_worse(-errors, -self.errors).any(axis=1)
        stays = ~_no_worse(errors[enters], self.errors).any(axis=0)
        self.grams = np.vstack([self.grams[stays], grams[enters]])
        self.errors = np.vstack([self.errors[stays], errors[enters]])
        self._cells = grid_cells(self.errors, self._settings.divisions)
        if len(self._cells) > self._settings.archive_size:
            kept = thin_crowds(self._cells, self._settings.archive_size, self._random)
            self.grams, self.errors, self._cells = self.grams[kept], self.errors[kept], self._cells[kept]

    def leaders(self, count: int) -> Amounts:
        """A cell is drawn in inverse proportion to its crowd, then one of its days at random."""
        chances = 1 / np.bincount(self._cells)[self._cells] ** 2
        return self.grams[self._random.choice(len(chances), count, p=chances / chances.sum())]
