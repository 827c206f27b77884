"""The default planner on varied adults and tastes, beside NSGA-II and the paper's swarm on the same foods."""

import sys
import time

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from benchmarks.sliders import repaint_ms, visiting
from roughlab.diet.demo_log import demo_log
from roughlab.diet.exclusions import resolve_exclusions
from roughlab.diet.intakes import reference_intakes
from roughlab.diet.mopso import run_swarm
from roughlab.diet.nutrients import ENERGY, MEALS, within
from roughlab.diet.pagoda import PAGODA
from roughlab.diet.pantry import bundled_pantry, per_gram
from roughlab.diet.planner import plan_days
from roughlab.diet.portions import PortionProblem
from roughlab.diet.recommend import Recommender
from roughlab.diet.request import Request
from roughlab.diet.tastes import liking_from_ticks, taste_of
from tests.browser.driving import CHROMIUM, chromium

PEOPLE = 210
PEER_PEOPLE = 15
TASTES = ("simulated log", "ticked foods", "random liking")
EXCLUSIONS = [
    "milk",
    "egg",
    "pork",
    "seafood",
    "soy",
    "gluten",
    "nuts",
    "vegetarian",
    "vegan",
    "beef",
    "offal",
]


def repaint_seconds():
    """One slider repaint of a trivial Streamlit app, measured now; `None` without Chromium."""
    if CHROMIUM is None:
        return None
    with chromium() as browser, visiting(browser, trivial=True) as (visitor, _):
        return repaint_ms(visitor, "power", "curve") / 1000


def in_repaints(seconds, repaint):
    return f"{seconds / repaint:.2f} of {repaint * 1e3:.0f} ms" if repaint else "not measured: no Chromium"


def people(count, seed):
    """Adults of every sex, age band and activity; half exclude one or two things."""
    random, pantry = np.random.default_rng(seed), bundled_pantry()
    recommender = Recommender(demo_log())
    ids = [food.id for food in pantry]
    for number in range(count):
        age = int(random.integers(18, 90))
        activity = random.choice(["light", "moderate", "heavy"][: 3 if age < 65 else 2])
        taste = TASTES[number % len(TASTES)]
        if taste == "simulated log":
            liking = taste_of(recommender, pantry, random.choice(recommender.log.users)).liking
        elif taste == "ticked foods":
            liking = liking_from_ticks(random.choice(ids, random.integers(5, 30), replace=False), pantry)
        else:
            liking = dict(zip(ids, random.random(len(ids)), strict=True))
        exclusions = random.choice(EXCLUSIONS, random.choice([0, 0, 1, 2]), replace=False)
        targets = reference_intakes(random.choice(["f", "m"]), age, activity)
        yield taste, Request(targets, liking, tuple(map(str, exclusions)))


def preference_kept(request, day):
    """The day's liking, over that of the best-liked foods for the same meals and roles. Oil is no choice."""
    barred = resolve_exclusions(request.exclusions, request.pantry).barred
    slots = [item for item in day.items if item.food.role != "oil"]
    foods = [food for food in request.pantry if food.id not in barred for _ in range(1 + food.may_come_twice)]
    liking = np.array(
        [
            [
                request.liking.get(food.id, 0) * (food.role == slot.food.role and slot.meal in food.meals)
                for food in foods
            ]
            for slot in slots
        ]
    )
    best = liking[linear_sum_assignment(liking, maximize=True)].sum()
    return sum(request.liking.get(item.food.id, 0) for item in slots) / best


def timed(call, *arguments):
    started = time.perf_counter()
    return call(*arguments), time.perf_counter() - started


def measure(requests):
    rows = []
    for taste, request in requests:
        plan, seconds = timed(plan_days, request)
        day = plan.days[0]
        rows.append(
            {
                "taste": taste,
                "excludes": "with exclusions" if request.exclusions else "no exclusions",
                "nine": day.nutrients_met == 9,
                "balanced": day.is_balanced,
                "error": day.mean_error,
                "kept": preference_kept(request, day),
                "seconds": seconds,
                "day": day,
            }
        )
    return pd.DataFrame(rows)


