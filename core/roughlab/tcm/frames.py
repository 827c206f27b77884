"""Foods and weighed ingredients as tables for people, in their language."""

from collections.abc import Iterable

import pandas as pd

from roughlab.messages import Translate
from roughlab.tcm.corrections import Change, Corrections, UnitWeight
from roughlab.tcm.foods import GROUPS, bundled_foods
from roughlab.tcm.names import listed
from roughlab.tcm.sums import RecipeSums, SummedRecipe
from roughlab.tcm.unresolved import one_unit


def sums_frame(sums: RecipeSums, flavours: bool = False) -> pd.DataFrame:
    """Each recipe's sums beside the percentage of it that was understood. Incomplete ones are marked."""
    frame = sums.to_frame(flavours)
    frame.insert(1, "label", frame.pop("label"))
    frame.insert(1, "understood", [int(100 * each.understood) for each in sums.recipes])
    frame["recipe"] = frame["recipe"].mask(frame["understood"] < 100, "⚠️ " + frame["recipe"])
    return frame


def ingredient_frame(
    recipes: Iterable[SummedRecipe], translate: Translate = str, language: str = "en"
) -> pd.DataFrame:
    """A row for each ingredient: what was typed, what it was read as, and whether it counted."""
    headings = [
        translate("recipe"),
        translate("understood"),
        translate("as typed"),
        translate("food"),
        translate("grams"),
        translate("nature"),
        translate("outcome"),
    ]
    rows = [
        (
            each.recipe.name,
            round(each.understood, 4),
            line.ingredient.text,
            line.food and line.food.name(language),
            line.grams,
            line.food and translate(line.food.nature),
            translate(line.status.value),
        )
        for each in recipes
        for line in each.lines
    ]
    return pd.DataFrame(rows, columns=headings).astype({translate("grams"): float})


def food_frame(corrections: Corrections, translate: Translate = str) -> pd.DataFrame:
    """The food table as corrected, indexed by id, with the changed foods first."""
    changed = {food.id for food in corrections.foods}
    foods = sorted(corrections.table, key=lambda food: food.id not in changed)
    columns = {
        translate("Chinese name"): [food.name_zh for food in foods],
        translate("English name"): [food.name_en for food in foods],
        translate("Nature"): [translate(food.nature) for food in foods],
        translate("Flavours"): [listed(map(translate, food.flavours)) for food in foods],
        translate("In other traditions"): [listed(map(translate, food.other_natures)) for food in foods],
        translate("Food group"): [translate(GROUPS[food.group]) for food in foods],
        translate("Other names"): [", ".join(food.synonyms) for food in foods],
        translate("Remark"): [food.note for food in foods],
        translate("Labelled by"): [
            translate("you") if food.id in changed else translate("a model") for food in foods
        ],
    }
    return pd.DataFrame(columns, index=[food.id for food in foods])


def change_frame(corrections: Corrections, translate: Translate = str, language: str = "en") -> pd.DataFrame:
    """What was changed and how, in the order of `corrections.changes`."""

    def described(change: Change) -> tuple[str, str]:
        if isinstance(change, str):
            return change, translate("Not an ingredient")
        if isinstance(change, UnitWeight):
            amount = unit_in_words(change.unit, translate)
            weight = translate("{amount}: {grams:g} g").format(amount=amount, grams=change.grams)
            return corrections.table[change.food_id].name(language), weight
        before, nature = bundled_foods().by_id.get(change.id), translate(change.nature)
        if before is None:
            return change.name(language), translate("Added, as {nature}").format(nature=nature)
        natures = [f"{translate(before.nature)} → {nature}"] * (before.nature != change.nature)
        names = [f"+ {name}" for name in change.names if name not in before.names]
        return change.name(language), ", ".join(natures + names) or translate("Details changed")

    columns = [translate("Food"), translate("Your change")]
    return pd.DataFrame(map(described, corrections.changes), columns=columns)


def unit_in_words(unit: str, translate: Translate = str) -> str:
    return one_unit(unit) or translate("no amount given")
