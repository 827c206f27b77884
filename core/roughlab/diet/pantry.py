"""The foods that a plan may use: their nutrients, their place in a meal and their portions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from roughlab.diet.nutrients import CARBOHYDRATE, ENERGY, KCAL_PER_GRAM, NUTRIENTS, Amounts
from roughlab.messages import N_, RoughLabError
from roughlab.tcm.foods import Food, bundled_foods, bundled_rows
from roughlab.tcm.names import name_key

# In the order in which a meal is listed.
ROLES = {
    "staple": N_("Staple"),
    "porridge": N_("Porridge"),
    "grain_mix": N_("Cooked with the rice"),
    "side": N_("Starchy side"),
    "protein": N_("Protein food"),
    "vegetable": N_("Vegetable dish"),
    "trimming": N_("Added to a dish"),
    "oil": N_("Cooking oil"),
    "drink": N_("Milk, yogurt or soy milk"),
    "fruit": N_("Fresh fruit"),
    "nibble": N_("Nuts or dried fruit"),
}
STATES = {
    "raw": N_("raw weight"),
    "dry": N_("dry weight"),
    "cooked": N_("cooked weight"),
    "sold": N_("as sold"),
}
# Foods of the food table that are planned under another entry.
SAME_FOOD = {"cooked_rice": "rice", "vegetable_oil": "rapeseed_oil"}


@dataclass(frozen=True)
class PantryFood:
    """A food with its figures per 100 g of the edible part, weighed in `state`."""

    food: Food
    state: str
    per_100g: tuple[float, ...]
    source: str
    role: str
    meals: tuple[str, ...]
    least_g: float
    most_g: float
    step_g: float
    family: str = ""
    """Foods so alike that a day has only one of them."""
    pagoda: str = ""
    contains: frozenset[str] | None = None
    """Allergens and other things that people avoid, hidden ones included; `None` if unknown."""
    everyday: int = 2
    """From 1, unusual at home, to 3, on most tables."""

    @property
    def id(self) -> str:
        return self.food.id

    @property
    def remarks(self) -> tuple[str, ...]:
        """What a cook must be told beside its weight, in words that can be translated."""
        weighed = [STATES[self.state]] * (self.state != "sold")
        is_unclear = self.role in ("porridge", "grain_mix", "trimming") and self.state != "cooked"
        return (*weighed, *[ROLES[self.role]] * is_unclear)

    @property
    def is_basic(self) -> bool:
        """Rice, oil, milk and eggs, which people have daily without tiring of them."""
        return self.role == "oil" or self.family in ("rice", "milk", "soy_milk", "egg")

    @property
    def may_come_twice(self) -> bool:
        return self.role == "oil" or self.family == "rice"


@dataclass(frozen=True, eq=False)
class Pantry:
    foods: tuple[PantryFood, ...]

    @cached_property
    def by_id(self) -> dict[str, PantryFood]:
        return {food.id: food for food in self.foods}

    @cached_property
    def _by_name_key(self) -> dict[str, PantryFood]:
        table = bundled_foods()
        names = {name: self.by_id.get(to) for other, to in SAME_FOOD.items() for name in table[other].names}
        names |= {name: food for food in self.foods for name in (food.id, *food.food.names)}
        return {name_key(name): food for name, food in names.items() if food}

    def __iter__(self) -> Iterator[PantryFood]:
        return iter(self.foods)

    def __len__(self) -> int:
        return len(self.foods)

    def find(self, name: str) -> PantryFood | None:
        """The food with this id or name, in either language."""
        return self.by_id.get(name) or self._by_name_key.get(name_key(name))

    def __getitem__(self, name: str) -> PantryFood:
        if food := self.find(name):
            return food
        raise RoughLabError(
            "food_without_nutrients", "“{food}” is not among the foods whose nutrients we know.", food=name
        )


@cache
def bundled_pantry() -> Pantry:
    return Pantry(tuple(_bundled_food(row) for row in bundled_rows("nutrition.csv")))


def per_gram(foods: Sequence[PantryFood]) -> Amounts:
    """Foods × nutrients."""
    return np.array([food.per_100g for food in foods]).reshape(-1, len(NUTRIENTS)) / 100


def energy_agrees(per_100g: tuple[float, ...]) -> bool:
    """Is the energy near 4, 9 and 4 kcal a gram of protein, fat and carbohydrate? Fibre leaves a gap."""
    expected = np.dot(per_100g[ENERGY + 1 : CARBOHYDRATE + 1], list(KCAL_PER_GRAM.values()))
    return bool(abs(per_100g[ENERGY] - expected) <= max(0.15 * expected, 15))


def _bundled_food(row: dict[str, str]) -> PantryFood:
    return PantryFood(
        bundled_foods()[row["id"]],
        row["state"],
        tuple(float(row[name]) for name in NUTRIENTS),
        f"{row['source']} {row['source_id']} {row['source_name']}",
        row["role"],
        tuple(row["meals"].split(";")),
        float(row["least_g"]),
        float(row["most_g"]),
        float(row["step_g"]),
        row["family"],
        row["pagoda"],
        frozenset(filter(None, row["contains"].split(";"))),
        int(row["everyday"]),
    )
