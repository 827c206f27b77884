"""The diet lesson. Its second half is here: how much of each food to eat."""

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.diet.intakes import reference_intakes
from roughlab.diet.mopso import PAPER_SETTINGS, SwarmResult, repeat_swarm
from roughlab.diet.nutrients import MEAL_SHARES, MEALS, NUTRIENTS, Amounts
from roughlab.diet.pantry import bundled_pantry, per_gram
from roughlab.diet.portions import MOST_GRAMS, PAPER_FOODS, PAPER_MEALS, PortionProblem, exact_portions
from roughlab.messages import N_
from roughlab_app.caching import cached
from roughlab_app.charts.diet import convergence_chart, intake_chart
from roughlab_app.i18n import _
from roughlab_app.lessons import desk, parts, tastes
from roughlab_app.lessons.lesson import Lesson, Sheet, Step
from roughlab_app.lessons.parts import figure, fraction, show_formulas, show_picture, show_table, term

TABLE = Sheet(
    "day",
    N_(
        "The paper's foods and grams, put into meals in its order. The nutrient figures are ours, and the "
        "targets those of a lightly active woman of 30."
    ),
    pd.DataFrame(
        {
            N_("meal"): np.array(list(MEALS.values()))[list(PAPER_MEALS)],
            "food": PAPER_FOODS,
            N_("grams"): [223, 130, 262, 357, 100, 100, 246, 297],
        }
    ),
    {"grams": range(1, int(MOST_GRAMS) + 1)},
    tastes.word,
)


def _problem() -> PortionProblem:
    foods = per_gram([bundled_pantry()[food] for food in PAPER_FOODS])
    return PortionProblem(foods, np.array(PAPER_MEALS), reference_intakes("f", 30, "light").amounts)


def _grams() -> Amounts:
    return desk.cells(TABLE)["grams"].to_numpy(float)


def _balanced() -> Amounts:
    return _problem().repair(_grams()[None])[0]


def _runs() -> tuple[SwarmResult, ...]:
    return cached("lesson swarm", (), lambda: repeat_swarm(_problem(), runs=3))


def _show_objectives() -> None:
    problem, grams = _problem(), _grams()
    deviations = problem.deviations(grams)
    formulas, chart = st.columns(2, gap="medium")
    with formulas:
        help = _("The formulas show this nutrient's numbers: grams times the amount in a gram.")
        at = parts.choose("nutrient", _("Nutrient"), help, list(map(_, NUTRIENTS.values())))
        amounts, target = problem.per_gram[:, at], figure(problem.targets[at], 2)
        terms = [
            rf"{{{weight:g} \times {figure(amount, 5)}}}"
            for weight, amount in zip(grams, amounts, strict=True)
        ]
        intake = figure(grams @ amounts, 2)
        show_formulas(
            rf"{term(_('intake'))} = {' + '.join(terms)} = {intake}",
            rf"{term(_('error'))} = \frac{{|{intake} - {target}|}}{{{target}}}"
            rf" = {100 * abs(deviations[at]):.1f}\%",
        )
    with chart:
        show_picture(intake_chart(deviations, _), 340)


def _show_meals() -> None:
    problem, grams, balanced = _problem(), _grams(), _balanced()
    energy = grams @ problem.meal_energy
    factors = MEAL_SHARES * energy.sum() / energy
    formulas, table = st.columns([3, 2], gap="medium")
    with formulas:
        show_formulas(
            " + ".join(figure(kcal, 1) for kcal in energy) + rf" = {figure(energy.sum(), 1)} \text{{ kcal}}",
            *(
                rf"{term(_(meal))}: \quad \frac{{{share:g} \times {figure(energy.sum(), 1)}}}"
                rf"{{{figure(kcal, 1)}}} = {figure(factor, 2)}"
                for meal, share, kcal, factor in zip(
                    MEALS.values(), MEAL_SHARES, energy, factors, strict=True
                )
            ),
        )
        scaled = grams * factors[problem.meals]
        if scaled.max() > MOST_GRAMS:
            st.markdown(
                _("A portion would pass {most:g} g, so the whole day shrinks:").format(most=MOST_GRAMS)
            )
            show_formulas(f"{fraction(MOST_GRAMS, round(scaled.max()))} = {figure(balanced[0] / scaled[0])}")
    with table:
        columns = {_("Scaled, g"): scaled.round(), _("Within bounds, g"): balanced.round()}
        show_table(pd.DataFrame(columns, list(map(tastes.word, PAPER_FOODS))))


