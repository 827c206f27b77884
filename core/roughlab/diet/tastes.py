"""How much a person likes each food that can be planned, from a log or from a few ticks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from roughlab.diet.logs import History
from roughlab.diet.nutrients import Amounts
from roughlab.diet.pantry import Pantry
from roughlab.diet.recommend import Recommendation, Recommender
from roughlab.tcm.foods import bundled_foods
from roughlab.tcm.names import name_key

_UNTICKED_AT_MOST = 0.5
_PICKED_AT_LEAST = 0.85


@dataclass(frozen=True, eq=False)
class Taste:
    recommendation: Recommendation
    liking: dict[str, float]
    """From 0 to 1, by pantry id. It is empty if nothing was ticked and the pantry has no food of the log."""

    def favourites(
        self, pantry: Pantry, count: int, barred: frozenset[str] = frozenset(), first: Sequence[str] = ()
    ) -> list[str]:
        """Ids of foods that may be eaten: those in `first`, then the picks, then the best liked."""
        picks = [food.id for pick in self.recommendation.picks if (food := pantry.find(pick.food))]
        liked = sorted(pantry.by_id, key=lambda food: -self.liking.get(food, 0))
        wanted = dict.fromkeys([*first, *picks, *liked])
        return [food for food in wanted if food in pantry.by_id and food not in barred][:count]


def taste_of(
    recommender: Recommender,
    pantry: Pantry,
    user: str | None = None,
    liked: Sequence[str] = (),
    barred: frozenset[str] = frozenset(),
    **settings: Any,
) -> Taste:
    """The taste of `user`, or of a newcomer who ticked `liked`. `settings` are those of `recommend`.

    If anything is `barred`, only foods whose contents we know are picked, as a dish may hide anything.
    """
    log = recommender.log
    history = _ticked_history(recommender, liked, pantry) if user is None else log.history(user)
    allowed = None
    if barred:
        allowed = np.array([bool(food and food.id not in barred) for food in map(pantry.find, log.foods)])
    found = recommender.recommend(history, allowed=allowed, **settings)
    # A food last eaten long ago is unlikely tomorrow, but it is not disliked.
    untried = found.scores[history.counts == 0]
    scores = np.maximum(found.scores, np.median(untried)) if len(untried) else found.scores
    liking = _liking_from_scores(log.foods, scores, pantry)
    for pick in found.picks:
        for food in _ingredients(pick.food, pantry):
            liking[food] = max(liking.get(food, 0), _PICKED_AT_LEAST)
    return Taste(found, liking_from_ticks(liked, pantry, liking) if liked else liking)


@lru_cache(maxsize=4)
def _foods_within(names: tuple[str, ...], pantry: Pantry) -> tuple[tuple[str, ...], ...]:
    """For each name in a log, the ids that it stands for: 番茄炒蛋 is tomato and egg."""
    return tuple(_ingredients(name, pantry) for name in names)


def _liking_from_scores(names: tuple[str, ...], scores: Amounts, pantry: Pantry) -> dict[str, float]:
    """The recommender's scores for a log's foods, as liking from 0 to 1 for the pantry's."""
    best: dict[str, float] = {}
    for ids, score in zip(_foods_within(names, pantry), scores - scores.min(), strict=True):
        for food in ids:
            best[food] = max(best.get(food, 0), float(score))
    # Daily rice would dwarf everything else; the root keeps a weekly dish well above an unknown one.
    top = max(best.values(), default=0)
    return {food: (score / top) ** 0.5 for food, score in best.items()} if top else {}


def _ticked_history(recommender: Recommender, liked: Sequence[str], pantry: Pantry) -> History:
    """A newcomer who likes these foods, in the names that the log has for them."""
    ids = {pantry[name].id for name in liked}
    names = recommender.log.foods
    within = _foods_within(names, pantry)
    return recommender.log.newcomer(
        [name for name, foods in zip(names, within, strict=True) if foods and ids.issuperset(foods)]
    )


def liking_from_ticks(
    liked: Sequence[str], pantry: Pantry, guessed: dict[str, float] | None = None
) -> dict[str, float]:
    """1 for each ticked food. The rest follow at a distance: as `guessed`, or by how everyday they are."""
    guessed = guessed or {food.id: food.everyday / 3 for food in pantry}
    return {food: _UNTICKED_AT_MOST * liking for food, liking in guessed.items()} | {
        pantry[name].id: 1.0 for name in liked
    }


def _ingredients(name: str, pantry: Pantry) -> tuple[str, ...]:
    """The foods named in a dish, longest names first, so that 鸡蛋 is not chicken nor soy milk milk."""
    if food := pantry.find(name):
        return (food.id,)
    parts = name.replace(",", " ").split() if name.isascii() else list(name_key(name))
    found, start = [], 0
    while start < len(parts):
        for end in range(min(start + 5, len(parts)), start, -1):
            piece = " ".join(parts[start:end])
            food = pantry.find(piece)
            if food or bundled_foods().find(piece):
                found += [food.id] if food and food.role != "oil" else []
                break
        start = end
    return tuple(dict.fromkeys(found))
