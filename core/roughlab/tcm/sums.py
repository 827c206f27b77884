"""A recipe's natures and flavours as sums, and how much of the recipe they rest on."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import pandas as pd

from roughlab.messages import N_, Note, Progress, RoughLabError, no_progress
from roughlab.tables.build import make_table
from roughlab.tables.table import DecisionTable
from roughlab.tcm.corrections import NO_CORRECTIONS, Corrections
from roughlab.tcm.foods import FLAVOURS, NATURES, NO_NATURE, Food
from roughlab.tcm.ingredients import Ingredient, IngredientReader
from roughlab.tcm.names import listed, name_key
from roughlab.tcm.recipes import Recipe, RecipeBook

GRAMS_PER_POINT = 10
MIN_GRAMS = 10.0
LACKING = N_("not counted")
"""A second identifier of a table with incomplete sums, which names what each recipe lacks."""


class Status(StrEnum):
    """What became of an ingredient, in words that can be translated."""

    COUNTED = N_("counted")
    TOO_LITTLE = N_("too little")
    NO_NATURE = N_("has no nature")
    SKIPPED = N_("not an ingredient")
    UNKNOWN_FOOD = N_("unknown food")
    UNKNOWN_AMOUNT = N_("unknown amount")


@dataclass(frozen=True)
class Line:
    ingredient: Ingredient
    food: Food | None
    grams: float | None
    status: Status

    @property
    def is_understood(self) -> bool:
        return self.status not in (Status.UNKNOWN_FOOD, Status.UNKNOWN_AMOUNT)


@dataclass(frozen=True)
class SummedRecipe:
    recipe: Recipe
    lines: tuple[Line, ...]

    @cached_property
    def understood(self) -> float:
        """The share of its ingredients whose food and weight are both known."""
        known = [line.is_understood for line in self.lines if line.status != Status.SKIPPED]
        return sum(known) / len(known) if known else 0.0

    @property
    def lacking(self) -> str:
        """The ingredients that were not understood, as typed."""
        return listed(line.ingredient.text for line in self.lines if not line.is_understood)

    @cached_property
    def sums(self) -> dict[str, float] | None:
        """Each nature and flavour in units of 10 g. `None` if zeros would only stand for ignorance."""
        grams = dict.fromkeys((*NATURES, *FLAVOURS), 0.0)
        for line in self.lines:
            if line.status == Status.COUNTED and line.food and line.grams:
                for quality in {line.food.nature, *line.food.flavours}:
                    grams[quality] += line.grams
        if self.understood < 1 and not any(grams.values()):
            return None
        return {quality: round(total / GRAMS_PER_POINT, 6) for quality, total in grams.items()}


@dataclass(frozen=True)
class RecipeSums:
    recipes: tuple[SummedRecipe, ...]
    corrections: Corrections

    @cached_property
    def understood(self) -> float:
        """The share of all ingredients that were understood."""
        lines = (line for recipe in self.recipes for line in recipe.lines if line.status != Status.SKIPPED)
        known = [line.is_understood for line in lines]
        return sum(known) / len(known) if known else 0.0

    @cached_property
    def incomplete(self) -> tuple[SummedRecipe, ...]:
        return tuple(each for each in self.recipes if each.understood < 1)

    @cached_property
    def learnable(self) -> tuple[SummedRecipe, ...]:
        """Those with sums and a label."""
        return tuple(each for each in self.recipes if each.sums and each.recipe.label)

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        empty = [each.recipe.name for each in self.recipes if each.sums is None]
        unlabelled = [each.recipe.name for each in self.recipes if not each.recipe.label]
        notes = (
            Note(
                "unlabelled_recipes",
                "Recipes without a label, from which no rule can be learnt: {count:,} ({recipes}).",
                count=len(unlabelled),
                recipes=listed(unlabelled),
            ),
            Note(
                "not_understood",
                "Recipes with empty sums, as nothing that counts was understood: {count:,} ({recipes}).",
                count=len(empty),
                recipes=listed(empty),
            ),
        )
        return tuple(note for note in notes if note.particulars["count"])

    @property
    def warning(self) -> Note | None:
        """What must be said wherever these sums are shown, unless they are complete."""
        return _warning([each.recipe.name for each in self.incomplete], len(self.recipes))

    def at_least(self, share: float) -> "RecipeSums":
        """Only the recipes of which this share was understood."""
        kept = tuple(each for each in self.recipes if each.understood >= share - 1e-9)
        if not kept:
            raise RoughLabError("none_understood", "No recipe is understood to {share:.0%}.", share=share)
        return RecipeSums(kept, self.corrections)

    def to_frame(self, flavours: bool = False) -> pd.DataFrame:
        """`recipe`, the five natures, the five flavours if wanted, and `label`."""
        qualities = [*NATURES, *(FLAVOURS if flavours else ())]
        frame = pd.DataFrame([each.sums or {} for each in self.recipes], columns=qualities).astype("Float64")
        frame.insert(0, N_("recipe"), pd.Series([each.recipe.name for each in self.recipes], dtype="str"))
        frame[N_("label")] = pd.Series([each.recipe.label for each in self.recipes], dtype="str")
        return frame

    def to_table(self, flavours: bool = False) -> DecisionTable:
        """The `learnable` recipes."""
        if not any(each.recipe.label for each in self.recipes):
            raise RoughLabError(
                "no_labels", "No recipe has a label. Add a column called label (标签) to find rules."
            )
        if not self.learnable:
            raise RoughLabError(
                "no_sums", "Resolve some unknown foods and amounts first: no recipe has sums."
            )
        used = RecipeSums(self.learnable, self.corrections)
        frame, identifiers = used.to_frame(flavours), ["recipe"]
        if used.incomplete:
            lacking = [each.lacking or None for each in used.recipes]
            frame.insert(0, LACKING, pd.Series(lacking, dtype="str"))
            identifiers.insert(0, LACKING)  # The last one names the rows.
        table = make_table(frame, "label", identifiers=identifiers)
        return replace(table, notes=(*self.notes, *table.notes))


def incomplete_warning(table: DecisionTable) -> Note | None:
    """`RecipeSums.warning` of a table that was made from recipes, even once it is saved and reopened."""
    if not {"recipe", LACKING} <= set(table.identifiers):
        return None
    return _warning(
        table.frame["recipe"][table.frame[LACKING].notna()].astype(str).tolist(), len(table.frame)
    )


def _warning(names: list[str], total: int) -> Note | None:
    if not names:
        return None
    return Note(
        "incomplete_sums",
        "{count:,} of the {total:,} recipes have an unknown food or amount, so their sums may be too low "
        "({recipes}).",
        count=len(names),
        total=total,
        recipes=listed(names, 3),
    )


def sum_recipes(
    book: RecipeBook,
    corrections: Corrections = NO_CORRECTIONS,
    min_grams: float = MIN_GRAMS,
    progress: Progress = no_progress,
) -> RecipeSums:
    """Weigh every ingredient. A food that comes to under `min_grams` in a recipe is left out of it."""
    if not 0 <= min_grams < math.inf:
        raise RoughLabError("bad_min_grams", "The least weight that counts must be 0 g or more.")
    weigher = _Weigher(corrections, min_grams)
    recipes = []
    for recipe in book.recipes:
        recipes.append(SummedRecipe(recipe, weigher.lines(recipe)))
        progress(len(recipes) / len(book.recipes))
    return RecipeSums(tuple(recipes), corrections)


class _Weigher:
    def __init__(self, corrections: Corrections, min_grams: float) -> None:
        self.reader = IngredientReader(corrections.table)
        self.unit_grams = {(weight.food_id, weight.unit): weight.grams for weight in corrections.weights}
        self.skipped = set(map(name_key, corrections.skipped))
        self.min_grams = min_grams

    def lines(self, recipe: Recipe) -> tuple[Line, ...]:
        lines = [self._line(each) for part in recipe.parts for each in self.reader.read_one(*part)]
        totals: dict[str, float] = defaultdict(float)
        for line in lines:
            if line.food and line.grams:
                totals[line.food.id] += line.grams
        return tuple(
            Line(line.ingredient, line.food, line.grams, Status.TOO_LITTLE)
            if line.status == Status.COUNTED and line.food and round(totals[line.food.id], 6) < self.min_grams
            else line
            for line in lines
        )

    def _line(self, ingredient: Ingredient) -> Line:
        food, amount = self.reader.match(ingredient.name), ingredient.amount
        if food is None:
            is_skipped = name_key(ingredient.name) in self.skipped
            return Line(ingredient, None, amount.grams, Status.SKIPPED if is_skipped else Status.UNKNOWN_FOOD)
        grams = amount.grams
        if grams is None and (food.id, amount.unit) in self.unit_grams:
            grams = amount.count * self.unit_grams[food.id, amount.unit]
        if food.nature == NO_NATURE:
            return Line(ingredient, food, grams, Status.NO_NATURE)
        return Line(ingredient, food, grams, Status.UNKNOWN_AMOUNT if grams is None else Status.COUNTED)
