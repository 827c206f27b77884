"""What the diet pages share: the person, their data and wishes, and the results that follow from them."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import streamlit as st

from roughlab.diet.demo_log import demo_log
from roughlab.diet.edits import Edits
from roughlab.diet.exclusions import Exclusions, resolve_exclusions
from roughlab.diet.intakes import Targets, reference_intakes
from roughlab.diet.logs import FoodLog
from roughlab.diet.natures import favoured_regions, speaks_of_recipes, verdicts_on_offer
from roughlab.diet.pantry import Pantry, bundled_pantry
from roughlab.diet.plan import Plan
from roughlab.diet.planner import plan_days
from roughlab.diet.recommend import NEIGHBOURS, Recommender
from roughlab.diet.request import NatureRegion, Request
from roughlab.diet.tastes import Taste, taste_of
from roughlab.rules.rule_set import RuleSet
from roughlab.tcm.foods import NATURES
from roughlab_app import results, reviewing, saving, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.keys import Key

KEPT_VERSION = 1
_KEPT_AS_THEY_ARE = ("sex", "age", "activity", "stage", "days", "most_repeats", "warmth")


@dataclass(frozen=True)
class Diet:
    """It is hashable, logs and pantries by identity, so it is the key of what follows from it."""

    sex: str = "f"
    age: int = 30
    activity: str = "light"
    stage: str | None = None
    overrides: tuple[tuple[str, float], ...] = ()
    exclusions: tuple[str, ...] = ()
    pantry: Pantry = field(default_factory=bundled_pantry)
    log: FoodLog = field(default_factory=demo_log)
    user: str | None = None
    liked: tuple[str, ...] = ()
    method: str = "blend"
    new_foods: int = 2
    p: int = 0
    k: int = NEIGHBOURS
    days: int = 1
    most_repeats: int = 3
    warmth: int = 0
    favoured: Hashable = None
    """The class of the recipe rules that meals should fall in."""
    edits: Edits = field(default_factory=Edits)

    def to_kept(self) -> dict[str, Any]:
        """The person and their wishes, as JSON. Uploaded files, locks and swaps last for one visit."""
        return {name: getattr(self, name) for name in _KEPT_AS_THEY_ARE} | {
            "version": KEPT_VERSION,
            "overrides": dict(self.overrides),
            "exclusions": list(self.exclusions),
            "liked": list(self.liked),
            "banned": sorted(self.edits.banned),
        }

    @classmethod
    def from_kept(cls, kept: dict[str, Any] | None) -> "Diet":
        if not kept or kept["version"] > KEPT_VERSION:
            return cls()
        known = bundled_pantry().by_id
        return cls(
            **{name: kept[name] for name in _KEPT_AS_THEY_ARE},
            overrides=tuple(kept["overrides"].items()),
            exclusions=tuple(kept["exclusions"]),
            liked=tuple(food for food in kept["liked"] if food in known),
            edits=Edits(banned=frozenset(food for food in kept["banned"] if food in known)),
        )


def diet() -> Diet:
    if Key.DIET not in st.session_state:
        st.session_state[Key.DIET] = Diet.from_kept(saving.kept("diet"))
    return st.session_state[Key.DIET]


def change(**changes: Any) -> None:
    before = diet()
    after = st.session_state[Key.DIET] = replace(before, **changes)
    if after.to_kept() != before.to_kept():
        saving.keep("diet", after.to_kept())


def bound(name: str) -> dict[str, Any]:
    """Arguments that tie a widget to a field of `Diet`. Its options are worded anew in each language."""
    value, key = getattr(diet(), name), f"diet_{name}_{language()}"
    if isinstance(value, tuple):
        return state.showing(key, list(value), lambda chosen: change(**{name: tuple(chosen)}))
    return state.showing(key, value, lambda chosen: change(**{name: chosen}))


def food_name(name: str) -> str:
    """One of our ids in the visitor's language. A name from the user's own log stays as typed."""
    food = diet().pantry.by_id.get(name) or bundled_pantry().by_id.get(name)
    return food.food.name(language()) if food else name


def targets() -> Targets:
    now = diet()
    return reference_intakes(now.sex, now.age, now.activity, stage=now.stage, overrides=dict(now.overrides))


def exclusions() -> Exclusions:
    words, pantry = diet().exclusions, diet().pantry
    return cached("diet exclusions", (words, pantry), lambda: resolve_exclusions(words, pantry))


def taste() -> Taste:
    now = diet()
    recommender = cached("diet recommender", now.log, lambda: Recommender(now.log), keep=1)
    barred = exclusions().barred | now.edits.banned
    settings = {name: getattr(now, name) for name in ("method", "new_foods", "p", "k")}
    return taste_of(recommender, now.pantry, now.user, now.liked, barred, **settings)


def recipe_rules() -> RuleSet | None:
    """If the open table is of recipes: the accepted rules or, until there are some, the unopposed ones."""
    if not set(NATURES) & set(state.table().condition_names):
        return None
    rules = reviewing.accepted_rules()
    if not rules:
        mined, review = results.rules(), saving.review()
        rules = mined.take(
            np.array([review.outcome(rule.meaning) in ("open", "doubt") for rule in mined], bool)
        )
    return rules if speaks_of_recipes(rules) else None


def plan() -> Plan:
    now, regions = diet(), _favoured_regions()
    last_diet, last_plan = st.session_state.get(Key.DIET_PLAN, (None, None))
    # Only an edit keeps the rest of the menu. Any other change starts afresh.
    previous = last_plan if last_diet and replace(last_diet, edits=now.edits) == now else None

    def request() -> Request:
        asked = Request(
            targets(),
            taste().liking,
            now.exclusions,
            warmth=now.warmth,
            favoured=regions,
            most_repeats=now.most_repeats,
            pantry=now.pantry,
        )
        return now.edits.applied(asked, now.days, exclusions().barred)

    planned = results.cached_job(
        "diet plan",
        (now, regions),
        _("Planning meals…"),
        lambda progress: plan_days(request(), now.days, previous=previous, progress=progress),
        keep=8,
    )
    st.session_state[Key.DIET_PLAN] = now, planned
    return planned


def _favoured_regions() -> tuple[NatureRegion, ...]:
    wanted = diet().favoured
    rules = None if wanted is None else recipe_rules()
    return favoured_regions(rules, wanted) if rules and wanted in verdicts_on_offer(rules) else ()
