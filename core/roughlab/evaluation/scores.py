"""Answers set against the truth: counts for each fold, and the measures of all folds together."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan, sqrt
from typing import Any, Self

import numpy as np

from roughlab.arrays import Floats
from roughlab.evaluation.folds import Sample
from roughlab.evaluation.learners import Answers

FALSE_ALARM_RATES = np.linspace(0, 1, 201)
"""Where ROC curves are read, so that those of several folds can be averaged."""
_Z_95 = 1.959964


@dataclass(frozen=True, eq=False)
class Score:
    """How one learner did on held-out rows. Every sum is weighted."""

    classes: tuple[Any, ...]
    confusion: Floats
    """A row for each true class, a column for each answer."""
    cases: int
    matched_weight: float
    decided_weight: float
    decided_correct: float
    fold_accuracies: tuple[float, ...]
    fold_rules: tuple[int, ...]
    fold_lengths: tuple[float, ...]
    pairs: Floats
    """For each class, the pairs of a member and a non-member that shared a fold. Scores from two folds
    come from two models, so they are never ranked against each other."""
    ordered_pairs: Floats
    detections: Floats
    """For each class, the detection rate at each of `FALSE_ALARM_RATES`, times `pairs`."""

    @classmethod
    def of(cls, answers: Answers, test: Sample) -> Self:
        n, weights = len(test.classes), test.weights
        confusion = np.bincount(test.decisions * n + answers.decisions, weights, n * n).reshape(n, n)
        pairs, ordered, detections = zip(
            *(_roc(answers.probabilities[:, code], test.decisions == code, weights) for code in range(n)),
            strict=True,
        )
        return cls(
            test.classes,
            confusion.astype(float),
            int(test.cases.sum()),
            float(weights[answers.matched].sum()),
            float(weights[answers.decided].sum()),
            float(weights[answers.decided & (answers.decisions == test.decisions)].sum()),
            (float(confusion.trace() / confusion.sum()),),
            (answers.rules,),
            (answers.length,),
            np.array(pairs),
            np.array(ordered),
            np.array(detections),
        )

    @classmethod
    def pooled(cls, folds: Sequence[Self]) -> Self:
        """Sums are added, and what is kept for each fold is joined."""
        totals = dict(vars(folds[0]))
        for fold in folds[1:]:
            totals = {name: total + getattr(fold, name) for name, total in totals.items()}
        totals["classes"] = folds[0].classes
        return cls(**totals)

    @property
    def total(self) -> float:
        return float(self.confusion.sum())

    @property
    def accuracy(self) -> float:
        """Over all rows: one that is deferred or unmatched counts with its likeliest class."""
        return float(self.confusion.trace()) / self.total

    @property
    def spread(self) -> float:
        """The standard deviation of accuracy among folds; for a single test, its standard error."""
        if len(self.fold_accuracies) > 1:
            return float(np.std(self.fold_accuracies, ddof=1))
        return sqrt(max(0.0, self.accuracy * (1 - self.accuracy)) / self.cases)

    @property
    def recall(self) -> Floats:
        """For each class; NaN where it has no held-out row."""
        return _ratio(self.confusion.diagonal(), self.confusion.sum(axis=1))

    @property
    def precision(self) -> Floats:
        return _ratio(self.confusion.diagonal(), self.confusion.sum(axis=0))

    @property
    def class_f1(self) -> Floats:
        return _ratio(2 * self.confusion.diagonal(), self.confusion.sum(axis=0) + self.confusion.sum(axis=1))

    @property
    def class_auc(self) -> Floats:
        """The area under the ROC curve of each class against the rest."""
        return _ratio(self.ordered_pairs, self.pairs)

    @property
    def roc(self) -> Floats:
        """For each class, the detection rate at each of `FALSE_ALARM_RATES`."""
        return _ratio(self.detections, self.pairs[:, None])

    @property
    def balanced_accuracy(self) -> float:
        return _mean(self.recall)

    @property
    def f1(self) -> float:
        return _mean(self.class_f1)

    @property
    def auc(self) -> float:
        return _mean(self.class_auc)

    @property
    def matched(self) -> float:
        return self.matched_weight / self.total

    @property
    def deferred(self) -> float:
        """The share of rows that rival rules defer or no rule matches."""
        return max(0.0, 1 - self.decided_weight / self.total)

    @property
    def decided_accuracy(self) -> float:
        return self.decided_correct / self.decided_weight if self.decided_weight else nan

    @property
    def decided_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of `decided_accuracy`."""
        share, n = self.decided_accuracy, self.cases * (1 - self.deferred)
        if not self.decided_weight:
            return nan, nan
        reach = _Z_95 * sqrt(n * share * (1 - share) + _Z_95**2 / 4)
        low, high = ((n * share + _Z_95**2 / 2 + side) / (n + _Z_95**2) for side in (-reach, reach))
        return low, high

    @property
    def rules(self) -> float:
        """The mean number of rules in a fold's model; for trees, of leaves."""
        return float(np.mean(self.fold_rules))

    @property
    def length(self) -> float:
        return float(np.mean(self.fold_lengths))

    @property
    def majority_share(self) -> float:
        """The accuracy of always answering the commonest class of the held-out rows."""
        return float(self.confusion.sum(axis=1).max()) / self.total

    @property
    def beats_majority(self) -> bool:
        """Whether accuracy is above `majority_share` by more than chance explains (McNemar's test, 5%)."""
        counts = self.confusion * self.cases / self.total
        commonest = counts.sum(axis=1).argmax()
        wins = counts.trace() - counts[commonest, commonest]
        losses = counts[commonest].sum() - counts[commonest, commonest]
        return bool(wins - losses - 1 > _Z_95 * sqrt(wins + losses))


def _roc(scores: Floats, is_member: np.ndarray, weights: Floats) -> tuple[float, float, Floats]:
    """One class's `pairs`, `ordered_pairs` and `detections` in one fold."""
    ranks = np.unique(-scores.round(8), return_inverse=True)[1]
    hits, alarms = (
        np.append(0.0, np.bincount(ranks, weights * side).cumsum()) for side in (is_member, ~is_member)
    )
    detections = np.interp(FALSE_ALARM_RATES * alarms[-1], alarms, hits) * alarms[-1]
    return hits[-1] * alarms[-1], float(np.trapezoid(hits, alarms)), detections


def _ratio(parts: Floats, wholes: Floats) -> Floats:
    return np.divide(parts, wholes, out=np.full(parts.shape, nan), where=wholes > 0)


def _mean(values: Floats) -> float:
    """Over the classes for which the measure exists."""
    return nan if np.isnan(values).all() else float(np.nanmean(values))
