"""What experts change: an overlay on the bundled foods, small enough to keep with an analysis."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cached_property

from roughlab.messages import RoughLabError
from roughlab.tcm.amounts import HEAVIEST_GRAMS
from roughlab.tcm.foods import (
    FLAVOURS,
    GROUPS,
    LIST_FIELDS,
    NATURES,
    NO_NATURE,
    Food,
    FoodTable,
    bundled_foods,
)
from roughlab.tcm.names import name_key

FORMAT = "roughlab-food-corrections"
VERSION = 1


@dataclass(frozen=True)
class UnitWeight:
    """One `unit` (个, 勺, 适量, or "" where no amount is given) of this food weighs `grams`."""

    food_id: str
    unit: str
    grams: float


Change = Food | UnitWeight | str


@dataclass(frozen=True)
class Corrections:
    """`foods` replace those of the same id, or are new. `skipped` names are not ingredients."""

    foods: tuple[Food, ...] = ()
    weights: tuple[UnitWeight, ...] = ()
    skipped: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.changes)

    @property
    def changes(self) -> tuple[Change, ...]:
        return (*self.foods, *self.weights, *self.skipped)

    @cached_property
    def table(self) -> FoodTable:
        """The bundled foods as corrected. A synonym belongs to the last food that was given it."""
        if not self.foods:
            return bundled_foods()
        owners = {name_key(name): food.id for food in self.foods for name in food.names}
        foods = bundled_foods().by_id | {food.id: food for food in self.foods}

        def own_synonyms(food: Food) -> tuple[str, ...]:
            return tuple(name for name in food.synonyms if owners.get(name_key(name), food.id) == food.id)

        return FoodTable(tuple(replace(food, synonyms=own_synonyms(food)) for food in foods.values()))

    def with_food(self, food: Food) -> "Corrections":
        """Correct a food, or add it if its id is empty or new."""
        _check(food)
        if not food.id:
            food = replace(food, id=self._unused_id(food))
        for name in food.names:
            other = self.table.find(name)
            if (
                other
                and other.id != food.id
                and name_key(name) in map(name_key, (other.name_zh, other.name_en))
            ):
                raise RoughLabError(
                    "food_name_taken",
                    "“{name}” is already the name of a food. Correct that food, or choose another name.",
                    name=name,
                )
        others = tuple(other for other in self.foods if other.id != food.id)
        changed = replace(self, foods=others)
        return changed if changed.table.by_id.get(food.id) == food else replace(self, foods=(*others, food))

    def with_synonym(self, name: str, food_id: str) -> "Corrections":
        food = self.table[food_id]
        return self.with_food(replace(food, synonyms=(*food.synonyms, name)))

    def with_weights(self, weights: Iterable[UnitWeight]) -> "Corrections":
        merged = {(weight.food_id, weight.unit): weight for weight in (*self.weights, *weights)}
        if not all(0 <= weight.grams <= HEAVIEST_GRAMS for weight in merged.values()):
            raise RoughLabError("bad_weight", "A weight must be from 0 to {limit:,} g.", limit=HEAVIEST_GRAMS)
        return replace(self, weights=tuple(merged.values()))

    def with_skipped(self, name: str) -> "Corrections":
        return replace(self, skipped=tuple(dict.fromkeys((*self.skipped, name))))

    def without(self, change: Change) -> "Corrections":
        """Undo one of `changes`. An added food takes its weights with it."""
        rest = Corrections(foods=tuple(food for food in self.foods if food != change))
        return replace(
            rest,
            weights=tuple(
                each for each in self.weights if each != change and each.food_id in rest.table.by_id
            ),
            skipped=tuple(name for name in self.skipped if name != change),
        )

    def merged(self, newer: "Corrections") -> "Corrections":
        """Both sets of corrections; where they differ, `newer` wins."""
        merged = self
        for food in newer.foods:
            merged = merged.with_food(food)
        skipped = tuple(dict.fromkeys(self.skipped + newer.skipped))
        return replace(merged.with_weights(newer.weights), skipped=skipped)

    def to_json(self) -> str:
        return json.dumps(
            {"format": FORMAT, "version": VERSION, **asdict(self)}, ensure_ascii=False, indent=1
        )

    @classmethod
    def from_json(cls, text: str | bytes) -> "Corrections":
        try:
            stored = json.loads(text)
            is_newer = stored["format"] == FORMAT and stored["version"] > VERSION
            corrections = None if is_newer else _from_stored(stored)
        except RoughLabError:
            raise
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise RoughLabError(
                "bad_corrections", "This is not a file of food corrections, or it is damaged."
            ) from error
        if corrections is None:
            raise RoughLabError(
                "newer_corrections", "These food corrections are from a newer RoughLab. Upgrade to open them."
            )
        return corrections

    def _unused_id(self, food: Food) -> str:
        """Made from the name, so that two experts who add the same food give it the same id."""
        food_id = "own_" + name_key(food.names[0])
        while food_id in self.table.by_id:
            food_id += "_"
        return food_id


NO_CORRECTIONS = Corrections()


def _from_stored(stored: dict) -> Corrections:
    foods = tuple(map(_stored_food, stored["foods"]))
    weights = [UnitWeight(**weight) for weight in stored["weights"]]
    corrections = Corrections(foods, skipped=_texts(stored["skipped"])).with_weights(weights)
    known = all(weight.food_id in corrections.table.by_id and _texts([weight.unit]) for weight in weights)
    if stored["format"] != FORMAT or not known:
        raise ValueError(stored["format"])
    return corrections


def _stored_food(stored: dict) -> Food:
    _texts([stored[field] for field in stored if field not in LIST_FIELDS])
    lists: dict = {field: _texts(stored.get(field, [])) for field in LIST_FIELDS}
    food = Food(**stored | lists)
    _check(food)
    return food


def _texts(values: object) -> tuple[str, ...]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise TypeError(values)
    return tuple(values)


def _check(food: Food) -> None:
    if not (name_key(food.name_zh) or name_key(food.name_en)):
        raise RoughLabError("food_without_name", "Give the food a Chinese or an English name.")
    for values, allowed in (
        ((food.nature, *food.other_natures), (*NATURES, NO_NATURE)),
        (food.flavours, FLAVOURS),
        ((food.group,), GROUPS),
    ):
        if wrong := [value for value in values if value not in allowed]:
            raise RoughLabError(
                "bad_food",
                "“{name}” has “{value}” where one of these is needed: {allowed}.",
                name=food.names[0],
                value=wrong[0],
                allowed=", ".join(allowed),
            )
