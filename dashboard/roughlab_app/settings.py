"""Everything, besides the table, that decides which rules are found."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from roughlab.messages import RoughLabError

FORMAT_VERSION = 1


@dataclass(frozen=True)
class ColumnCuts:
    """How one column is discretised. `cuts` are the typed cut points, if any."""

    column: str
    method: str
    levels: int = 3
    cuts: tuple[float, ...] = ()


@dataclass(frozen=True)
class Settings:
    """Immutable and hashable. When `losses` are set, `alpha` and `beta` are the ones that they give."""

    discretisation: tuple[ColumnCuts, ...] = ()
    missing: str = "value"
    alpha: float = 0.8
    beta: float = 0.2
    losses: tuple[float, ...] | None = None
    theta: float = 0.5
    method: str = "checked"
    forced_in: tuple[str, ...] = ()
    forced_out: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """A value that `json.dumps` takes."""
        return {"version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        fields = _with_tuples(stored)
        if fields.pop("version") > FORMAT_VERSION:
            raise RoughLabError(
                "newer_settings", "These settings were saved by a newer RoughLab. Please upgrade."
            )
        columns = tuple(ColumnCuts(**_with_tuples(column)) for column in fields.pop("discretisation"))
        return cls(discretisation=columns, **fields)


def _with_tuples(stored: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()}
