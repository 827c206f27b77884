"""A simulated food log, so that the recommender has something to show. No real person is in it."""

from functools import cache

import numpy as np

from roughlab.diet.logs import FoodLog, log_from_rows
from roughlab.diet.pantry import bundled_pantry

PEOPLE, DAYS = 40, 30
_TASTE_GROUPS = 5
_EATEN_DAILY = {
    "staple": 2.5,
    "porridge": 0.5,
    "grain_mix": 0.3,
    "side": 0.6,
    "protein": 3,
    "vegetable": 3,
    "trimming": 1,
    "drink": 1,
    "fruit": 1.2,
    "nibble": 0.4,
}


@cache
def demo_log() -> FoodLog:
    """A class of 40 over a month. Each has a group's taste and quirks of their own. Foods are pantry ids."""
    random = np.random.default_rng(0)
    pantry = bundled_pantry()
    ids = np.array([food.id for food in pantry])
    roles = np.array([food.role for food in pantry])
    everyday = np.array([food.everyday + food.is_basic for food in pantry])
    groups = random.normal(0, 0.9, (_TASTE_GROUPS, len(pantry)))
    rows = []
    for person in range(PEOPLE):
        appeal = np.exp(1.1 * everyday + groups[person % _TASTE_GROUPS] + random.normal(0, 0.6, len(pantry)))
        rates = np.zeros(len(pantry))
        for role, daily in _EATEN_DAILY.items():
            rates[roles == role] = daily * appeal[roles == role] / appeal[roles == role].sum()
        times = np.minimum(random.poisson(rates, (DAYS, len(pantry))), 2)
        rows += [
            (f"P{person + 1:02}", day, ids[food])
            for day, food in zip(*times.nonzero(), strict=True)
            for _ in range(times[day, food])
        ]
    users, days, foods = zip(*rows, strict=True)
    return log_from_rows(users, days, foods, simulated=True)
