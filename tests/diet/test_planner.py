from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from roughlab.diet.edits import Edits
from roughlab.diet.exclusions import resolve_exclusions
from roughlab.diet.intakes import reference_intakes
from roughlab.diet.nutrients import MEALS
from roughlab.diet.pantry import bundled_pantry
from roughlab.diet.planner import plan_days
from roughlab.diet.reports import shopping_frame
from roughlab.diet.request import Lock, Request
from roughlab.diet.tastes import liking_from_ticks
from roughlab.messages import RoughLabError

PANTRY = bundled_pantry()
WOMAN = Request(reference_intakes("f", 30))


def ids(day):
    return [item.food.id for item in day.items]


def assert_balanced(day):
    """Checked from the grams alone, without the day's own arithmetic."""
    intake = sum(np.array(item.food.per_100g) * item.grams / 100 for item in day.items)
    assert np.abs(intake / day.targets.amounts - 1).max() <= 0.10
    for meal, share in zip(MEALS, (0.3, 0.4, 0.3), strict=True):
        items = [item for item in day.items if item.meal == meal]
        assert (
            abs(sum(item.food.per_100g[0] * item.grams / 100 for item in items) / intake[0] - share) <= 0.05
        )
        roles = {item.food.role for item in items}
        assert roles & {"staple", "porridge"}
        assert meal == "breakfast" or roles >= {"protein", "vegetable", "oil"}
    assert day.is_balanced and not day.notes


@pytest.mark.parametrize(
    ("profile", "words"),
    [
        (("f", 30, "light"), ("milk",)),
        (("m", 25, "heavy"), ("pork",)),
        (("f", 85, "light"), ("海鲜", "eggs")),
        (("m", 55, "moderate"), ("vegan",)),
        (("f", 45, "heavy"), ("gluten", "soy")),
        (("m", 9, "moderate"), ("nuts",)),
    ],
)
def test_a_day_is_balanced_cookable_and_free_of_what_is_excluded(profile, words):
    liking = dict(zip(PANTRY.by_id, np.random.default_rng(profile[1]).random(len(PANTRY)), strict=True))
    (day,) = plan_days(Request(reference_intakes(*profile), liking, words)).days
    assert_balanced(day)
    assert day.mean_error <= 0.047
    assert not set(ids(day)) & resolve_exclusions(words, PANTRY).barred
    assert all(item.grams % item.food.step_g == 0 and item.meal in item.food.meals for item in day.items)
    assert all(PANTRY[food].may_come_twice for food, times in Counter(ids(day)).items() if times > 1)
    for meal in MEALS:
        foods = [item.food for item in day.meal(meal)]
        assert sum(food.pagoda in ("meat", "fish") for food in foods) <= 1
        assert all(food.role != "grain_mix" for food in foods) or any(food.family == "rice" for food in foods)


def test_favourites_are_served_and_the_same_request_gives_the_same_day():
    request = replace(WOMAN, liking=liking_from_ticks(["salmon", "okra", "mango"], PANTRY))
    (day,) = plan_days(request).days
    assert {"salmon", "okra", "mango"} <= set(ids(day))
    assert plan_days(request).days[0].items == day.items


def test_a_week_limits_repeats_and_its_shopping_list_adds_up():
    plan = plan_days(
        replace(
            WOMAN, most_repeats=2, locks=(Lock("spinach", "lunch", day=5), Lock("spinach", "lunch", day=6))
        ),
        7,
    )
    for day in plan.days:
        assert_balanced(day)
    uses = Counter(food for day in plan.days for food in set(ids(day)))
    assert max(days for food, days in uses.items() if not PANTRY[food].is_basic) == uses["spinach"] == 2
    shopping = shopping_frame(plan).set_index("Food")["Grams"]
    assert shopping.sum() == sum(item.grams for day in plan.days for item in day.items)
    assert len(shopping) == len(uses)


