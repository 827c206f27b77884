"""A planned day: its items, and how it measures up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roughlab.diet.intakes import Targets
from roughlab.diet.nutrients import ENERGY, MEAL_SHARES, MEAL_TOLERANCE, MEALS, NUTRIENTS, Amounts, within
from roughlab.diet.pagoda import FoodGroup
from roughlab.diet.pantry import PantryFood
from roughlab.messages import Message
from roughlab.tcm.sums import MIN_GRAMS

MEAN_ERROR_GOAL = 0.047
# Every meal has one of the roles in each of its entries.
MEAL_NEEDS = {
    "breakfast": (("staple", "porridge"),),
    "lunch": (("staple",), ("protein",), ("vegetable",), ("oil",)),
    "dinner": (("staple",), ("protein",), ("vegetable",), ("oil",)),
}


@dataclass(frozen=True)
class Item:
    food: PantryFood
    meal: str
    grams: float

    @property
    def nutrients(self) -> Amounts:
        return np.array(self.food.per_100g) * self.grams / 100


@dataclass(frozen=True, eq=False)
class Day:
    items: tuple[Item, ...]
    targets: Targets
    notes: tuple[Message, ...] = ()
    """What falls short, and why."""

    def meal(self, name: str) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.meal == name)

    @cached_property
    def intake(self) -> Amounts:
        return sum((item.nutrients for item in self.items), np.zeros(len(NUTRIENTS)))

    @property
    def deviations(self) -> Amounts:
        """(intake − target) / target."""
        return self.intake / self.targets.amounts - 1

    @property
    def nutrients_met(self) -> int:
        return int(within(self.deviations).sum())

    @property
    def mean_error(self) -> float:
        return float(np.abs(self.deviations).mean())

    @property
    def meal_shares(self) -> Amounts:
        energy = np.array([sum(item.nutrients[ENERGY] for item in self.meal(name)) for name in MEALS])
        return energy / (energy.sum() or 1)

    @property
    def meals_in_proportion(self) -> bool:
        return bool(within(self.meal_shares - MEAL_SHARES, MEAL_TOLERANCE).all())

    @property
    def missing_roles(self) -> tuple[tuple[str, str], ...]:
        """Each meal that lacks a part, with that part's role."""
        return tuple(
            (meal, roles[0])
            for meal, needs in MEAL_NEEDS.items()
            for roles in needs
            if not any(item.food.role in roles for item in self.meal(meal))
        )

    @property
    def is_balanced(self) -> bool:
        return self.nutrients_met == len(NUTRIENTS) and self.meals_in_proportion and not self.missing_roles

    def grams_with(self, quality: str, meal: str) -> float:
        """A meal's grams of one nature or flavour. As in recipes, the lightest items do not count."""
        return sum(
            item.grams
            for item in self.meal(meal)
            if item.grams >= MIN_GRAMS and quality in (item.food.food.nature, *item.food.food.flavours)
        )

    def grams_of(self, group: FoodGroup) -> float:
        return sum(item.grams * group.share_of(item.food) for item in self.items)


@dataclass(frozen=True, eq=False)
class Plan:
    days: tuple[Day, ...]
    notes: tuple[Message, ...] = ()
    """What holds for every day."""
