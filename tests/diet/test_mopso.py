import numpy as np
import pytest

from roughlab.diet.intakes import reference_intakes
from roughlab.diet.mopso import SwarmSettings, grid_cells, repeat_swarm, run_swarm, thin_crowds
from roughlab.diet.pantry import bundled_pantry, per_gram
from roughlab.diet.portions import PAPER_FOODS, PAPER_MEALS, PortionProblem, exact_portions

FOODS = per_gram([bundled_pantry()[name] for name in PAPER_FOODS])
PROBLEM = PortionProblem(FOODS, np.array(PAPER_MEALS), reference_intakes("m", 22).amounts)


def test_the_archive_is_a_pareto_set_of_days_in_proportion():
    found = run_swarm(PROBLEM, SwarmSettings(archive_size=60))
    assert len(found.grams) == found.archive_sizes.max() == 60
    assert ((found.grams >= 0) & (found.grams <= 500 + 1e-9)).all()
    energy = found.grams @ PROBLEM.meal_energy
    assert np.allclose(energy / energy.sum(axis=1, keepdims=True), [0.3, 0.4, 0.3])
    assert np.allclose(found.errors, np.abs(found.grams @ PROBLEM.per_gram / PROBLEM.targets - 1))
    assert all(sum((other <= errors).all() for other in found.errors) == 1 for errors in found.errors)


def test_runs_are_seeded_improve_and_never_beat_the_optimum():
    runs = repeat_swarm(PROBLEM, runs=3, seed=5)
    optimum = np.abs(PROBLEM.deviations(exact_portions(PROBLEM))).mean()
    assert np.array_equal(runs[1].grams, run_swarm(PROBLEM, seed=6).grams)
    assert len({run.best_errors[-1] for run in runs}) == 3
    assert all(optimum <= run.best_errors[-1] < run.best_errors[0] for run in runs)


def test_the_exact_optimum_finds_planted_portions():
    planted = PROBLEM.repair(np.random.default_rng(0).uniform(50, 300, (1, 8)))[0]
    problem = PortionProblem(PROBLEM.per_gram, PROBLEM.meals, planted @ PROBLEM.per_gram)
    assert exact_portions(problem) == pytest.approx(planted, rel=1e-4)


def test_a_trade_off_serves_the_nutrient_that_matters():
    found = run_swarm(PROBLEM)
    assert found.trade_off(np.ones(9)) == 0
    assert found.trade_off(np.eye(9)[6]) == found.errors[:, 6].argmin()


def test_the_grid_stretches_over_the_points():
    cells = grid_cells(np.array([[0, 5], [0.4, 5], [9.5, 5], [10, 5], [5, 5]]), 10)
    assert cells[0] == cells[1] and cells[2] == cells[3] and len(set(cells)) == 3


def test_eviction_takes_from_the_most_crowded_cell():
    cells = np.array([0, 1, 1, 1, 1, 1, 2, 2, 3])
    assert np.bincount(cells[thin_crowds(cells, 6, np.random.default_rng(0))]).tolist() == [1, 2, 2, 1]
