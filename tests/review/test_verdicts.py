import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from roughlab.discretize.scale import Scale
from roughlab.messages import RoughLabError
from roughlab.review.agreement import agreement
from roughlab.review.verdicts import CHOICES, Review, Verdict
from roughlab.rules.rule import Condition, Rule


def under(cut, decision="good", more_cuts=()):
    return Rule((Condition(Scale("cold", cuts=(cut, *more_cuts)), (0,)),), decision, 3, 4, 5, 9)


def test_a_verdict_belongs_to_the_meaning():
    review = Review([Verdict(under(2.0), "Li Na", "accept")])
    assert review.by(" li  NA ", under(2.0, more_cuts=(5.0,)).meaning).choice == "accept"
    assert review.on(under(2.000001).meaning) == review.on(under(2.0, "bad").meaning) == []


@pytest.mark.parametrize(
    ("choices", "outcome"),
    [
        ("", "open"),
        ("doubt", "doubt"),
        ("accept doubt", "accept"),
        ("reject doubt", "reject"),
        ("accept accept reject", "dispute"),
    ],
)
def test_a_rule_is_accepted_when_somebody_accepts_and_nobody_rejects(choices, outcome):
    review = Review(Verdict(under(1.0), f"reviewer {n}", choice) for n, choice in enumerate(choices.split()))
    assert review.outcome(under(1.0).meaning) == outcome
    assert review.accepted == [under(1.0)] * (outcome == "accept")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        (("\u3000", "accept"), "no_reviewer"),
        (("A", "maybe"), "unknown_verdict"),
        (("A", "doubt", "x" * 2001), "verdict_too_long"),
    ],
)
def test_a_verdict_is_checked(fields, code):
    with pytest.raises(RoughLabError) as refusal:
        Verdict(under(1.0), *fields)
    assert refusal.value.code == code


@given(st.lists(st.tuples(*[st.sampled_from(list(CHOICES))] * 2), min_size=1, max_size=12))
def test_agreement_counts_only_shared_rules_and_matches_scikit_learn(pairs):
    verdicts = [
        Verdict(under(n), name, choice)
        for n, pair in enumerate(pairs)
        for name, choice in zip("AB", pair, strict=True)
    ]
    found = agreement(
        Review([*verdicts, Verdict(under(99), "A", "reject"), Verdict(under(98), "C", "accept")])
    )
    (pair,) = found.pairs
    assert found.differences == tuple(under(n) for n, (one, other) in enumerate(pairs) if one != other)
    assert (found.shared, pair.rules, pair.agreed) == (
        len(pairs),
        len(pairs),
        len(pairs) - len(found.differences),
    )
    if len({choice for both in pairs for choice in both}) == 1:
        assert pair.kappa is None
    else:
        assert pair.kappa == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))
