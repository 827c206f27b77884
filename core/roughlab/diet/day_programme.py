"""One day as a mixed-integer programme: which choices to take, and how many kitchen steps of each.

Costs are in best-liked foods: a price of 2 means that avoiding the miss is worth two favourites.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from roughlab.diet.choices import Choice, cooked_with_rice, limits
from roughlab.diet.intakes import Targets
from roughlab.diet.nutrients import ENERGY, MEAL_SHARES, MEAL_TOLERANCE, MEALS, NUTRIENTS, TOLERANCE, Amounts
from roughlab.diet.pagoda import PAGODA
from roughlab.diet.pantry import ROLES, per_gram
from roughlab.diet.plan import MEAL_NEEDS, MEAN_ERROR_GOAL, Day, Item
from roughlab.diet.programme import Programme, Solution
from roughlab.diet.request import NatureRegion
from roughlab.tcm.foods import NATURES
from roughlab.tcm.sums import MIN_GRAMS

_MARGIN = 0.005
"""Kept clear of each limit, so that figures rounded for print are still inside it."""
_BAND_PRICE = 400.0
_MEAN_ERROR_PRICE = 40.0
_ERROR_PRICE = 1.0
_MISSING_ROLE_PRICE = 300.0
_NATURE_PRICE, _NATURE_MARGIN_G = 0.5, 8
_MOST_MEAL_GRAMS = {"breakfast": 750, "lunch": 900, "dinner": 850}
_LEAST_VEGETABLES_G = 120
_ROUNDS = ((1, 3), (2, 4), (3, 3))
"""For each round, how many times the spares are shortlisted, and the number of dives."""
_SPARES = {"protein": 3, "vegetable": 3, "staple": 2, "fruit": 2}


def best_day(
    choices: Sequence[Choice], targets: Targets, favoured: Sequence[NatureRegion], random: np.random.Generator
) -> Day | None:
    """The best day found; `None` if there is no choice, or the locked foods alone pass an upper limit."""
    if not choices:
        return None
    if favoured:
        choices = [_surely_counted(choice) for choice in choices]
    whole = _DayProgramme(choices, targets, favoured)
    relaxed = whole.programme.relaxed()
    if relaxed is None:
        return None
    ranked = whole.ranked(relaxed)
    # If even fractions of foods cannot balance the day, a long search would only keep the user waiting.
    is_hopeless = whole.is_unbalanced(relaxed)
    found: list[tuple[float, Day]] = []
    for breadth, dives in _ROUNDS[:1] if is_hopeless else _ROUNDS:
        for cost, day in _DayProgramme(_shortlist(ranked, breadth), targets, favoured).days(dives, random):
            if day.is_balanced and day.mean_error <= MEAN_ERROR_GOAL and _is_favoured(day, favoured):
                return day
            found.append((cost, day))
    if not (is_hopeless or any(day.is_balanced for _, day in found)):
        tried = {item.food.id for _, day in found for item in day.items}
        among = [choice for choice, is_used in ranked if is_used or choice.food.id in tried]
        found += _DayProgramme(among, targets, favoured).searched_days()
    return min(found, key=lambda entry: (not entry[1].is_balanced, entry[0]))[1] if found else None


def _surely_counted(choice: Choice) -> Choice:
    """Without portions too light to count towards a nature, so that the sums are linear in the grams."""
    skipped = math.ceil((MIN_GRAMS - choice.least_g) / choice.food.step_g)
    if not 0 < skipped <= choice.steps:
        return choice
    return replace(
        choice, least_g=choice.least_g + skipped * choice.food.step_g, steps=choice.steps - skipped
    )


def _is_favoured(day: Day, regions: Sequence[NatureRegion]) -> bool:
    sums = ([day.grams_with(nature, meal) for nature in NATURES] for meal in MEALS)
    return not regions or all(any(region.holds(grams) for region in regions) for grams in sums)


def _shortlist(ranked: Sequence[tuple[Choice, bool]], breadth: int) -> list[Choice]:
    """The foods that the fractional answer uses, and the next best few for each place in a meal."""
    spares: Counter[tuple[str, str]] = Counter()
    kept = []
    for choice, is_used in ranked:
        place = choice.meal, choice.food.role
        spares[place] += not is_used
        if is_used or spares[place] <= breadth * _SPARES.get(choice.food.role, 1):
            kept.append(choice)
    return kept


class _DayProgramme:
    def __init__(self, choices: Sequence[Choice], targets: Targets, favoured: Sequence[NatureRegion]) -> None:
        self._choices, self._targets = list(choices), targets
        self._least = np.array([choice.least_g for choice in choices])
        self._step = np.array([choice.food.step_g for choice in choices])
        self._steps = np.array([choice.steps for choice in choices], dtype=float)
        self._locked = np.array([choice.locked for choice in choices], dtype=float)
        self._per_gram = per_gram([choice.food for choice in choices])
        self._in_meal = {meal: np.array([choice.meal == meal for choice in choices]) for meal in MEALS}
        self.programme = Programme(
            self._taken([-choice.worth for choice in choices]),
            self._taken(self._locked),
            np.r_[np.ones(len(choices)), self._steps],
        )
        self._keep_kitchen_rules()
        self._aim_at_nutrients()
        self._aim_at_meals()
        self._aim_at_pagoda()
        if favoured:
            self._favour(favoured)

    def ranked(self, relaxed: Solution) -> list[tuple[Choice, bool]]:
        """The choices, most promising first, each with whether the last relaxed answer uses its food."""
        taking, stepping = self.programme.reduced_costs().reshape(2, -1)
        used = {self._choices[at].food.id for at in np.flatnonzero(relaxed.values[: len(taking)] > 1e-6)}
        order = np.argsort(taking + self._steps * np.minimum(stepping, 0), kind="stable")
        return [(self._choices[at], self._choices[at].food.id in used) for at in order]

    def is_unbalanced(self, relaxed: Solution) -> bool:
        grams = (self._grams(np.ones(len(self._choices))) * relaxed.values).reshape(2, -1).sum(axis=0)
        items = (
            Item(each.food, each.meal, part)
            for each, part in zip(self._choices, grams, strict=True)
            if part > 1e-6
        )
        return not Day(tuple(items), self._targets).is_balanced

    def days(self, dives: int, random: np.random.Generator) -> Iterator[tuple[float, Day]]:
        """A day from each dive, with its cost. The first dive is greedy, and later ones less so."""
        # Foods are settled before amounts, and coarse amounts, such as a whole egg, before fine ones.
        coarseness = (self._per_gram * self._step[:, None] / self._targets.amounts).max(axis=1)
        ranks = np.r_[np.full(len(self._choices), 100.0), np.minimum(coarseness, 1) * 40]
        for dive in range(dives):
            if solution := self.programme.dive(ranks, random, noise=min(dive * 0.5, 1.0)):
                yield solution.cost, self._day(solution)

    def searched_days(self) -> Iterator[tuple[float, Day]]:
        if solution := self.programme.search():
            yield solution.cost, self._day(solution)

    def _day(self, solution: Solution) -> Day:
        taken, steps = solution.values.reshape(2, -1)
        grams = self._least + self._step * steps
        items = [
            Item(self._choices[at].food, self._choices[at].meal, float(grams[at]))
            for at in taken.nonzero()[0]
        ]
        items.sort(key=lambda item: (list(MEALS).index(item.meal), list(ROLES).index(item.food.role)))
        return Day(tuple(items), self._targets)

    def _taken(self, weights: Sequence[float] | np.ndarray) -> Amounts:
        """A row that weighs whether each choice is taken."""
        return np.r_[weights, np.zeros(len(self._choices))].astype(float)

    def _grams(self, weights: np.ndarray) -> Amounts:
        """A row that weighs the grams of each choice."""
        return np.r_[weights * self._least, weights * self._step]

    def _has_role(self, *roles: str) -> np.ndarray:
        return np.array([choice.food.role in roles for choice in self._choices])

    def _keep_kitchen_rules(self) -> None:
        count = len(self._choices)
        for at in np.flatnonzero(self._steps):
            steps_need_the_food = np.zeros(2 * count)
            steps_need_the_food[[at, count + at]] = -self._steps[at], 1
            self.programme.require(steps_need_the_food, high=0)
        for members, most in limits(self._choices):
            if len(members) > most:  # What the user locks stands, even against a rule.
                row = np.bincount(members, minlength=2 * count).astype(float)
                self.programme.require(row, high=max(most, self._locked[members].sum()))
        for meal in MEALS:
            self.programme.require(self._taken(cooked_with_rice(self._choices, meal)), high=0)

    def _aim_at_nutrients(self) -> None:
        programme, band = self.programme, TOLERANCE - _MARGIN
        all_errors = len(NUTRIENTS) * (MEAN_ERROR_GOAL - _MARGIN)
        errors = programme.prefer(np.zeros(0), -np.inf, all_errors, _MEAN_ERROR_PRICE)
        for amounts, target, limit in zip(
            self._per_gram.T, self._targets.amounts, self._targets.upper_limits, strict=True
        ):
            share = self._grams(amounts / target)
            programme.prefer(share, 1 - band, 1 + band, _BAND_PRICE)
            exact = programme.require(share, 1, 1)
            for side in (1, -1):
                programme.allow_miss([exact, errors], _ERROR_PRICE, [side, 1])
            if np.isfinite(limit):
                programme.require(share, high=limit / target * (1 - 1e-5))

    def _aim_at_meals(self) -> None:
        programme, band = self.programme, MEAL_TOLERANCE - _MARGIN
        energy = self._per_gram[:, ENERGY] / self._targets.amounts[ENERGY]
        bulk = max(self._targets.amounts[ENERGY] / 2400, 1)
        for (meal, in_meal), share in zip(self._in_meal.items(), MEAL_SHARES, strict=True):
            programme.prefer(self._grams(energy * (in_meal - (share - band))), 0, np.inf, _BAND_PRICE)
            programme.prefer(self._grams(energy * (in_meal - (share + band))), -np.inf, 0, _BAND_PRICE)
            programme.prefer(self._grams(in_meal / 100), 0, _MOST_MEAL_GRAMS[meal] * bulk / 100, 2)
            for roles in MEAL_NEEDS[meal]:
                programme.prefer(
                    self._taken(in_meal & self._has_role(*roles)), 1, np.inf, _MISSING_ROLE_PRICE
                )
            if meal == "breakfast":
                programme.prefer(self._taken(in_meal & self._has_role("protein", "drink")), 1, np.inf, 3)
            else:
                vegetables = in_meal & self._has_role("vegetable", "trimming")
                programme.prefer(self._grams(vegetables / _LEAST_VEGETABLES_G), 1, np.inf, 2)

    def _aim_at_pagoda(self) -> None:
        for group in PAGODA:
            least, most = group.range_for(self._targets.amounts[ENERGY])
            shares = np.array([group.share_of(choice.food) for choice in self._choices])
            if shares.any():
                self.programme.prefer(self._grams(shares / least), 1, most / least, group.weight)

    def _favour(self, regions: Sequence[NatureRegion]) -> None:
        """Steer each meal into the cheapest of the few regions that lie nearest to it."""
        counted = self._least >= MIN_GRAMS
        natures = np.array([choice.food.food.nature for choice in self._choices])
        low, high = (
            np.array([region.low for region in regions]),
            np.array([region.high for region in regions]),
        )
        high = np.maximum(high - _NATURE_MARGIN_G, 0)
        low = np.minimum(np.where(low > 0, low + _NATURE_MARGIN_G, 0), high)
        for in_meal in self._in_meal.values():
            if (relaxed := self.programme.relaxed()) is None:
                return
            sums = np.array([self._grams(in_meal & counted & (natures == nature)) for nature in NATURES])
            rows = [self.programme.prefer(row, -np.inf, np.inf, _NATURE_PRICE) for row in sums]
            grams = sums @ relaxed.values
            nearest = np.argsort(np.abs(grams - np.clip(grams, low, high)).sum(axis=1), kind="stable")[:6]
            costs = [self._cost_within(rows, low[at], high[at]) for at in nearest]
            best = nearest[np.argmin(costs)]
            self._cost_within(rows, low[best], high[best])

    def _cost_within(self, rows: Sequence[int], low: Amounts, high: Amounts) -> float:
        for row, *bounds in zip(rows, low, high, strict=True):
            self.programme.move(row, *bounds)
        relaxed = self.programme.relaxed()
        return relaxed.cost if relaxed else np.inf
