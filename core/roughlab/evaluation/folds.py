"""Stratified folds that depend neither on the order of the rows nor on whether copies are weights."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from roughlab.arrays import Floats, Ints
from roughlab.discretize.discrete_table import as_frame, discretize
from roughlab.discretize.distinct import distinct
from roughlab.messages import RoughLabError
from roughlab.roughset.partition import group_columns

MOST_FOLDS = 1_000
MOST_CLASSES = 1_000
_MOST_DRAWN_EXACTLY = 10**9  # NumPy's limit for drawing without replacement.


@dataclass(frozen=True, eq=False)
class Sample:
    """Raw rows with their classes and weights."""

    X: pd.DataFrame
    decisions: Ints
    """Indices into `classes`."""
    classes: tuple[Any, ...]
    weights: Floats
    is_counted: bool
    """Whether the weights are whole numbers, so that a row stands for that many cases."""

    @property
    def y(self) -> pd.Series:
        return pd.Series(pd.Index(self.classes)[self.decisions], index=self.X.index)

    @property
    def cases(self) -> Ints:
        """How many separate observations each row is."""
        return self.weights.astype(np.int64) if self.is_counted else np.ones(len(self.weights), np.int64)

    def weighted(self, weights: Floats) -> Self:
        """The same rows with other weights, without those that have none."""
        kept = np.flatnonzero(weights > 0)
        return replace(self, X=self.X.iloc[kept], decisions=self.decisions[kept], weights=weights[kept])


class Fold(NamedTuple):
    """The `weights` of some `rows` of a sample are held out."""

    sample: Sample
    rows: Ints
    weights: Floats

    def split(self) -> tuple[Sample, Sample]:
        """What is left to learn from, and what is held out."""
        held = np.zeros(len(self.sample.weights))
        held[self.rows] = self.weights
        return self.sample.weighted(self.sample.weights - held), self.sample.weighted(held)


def plain_sample(X: Any, y: Any, weights: Any = None) -> Sample:
    """The rows of positive weight."""
    frame = as_frame(X)
    # The decisions and weights are checked and coded as for any fit, but no condition is looked at.
    coded = discretize(np.zeros((len(frame), min(1, frame.shape[1])), np.int8), y, weights)
    if len(coded.classes) > MOST_CLASSES:
        raise RoughLabError(
            "too_many_classes",
            "The decision has {count:,} values; validation takes at most {most:,}. Is it the right column?",
            count=len(coded.classes),
            most=MOST_CLASSES,
        )
    rows = coded.rows
    is_counted = bool((rows.weights == rows.weights.round()).all() and rows.total < 2**53)
    return Sample(frame.iloc[coded.positions], rows.decisions, coded.classes, rows.weights, is_counted)


def merged_sample(X: Any, y: Any, weights: Any = None) -> Sample:
    """Equal rows merged, then sorted."""
    sample = plain_sample(X, y, weights)
    columns = (distinct(cells) for _name, cells in sample.X.items())
    equal = group_columns(((column.codes, len(column.values) + 1) for column in columns), len(sample.X))
    equal = equal.refine(sample.decisions, len(sample.classes))
    first = equal.representatives
    return replace(
        sample,
        X=sample.X.iloc[first].reset_index(drop=True),
        decisions=sample.decisions[first],
        weights=equal.sum(sample.weights),
    )


def stratified_folds(sample: Sample, count: int, seed: int = 0) -> list[Fold]:
    """Deal the cases of a merged sample at random, each class evenly. Few cases make fewer folds."""
    if not isinstance(count, Integral) or not 2 <= count <= MOST_FOLDS:
        raise RoughLabError("fold_count", "The number of folds must be from 2 to {most:,}.", most=MOST_FOLDS)
    if not isinstance(seed, Integral) or not 0 <= seed < 2**32:
        raise RoughLabError("seed_range", "The seed must be a whole number from 0 to {most}.", most=2**32 - 1)
    left = sample.cases
    count = min(count, int(left.sum()))
    if count < 2:
        raise RoughLabError("too_few_cases", "There are too few cases to hold some out for validation.")
    random, case_weights = np.random.default_rng(seed), sample.weights / left
    members = [np.flatnonzero(sample.decisions == code) for code in range(len(sample.classes))]
    # Dealing goes on round the folds from one class to the next, so rare classes do not share a fold.
    ends = np.cumsum([0, *(left[rows].sum() for rows in members)])
    folds = []
    for fold in range(count):
        held = np.zeros_like(left)
        for rows, quota in zip(members, np.diff((ends + count - 1 - fold) // count), strict=True):
            held[rows] = left[rows] if fold == count - 1 else _draw(random, left[rows], int(quota))
        left = left - held
        chosen = np.flatnonzero(held)
        folds.append(Fold(sample, chosen, held[chosen] * case_weights[chosen]))
    return folds


def _draw(random: np.random.Generator, copies: Ints, quota: int) -> Ints:
    """How many of each row's `copies` are among `quota` drawn from them all."""
    if copies.sum() < _MOST_DRAWN_EXACTLY:
        return random.multivariate_hypergeometric(copies, quota) if quota else np.zeros_like(copies)
    return random.binomial(copies, quota / copies.sum())
