"""Levels, conditions and rules in words, in the user's own names and units."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING, Any

from roughlab.discretize.cuts import ABOVE_ZERO
from roughlab.discretize.scale import Scale, value_text
from roughlab.messages import N_, Translate

if TYPE_CHECKING:
    from roughlab.rules.rule import Condition, Rule

_VERY_LOW, _LOW, _MEDIUM, _HIGH, _VERY_HIGH = (
    N_("very low"),
    N_("low"),
    N_("medium"),
    N_("high"),
    N_("very high"),
)
_MOST_LISTED = 5
_GRADES = {
    2: (_LOW, _HIGH),
    3: (_LOW, _MEDIUM, _HIGH),
    4: (_VERY_LOW, _LOW, _HIGH, _VERY_HIGH),
    5: (_VERY_LOW, _LOW, _MEDIUM, _HIGH, _VERY_HIGH),
}


@dataclass(frozen=True)
class Wording:
    """`translate` words our own text. `rename` words the table's columns and values, which stay as typed
    unless the table is one of ours."""

    translate: Translate = str
    rename: Callable[[str], str] = str

    def value(self, value: Any) -> str:
        return self.rename(value_text(value))

    def level_names(self, scale: Scale) -> tuple[str, ...]:
        """A name for each interval of a scale, or none if only their ranges tell them apart."""
        if scale.cuts is None or scale.level_names or not scale.graded:
            return scale.level_names
        if scale.cuts[:1] == (ABOVE_ZERO,):
            grades = (N_("present"),) if len(scale.cuts) == 1 else _GRADES.get(len(scale.cuts))
            return tuple(map(self.translate, (N_("none"), *grades))) if grades else ()
        return tuple(map(self.translate, _GRADES.get(len(scale.cuts) + 1, ())))

    def interval(self, scale: Scale, low: float, high: float) -> str:
        """The range ``low <= x < high``."""
        translate = self.translate
        if high == ABOVE_ZERO and low == -inf:
            template = "0{unit}"
        elif low == ABOVE_ZERO:
            template = translate("over 0{unit}") if high == inf else translate("over 0, under {high}{unit}")
        elif low == -inf:
            template = translate("any number") if high == inf else translate("under {high}{unit}")
        else:
            template = (
                translate("{low}{unit} or more") if high == inf else translate("{low} to under {high}{unit}")
            )
        low_text, high_text = (
            value_text(0.0 if x == ABOVE_ZERO else x * scale.unit_size) for x in (low, high)
        )
        return template.format(
            low=low_text, high=high_text, unit=scale.unit and f" {self.rename(scale.unit)}"
        )

    def cell(self, condition: "Condition") -> str:
        """What a condition allows, briefly, as in a matrix: "low or medium"."""
        names = self.level_names(condition.scale)
        if names:
            return self._either((names[level] for run in condition.runs() for level in run), condition)
        ranges = (self.interval(condition.scale, *interval) for interval in condition.intervals)
        return self._either([*map(self.value, condition.values), *ranges], condition)

    def allowed(self, condition: "Condition") -> str:
        """What a condition allows, in full: "low (under 20 g)"."""
        scale = condition.scale
        names = self.level_names(scale)
        if scale.cuts is None and len(condition.levels) > max(_MOST_LISTED, 2 * scale.size // 3):
            barred = tuple(sorted(set(range(scale.size)) - set(condition.levels)))
            if barred:
                others = self.cell(replace(condition, levels=barred))
                return self.translate("any known value but {values}").format(values=others)
        if not names:
            return self.cell(condition)
        return self._either(
            (
                self.translate("{name} ({range})").format(
                    name=self._either(names[level] for level in run),
                    range=self.interval(condition.scale, *interval),
                )
                for run, interval in zip(condition.runs(), condition.intervals, strict=True)
            ),
            condition,
        )

    def condition(self, condition: "Condition") -> str:
        value = self.allowed(condition)
        # Without brackets, nobody could tell where "or" ends and "and" takes over.
        if len(condition.values) > 1 and self.translate(" or ") in value:
            value = f"({value})"
        return self.translate("{attribute} is {value}").format(
            attribute=self.rename(str(condition.attribute)), value=value
        )

    def premise(self, conditions: Sequence[str]) -> str:
        """Worded conditions, joined."""
        return self.translate(" and ").join(conditions) or self.translate("any case")

    def rule(self, rule: "Rule") -> str:
        return f"{self.premise([self.condition(c) for c in rule.conditions])} → {self.value(rule.decision)}"

    def _either(self, choices: Iterable[str], condition: "Condition | None" = None) -> str:
        missing = [self.translate("(missing)")] if condition and condition.allows_missing else []
        return self.translate(" or ").join([*choices, *missing])


ENGLISH = Wording()
