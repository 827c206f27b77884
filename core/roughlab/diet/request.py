"""Everything that a person asks of a plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from roughlab.diet.intakes import Targets
from roughlab.diet.pantry import Pantry, bundled_pantry


@dataclass(frozen=True)
class Lock:
    """Keep a food in a meal: at `grams`, or at whatever usual portion suits the day. Days count from 0."""

    food: str
    meal: str
    grams: float | None = None
    day: int = 0


@dataclass(frozen=True)
class NatureRegion:
    """Bounds in grams, `low` <= x < `high`, on a meal's foods of each of the five natures, cold to hot."""

    low: tuple[float, ...]
    high: tuple[float, ...]

    def holds(self, grams: Sequence[float]) -> bool:
        return all(low <= x < high for low, x, high in zip(self.low, grams, self.high, strict=True))


@dataclass(frozen=True, eq=False)
class Request:
    targets: Targets
    liking: Mapping[str, float] = field(default_factory=dict)
    """By food id, on any scale from 0 up. If it is empty, everyday foods are preferred."""
    exclusions: tuple[str, ...] = ()
    """Allergens, diets and foods, in the person's own words."""
    banned: frozenset[str] = frozenset()
    """Ids that are left out of every day."""
    locks: tuple[Lock, ...] = ()
    dropped: frozenset[tuple[int, str]] = frozenset()
    """Days, each with an id that is left out of that day alone."""
    warmth: float = 0.0
    """From −1, cooler foods, to 1, warmer ones."""
    favoured: tuple[NatureRegion, ...] = ()
    """Each meal should fall in one of these, where the nutrients allow."""
    most_repeats: int = 3
    """Days in any seven on which a food may come, other than rice, oil, milk and eggs."""
    pantry: Pantry = field(default_factory=bundled_pantry)
    seed: int = 0
