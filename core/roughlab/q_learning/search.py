"""The search for each measurement's number of intervals: uniform cuts, Q-learning, then a local search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import pandas as pd
from joblib import effective_n_jobs

from roughlab.arrays import Floats
from roughlab.discretize.cutting import Cutting
from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.messages import Progress, no_progress, progress_span
from roughlab.mutual_information.reduction import reduce_rules
from roughlab.options import Options
from roughlab.parallel import run_jobs
from roughlab.q_learning.matrices import (
    best_actions,
    final_reward_matrix,
    q_matrix,
    relative_thresholds,
    reward_matrix,
)
from roughlab.q_learning.plan import Plan
from roughlab.q_learning.trials import Bench, Levels, Trial
from roughlab.roughset.greedy_reduct import GreedySearch
from roughlab.rules.rule_set import RuleSet

_PATIENCE = 2
# Fixed, so that the number of workers never changes which cuts are tried.
_TRIALS_IN_A_ROUND = 4


@dataclass(frozen=True, eq=False)
class CutSearch:
    """Every step. Accuracies are those of the validation part, on which the cuts were chosen."""

    table: DiscreteTable
    """The training table under the chosen cuts."""
    cutting: Cutting
    searched: tuple[int, ...]
    held_out: Floats
    """The weight of each class in the validation part."""
    uniform: dict[int, Trial]
    thresholds: tuple[float, float]
    rewards: pd.DataFrame
    final_rewards: pd.DataFrame
    q: pd.DataFrame
    plain: Trial
    """The cuts that the Q matrix gives."""
    chosen: Trial
    reduct: tuple[int, ...]
    rules: RuleSet

    @property
    def best_k(self) -> int:
        return _best_k(self.uniform)

    def accuracies(self) -> pd.Series:
        return pd.Series(
            {k: trial.accuracy for k, trial in self.uniform.items()}, name="accuracy"
        ).rename_axis("k")

    def cuttings(self) -> dict[Any, Cutting]:
        """The chosen cuts as typed ones, which any classifier's `cuts` and `Options.columns` take."""
        scales = (self.table.scales[a] for a in self.searched)
        return {scale.name: replace(self.cutting, method="typed", cuts=scale.cuts or ()) for scale in scales}


def _best_k(uniform: dict[int, Trial]) -> int:
    return max(uniform, key=lambda k: uniform[k].accuracy)


class _Trials:
    """Runs trials side by side, and each only once."""

    def __init__(self, bench: Bench, plan: Plan) -> None:
        self.bench, self.plan = bench, plan
        self._done: dict[Levels, Trial] = {}

    def run(self, choices: Sequence[Levels], progress: Progress = no_progress) -> list[Trial]:
        new = [levels for levels in dict.fromkeys(choices) if levels not in self._done]
        jobs = [self.bench.task(levels, self.plan.n_reducts).run for levels in new]
        self._done.update(zip(new, run_jobs(jobs, self.plan.n_jobs, progress), strict=True))
        return [self._done[levels] for levels in choices]

    def uniform(self, progress: Progress) -> dict[int, Trial]:
        """k = 2, 3, … until accuracy has not risen for two successive k."""
        found: dict[int, Trial] = {}
        ks = range(2, (self.plan.max_levels if self.bench.searched else 2) + 1)
        at_once = min(effective_n_jobs(self.plan.n_jobs), _TRIALS_IN_A_ROUND)
        for start in range(0, len(ks), at_once):
            batch = ks[start : start + at_once]
            shares = (done / (done + _PATIENCE + 1) for done in (start, start + len(batch)))
            trials = self.run([(k,) * len(self.bench.names) for k in batch], progress_span(progress, *shares))
            for k, trial in zip(batch, trials, strict=True):
                found[k] = trial
                if k - _best_k(found) >= _PATIENCE:
                    return found
        return found

    def refined(self, best: Trial, progress: Progress) -> Trial:
        """Change one attribute's k at a time, keeping each change that validates better."""
        tried: set[tuple[int, int]] = set()
        while len(tried) < self.plan.max_trials and best.accuracy < 1:
            untried = (move for move in self._moves(best) if move not in tried)
            moves = list(islice(untried, min(_TRIALS_IN_A_ROUND, self.plan.max_trials - len(tried))))
            if not moves:
                break
            tried.update(moves)
            start, end = (done / self.plan.max_trials for done in (len(tried) - len(moves), len(tried)))
            choices = [(*best.levels[:a], k, *best.levels[a + 1 :]) for a, k in moves]
            trials = self.run(choices, progress_span(progress, start, end))
            best = max([best, *trials], key=lambda trial: trial.accuracy)
        return best

    def _moves(self, trial: Trial) -> Iterator[tuple[int, int]]:
        """Attributes with a new k: long strides, short ones, then any. The reduct's attributes come first."""
        in_use = [a for a in self.bench.searched if a in trial.reduct]
        strides = [lambda k: 2 * k, lambda k: k // 2, lambda k: k + 1, lambda k: k - 1]
        unused = [a for a in self.bench.searched if a not in trial.reduct]
        for stride, attributes in [*((stride, in_use) for stride in strides), (strides[0], unused)]:
            for a in attributes:
                k = min(max(stride(trial.levels[a]), 2), self.plan.max_levels)
                if k != trial.levels[a]:
                    yield a, k
        yield from (
            (a, k) for k in range(2, self.plan.max_levels + 1) for a in in_use if k != trial.levels[a]
        )


def search_cuts(
    X: Any, y: Any, weights: Any, options: Options, plan: Plan | None = None, progress: Progress = no_progress
) -> CutSearch:
    """Choose cuts for every measurement that `options.columns` does not fix, and find rules under them."""
    plan = plan or Plan()
    bench = Bench(X, y, weights, options, plan.validation_fraction, plan.random_state)
    trials = _Trials(bench, plan)
    uniform = trials.uniform(progress_span(progress, 0, 0.25))
    accuracies = {k: trial.accuracy for k, trial in uniform.items()}
    thresholds = plan.thresholds or relative_thresholds(accuracies.values())
    reducts = {k: [bench.names[a] for a in trial.reduct] for k, trial in uniform.items()}
    rewards = reward_matrix(reducts, accuracies, bench.names, thresholds)
    final_rewards = final_reward_matrix(rewards)
    q = q_matrix(final_rewards, plan.gamma)
    actions, best_k = best_actions(q), _best_k(uniform)
    levels = (
        actions.get(name, best_k) if a in bench.searched else best_k for a, name in enumerate(bench.names)
    )
    chosen = plain = trials.run([tuple(levels)])[0]
    if plan.refine:
        start = max(plain, uniform[best_k], key=lambda trial: trial.accuracy)
        chosen = trials.refined(start, progress_span(progress, 0.25, 0.9))
    table = bench.table(chosen.levels)
    reduct = GreedySearch(table.records, first=chosen.reduct).reduct()
    rules = reduce_rules(table, reduct, progress_span(progress, 0.9, 1)).rules
    return CutSearch(
        table,
        bench.cutting,
        bench.searched,
        bench.answers.class_weights,
        uniform,
        thresholds,
        rewards,
        final_rewards,
        q,
        plain,
        chosen,
        reduct,
        rules,
    )


def find_rules(X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress) -> RuleSet:
    return search_cuts(X, y, weights, options, progress=progress).rules
