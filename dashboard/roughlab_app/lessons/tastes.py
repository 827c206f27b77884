"""The first half of the diet lesson: which foods to recommend."""

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.diet.logs import log_from_counts
from roughlab.diet.pantry import bundled_pantry
from roughlab.diet.recommend import Recommendation, Recommender
from roughlab.messages import N_, RoughLabError
from roughlab_app.i18n import _, language
from roughlab_app.lessons import desk, parts
from roughlab_app.lessons.lesson import Sheet, Step
from roughlab_app.lessons.parts import figure, show_formulas, show_table, term

PEOPLE = ["A", "B", "C", "D", "E"]
PICKS = 3


def word(text: str) -> str:
    """A food's name, or any other heading or value of the diet lesson's tables."""
    food = bundled_pantry().by_id.get(text)
    return food.food.name(language()) if food else _(text)


TABLE = Sheet(
    "log",
    N_("How often five made-up people ate each food. We recommend for A."),
    pd.DataFrame(
        [
            ("rice", 4, 4, 8, 1, 1),
            ("tofu", 4, 3, 6, 0, 1),
            ("pork", 2, 1, 4, 5, 0),
            ("shrimp", 0, 2, 0, 3, 0),
            ("pear", 0, 0, 2, 1, 0),
        ],
        columns=[N_("food"), *PEOPLE],
    ),
    dict.fromkeys(PEOPLE, range(100)),
    word,
)


def _counts() -> pd.DataFrame:
    counts = desk.cells(TABLE).set_index("food").rename(index=word).rename_axis(None)
    if not counts["A"].any():
        raise RoughLabError("lesson_no_meals", "A has eaten nothing, so nobody is like A. Give A a count.")
    return counts


def _shares() -> pd.DataFrame:
    return _counts() / _counts().sum().clip(lower=1)


def _settings() -> dict[str, int]:
    return {name: desk.recall(name, usual) for name, usual in {"p": 2, "k": 2, "new_foods": 1}.items()}


def _recommend() -> tuple[Recommendation, np.ndarray]:
    """What A is recommended, and A's similarity to each person."""
    log = log_from_counts(PEOPLE, list(_counts().index), _counts().T.to_numpy())
    recommender, history, chosen = Recommender(log), log.history("A"), _settings()
    found = recommender.recommend(
        history, method="pearson", count=PICKS, p=chosen["p"], k=chosen["k"], new_foods=chosen["new_foods"]
    )
    return found, recommender.similarities(history)


def _choose_neighbours() -> None:
    help = _("People with this many entries or fewer are not used as neighbours.")
    st.slider(_("p, too few entries"), 0, 20, help=help, **desk.tie("p", _settings()["p"]))
    help = _("How many of the most similar people are used.")
    st.slider(_("k, neighbours"), 1, len(PEOPLE) - 1, help=help, **desk.tie("k", _settings()["k"]))


def _choose_new_foods() -> None:
    help = _("How many picks are kept for foods that A has never eaten.")
    st.slider(_("x, new foods"), 0, PICKS, help=help, **desk.tie("new_foods", _settings()["new_foods"]))


def _show_shares() -> None:
    counts, shares = _counts()["A"], _shares()
    food = counts.idxmax()
    show_formulas(
        rf"L(A, {term(str(food))}) = \frac{{{counts[food]}}}{{{' + '.join(map(str, counts))}}}"
        rf" = {figure(shares['A'][food])}"
    )
    show_table(shares.map(figure))


def _show_similarity() -> None:
    (found, similarities), shares, totals = _recommend(), _shares(), _counts().sum()
    others, centred = PEOPLE[1:], shares - shares.mean()
    left, right = st.columns([2, 3], gap="medium")
    with left:
        other = others[parts.choose("other", _("Compare A with"), _("The formula shows this pair."), others)]
        frame = {
            "r": list(map(figure, similarities[1:])),
            _("Entries"): totals[others],
            _("Neighbour"): ["✓" if person in found.neighbours else "" for person in others],
        }
        show_table(pd.DataFrame(frame))
    own, theirs = centred["A"], centred[other]
    with right:
        x, y = f"x = L(A) − {figure(shares['A'].mean())}", f"y = L({other}) − {figure(shares[other].mean())}"
        show_table(
            pd.DataFrame({x: own, y: theirs, "x · y": own * theirs}).map(figure, digits=4), key="learn_terms"
        )
    sums = [figure(total, 4) for total in (own @ theirs, own @ own, theirs @ theirs)]
    has_variance = all(shares[person].nunique() > 1 for person in ("A", other))
    show_formulas(
        rf"r(A, {other}) = \frac{{\sum xy}}{{\sqrt{{\sum x^2 \sum y^2}}}}"
        rf" = \frac{{{sums[0]}}}{{\sqrt{{{sums[1]} \times {sums[2]}}}}}"
        + (" = " if has_variance else rf" \quad {term(_('no variance, so'))} \quad r = ")
        + figure(similarities[PEOPLE.index(other)])
    )


def _show_scores() -> None:
    found, shares = _recommend()[0], _shares()
    if not found.neighbours:
        st.markdown(_("A has no neighbour, so every score is 0 and the most popular foods are picked."))
    below = " + ".join(map(figure, found.neighbours.values()))
    lines = []
    for number, pick in enumerate(found.picks, 1):
        above = " + ".join(
            rf"{figure(r)} \times {figure(shares[person][pick.food])}"
            for person, r in found.neighbours.items()
        )
        name = pick.food if pick.times_eaten else _("{food} (new)").format(food=pick.food)
        mean = rf"\frac{{{above}}}{{{below}}} = " if above else ""
        lines.append(rf"{number}.\; {term(name)}: \quad {mean}{figure(pick.score)}")
    show_formulas(r"s(f) = \textstyle\sum_v r(A, v) \, L(v, f) \;/\; \sum_v r(A, v)", *lines)
    scores = pd.DataFrame([found.scores], ["s(f)"], shares.index)
    show_table(scores.map(figure))


STEPS = (
    Step(
        N_("Liking"),
        N_(
            "Some people log more than others, so counts cannot be compared as they stand. A person's "
            "**liking** L for a food is its share of all that they ate."
        ),
        TABLE,
        _show_shares,
    ),
    Step(
        N_("Who eats like A"),
        N_(
            "Similarity is **Pearson's r** between two people's likings. A's neighbours are the k most "
            "similar people who have r above 0 and more than p entries."
        ),
        TABLE,
        _show_similarity,
        (_choose_neighbours,),
    ),
    Step(
        N_("Scores and picks"),
        N_(
            "A food's score is the neighbours' liking, averaged by similarity. Pick the best x foods that A "
            "has never eaten, then the best of the rest. The paper picks eight; here we pick three."
        ),
        TABLE,
        _show_scores,
        (_choose_neighbours, _choose_new_foods),
    ),
)
