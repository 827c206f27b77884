"""The nine nutrients and the three meals. Every array of amounts follows their order."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from roughlab.messages import N_

Amounts = NDArray[np.float64]

NUTRIENTS = {
    "energy_kcal": N_("Energy (kcal)"),
    "protein_g": N_("Protein (g)"),
    "fat_g": N_("Fat (g)"),
    "carb_g": N_("Carbohydrate (g)"),
    "vit_a_ug": N_("Vitamin A (µg RAE)"),
    "vit_b1_mg": N_("Vitamin B1 (mg)"),
    "calcium_mg": N_("Calcium (mg)"),
    "iron_mg": N_("Iron (mg)"),
    "vit_c_mg": N_("Vitamin C (mg)"),
}
ENERGY, PROTEIN, FAT, CARBOHYDRATE = range(4)
KCAL_PER_GRAM = {"protein_g": 4.0, "fat_g": 9.0, "carb_g": 4.0}
TOLERANCE = 0.10

MEALS = {"breakfast": N_("Breakfast"), "lunch": N_("Lunch"), "dinner": N_("Dinner")}
MEAL_SHARES = np.array([0.3, 0.4, 0.3])
MEAL_TOLERANCE = 0.05


def by_nutrient(amounts: Iterable[float]) -> dict[str, float]:
    return {name: round(float(amount), 4) for name, amount in zip(NUTRIENTS, amounts, strict=True)}


def within(deviations: Amounts, tolerance: float = TOLERANCE) -> NDArray[np.bool_]:
    """Which relative deviations are in the band; exactly on its edge counts as in."""
    return np.abs(deviations) <= tolerance + 1e-9