def test_lock_swap_and_ban_change_little_else():
    first = plan_days(WOMAN)
    protein, vegetable = (
        next(item for item in first.days[0].items if item.food.role == role and item.meal != "breakfast")
        for role in ("protein", "vegetable")
    )
    edits = (
        Edits()
        .swap(0, protein.meal, protein.food.id, "duck")
        .ban(vegetable.food.id)
        .lock(Lock("cherry", "dinner", 123))
    )
    (day,) = plan_days(edits.applied(WOMAN, 1, frozenset()), previous=first).days
    assert_balanced(day)
    assert not {protein.food.id, vegetable.food.id} & set(ids(day))
    assert "duck" in [item.food.id for item in day.meal(protein.meal)]
    assert ("cherry", 123) in [(item.food.id, item.grams) for item in day.meal("dinner")]
    assert len(set(ids(day)) & set(ids(first.days[0]))) >= len(set(ids(day))) / 2


def test_days_that_an_edit_does_not_touch_stay_as_they_are():
    first = plan_days(WOMAN, 2)
    kept, dropped = first.days[0].items[0], first.days[1].items[0]
    edits = Edits().lock(Lock(kept.food.id, kept.meal, kept.grams)).swap(1, dropped.meal, dropped.food.id)
    second = plan_days(edits.applied(WOMAN, 2, frozenset()), 2, previous=first)
    assert second.days[0].items == first.days[0].items
    assert dropped.food.id not in ids(second.days[1])


def test_a_later_edit_or_an_exclusion_overrules_a_lock():
    locked = Edits().lock(Lock("egg", "breakfast"))
    assert locked.is_locked(0, "breakfast", "egg") and not locked.ban("egg").locks
    assert not locked.ban("egg").lock(Lock("egg", "lunch")).banned
    assert not locked.applied(WOMAN, 1, frozenset({"egg"})).locks


def test_locks_stand_even_against_the_kitchens_rules():
    locks = (
        Lock("beef", "lunch"),
        Lock("shrimp", "lunch"),
        Lock("mung bean", "breakfast"),
        Lock("lard", "dinner"),
    )
    assert {"beef", "shrimp", "mung_bean", "lard"} <= set(ids(plan_days(replace(WOMAN, locks=locks)).days[0]))


def test_a_lock_that_unbalances_the_day_is_named():
    (day,) = plan_days(replace(WOMAN, locks=(Lock("chicken breast", "lunch", 350),))).days
    assert not day.is_balanced
    assert str(day.notes[0]).startswith("Protein (g)") and "the locked foods" in str(day.notes[-1])


def test_exclusions_hold_when_they_make_the_targets_impossible():
    (day,) = plan_days(replace(WOMAN, exclusions=("vegetables", "fruit", "tubers"))).days
    assert not {item.food.food.group for item in day.items} & {"vegetable", "fruit", "tuber"}
    said = " ".join(map(str, day.notes))
    assert "Vitamin C" in said and "the exclusions" in said


def test_an_upper_limit_holds_where_the_band_would_pass_it():
    targets = reference_intakes("f", 30, overrides={"vit_a_ug": 3000, "iron_mg": 42})
    (day,) = plan_days(Request(targets, {"pork_liver": 1, "carrot": 1, "pork_blood": 1})).days
    assert (day.intake <= targets.upper_limits).all() and day.intake[4] >= 2700


@pytest.mark.parametrize(
    ("changes", "days", "code"),
    [
        ({"locks": (Lock("pork liver", "lunch", 200),)}, 1, "no_safe_day"),
        ({"banned": frozenset(PANTRY.by_id)}, 1, "no_safe_day"),
        ({"locks": (Lock("yogurt", "lunch"),), "exclusions": ("milk",)}, 1, "locked_and_excluded"),
        ({"locks": (Lock("egg", "supper"),)}, 1, "bad_lock"),
        ({"locks": (Lock("unicorn", "lunch"),)}, 1, "food_without_nutrients"),
        ({}, 0, "days_out_of_range"),
        ({}, 1000, "days_out_of_range"),
    ],
)
def test_an_impossible_request_is_refused(changes, days, code):
    with pytest.raises(RoughLabError) as refusal:
        plan_days(replace(WOMAN, **changes), days)
    assert refusal.value.code == code