def report_days(results):
    print(
        "| People | Days | 9 of 9 | and meals right | Mean error | Worst day "
        "| Preference kept | Median s | Slowest s |"
    )
    print("|---|---|---|---|---|---|---|---|---|")
    for name, part in [("**all**", results), *results.groupby("taste"), *results.groupby("excludes")]:
        print(
            f"| {name} | {len(part)} | {part.nine.mean():.1%} | {part.balanced.mean():.1%} "
            f"| {part.error.mean():.1%} | {part.error.max():.1%} | {part.kept.mean():.1%} "
            f"| {part.seconds.median():.2f} | {part.seconds.max():.2f} |"
        )


def report_pagoda(days):
    print("\n| Pagoda group | Range, g | Median day, g | Days within 10% of the range |\n|---|---|---|---|")
    for group in PAGODA:
        grams = np.array([day.grams_of(group) for day in days])
        least, most = np.transpose([group.range_for(day.targets.amounts[ENERGY]) for day in days])
        near = (grams >= 0.9 * least) & (grams <= 1.1 * most)
        print(
            f"| {group.label} | {group.least_g}–{group.most_g} | {np.median(grams):.0f} | {near.mean():.0%} |"
        )


def nsga2(problem, population, generations):
    """The final population's errors. Like the swarm, it gets 3 : 4 : 3 by repair."""
    from pymoo.algorithms.moo.nsga2 import NSGA2
    from pymoo.core.problem import Problem
    from pymoo.optimize import minimize

    class Portions(Problem):
        def _evaluate(self, grams, out, *_, **__):
            out["F"] = np.abs(problem.deviations(problem.repair(grams)))

    portions = Portions(n_var=len(problem.meals), n_obj=9, xl=0, xu=problem.most_grams)
    return minimize(portions, NSGA2(pop_size=population), ("n_gen", generations), seed=0).F


def report_peers(results):
    solvers = {"The paper's swarm, 30 × 40": lambda problem: run_swarm(problem).errors}
    try:
        import pymoo.optimize  # noqa: F401
    except ImportError:
        print("\nNSGA-II skipped: pymoo is not installed.")
    else:
        solvers["pymoo NSGA-II, 30 × 40"] = lambda problem: nsga2(problem, 30, 40)
        solvers["pymoo NSGA-II, 100 × 100"] = lambda problem: nsga2(problem, 100, 100)
    print(f"\n| Solver, first {len(results)} days | 9 of 9 | Mean error | Median s |\n|---|---|---|---|")
    print(
        f"| Default planner, choosing the foods too | {results.nine.mean():.0%} | {results.error.mean():.1%} "
        f"| {results.seconds.median():.2f} |"
    )
    problems = [
        PortionProblem(
            per_gram([item.food for item in day.items]),
            np.array([list(MEALS).index(item.meal) for item in day.items]),
            day.targets.amounts,
            np.array([1.5 * max(item.grams, item.food.most_g) for item in day.items]),
        )
        for day in results.day
    ]
    for name, solve in solvers.items():
        archives, seconds = zip(*(timed(solve, problem) for problem in problems), strict=True)
        nine = np.mean([within(errors).all(axis=1).any() for errors in archives])
        error = np.mean([errors.mean(axis=1).min() for errors in archives])
        print(f"| {name}, on the planner's foods | {nine:.0%} | {error:.1%} | {np.median(seconds):.2f} |")


def main():
    results = measure(people(PEOPLE, seed=int(sys.argv[1]) if sys.argv[1:] else 2027))
    report_days(results)
    print(
        f"\nThe median day, in slider repaints: {in_repaints(results.seconds.median(), repaint_seconds())}."
    )
    report_pagoda(list(results.day))
    report_peers(results.head(PEER_PEOPLE))


if __name__ == "__main__":
    main()
