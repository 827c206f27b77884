import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from roughlab.diet.demo_log import demo_log
from roughlab.diet.logs import log_from_counts, log_from_rows
from roughlab.diet.pantry import bundled_pantry
from roughlab.diet.recommend import METHODS, Recommender
from roughlab.diet.tastes import taste_of

COUNTS = arrays(int, st.tuples(st.integers(2, 7), st.integers(2, 9)), elements=st.integers(0, 4))


def recommender_of(counts):
    users, foods = (
        [f"{letter}{n}" for n in range(size)] for letter, size in zip("uf", np.shape(counts), strict=True)
    )
    return Recommender(log_from_counts(users, foods, counts))


def papers_scores(counts, p, k):
    shares = [row / row.sum() if row.any() else row * 0.0 for row in counts]
    varies = [len(set(row)) > 1 for row in counts]
    alike = [
        (round(np.corrcoef(shares[0], shares[other])[0, 1], 12), other)
        for other in range(1, len(counts))
        if varies[0] and varies[other] and counts[other].sum() > p
    ]
    nearest = sorted((pair for pair in alike if pair[0] > 0), key=lambda pair: -pair[0])[:k]
    return sum(r * shares[other] for r, other in nearest) / (sum(r for r, _ in nearest) or 1)


@given(COUNTS.filter(lambda counts: counts[0].any()), st.integers(0, 6), st.integers(1, 4))
def test_pearson_filtering_is_the_dense_textbook_one(counts, p, k):
    recommender = recommender_of(counts)
    found = recommender.recommend(recommender.log.history("u0"), method="pearson", p=p, k=k)
    assert found.scores == pytest.approx(papers_scores(counts, p, k) + np.zeros(counts.shape[1]))


@given(COUNTS, st.sampled_from(list(METHODS)))
def test_every_method_gives_finite_scores_and_distinct_picks(counts, method):
    recommender = recommender_of(counts)
    found = recommender.recommend(recommender.log.history("u0"), method=method, new_foods=1)
    assert np.isfinite(found.scores).all() and "u0" not in found.neighbours
    assert len({pick.food for pick in found.picks}) == len(found.picks) == min(8, counts.shape[1])


def test_new_foods_come_first_and_each_pick_has_its_reason():
    recommender = recommender_of([[9, 5, 0, 0, 0], [8, 4, 3, 0, 0], [0, 0, 0, 9, 9]])
    picks = recommender.recommend(recommender.log.history("u0"), count=3, new_foods=1).picks
    assert [(pick.food, pick.reason, pick.times_eaten, pick.similar_eaters) for pick in picks] == [
        ("f2", "similar", 0, 1),
        ("f0", "habit", 9, 1),
        ("f1", "habit", 5, 1),
    ]


def test_the_blend_prefers_a_recent_habit_to_an_old_one():
    log = log_from_rows(["a"] * 20, range(20), ["dropped"] * 11 + ["taken up"] * 9)
    first = {
        method: Recommender(log).recommend(log.history("a"), method=method).picks[0].food
        for method in METHODS
    }
    assert (first["history"], first["blend"]) == ("dropped", "taken up")


def test_a_newcomers_ticks_lead_and_excluded_foods_are_not_picked():
    taste = taste_of(
        Recommender(demo_log()), bundled_pantry(), liked=["三文鱼", "Apples"], barred=frozenset({"rice"})
    )
    assert demo_log().simulated and taste.recommendation.neighbours
    assert {food for food, liking in taste.liking.items() if liking > 0.5} == {"salmon", "apple"}
    assert "rice" not in [pick.food for pick in taste.recommendation.picks]


def test_dishes_count_for_their_ingredients():
    dishes = ["番茄炒鸡蛋", "Soy milk, sweet", "米饭", "mystery"]
    log = log_from_rows(["a"] * 4, [1] * 4, dishes)
    assert set(taste_of(Recommender(log), bundled_pantry(), "a").liking) == {
        "tomato",
        "egg",
        "soy_milk",
        "rice",
    }
    careful = taste_of(Recommender(log), bundled_pantry(), "a", barred=frozenset({"egg"}))
    assert [pick.food for pick in careful.recommendation.picks] == ["米饭"]
