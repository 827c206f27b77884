"""Trying one choice of cuts: reducts and rules from one part of the training rows, scored on the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from roughlab.arrays import Ints
from roughlab.discretize.cutting import LEVEL_COUNT_METHODS
from roughlab.discretize.discrete_table import UNCUT, DiscreteTable, as_frame, discretize
from roughlab.messages import Progress, no_progress, progress_span
from roughlab.mutual_information.reduction import reduce_rules
from roughlab.options import Options
from roughlab.roughset.greedy_reduct import GreedySearch
from roughlab.roughset.records import Records
from roughlab.rules.prediction import classify

MOST_RECORDS = 30_000
"""The search looks at a sample of this many distinct rows. The final rules come from all of them."""

Levels = tuple[int, ...]
"""The number of intervals of each attribute. It means nothing for one that is not searched."""


@dataclass(frozen=True)
class Trial:
    levels: Levels
    reduct: tuple[int, ...]
    accuracy: float


@dataclass(frozen=True, eq=False)
class Task:
    """All that a worker needs for a trial."""

    levels: Levels
    training: DiscreteTable
    held_out: pd.DataFrame
    answers: Records
    n_reducts: int

    def run(self, progress: Progress = no_progress) -> Trial:
        """The most accurate of a few reducts; of equals, the smallest."""
        trials, reducts = [], self._reducts(progress_span(progress, 0, 0))
        for done, reduct in enumerate(reducts):
            span = progress_span(progress, done / len(reducts), (done + 1) / len(reducts))
            trials.append(Trial(self.levels, reduct, self._accuracy(reduct, span)))
        return max(trials, key=lambda trial: (trial.accuracy, -len(trial.reduct)))

    def _reducts(self, progress: Progress) -> list[tuple[int, ...]]:
        """The greedy reduct, and those found when one of its first choices is put off to the last."""
        records = self.training.records
        greedy = GreedySearch(records, progress=progress)
        others = [
            GreedySearch(records, last=[a], progress=progress) for a in greedy.order[: self.n_reducts - 1]
        ]
        return list(dict.fromkeys(search.reduct() for search in [greedy, *others]))

    def _accuracy(self, reduct: Sequence[int], progress: Progress) -> float:
        predicted = classify(reduce_rules(self.training, reduct, progress).rules, self.held_out).decisions
        return round(
            float(self.answers.weights @ (predicted == self.answers.decisions)) / self.answers.total, 12
        )


class Bench:
    """A table cut into any number of intervals, and its one split for validation.

    Cuts see no decision, so they are placed once, on all the training rows: what is validated is what is
    returned.
    """

    def __init__(self, X: Any, y: Any, weights: Any, options: Options, share: float, seed: int) -> None:
        cutting = options.default_cutting
        if cutting.method not in LEVEL_COUNT_METHODS:
            cutting = replace(cutting, method="robust")
        self._data, self._options = (X, y, weights), replace(options, cutting=cutting)
        self.cutting = cutting
        self._tables: dict[int, DiscreteTable] = {}
        scales = self._uniform(2).scales
        self.names = self._uniform(2).names
        self.searched = tuple(
            a
            for a, scale in enumerate(scales)
            if scale.cuts is not None and scale.name not in options.columns
        )
        raw = discretize(X, y, weights, cutting=UNCUT, missing=options.missing).without(options.exclude)
        row_of_record = np.empty(len(raw.records), np.intp)
        row_of_record[raw.record_of_row] = np.arange(len(raw.rows))
        training, held_out = _split(raw, share, seed)
        self._training_rows, self._training_weights = row_of_record[training], raw.records.weights[training]
        self._held_out = as_frame(X).iloc[raw.positions[row_of_record[held_out]]][list(self.names)]
        self.answers = raw.records.project([]).take(held_out)

    def table(self, levels: Levels) -> DiscreteTable:
        """The whole table, with each searched attribute in its own number of intervals."""
        sources = [self._uniform(k if a in self.searched else 2) for a, k in enumerate(levels)]
        scales = tuple(source.scales[a] for a, source in enumerate(sources))
        codes = np.stack([source.rows.codes[a] for a, source in enumerate(sources)])
        rows = replace(sources[0].rows, codes=codes, sizes=tuple(scale.size for scale in scales))
        return replace(sources[0], scales=scales, rows=rows)

    def task(self, levels: Levels, n_reducts: int) -> Task:
        table = self.table(levels)
        rows = replace(table.rows.take(self._training_rows), weights=self._training_weights)
        training = replace(table, rows=rows, positions=table.positions[self._training_rows])
        return Task(levels, training, self._held_out, self.answers, n_reducts)

    def _uniform(self, k: int) -> DiscreteTable:
        if k not in self._tables:
            options = replace(self._options, cutting=replace(self.cutting, levels=k))
            self._tables[k] = options.discretize(*self._data).without(options.exclude)
        return self._tables[k]


def _split(raw: DiscreteTable, share: float, seed: int) -> tuple[Ints, Ints]:
    """Training and validation records, class by class. Equal rows stay together, and no class loses its
    last training record. A table too small to spare any is validated on itself."""
    records, random = raw.records, np.random.default_rng(seed)
    sampled = min(1.0, MOST_RECORDS / len(records))
    training, held_out = [], []
    for decision in range(records.n_classes):
        own = random.permutation(np.flatnonzero(records.decisions == decision))
        own = own[: ceil(sampled * len(own))]
        n_held_out = min(round(share * len(own)), len(own) - 1)
        held_out.append(own[:n_held_out])
        training.append(own[n_held_out:])
    return np.concatenate(training), np.concatenate(held_out if any(map(len, held_out)) else training)
