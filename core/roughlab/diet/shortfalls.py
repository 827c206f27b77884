"""Say what an unbalanced day misses, and why."""

from collections.abc import Iterator, Sequence
from typing import Any

from roughlab.diet.nutrients import MEALS, NUTRIENTS, within
from roughlab.diet.pantry import ROLES
from roughlab.diet.plan import Day
from roughlab.messages import N_, Note, Translate

CAUSES = {
    "locks": N_("the locked foods"),
    "repeats": N_("the limit on repeats"),
    "exclusions": N_("the exclusions and bans"),
}


class _LabelledNote(Note):
    """A note whose tuples of labels are our own texts, to be translated with it."""

    def worded(self, translate: Translate = str) -> str:
        def said(value: Any) -> Any:
            return ", ".join(map(translate, value)) if isinstance(value, tuple) else value

        return translate(self.template).format(
            **{name: said(value) for name, value in self.particulars.items()}
        )


def shortfall_notes(day: Day) -> Iterator[Note]:
    for at, label in enumerate(NUTRIENTS.values()):
        if not within(day.deviations)[at]:
            yield _LabelledNote(
                "nutrient_missed",
                N_("{nutrient}: {intake:.4g} against a target of {target:.4g} ({deviation:+.0%})."),
                nutrient=(label,),
                intake=day.intake[at],
                target=day.targets.amounts[at],
                deviation=day.deviations[at],
            )
    if not day.meals_in_proportion:
        shares = " : ".join(f"{share * 100:.0f}" for share in day.meal_shares)
        yield Note(
            "meals_out_of_proportion", "The meals' energy is {shares}, not near 30 : 40 : 30.", shares=shares
        )
    for meal, role in day.missing_roles:
        yield _LabelledNote(
            "meal_incomplete", N_("{meal} lacks: {role}."), meal=(MEALS[meal],), role=(ROLES[role],)
        )


def cause_note(causes: Sequence[str]) -> Note:
    """`causes` are the keys of `CAUSES` without which a balanced day was found."""
    if causes:
        return _LabelledNote(
            "wishes_clash",
            N_("This is the nearest day that we found. It would balance without {causes}."),
            causes=tuple(CAUSES[cause] for cause in causes),
        )
    return Note(
        "targets_clash",
        "This is the nearest day that we found. The targets clash: in usual portions of these foods, "
        "moving the missed ones closer pushes others out.",
    )
