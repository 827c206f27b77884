"""How the greedy reduct shrinks as the tolerance ε grows."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import Any

import numpy as np
import pandas as pd

from roughlab.discretize.discrete_table import UNCUT, DiscreteTable, discretize
from roughlab.messages import Progress, no_progress, progress_span
from roughlab.roughset.greedy_reduct import GreedySearch
from roughlab.roughset.mixed import Mixed
from roughlab.roughset.partition import tally
from roughlab.roughset.records import Records
from roughlab.roughset.thresholds import reaches


@dataclass(frozen=True)
class Step:
    """`greedy_reduct` gives `reduct` for every ε with ``start <= ε < end``."""

    start: float
    end: float
    reduct: tuple[Any, ...]
    accuracy: float
    """Leave-one-out: how often the other rows of a row's block name its class."""

    @property
    def epsilon(self) -> float:
        """A short number well inside the step, or 0 for the exact reduct."""
        if self.start == 0:
            return 0.0
        middle = (self.start + self.end) / 2
        return round(middle, max(2, ceil(-np.log10(self.end - self.start)) + 1))


@dataclass(frozen=True)
class EpsilonCurve:
    steps: tuple[Step, ...]
    baseline: float
    """The share of the commonest class."""
    total: float

    def at(self, epsilon: float) -> Step:
        return next(step for step in reversed(self.steps) if step.start <= epsilon)

    @property
    def suggested(self) -> Step:
        """The smallest reduct whose accuracy is within one standard error of the best."""
        best = max(step.accuracy for step in self.steps)
        error = sqrt(max(best * (1 - best), 0.0) / max(self.total, 1.0))
        good = (step for step in self.steps if reaches(step.accuracy, best - error))
        return min(good, key=lambda step: (len(step.reduct), -step.accuracy))

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            [(s.start, s.end, s.epsilon, len(s.reduct), s.accuracy, s.reduct) for s in self.steps],
            columns=["start", "end", "epsilon", "size", "accuracy", "reduct"],
        )


def epsilon_curve(
    X: Any, y: Any, *, sample_weight: Any = None, progress: Progress = no_progress
) -> EpsilonCurve:
    """The result of `greedy_reduct` for every ε, and which ε sheds the noise. Nothing is discretised."""
    return curve_of(discretize(X, y, sample_weight, cutting=UNCUT), progress)


def curve_of(table: DiscreteTable, progress: Progress = no_progress) -> EpsilonCurve:
    """`epsilon_curve` for a table that is coded already."""
    records = table.records
    search = GreedySearch(records, progress=progress_span(progress, 0, 0.2))
    most = max(1, len(search.order))
    starts: list[tuple[float, tuple[int, ...]]] = []
    epsilon = 0.0
    while epsilon < 1:
        reduct, next_epsilon = _reduct_and_end(search, epsilon)
        if not starts or reduct != starts[-1][1]:
            starts.append((epsilon, reduct))
        progress(0.8 - 0.6 * len(reduct) / most)
        epsilon = next_epsilon
    steps: list[Step] = []
    for (start, reduct), end in zip(starts, [start for start, _ in starts[1:]] + [1.0], strict=True):
        steps.append(
            Step(start, end, tuple(table.names[a] for a in reduct), _held_out_accuracy(records, reduct))
        )
        progress(0.8 + 0.2 * len(steps) / len(starts))
    return EpsilonCurve(tuple(steps), float(records.class_weights.max()) / records.total, records.total)


def _reduct_and_end(search: GreedySearch, epsilon: float) -> tuple[tuple[int, ...], float]:
    """The reduct, and the least loss that was turned down: below that, no decision on the way changes."""
    refused = [1.0]

    def suffices(mixed: Mixed) -> bool:
        loss = search.loss(mixed)
        if loss > epsilon:
            refused.append(loss)
        return loss <= epsilon

    return search.needed(suffices), min(refused)


def _held_out_accuracy(records: Records, attributes: tuple[int, ...]) -> float:
    """Each row is given the commonest class among the others of its block, sharing the credit in a tie,
    or of the table if it is alone."""
    counts = tally(records, attributes)
    one_row = min(1.0, float(records.weights.min()))
    top = (counts.top_share * counts.block_weights)[counts.block]
    is_top = reaches(counts.weight, top)
    # An entry can win only if it leads even without the row held out, so its rivals are the non-leaders.
    sole_top = is_top & (np.bincount(counts.block, is_top)[counts.block] == 1)
    runner_up = np.zeros(counts.blocks.count)
    np.maximum.at(runner_up, counts.block[~sole_top], counts.weight[~sole_top])
    rival, own = runner_up[counts.block], counts.weight - one_row
    n_rivals = np.bincount(counts.block, ~sole_top & reaches(counts.weight, rival))[counts.block]
    credit = (sole_top & reaches(own, rival)) / np.where(reaches(rival, own), n_rivals + 1, 1)
    is_alone = reaches(one_row, counts.block_weights[counts.block])
    credit[is_alone] = counts.decision[is_alone] == records.class_weights.argmax()
    return float(credit @ counts.weight) / records.total
