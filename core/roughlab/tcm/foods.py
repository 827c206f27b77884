"""The food table: names, group, nature (四气) and flavours (五味)."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from roughlab.messages import N_
from roughlab.tcm.names import name_key

NATURES = (N_("cold"), N_("cool"), N_("neutral"), N_("warm"), N_("hot"))
NO_NATURE = N_("none")
"""The nature of water and stock, which would swamp the sums of every soup."""
FLAVOURS = (N_("sour"), N_("bitter"), N_("sweet"), N_("pungent"), N_("salty"))
GROUPS = {
    "grain": N_("Grains and staples"),
    "tuber": N_("Tubers"),
    "legume": N_("Pulses"),
    "soy": N_("Soy foods"),
    "vegetable": N_("Vegetables"),
    "fungus": N_("Mushrooms"),
    "seaweed": N_("Seaweed"),
    "fruit": N_("Fruit"),
    "nut": N_("Nuts and seeds"),
    "meat": N_("Meat"),
    "poultry": N_("Poultry"),
    "egg": N_("Eggs"),
    "fish": N_("Fish"),
    "shellfish": N_("Other seafood"),
    "dairy": N_("Dairy"),
    "oil": N_("Oils and fats"),
    "sweet": N_("Sugars and sweets"),
    "seasoning": N_("Seasonings"),
    "drink": N_("Drinks"),
    "herb": N_("Medicinal herbs"),
    "water": N_("Water and stock"),
    "other": N_("Other foods"),
}
LIST_FIELDS = ("synonyms", "flavours", "other_natures")


@dataclass(frozen=True)
class Food:
    """One ingredient. `other_natures` are those that other traditions give it."""

    id: str
    name_zh: str
    name_en: str
    synonyms: tuple[str, ...] = ()
    group: str = "other"
    nature: str = NO_NATURE
    flavours: tuple[str, ...] = ()
    other_natures: tuple[str, ...] = ()
    note: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in (self.name_zh, self.name_en, *self.synonyms) if name)

    def name(self, language: str) -> str:
        chinese = language.startswith("zh")
        return (self.name_zh or self.name_en) if chinese else (self.name_en or self.name_zh)


@dataclass(frozen=True, eq=False)
class FoodTable:
    """Foods by id (``table["rice"]``) or by any of their names (``table.find("粳米")``)."""

    foods: tuple[Food, ...]

    @cached_property
    def by_id(self) -> dict[str, Food]:
        return {food.id: food for food in self.foods}

    @cached_property
    def by_name_key(self) -> dict[str, Food]:
        return {name_key(name): food for food in self.foods for name in food.names}

    def __iter__(self) -> Iterator[Food]:
        return iter(self.foods)

    def __len__(self) -> int:
        return len(self.foods)

    def __getitem__(self, food_id: str) -> Food:
        return self.by_id[food_id]

    def find(self, name: str) -> Food | None:
        """The food of exactly this name, in simplified or traditional Chinese or in English."""
        return self.by_name_key.get(name_key(name))


@cache
def bundled_foods() -> FoodTable:
    """The model-labelled table that ships with RoughLab."""
    return FoodTable(tuple(map(_food, bundled_rows("foods.csv"))))


def bundled_rows(file_name: str) -> list[dict[str, str]]:
    """The rows of a CSV file in the data package, as text."""
    text = files("roughlab_data").joinpath(file_name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def _food(row: dict) -> Food:
    lists: dict = {field: tuple(filter(None, row[field].split(";"))) for field in LIST_FIELDS}
    return Food(**row | lists)
