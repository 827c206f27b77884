"""One reduct, found greedily, exactly or to within a tolerance ε."""

from collections.abc import Callable, Sequence
from functools import cached_property
from numbers import Real
from typing import Any

from roughlab.discretize.discrete_table import UNCUT, discretize
from roughlab.messages import Progress, RoughLabError, no_progress
from roughlab.roughset.entropy import entropy_of, entropy_steps
from roughlab.roughset.mixed import Mixed
from roughlab.roughset.records import Records

# Losses are rounded, so that the order in which weights were summed decides nothing.
_DIGITS = 9


def greedy_reduct(X: Any, y: Any, epsilon: float = 0.0, *, sample_weight: Any = None) -> list[Any]:
    """The names, in column order, of a few columns that tell the classes apart as all of them do.

    Columns are added by conditional entropy, and then each that is not needed is dropped. Nothing is
    discretised, and a missing cell is a value of its own.

    Parameters
    ----------
    epsilon : float, default=0
        The share of the table's information about the decision that may be lost. At 0 the result is one
        of `all_reducts`, which on noisy data keeps columns only to explain the noise.

    Examples
    --------
    >>> greedy_reduct([[0, 0, 5], [0, 1, 5], [1, 0, 5], [1, 1, 5]], ["no", "yes", "no", "yes"])
    ['x1']
    """
    table = discretize(X, y, sample_weight, cutting=UNCUT)
    return [table.names[a] for a in GreedySearch(table.rows).reduct(epsilon)]


class GreedySearch:
    """The greedy reducts of one table, for any ε.

    The loss of attributes B is (H(D | B) − H(D | all)) / (H(D) − H(D | all)). It is 0 only if B tells
    apart all the records of different classes that the whole table does. `order` lists the attributes as
    they were added, and `finest` holds the blocks that they all leave mixed.
    """

    def __init__(
        self,
        records: Records,
        first: Sequence[int] = (),
        last: Sequence[int] = (),
        progress: Progress = no_progress,
    ) -> None:
        """Start from the attributes `first`, and take any of `last` only when the others are used up."""
        self.records = records
        self.unsplit = Mixed.of(records)
        self.order, self.finest = list(first), self.unsplit.refine(first)
        for candidates in ([a for a in records.attributes if a not in first and a not in last], last):
            for attribute, mixed in entropy_steps(self.finest, candidates):
                self.order.append(attribute)
                self.finest = mixed
                progress(1 - len(mixed) / len(records))

    @cached_property
    def _entropy_range(self) -> tuple[float, float]:
        return entropy_of(self.finest), entropy_of(self.unsplit)

    def loss(self, mixed: Mixed) -> float:
        if mixed.is_like(self.finest):
            return 0.0
        least, most = self._entropy_range
        informative = most - least > 10.0**-_DIGITS * self.records.total
        share = (entropy_of(mixed) - least) / (most - least) if informative else 0.0
        return max(round(share, _DIGITS), 10.0**-_DIGITS)

    def reduct(self, epsilon: float = 0.0) -> tuple[int, ...]:
        """The attribute numbers, in column order."""
        if not isinstance(epsilon, Real) or not 0 <= epsilon <= 1:
            raise RoughLabError("epsilon_range", "ε must be from 0 to 1, not {epsilon}.", epsilon=epsilon)
        if epsilon == 0:
            return self.needed(lambda mixed: mixed.is_like(self.finest))
        return self.needed(lambda mixed: self.loss(mixed) <= epsilon)

    def needed(self, suffices: Callable[[Mixed], bool]) -> tuple[int, ...]:
        """What is left of `order` when each attribute that is not needed is dropped, the last added first."""
        if suffices(self.unsplit):
            return ()
        return tuple(sorted(_needed(self.unsplit, self.order, suffices)))


def _needed(given: Mixed, attributes: Sequence[int], suffices: Callable[[Mixed], bool]) -> list[int]:
    """A minimal part of `attributes` that suffices beside `given`, which alone does not.

    Halving (Junker's QuickXplain) shares the partitions that dropping one at a time would make anew.
    """
    if len(attributes) == 1:
        return list(attributes)
    half = (len(attributes) + 1) // 2
    early, late = attributes[:half], attributes[half:]
    with_early = given.refine(early)
    kept = [] if suffices(with_early) else _needed(with_early, late, suffices)
    with_kept = given.refine(kept)
    return kept if kept and suffices(with_kept) else _needed(with_kept, early, suffices) + kept
