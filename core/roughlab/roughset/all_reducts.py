"""Every reduct of a table, its core and its discernibility function."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from numbers import Real
from time import monotonic
from typing import Any

import numpy as np
import pandas as pd

from roughlab.discretize.discrete_table import UNCUT, DiscreteTable, discretize
from roughlab.messages import Note, Progress, RoughLabError, no_progress
from roughlab.roughset.discernibility import (
    Discernibility,
    absorb,
    as_clauses,
    as_flags,
    as_words,
    clause_order,
    members,
)
from roughlab.roughset.greedy_reduct import GreedySearch
from roughlab.roughset.hitting_sets import Clauses
from roughlab.roughset.mixed import Mixed
from roughlab.roughset.notions import check_notion, made_consistent

MOST_REDUCTS = 100_000
MOST_SECONDS = 30.0
MOST_COMPARISONS = 10**10
"""Pairs × attributes, where missing cells match anything and so every pair must be compared."""

_FEW_PAIRS, _FEW_ATTRIBUTES = 30_000, 64
_PAIRS_READ, _CLAUSES_LEARNT = 2000, 24
_SHARE_FOR_LISTING = 0.75

Names = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Reducts:
    """A list of reducts, the smallest first. Each is a tuple of column names, in column order."""

    names: Names
    reducts: tuple[Names, ...]
    core: Names
    """The attributes that are in every reduct. It is exact even when the list is partial."""
    clauses: tuple[Names, ...] | None
    """The discernibility function after absorption, or None if the search stopped before it was known."""
    partial: bool
    """Whether the budget ran out, so that there may be more reducts."""
    smallest_is_certain: bool

    def __len__(self) -> int:
        return len(self.reducts)

    def __iter__(self) -> Iterator[Names]:
        return iter(self.reducts)

    def __getitem__(self, index: int) -> Names:
        return self.reducts[index]

    def __repr__(self) -> str:
        return f"<Reducts: {'a partial list of' if self.partial else 'all'} {len(self)}>"

    @property
    def smallest(self) -> Names:
        return self.reducts[0]

    @property
    def frequency(self) -> pd.Series:
        """How many of the listed reducts hold each attribute."""
        counts = pd.Series([name for reduct in self for name in reduct], dtype=object).value_counts()
        return counts.reindex(pd.Index(self.names, dtype=object), fill_value=0).rename("reducts")

    @property
    def notes(self) -> tuple[Note, ...]:
        if not self.partial:
            return ()
        return (
            Note(
                "partial_reducts",
                "This list is partial: the budget ran out after {count:,} reducts.",
                count=len(self),
            ),
        )


def all_reducts(
    X: Any,
    y: Any,
    *,
    sample_weight: Any = None,
    notion: str = "discernibility",
    missing: str = "value",
    limit: int | None = MOST_REDUCTS,
    seconds: float | None = MOST_SECONDS,
    progress: Progress = no_progress,
) -> Reducts:
    """Every minimal set of columns that tells the classes apart as all of them do. Nothing is discretised.

    Parameters
    ----------
    notion : {"discernibility", "positive"}
        Keep apart every two rows of different classes that differ at all, or keep only the positive
        region. The two agree on a consistent table.
    missing : {"value", "any", "drop", "fill"}
        A missing cell is a value of its own, matches anything, drops its row or counts as the mode.
    limit, seconds
        The budget; None lifts it. If it runs out, the result's `partial` is true and a warning says so.

    Examples
    --------
    >>> list(all_reducts([[0, 0, 0], [0, 1, 1], [1, 1, 1]], ["no", "yes", "no"]))
    [('x0', 'x1'), ('x0', 'x2')]
    """
    matches_anything = missing == "any"
    table = discretize(X, y, sample_weight, cutting=UNCUT, missing="value" if matches_anything else missing)
    found = find_reducts(table, notion, matches_anything, limit, seconds, progress)
    for note in found.notes:
        warnings.warn(note, stacklevel=2)
    return found


def discernibility(table: DiscreteTable, notion: str, missing_matches_anything: bool) -> Discernibility:
    """The matrix of a table's merged records."""
    check_notion(notion)
    wildcards = [s.missing_level if missing_matches_anything and s.has_missing else -1 for s in table.scales]
    return Discernibility(table.records, notion, tuple(wildcards))


