"""Plan days that a person likes, with all nine nutrients within 10% of their targets."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from roughlab.diet.choices import Choice, usual_portion
from roughlab.diet.day_programme import best_day
from roughlab.diet.exclusions import resolve_exclusions
from roughlab.diet.nutrients import ENERGY, MEALS
from roughlab.diet.pantry import PantryFood
from roughlab.diet.plan import Day, Plan
from roughlab.diet.request import Lock, Request
from roughlab.diet.shortfalls import CAUSES, cause_note, shortfall_notes
from roughlab.messages import Progress, RoughLabError, no_progress
from roughlab.tcm.foods import NATURES

MOST_DAYS = 28
MOST_LOCKED_G = 1000
# In best-liked foods. One more thing to buy and cook has to earn its place.
_ITEM_COST = 0.95
_UNUSUAL_COST = 0.1
_REPEAT_COST, _YESTERDAY_COST = 0.15, 0.6
_OFFAL_COST, _BREAKFAST_WORTH = 0.6, 0.2
_KEEP_WORTH = 0.6
_WARMTH_WORTH = 0.4


def plan_days(
    request: Request, days: int = 1, *, previous: Plan | None = None, progress: Progress = no_progress
) -> Plan:
    """The most liked balanced days, or the nearest ones with notes on what falls short and why.

    Exclusions, bans, locks, repeat limits and upper limits always hold. Given the `previous` plan,
    days that still fit stay as they are, and the others keep what foods they can.
    """
    if not 1 <= days <= MOST_DAYS or request.most_repeats < 1:
        raise RoughLabError(
            "days_out_of_range",
            "Plan 1 to {most} days, with each food allowed on at least one.",
            most=MOST_DAYS,
        )
    exclusions = resolve_exclusions(request.exclusions, request.pantry)
    barred = exclusions.barred | {request.pantry[name].id for name in request.banned}
    request = replace(request, locks=tuple(_checked(lock, request, barred, days) for lock in request.locks))
    planned: list[Day] = []
    for number in range(days):
        before = previous.days[number] if previous and number < len(previous.days) else None
        planned.append(_DayPlanner(request, barred, planned, before).plan())
        progress((number + 1) / days)
    return Plan(tuple(planned), exclusions.notes)


def _checked(lock: Lock, request: Request, barred: frozenset[str], days: int) -> Lock:
    food = request.pantry[lock.food]
    if food.id in barred:
        raise RoughLabError(
            "locked_and_excluded",
            "“{food}” is both locked and excluded. Undo one of the two.",
            food=lock.food,
        )
    if (
        lock.meal not in MEALS
        or not 0 <= lock.day < days
        or not (lock.grams is None or 0 < lock.grams <= MOST_LOCKED_G)
    ):
        raise RoughLabError(
            "bad_lock",
            "Lock “{food}” in breakfast, lunch or dinner of a planned day, at over 0 and up to {most} g.",
            food=lock.food,
            most=MOST_LOCKED_G,
        )
    return replace(lock, food=food.id)


class _DayPlanner:
    """Plans the day that follows `earlier`."""

    def __init__(
        self, request: Request, barred: frozenset[str], earlier: Sequence[Day], before: Day | None
    ) -> None:
        self._request, self._barred, self._number = request, barred, len(earlier)
        self._locks = {(lock.food, lock.meal): lock for lock in request.locks if lock.day == self._number}
        self._before = before
        self._kept = {(item.food.id, item.meal) for item in before.items} if before else set()
        self._yesterday = {item.food.id for day in earlier[-1:] for item in day.items}
        self._uses = Counter(name for day in earlier[-6:] for name in {item.food.id for item in day.items})
        self._offal_days = sum(item.food.family == "offal" for day in earlier[-6:] for item in day.items)
        ahead = {(lock.day, lock.food) for lock in request.locks if 0 < lock.day - self._number < 7}
        self._uses.update(name for _, name in ahead)
        self._best_liking = max((request.liking.get(food.id, 0) for food in request.pantry), default=0)

    def plan(self) -> Day:
        if self._before and self._still_fits(self._before):
            return self._before
        day = self._solve(lifted=())
        if day is None:
            raise RoughLabError(
                "no_safe_day",
                "No day is possible: every food is excluded, or the locked ones pass a safe upper limit.",
            )
        if day.is_balanced:
            return day
        return replace(day, notes=(*shortfall_notes(day), cause_note(self._causes())))

    def _still_fits(self, day: Day) -> bool:
        grams = {(item.food.id, item.meal): item.grams for item in day.items}
        allowed = set(self._allowed(()))
        return (
            day.is_balanced
            and np.array_equal(day.targets.amounts, self._request.targets.amounts)
            and np.array_equal(day.targets.upper_limits, self._request.targets.upper_limits)
            and all(
                place in grams and lock.grams in (None, grams[place]) for place, lock in self._locks.items()
            )
            and all(item.food in allowed for item in day.items)
        )

    def _causes(self) -> list[str]:
        """The first kind of wish, or else all of them together, without which the day would balance."""
        wishes = [
            cause
            for cause in CAUSES
            if self._allowed([cause]) != self._allowed(()) or (cause == "locks" and self._locks)
        ]
        for lifted in [[wish] for wish in wishes] + [wishes] * (len(wishes) > 1):
            day = self._solve(lifted)
            if day and day.is_balanced:
                return lifted
        return []

    def _solve(self, lifted: Sequence[str]) -> Day | None:
        random = np.random.default_rng([self._request.seed, self._number])
        return best_day(list(self._choices(lifted)), self._request.targets, self._request.favoured, random)

    def _allowed(self, lifted: Sequence[str]) -> list[PantryFood]:
        request = self._request
        return [
            food
            for food in request.pantry
            if "exclusions" in lifted
            or not (food.id in self._barred or (self._number, food.id) in request.dropped)
            if "repeats" in lifted or food.is_basic or self._uses[food.id] < request.most_repeats
        ]

    def _choices(self, lifted: Sequence[str]) -> Iterator[Choice]:
        locks = {} if "locks" in lifted else self._locks
        energy = self._request.targets.amounts[ENERGY]
        for (name, meal), lock in locks.items():
            food = self._request.pantry[name]
            portion = usual_portion(food, energy) if lock.grams is None else (lock.grams, 0)
            yield Choice(food, meal, *portion, worth=0, locked=True)
        allowed = self._allowed(lifted)
        # Oils differ little in these nine nutrients, and a kitchen uses one bottle.
        oils = [food for food in allowed if food.role == "oil"]
        oil = max(
            oils,
            key=lambda food: (any(food.id == name for name, _ in locks), self._worth(food, "lunch")),
            default=None,
        )
        for food in allowed:
            if food.role != "oil" or food is oil:
                portion = usual_portion(food, energy)
                for meal in food.meals:
                    if (food.id, meal) not in locks:
                        yield Choice(food, meal, *portion, worth=self._worth(food, meal))

    def _worth(self, food: PantryFood, meal: str) -> float:
        request = self._request
        liking = (
            request.liking.get(food.id, 0) / self._best_liking if self._best_liking else food.everyday / 4
        )
        worth = liking - _ITEM_COST - _UNUSUAL_COST * (3 - food.everyday)
        if food.family == "offal":  # An easy way to iron, which most people want only now and then.
            worth -= _OFFAL_COST * (1 - liking + self._offal_days)
        if food.family in ("egg", "milk") and meal == "breakfast":
            worth += _BREAKFAST_WORTH
        worth += _KEEP_WORTH * ((food.id, meal) in self._kept)
        if not food.is_basic:
            worth -= _REPEAT_COST * self._uses[food.id] + _YESTERDAY_COST * (food.id in self._yesterday)
        if food.food.nature in NATURES:
            degrees = NATURES.index(food.food.nature) - NATURES.index("neutral")
            worth += request.warmth * degrees * _WARMTH_WORTH * min(food.most_g / 100, 1.5)
        return worth
