"""Everything, besides the table, that decides which rules are found and how they read."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from roughlab.discretize.cutting import Cutting
from roughlab.messages import RoughLabError
from roughlab.methods import check_method
from roughlab.options import Options
from roughlab.roughset.thresholds import Losses, check_alpha, check_theta

FORMAT_VERSION = 1
STEP = 0.01
"""The step of the sliders, and the least gap that they leave between β and α."""


@dataclass(frozen=True)
class Settings:
    """Immutable and hashable. When `losses` are set, `alpha` and `beta` are the ones that they give."""

    cutting: Cutting | None = None
    """For every measurement that `columns` does not name. None leaves it to the method."""
    columns: tuple[tuple[str, Cutting], ...] = ()
    missing: str = "value"
    alpha: float = 0.8
    beta: float = 0.2
    losses: Losses | None = None
    theta: float = 0.5
    method: str = "checked"
    forced_in: tuple[str, ...] = ()
    forced_out: tuple[str, ...] = ()
    unit: str = ""
    """The unit that all measurements share, if they do; a 1 in a column stands for `unit_size` of it."""
    unit_size: float = 1.0
    translate_names: bool = False
    """Whether the table's names are our own, and so in the catalogues."""

    def __post_init__(self) -> None:
        check_alpha(self.alpha, self.beta)
        check_theta(self.theta)
        check_method(self.method)

    def changed(self, **changes: Any) -> Self:
        """These settings with some fields changed. Losses set α and β; setting either drops the losses."""
        if changes.get("losses"):
            changes["alpha"], changes["beta"] = changes["losses"].thresholds()
        elif changes.keys() & {"alpha", "beta"}:
            alpha = changes.get("alpha", self.alpha) or STEP
            beta = changes.get("beta", self.beta)
            below_alpha = beta if beta < alpha else max(0.0, round(alpha - STEP, 10))
            changes |= {"alpha": alpha, "beta": below_alpha, "losses": None}
        for side, other in (("forced_in", "forced_out"), ("forced_out", "forced_in")):
            if side in changes:
                changes[side] = tuple(changes[side])
                changes.setdefault(
                    other, tuple(name for name in getattr(self, other) if name not in changes[side])
                )
        return replace(self, **changes)

    def for_another_table(self) -> Self:
        """The thresholds and the method, without any choice that was about the table."""
        return type(self)(
            alpha=self.alpha, beta=self.beta, losses=self.losses, theta=self.theta, method=self.method
        )

    def options(self, method: str | None = None) -> Options:
        """What the library takes, for the chosen method or another."""
        options = Options(
            method=method or self.method,
            alpha=self.alpha,
            theta=self.theta,
            cutting=self.cutting,
            columns=dict(self.columns),
            missing=self.missing,
            include=self.forced_in,
            exclude=self.forced_out,
        )
        if not self.unit:
            return options
        return replace(
            options, cutting=replace(options.default_cutting, unit=self.unit, unit_size=self.unit_size)
        )

    def to_json(self) -> dict[str, Any]:
        """A value that `json.dumps` takes."""
        return {"version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        fields = dict(stored)
        if fields.pop("version") > FORMAT_VERSION:
            raise RoughLabError(
                "newer_settings", "These settings were saved by a newer RoughLab. Please upgrade."
            )
        fields["cutting"] = fields["cutting"] and Cutting(**fields["cutting"])
        fields["columns"] = tuple((name, Cutting(**cutting)) for name, cutting in fields["columns"])
        fields["losses"] = fields["losses"] and Losses(**fields["losses"])
        fields["forced_in"], fields["forced_out"] = tuple(fields["forced_in"]), tuple(fields["forced_out"])
        return cls(**fields)
