"""What θ does to the second-degree matrix: the third degree and the final rules."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from roughlab.arrays import Flags, Floats, Ints
from roughlab.coverage.stages import Stages
from roughlab.roughset.thresholds import TOLERANCE, check_theta, exceeds
from roughlab.rules.rule_set import RuleSet


@dataclass(frozen=True, eq=False)
class Outcome:
    """The stages at one θ. Its flags are for the rules of the second-degree matrix."""

    stages: Stages
    theta: float

    def __post_init__(self) -> None:
        check_theta(self.theta)

    @cached_property
    def in_third(self) -> Flags:
        return ~exceeds(self.stages.conflicts.ratio, self.theta)

    @property
    def in_final(self) -> Flags:
        return self.stages.conflicts.wins if self.stages.method == "published" else self.in_third

    @property
    def still_in_conflict(self) -> Flags:
        """Third-degree rules that have a rival there."""
        groups = self.stages.conflicts.groups
        return self.in_third & (groups.sum(self.in_third)[groups.labels] > 1)

    @property
    def reduction_strength(self) -> float:
        """μ from the second degree to the third."""
        return float((~self.in_third).sum() / max(1, len(self.in_third)))

    @cached_property
    def final(self) -> Ints:
        """The second-degree row of each final rule: boundary rules last, the best supported first."""
        stages = self.stages
        rows = np.flatnonzero(self.in_final)
        return rows[np.lexsort((-stages.counts[rows, stages.decisions[rows]], stages.boundary[rows]))]

    @cached_property
    def rules(self) -> RuleSet:
        stages, rows = self.stages, self.final
        rules = RuleSet.from_cells(
            stages.table,
            stages.conditions,
            stages.second[rows],
            stages.decisions[rows],
            stages.counts[rows],
            stages.boundary[rows],
        )
        # A boundary rule speaks for exactly one block, so there it outranks any wider rule.
        strength = np.where(rules.boundary, 1.0 + stages.conflicts.wins[rows], rules.strength)
        return replace(rules, strength=strength)


def theta_curve(stages: Stages) -> pd.DataFrame:
    """The exact steps of the third degree: each row holds from its `theta` up to the next row's.

    `conflicts` counts the sets of equal conditions that still have several decisions, and `coverage` is
    the share of the table's weight behind the rules that have no rival left.
    """
    conflicts, n_rules = stages.conflicts, len(stages.omega)
    losers = np.flatnonzero(~conflicts.wins)
    thetas = np.unique(np.append(conflicts.ratio[losers], 0.0))

    def reached(ratios: Floats, amounts: Floats | None = None) -> Floats:
        """For each θ, how many of the ratios (or how much of their amounts) it lets stand."""
        return np.bincount(thetas.searchsorted(ratios - TOLERANCE), amounts, len(thetas)).cumsum()

    closest_rival = np.full(conflicts.groups.count, np.inf)
    np.minimum.at(closest_rival, conflicts.groups.labels[losers], conflicts.ratio[losers])
    contested = np.isfinite(closest_rival)
    winning_omega = conflicts.groups.sum(stages.omega * conflicts.wins)
    third = conflicts.groups.count + reached(conflicts.ratio[losers])
    unopposed = winning_omega.sum() - reached(closest_rival[contested], winning_omega[contested])
    return pd.DataFrame(
        {
            "theta": thetas,
            "reduction_strength": (n_rules - third) / max(1, n_rules),
            "third_degree_rules": third,
            "final_rules": conflicts.groups.count if stages.method == "published" else third,
            "conflicts": reached(closest_rival[contested]),
            "coverage": unopposed / stages.records.total,
        }
    )
