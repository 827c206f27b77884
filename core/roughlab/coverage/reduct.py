"""The α-reduct, the paper's way and the checked way."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import floor

import numpy as np
import pandas as pd

from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.messages import Note, Progress, RoughLabError, no_progress, progress_span
from roughlab.roughset.entropy import entropy_order
from roughlab.roughset.regions import Purities, purities
from roughlab.roughset.thresholds import TOLERANCE, check_alpha, reaches


class ReductSearch:
    """Finds the reducts of one table. It remembers all that it counts, none of which depends on α.

    An expert may force attributes in (`include`) or out (`exclude`); "all attributes" then means all
    that are not forced out.
    """

    def __init__(
        self, table: DiscreteTable, include: Sequence[str] = (), exclude: Sequence[str] = ()
    ) -> None:
        self.table = table
        self.forced = tuple(sorted(set(table.indices(include))))
        barred = set(table.indices(exclude))
        if both := barred.intersection(self.forced):
            raise RoughLabError(
                "in_and_out", "“{column}” cannot be forced both in and out.", column=table.names[min(both)]
            )
        self.allowed = tuple(a for a in table.rows.attributes if a not in barred)
        self._counted: dict[frozenset[int], Purities] = {}
        self._entropy_order = self.forced

    def purities(self, attributes: Sequence[int]) -> Purities:
        key = frozenset(attributes)
        if key not in self._counted:
            self._counted[key] = purities(self.table.records, sorted(key))
        return self._counted[key]

    def importance(self, alpha: float) -> pd.Series:
        """POS({a}) / |U| of each attribute, in column order."""
        positive = [self.purities([a]).positive(alpha) for a in self.table.rows.attributes]
        return pd.Series(positive, index=self.table.names, name="importance") / self.table.rows.total

    def importance_curves(self) -> pd.DataFrame:
        """The exact steps: each `importance` holds up to and including its `alpha`."""
        alphas, weights = zip(
            *(self.purities([a]).positive_curve() for a in self.table.rows.attributes), strict=True
        )
        return pd.DataFrame(
            {
                "attribute": pd.Index(self.table.names).repeat([len(steps) for steps in alphas]),
                "alpha": np.concatenate(alphas),
                "importance": np.concatenate(weights) / self.table.rows.total,
            }
        )

    def reduct(
        self, alpha: float, method: str = "checked", progress: Progress = no_progress
    ) -> tuple[int, ...]:
        """The attribute numbers of the reduct, in column order."""
        check_alpha(alpha)
        published = method == "published"
        chosen = list(self.forced)
        candidates = self._by_importance(alpha) if published else self._by_entropy()
        # POS is not monotone in the attributes, so every prefix is tried and every drop is tried again.
        while not self._suffices(chosen, alpha, published):
            chosen.append(next(candidates))
            progress(0.5 * len(chosen) / len(self.allowed))
        size = len(chosen) + 1
        while len(chosen) < size:
            size = len(chosen)
            for tried, attribute in enumerate(reversed(chosen[len(self.forced) :])):
                fewer = [a for a in chosen if a != attribute]
                if self._can_drop(chosen, fewer, alpha, published):
                    chosen = fewer
                progress(0.5 + 0.5 * tried / size)
        return tuple(sorted(chosen))

    def sweep(
        self, steps: int, method: str = "checked", progress: Progress = no_progress
    ) -> dict[float, tuple[int, ...]]:
        """The reduct at each of `steps` evenly spaced values of α, up to 1."""
        reducts = {}
        for step in range(1, steps + 1):
            alpha = step / steps
            reducts[alpha] = self.reduct(alpha, method, progress_span(progress, (step - 1) / steps, alpha))
            progress(alpha)
        return reducts

    def notes(self, alpha: float) -> tuple[Note, ...]:
        """Name each class that reaches α in no block, with an α at which it does."""
        best_shares = self.purities(self.allowed).best_shares
        return tuple(
            Note(
                "class_below_alpha",
                "Class “{name}” reaches α = {alpha:g} nowhere, so it has no sound rule. "
                "It does at α = {suggested:g}.",
                name=name,
                alpha=alpha,
                suggested=floor(best * 100 * (1 + TOLERANCE)) / 100 or float(best),
            )
            for name, best in zip(self.table.classes, best_shares, strict=True)
            if not reaches(best, alpha)
        )

    def _suffices(self, attributes: Sequence[int], alpha: float, published: bool) -> bool:
        some, every = self.purities(attributes), self.purities(self.allowed)
        return reaches(some.positive(alpha), every.positive(alpha)) and (
            published or reaches(some.own(alpha), alpha * every.own(alpha)).all()
        )

    def _can_drop(self, chosen: Sequence[int], fewer: Sequence[int], alpha: float, published: bool) -> bool:
        if published:
            return reaches(self.purities(fewer).positive(alpha), self.purities(chosen).positive(alpha))
        return self._suffices(fewer, alpha, published)

    def _by_importance(self, alpha: float) -> Iterator[int]:
        importance = self.importance(alpha).to_numpy().round(12)
        return iter(sorted((a for a in self.allowed if a not in self.forced), key=lambda a: -importance[a]))

    def _by_entropy(self) -> Iterator[int]:
        known = self._entropy_order
        order = self.forced
        for attribute in chain(known[len(order) :], entropy_order(self.table.records, self.allowed, known)):
            order = (*order, attribute)
            self._entropy_order = max(self._entropy_order, order, key=len)
            yield attribute
