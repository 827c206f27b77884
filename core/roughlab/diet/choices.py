"""What could go into a day, and the rules of a home kitchen that say what goes together."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from roughlab.diet.nutrients import MEALS
from roughlab.diet.pantry import PantryFood

_USUAL_ENERGY = 2000
_MOST_PER_MEAL = {"protein": 2, "vegetable": 2}
_MOST_PER_DAY = {"fruit": 2, "side": 2, "drink": 2, "nibble": 2, "protein": 4}
_MOST_ITEMS = {"breakfast": 5, "lunch": 7, "dinner": 7}


@dataclass(frozen=True)
class Choice:
    """A food in a meal, at `least_g` and up to `steps` more of the food's kitchen step."""

    food: PantryFood
    meal: str
    least_g: float
    steps: int
    worth: float
    locked: bool = False


def usual_portion(food: PantryFood, energy: float) -> tuple[float, int]:
    """The least grams and the number of further steps. Big eaters get more starch and oil, children less."""
    appetite = min(max(energy / _USUAL_ENERGY, 0.75), 2)
    most = food.most_g * {"staple": appetite, "oil": max(appetite / 1.3, 1)}.get(food.role, 1)
    least = food.least_g
    if appetite < 0.85 and food.role in ("staple", "protein"):
        least -= food.step_g * (least * 0.25 // food.step_g)
    return least, max(int((most - least) // food.step_g), 0)


def limits(choices: Sequence[Choice]) -> Iterator[tuple[list[int], int]]:
    """Sets of choices, each with how many of them one day may hold."""

    def where(test: Callable[[PantryFood], bool], meal: str | None = None) -> list[int]:
        return [at for at, choice in enumerate(choices) if meal in (None, choice.meal) and test(choice.food)]

    kinds: dict[str, list[int]] = {}
    places: dict[tuple[str, str], list[int]] = {}
    for at, choice in enumerate(choices):
        places.setdefault((choice.meal, choice.food.role), []).append(at)
        if not choice.food.may_come_twice:
            kinds.setdefault(choice.food.family or f"only {choice.food.id}", []).append(at)
    yield from ((members, 1) for members in kinds.values())
    for (meal, role), members in places.items():
        yield members, 1 if meal == "breakfast" else _MOST_PER_MEAL.get(role, 1)
    for role, most in _MOST_PER_DAY.items():
        yield [at for meal in MEALS for at in places.get((meal, role), ())], most
    for meal in MEALS:
        yield where(lambda food: True, meal), _MOST_ITEMS[meal]
        yield where(lambda food: food.pagoda in ("meat", "fish"), meal), 1
        yield where(lambda food: food.pagoda == "soy", meal), 1
        yield where(lambda food: food.family == "noodles" or food.role in ("porridge", "side"), meal), 1
        yield where(lambda food: "leafy" in (food.contains or ()), meal), 1
    # One bowl of liquid is enough, though oats or millet may be cooked in the milk.
    yield where(lambda food: food.role == "porridge" or food.family == "soy_milk", "breakfast"), 1
    yield where(lambda food: food.id == "rice_congee" or food.family == "milk", "breakfast"), 1
    yield where(lambda food: food.food.group == "fungus"), 1


def cooked_with_rice(choices: Sequence[Choice], meal: str) -> list[int]:
    """+1 for each whole grain or bean that goes into this meal's rice pot, −1 for each rice."""
    return [
        (choice.food.role == "grain_mix" and not choice.locked) - (choice.food.family == "rice")
        if choice.meal == meal
        else 0
        for choice in choices
    ]
