"""The food groups of the Chinese Food Guide Pagoda (2022), and what each food adds to them."""

from dataclasses import dataclass

from roughlab.diet.nutrients import CARBOHYDRATE, PROTEIN
from roughlab.diet.pantry import PantryFood
from roughlab.messages import N_

# The Pagoda counts grains dry, soy foods as dry beans, and dairy as fresh milk. Each entry is the
# nutrient that converts to that form, and about how much of it 100 g of that form holds.
_EQUIVALENTS = {
    "cereal": (CARBOHYDRATE, 75.0),
    "whole_grain": (CARBOHYDRATE, 70.0),
    "soy": (PROTEIN, 35.0),
    "dairy": (PROTEIN, 3.1),
}


@dataclass(frozen=True)
class FoodGroup:
    label: str
    members: tuple[str, ...]
    least_g: float
    most_g: float
    weight: float
    """What the planner would give up to have the whole group, in best-liked foods."""

    def range_for(self, energy: float) -> tuple[float, float]:
        """The Pagoda is drawn for 1,600 to 2,400 kcal; beyond that we scale it."""
        return self.least_g * min(energy / 1600, 1), self.most_g * max(energy / 2400, 1)

    def share_of(self, food: PantryFood) -> float:
        """What a gram of the food counts as."""
        if food.pagoda not in self.members:
            return 0.0
        if food.pagoda not in _EQUIVALENTS or food.state == "dry":
            return 1.0
        nutrient, amount = _EQUIVALENTS[food.pagoda]
        return food.per_100g[nutrient] / amount


PAGODA = (
    FoodGroup(N_("Grains, dry weight"), ("cereal", "whole_grain"), 200, 300, 1.0),
    FoodGroup(N_("of which whole grains and beans"), ("whole_grain",), 50, 150, 0.5),
    FoodGroup(N_("Tubers"), ("tuber",), 50, 100, 0.35),
    FoodGroup(N_("Vegetables"), ("vegetable",), 300, 500, 4.0),
    FoodGroup(N_("Fruit"), ("fruit",), 200, 350, 1.5),
    FoodGroup(N_("Meat, fish and eggs"), ("meat", "fish", "egg"), 120, 200, 1.5),
    FoodGroup(N_("Dairy, as milk"), ("dairy",), 300, 500, 1.0),
    FoodGroup(N_("Soybeans and nuts"), ("soy", "nut"), 25, 35, 0.4),
    FoodGroup(N_("Cooking oil"), ("oil",), 25, 30, 1.0),
)