def _show_dominance() -> None:
    swarm, yours = _runs()[0], np.abs(_problem().deviations(_balanced()))
    table, question = st.columns([3, 2], gap="medium")
    with question:
        help = _("The days that the swarm kept, from the least mean error up.")
        options = [str(day + 1) for day in range(min(10, len(swarm.errors)))]
        theirs = swarm.errors[parts.choose("rival", _("The swarm's day"), help, options)]
        better, worse = int((theirs < yours).sum()), int((theirs > yours).sum())
        situation = tuple(yours), tuple(theirs)
        if parts.predict_whether(_("Does it dominate your day?"), better > 0 and not worse, situation):
            st.markdown(
                _("Of the nine errors, it has {better} smaller and {worse} larger.").format(
                    better=better, worse=worse
                )
            )
    errors = pd.DataFrame({_("Your day, at 3 : 4 : 3"): yours, _("The swarm's day"): theirs})
    with table:
        show_table(errors.set_axis(list(map(_, NUTRIENTS.values()))).map("{:.2%}".format))


def _choose_chance() -> None:
    help = _("The swarm draws this number afresh, from 0 to 1, for each food and each move.")
    st.slider(
        _("r₂, the random pull"), 0.0, 1.0, help=help, **desk.tie("chance", desk.recall("chance", 0.25))
    )


def _show_swarm() -> None:
    problem, swarm, usual, chance = _problem(), _runs()[0], PAPER_SETTINGS, desk.recall("chance", 0.25)
    food = int(np.abs(swarm.grams[0] - _balanced()).argmax())
    here, leader = round(_balanced()[food]), round(swarm.grams[0, food])
    speed = usual.leader_pull * chance * (leader - here)
    show_formulas(
        r"v' = w\,v + c_1 r_1 (p - x) + c_2 r_2 (g - x), \qquad x' = x + v'",
        rf"{term(tastes.word(PAPER_FOODS[food]))}: \quad x' = {here} + {usual.inertia:g} \times 0"
        rf" + {usual.own_pull:g} \, r_1 ({here} - {here})"
        rf" + {usual.leader_pull:g} \times {chance:g} \times ({leader} - {here}) = {figure(here + speed, 1)}",
    )
    exact = np.abs(problem.deviations(exact_portions(problem))).mean()
    show_picture(convergence_chart(_runs(), exact, _), 300)
    st.markdown(
        _(
            "Mean error: your day {yours:.1%}, this run's best {swarm:.1%}, the exact optimum {exact:.1%}."
        ).format(
            yours=np.abs(problem.deviations(_balanced())).mean(), swarm=swarm.errors[0].mean(), exact=exact
        )
    )


def _show_departures() -> None:
    parts.show_departures(
        (
            _("It recommends by Pearson's r alone."),
            _("Our default also weighs a person's own habits, which say more about what they will eat."),
        ),
        (
            _("Its wording evicts from the sparsest cell of a full archive."),
            _("From the most crowded cell, as in Coello's method, which keeps the days varied."),
        ),
        (
            _("It does not say how 3 : 4 : 3 is kept, and gives no bounds."),
            _("We scale the meals after every move, and allow 0 to 500 g of a food."),
        ),
        (
            _("It picks eight foods, then weighs them out by swarm."),
            _(
                "Portions can be solved exactly, but none rescue a poor choice of foods. So the meal plan "
                "chooses foods and portions together."
            ),
        ),
    )


LESSON = Lesson(
    N_("Diet recommender"),
    (
        *tastes.STEPS,
        Step(
            N_("Nine objectives"),
            N_(
                "Now weigh out eight foods. Each of nine nutrients should be near its target, so there are "
                "nine errors to make small at once. Change the grams: mending one spoils another."
            ),
            TABLE,
            _show_objectives,
        ),
        Step(
            N_("Three meals"),
            N_(
                "Breakfast, lunch and dinner must share the energy 3 : 4 : 3. Each meal's portions are "
                "multiplied by the energy that it should have, over the energy that it has."
            ),
            TABLE,
            _show_meals,
        ),
        Step(
            N_("Which day is better"),
            N_(
                "One day **dominates** another if none of its errors is larger and at least one is smaller. "
                "The swarm keeps an archive of the days that no other dominates."
            ),
            TABLE,
            _show_dominance,
        ),
        Step(
            N_("The swarm moves"),
            N_(
                "Each particle is a day x with a speed v. It is pulled to its own best day p and to a leader "
                "g from the archive. Here your day makes a first move, from rest, led by the archive's best."
            ),
            TABLE,
            _show_swarm,
            (_choose_chance,),
        ),
        Step(
            parts.DEPARTURES,
            N_("This lesson followed the paper. The Diet pages offer its way beside our default."),
            TABLE,
            _show_departures,
        ),
    ),
)