def find_reducts(
    table: DiscreteTable,
    notion: str = "discernibility",
    missing_matches_anything: bool = False,
    limit: int | None = MOST_REDUCTS,
    seconds: float | None = MOST_SECONDS,
    progress: Progress = no_progress,
) -> Reducts:
    """`all_reducts` for a table that is coded already."""
    if not all(amount is None or (isinstance(amount, Real) and amount > 0) for amount in (limit, seconds)):
        raise RoughLabError("reduct_budget", "The most reducts and the most seconds must be above 0.")
    started, limit_, allowed = monotonic(), limit or inf, seconds or inf
    search = _Search(discernibility(table, notion, missing_matches_anything), started + allowed, progress)
    complete = search.list_all(limit_, started + _SHARE_FOR_LISTING * allowed)
    certain = complete or search.shrink(min(started + allowed, 2 * monotonic() - started + 1))
    reducts = sorted(search.found, key=lambda reduct: (len(reduct), reduct))[: limit and int(limit)]
    clauses = search.function() if complete or search.is_absorbed else None
    progress(1.0)

    def named(attributes: Sequence[int]) -> Names:
        return tuple(names[a] for a in attributes)

    names = table.names
    return Reducts(
        names,
        tuple(map(named, reducts)),
        named(search.core),
        None if clauses is None else tuple(named(members(clause)) for clause in clauses),
        not complete,
        certain,
    )


class _OutOfBudgetError(Exception):
    pass


