"""The bundled figures, against physics and against their sources."""

import numpy as np
import pandas as pd
import pytest

from roughlab.diet.avoidances import AVOIDANCES
from roughlab.diet.intakes import ACTIVITIES, STAGES, reference_intakes
from roughlab.diet.nutrients import MEALS, NUTRIENTS, by_nutrient
from roughlab.diet.pantry import ROLES, STATES, bundled_pantry, energy_agrees
from roughlab.messages import RoughLabError
from roughlab.tcm.foods import bundled_foods, bundled_rows


def test_every_food_is_complete_and_its_energy_fits():
    pantry = bundled_pantry()
    tags = {tag for avoidance in AVOIDANCES for tag in avoidance.tags} | set(bundled_foods().by_id)
    assert len(pantry.by_id) == len(pantry) >= 150
    for food in pantry:
        assert energy_agrees(food.per_100g), food.id
        assert food.role in ROLES and food.state in STATES and set(food.meals) <= set(MEALS)
        assert 0 < food.least_g <= food.most_g and food.least_g % food.step_g == 0, food.id
        assert food.contains <= tags, food.id


def test_kilojoules_do_not_pass_for_kilocalories():
    rice = bundled_pantry()["rice"].per_100g
    assert not energy_agrees((rice[0] * 4.184, *rice[1:]))


def test_each_figure_is_the_one_in_its_cited_row(shared_data):
    files = {"TFDA": "composition_tfda.csv", "FNDDS": "composition_fndds2017.csv"}
    sources = {
        name: pd.read_csv(shared_data / "food" / file, dtype={"food_id": str}, index_col="food_id")
        for name, file in files.items()
    }
    sources["TFDA"]["vit_a_ug"] = sources["TFDA"]["vit_a_rae_ug_derived"]
    rounding = np.array([1, 0.1, 0.1, 0.1, 0.1, 0.001, 0.1, 0.01, 0.1]) / 2 + 1e-9
    for row in bundled_rows("nutrition.csv"):
        cited = sources[row["source"]].loc[row["source_id"], list(NUTRIENTS)].to_numpy(float)
        assert (np.abs(cited - bundled_pantry()[row["id"]].per_100g) <= rounding).all(), row["id"]


def test_a_woman_of_thirty():
    targets = reference_intakes("f", 30, "light")
    assert targets.amounts.tolist() == [1800, 55, 50, 258.75, 700, 1.2, 800, 20, 100]
    assert targets.upper_limits[4:].tolist() == [3000, np.inf, 2000, 42, 2000]


def test_every_profile_agrees_with_the_published_tables(shared_data):
    energy, others = (
        pd.read_csv(shared_data / "food" / f"dri_{name}.csv") for name in ("energy", "nutrients")
    )

    def rows(table, sex, age):
        return table[(table.sex == sex.upper()) & (table.age_from <= age) & ~(table.age_below <= age)]

    for sex in "fm":
        for age in (7, 8, 9, 10, 11, 13.9, 14, 17, 18, 49, 50, 64, 65, 79, 80, 100):
            published = rows(others, sex, age).dropna(subset="rni").set_index("nutrient")
            for activity, kcal in rows(energy, sex, age)[["activity", "eer"]].to_numpy():
                targets = reference_intakes(sex, age, activity)
                assert targets.amounts[0] == kcal
                assert targets.amounts[[1, 4, 5, 6, 7, 8]].tolist() == published.rni.tolist()
                assert targets.upper_limits[4:].tolist() == published.ul.fillna(np.inf).tolist()[1:]
    for stage in STAGES:
        published = others[others.stage == stage].dropna(subset="rni")
        for activity in ACTIVITIES:
            ours = reference_intakes("f", 30, activity, stage=stage).amounts
            assert ours[0] == energy[(energy.stage == stage) & (energy.activity == activity)].eer.item()
        assert ours[1] == published.rni.iloc[0]
        added = (ours - reference_intakes("f", 30).amounts)[4:]
        assert added.tolist() == pytest.approx(published.rni.tolist()[1:] or [0] * 5)


def test_fat_and_carbohydrate_follow_an_own_energy_target_unless_set():
    targets = by_nutrient(reference_intakes("m", 40, overrides={"energy_kcal": 3600, "carb_g": 400}).amounts)
    assert (targets["fat_g"], targets["carb_g"], targets["protein_g"]) == (100, 400, 65)


@pytest.mark.parametrize(
    ("profile", "more", "code"),
    [
        (("f", 3), {}, "age_not_covered"),
        (("f", 200), {}, "age_not_covered"),
        (("f", float("nan")), {}, "age_not_covered"),
        (("m", 70, "heavy"), {}, "activity_not_covered"),
        (("x", 30), {}, "diet_unknown_choice"),
        (("m", 30), {"stage": "lactation"}, "stage_not_covered"),
        (("m", 30), {"overrides": {"iron_mg": 43}}, "target_above_limit"),
        (("m", 30), {"overrides": {"fat_g": 0}}, "target_out_of_range"),
        (("m", 30), {"overrides": {"zinc": 1}}, "diet_unknown_choice"),
    ],
)
def test_what_is_not_covered_is_refused(profile, more, code):
    with pytest.raises(RoughLabError) as refusal:
        reference_intakes(*profile, **more)
    assert refusal.value.code == code
