"""A person's daily targets and upper limits, from the Chinese Dietary Reference Intakes."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from roughlab.diet.nutrients import KCAL_PER_GRAM, NUTRIENTS, Amounts
from roughlab.messages import N_, RoughLabError
from roughlab.tcm.foods import bundled_rows

SEXES = {"f": N_("Female"), "m": N_("Male")}
ACTIVITIES = {
    "light": N_("Light activity"),
    "moderate": N_("Moderate activity"),
    "heavy": N_("Heavy activity"),
}
STAGES = {
    "trimester1": N_("Pregnant, first trimester"),
    "trimester2": N_("Pregnant, second trimester"),
    "trimester3": N_("Pregnant, third trimester"),
    "lactation": N_("Breastfeeding"),
}
YOUNGEST, OLDEST = 7, 120
# The middles of the ranges in WS/T 578.1-2017: 20-30% of energy from fat, 50-65% from carbohydrate.
ENERGY_SHARES = {"fat_g": 0.25, "carb_g": 0.575}


@dataclass(frozen=True, eq=False)
class Targets:
    """What a day should hold of each nutrient, and must never exceed (infinite if no limit is set)."""

    amounts: Amounts
    upper_limits: Amounts


def reference_intakes(
    sex: str,
    age: float,
    activity: str = "light",
    *,
    stage: str | None = None,
    overrides: Mapping[str, float] | None = None,
) -> Targets:
    """The targets for one person.

    `overrides` replaces single targets. Fat and carbohydrate follow an overridden energy target
    unless they are overridden too.
    """
    row = _row_for(sex, age, activity)
    amounts = {name: float(row[name]) for name in NUTRIENTS if name in row}
    amounts["energy_kcal"] = float(row[f"energy_kcal_{activity}"])
    if stage is not None:
        for name, addition in _stage_additions(sex, age, stage).items():
            amounts[name] += addition
    limits = {name: float(row.get(f"upper_{name}", np.inf)) for name in NUTRIENTS}
    for name, amount in (overrides or {}).items():
        _check_override(name, amount, limits)
        amounts[name] = amount
    for name, share in ENERGY_SHARES.items():
        amounts.setdefault(name, amounts["energy_kcal"] * share / KCAL_PER_GRAM[name])
    return Targets(np.array([round(amounts[name], 2) for name in NUTRIENTS]), np.array([*limits.values()]))


def _row_for(sex: str, age: float, activity: str) -> dict[str, str]:
    for value, choices in ((sex, SEXES), (activity, ACTIVITIES)):
        _check_choice(value, choices)
    if not YOUNGEST <= age <= OLDEST:
        raise RoughLabError(
            "age_not_covered",
            "Our reference intakes cover ages {youngest} to {oldest}, not {age:g}.",
            youngest=YOUNGEST,
            oldest=OLDEST,
            age=age,
        )
    row = [
        row
        for row in bundled_rows("reference_intakes.csv")
        if row["sex"] == sex and int(row["age_from"]) <= age
    ][-1]
    if not row[f"energy_kcal_{activity}"]:
        raise RoughLabError(
            "activity_not_covered",
            "The Chinese reference intakes give no energy for heavy activity from age 65. "
            "Choose moderate activity, and set your own energy target if you need more.",
        )
    return row


def _stage_additions(sex: str, age: float, stage: str) -> dict[str, float]:
    _check_choice(stage, STAGES)
    if sex != "f" or not 18 <= age < 50:
        raise RoughLabError(
            "stage_not_covered", "The intakes for pregnancy and breastfeeding cover women aged 18 to 49."
        )
    row = next(row for row in bundled_rows("stage_additions.csv") if row["stage"] == stage)
    return {name: float(row[name]) for name in NUTRIENTS if name in row}


def _check_override(name: str, amount: float, limits: Mapping[str, float]) -> None:
    _check_choice(name, NUTRIENTS)
    if not 0.01 <= amount <= 1e5:
        raise RoughLabError(
            "target_out_of_range",
            "The target for {nutrient} must be between 0.01 and 100,000, not {amount:g}.",
            nutrient=name,
            amount=amount,
        )
    if amount > limits[name]:
        raise RoughLabError(
            "target_above_limit",
            "The target for {nutrient}, {amount:g}, is above its safe upper limit of {limit:g}.",
            nutrient=name,
            amount=amount,
            limit=limits[name],
        )


def _check_choice(value: str, choices: Mapping[str, str]) -> None:
    if value not in choices:
        raise RoughLabError(
            "diet_unknown_choice",
            "“{value}” is not one of: {choices}.",
            value=value,
            choices=", ".join(choices),
        )
