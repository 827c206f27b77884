"""What was not understood, gathered so that each is resolved once, with suggestions."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from roughlab.tcm.amounts import HEAVIEST_GRAMS, MEASURE, TO_TASTE
from roughlab.tcm.corrections import UnitWeight
from roughlab.tcm.foods import Food, bundled_rows
from roughlab.tcm.names import name_key
from roughlab.tcm.sums import Line, RecipeSums, Status

_WHOLE_PIECES = frozenset(
    ("个", "只", "枚", "颗", "粒", "根", "条", "棵", "朵", "尾", "头", "piece", "pc", "stalk")
)
_SAME_UNITS = {"slice": "片", "clove": "瓣", "bowl": "碗"}
_SPOONS_AND_CUPS = {
    unit: grams
    for grams, units in {
        0.05: "滴",
        1.0: "撮 小撮",
        5.0: "茶匙 茶勺 小勺 小匙 tsp teaspoon",
        10.0: "勺 匙",
        15.0: "汤匙 汤勺 大勺 大匙 tbsp tablespoon",
        240.0: "杯 cup",
    }.items()
    for unit in units.split()
}
_TO_TASTE_BY_GROUP = {"seasoning": 3.0, "herb": 5.0, "sweet": 10.0, "oil": 10.0}
_FEWEST_BARE_GRAMS = 30
"""A number without a unit is more likely grams than pieces from here on."""


@dataclass(frozen=True)
class UnknownFood:
    """`similar_foods(name, …)` gives suggestions."""

    name: str
    recipes: tuple[str, ...]


@dataclass(frozen=True)
class UnknownAmount:
    """`suggested_grams` is a typical weight of one `unit`; `example` is one use, as typed."""

    food: Food
    unit: str
    example: str
    recipes: tuple[str, ...]
    suggested_grams: float | None


def one_unit(unit: str) -> str:
    """What a `UnitWeight` is the weight of: ``1 个``, ``适量``, or words that could not be read."""
    return f"1 {unit}" if unit and not MEASURE.search(unit) else unit


def unknown_foods(sums: RecipeSums) -> list[UnknownFood]:
    """The commonest first."""
    return [
        UnknownFood(line.ingredient.name, recipes) for line, recipes in _gathered(sums, Status.UNKNOWN_FOOD)
    ]


def unknown_amounts(sums: RecipeSums) -> list[UnknownAmount]:
    """The commonest first."""
    return [
        UnknownAmount(line.food, unit, line.ingredient.text, recipes, typical_grams(line.food, unit))
        for line, recipes in _gathered(sums, Status.UNKNOWN_AMOUNT)
        for unit in [line.ingredient.amount.unit]
        if line.food
    ]


def suggested_weights(sums: RecipeSums) -> list[UnitWeight]:
    """Every suggestion for an amount, ready for `Corrections.with_weights`."""
    return [
        UnitWeight(unknown.food.id, unknown.unit, unknown.suggested_grams)
        for unknown in unknown_amounts(sums)
        if unknown.suggested_grams is not None
    ]


def typical_grams(food: Food, unit: str) -> float | None:
    """A model-labelled estimate of one `unit` of a food, if there is a sensible one."""
    weights = _piece_weights()
    unit = _SAME_UNITS.get(unit, unit) or TO_TASTE
    if (food.id, unit) in weights:
        return weights[food.id, unit]
    if unit == TO_TASTE:
        return _TO_TASTE_BY_GROUP.get(food.group)
    piece = weights.get((food.id, ""))
    if unit.isdecimal():  # 2 eggs, or 鸡肉300
        number = float(unit)
        grams = number if number >= _FEWEST_BARE_GRAMS or not piece else number * piece
        return grams if grams <= HEAVIEST_GRAMS else None
    return piece if unit in _WHOLE_PIECES else _SPOONS_AND_CUPS.get(unit)


@cache
def _piece_weights() -> dict[tuple[str, str], float]:
    return {(row["id"], row["unit"]): float(row["grams"]) for row in bundled_rows("piece_weights.csv")}


def _gathered(sums: RecipeSums, status: Status) -> list[tuple[Line, tuple[str, ...]]]:
    """One line of each kind that has this status, with the recipes in which that kind occurs."""
    uses: dict[object, dict[str, Line]] = defaultdict(dict)
    for each in sums.recipes:
        for line in each.lines:
            if line.status == status:
                kind = (
                    (line.food.id, line.ingredient.amount.unit)
                    if line.food
                    else name_key(line.ingredient.name)
                )
                uses[kind].setdefault(each.recipe.name, line)
    return [
        (next(iter(lines.values())), tuple(lines)) for lines in sorted(uses.values(), key=len, reverse=True)
    ]
