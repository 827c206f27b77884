"""A planned meal as a recipe: its five natures, and what rules found on recipes say of it."""

from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import numpy as np
import pandas as pd

from roughlab.diet.nutrients import MEALS
from roughlab.diet.plan import Day
from roughlab.diet.request import NatureRegion
from roughlab.messages import RoughLabError
from roughlab.rules.prediction import classify
from roughlab.rules.rule import Rule
from roughlab.rules.rule_set import RuleSet
from roughlab.tcm.foods import FLAVOURS, NATURES
from roughlab.tcm.sums import GRAMS_PER_POINT

_MOST_REGIONS = 200_000


@dataclass(frozen=True)
class MealVerdict:
    """The rule that decides a meal, if one matches. It is `deferred` if a rival rule says otherwise."""

    meal: str
    rule: Rule | None
    deferred: bool


def meal_sums(day: Day) -> pd.DataFrame:
    """Meals × natures and flavours, in the recipes' units of 10 g."""
    grams = {quality: [day.grams_with(quality, meal) for meal in MEALS] for quality in (*NATURES, *FLAVOURS)}
    return pd.DataFrame(grams, index=list(MEALS)) / GRAMS_PER_POINT


def speaks_of_recipes(rules: RuleSet) -> bool:
    return bool(rules.attributes) and set(rules.attributes) <= {*NATURES, *FLAVOURS}


def verdicts_on_offer(rules: RuleSet) -> list[Any]:
    """The classes that some rule decides for."""
    return [rules.classes[decision] for decision in np.unique(rules.decisions)]


def meal_verdicts(day: Day, rules: RuleSet) -> tuple[MealVerdict, ...]:
    prediction = classify(rules, meal_sums(day))
    return tuple(
        MealVerdict(meal, rules[int(index)] if index >= 0 else None, bool(deferred))
        for meal, index, deferred in zip(MEALS, prediction.deciding_rule, prediction.deferred, strict=True)
    )


def favoured_regions(rules: RuleSet, decision: Any) -> tuple[NatureRegion, ...]:
    """The cells of the rules' own grid of nature sums in which they firmly decide for `decision`.

    Cells, not rules: a meal that matches a rule for it may also match a stronger one against it.
    Rules about flavours are left out.
    """
    on_natures = [
        all(each.attribute in NATURES and each.scale.cuts is not None for each in rule.conditions)
        for rule in rules
    ]
    rules = rules.take(np.array(on_natures, dtype=bool))
    edges = [
        sorted(
            {
                0.0,
                np.inf,
                *(
                    cut
                    for each in rules.conditions
                    if each.attribute == nature
                    for cut in each.scale.cuts or ()
                    if cut > 0
                ),
            }
        )
        for nature in NATURES
    ]
    if np.prod([len(cuts) - 1 for cuts in edges], dtype=float) > _MOST_REGIONS:
        raise RoughLabError(
            "too_many_levels", "The natures have too many levels to steer meals by. Use fewer."
        )
    cells = np.array(list(product(*map(pairwise, edges))))
    prediction = classify(rules, pd.DataFrame(cells[:, :, 0], columns=NATURES))
    grams = (
        cells[(prediction.labels == decision) & ~prediction.fallback & ~prediction.deferred] * GRAMS_PER_POINT
    )
    if not len(grams):
        raise RoughLabError(
            "no_rule_favours", "No rule about the five natures decides for “{decision}”.", decision=decision
        )
    return tuple(NatureRegion(tuple(cell[:, 0]), tuple(cell[:, 1])) for cell in grams)