class _Search:
    """Lists the minimal sets that meet every clause.

    Comparing all pairs of a large table is slow, and nearly all their clauses are absorbed. So there we
    list the hitting sets of the clauses known so far and test each by a partition. One that passes is a
    reduct; one that fails shows new clauses. When a whole round passes, the list is complete.
    """

    def __init__(self, matrix: Discernibility, deadline: float, progress: Progress) -> None:
        self._progress, self._shown = progress, 0.0
        self._n_attributes = len(matrix.records.sizes)
        self.found: set[tuple[int, ...]] = set()
        has_wildcards = max(matrix.wildcards) >= 0
        self.knows_every_clause = has_wildcards or matrix.n_pairs <= _FEW_PAIRS
        # Among very many attributes few clauses absorb others, and finding them takes quadratic time.
        self.is_absorbed = self.knows_every_clause and (
            self._n_attributes <= _FEW_ATTRIBUTES or matrix.n_pairs > _FEW_PAIRS
        )
        if self.knows_every_clause:
            clauses = self._every_clause(matrix, deadline if matrix.n_pairs > _FEW_PAIRS else inf)
            self.core = members(sum(clause for clause in clauses if clause.bit_count() == 1))
        else:
            records = made_consistent(matrix.records, matrix.notion)
            self.core = tuple(self._indispensable(Mixed.of(records), records.attributes))
            self._beyond_core = Mixed.of(records, self.core)
            # So that even the least budget gives a good reduct.
            self.found.add(GreedySearch(records, first=self.core).reduct())
            clauses = [1 << a for a in self.core]
        self._clauses = Clauses(self._n_attributes, clauses)

    def list_all(self, limit: float, deadline: float) -> bool:
        """Find reducts until there are more than `limit`. Returns whether there are no others."""
        with suppress(_OutOfBudgetError):
            return all(len(self.found) <= limit for _ in self._reducts(deadline, limit, smaller_only=False))
        return False

    def shrink(self, deadline: float) -> bool:
        """Look for ever smaller reducts. Returns whether there is none smaller than the best found."""
        with suppress(_OutOfBudgetError):
            for _ in self._reducts(deadline, inf, smaller_only=True):
                pass
            return True
        return False

    def function(self) -> list[int]:
        clauses = self._clauses.clauses
        if not self.is_absorbed:
            clauses = as_clauses(absorb(as_words(as_flags(clauses, self._n_attributes))))
        return sorted(clauses, key=clause_order)

    def _every_clause(self, matrix: Discernibility, deadline: float) -> list[int]:
        if not self.is_absorbed:
            return sorted(matrix.function(), key=int.bit_count)

        def report(share: float) -> None:
            if monotonic() > deadline or matrix.n_pairs * self._n_attributes > MOST_COMPARISONS:
                raise RoughLabError(
                    "too_many_pairs",
                    "If missing cells match anything, all {pairs:,} pairs of rows must be compared, which "
                    "takes too long. Use fewer rows, or treat missing cells another way.",
                    pairs=matrix.n_pairs,
                )
            self._report(0.5 * share)

        report(0.0)
        return matrix.absorbed(report)

    def _reducts(self, deadline: float, limit: float, smaller_only: bool) -> Iterator[tuple[int, ...]]:
        started, base = monotonic(), self._shown
        smallest = min(map(len, self.found), default=inf)

        def may_visit(size: int, done: float) -> bool:
            now = monotonic()
            if now > deadline and self.found:
                raise _OutOfBudgetError
            used = max((now - started) / max(deadline - started, 1e-9), len(self.found) / limit)
            self._report(base + (1 - base) * max(used, done * self.knows_every_clause))
            return not smaller_only or size < smallest

        failures = 1
        while failures:
            failures = 0
            for candidate in self._clauses.hitting_sets(may_visit):
                if candidate in self.found:
                    continue
                if self.knows_every_clause or self._passes(candidate):
                    self.found.add(candidate)
                    smallest = min(smallest, len(candidate))
                    yield candidate
                elif (failures := failures + 1) > 4 + len(self.found):
                    # The round runs on too few clauses to be worth finishing. On a wide table many rounds
                    # end so, and would leave nothing to show if we did not complete their last try.
                    completed = GreedySearch(self._beyond_core.records, first=candidate).reduct()
                    self.found.add(completed)
                    smallest = min(smallest, len(completed))
                    yield completed
                    break

    def _passes(self, candidate: tuple[int, ...]) -> bool:
        """Whether a hitting set is a reduct. If not, some of the clauses that it misses become known."""
        if not self._clauses.are_met_by(candidate):
            return False
        mixed = self._beyond_core.refine([a for a in candidate if a not in self.core])
        if not len(mixed):
            return True
        # Records are sorted, so neighbours in a block differ little and give short clauses.
        order = np.argsort(mixed.blocks.labels, kind="stable")
        blocks, decisions, rows = mixed.blocks.labels[order], mixed.decisions[order], mixed.rows[order]
        clashes = np.flatnonzero((blocks[1:] == blocks[:-1]) & (decisions[1:] != decisions[:-1]))
        clashes = clashes[:: -(-len(clashes) // _PAIRS_READ)]
        codes = mixed.records.codes
        differs = codes.take(rows[clashes], axis=1) != codes.take(rows[clashes + 1], axis=1)
        self._clauses.extend(as_clauses(absorb(as_words(differs), _CLAUSES_LEARNT)))
        return False

    def _indispensable(self, given: Mixed, attributes: Sequence[int]) -> Iterator[int]:
        """Those of `attributes` that the rest cannot do without, `given` being split by all others."""
        self._report(0.0)
        if len(given) and len(attributes) == 1:
            yield attributes[0]
        elif len(given):
            early, late = attributes[: len(attributes) // 2], attributes[len(attributes) // 2 :]
            yield from self._indispensable(given.refine(late), early)
            yield from self._indispensable(given.refine(early), late)

    def _report(self, share: float) -> None:
        self._shown = min(1.0, max(self._shown, share))
        self._progress(self._shown)
