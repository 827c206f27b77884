"""The paper's reward and Q matrices. Each has a row for each k and a column for each attribute."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from roughlab.roughset.thresholds import reaches


def relative_thresholds(accuracies: Collection[float]) -> tuple[float, float]:
    """The points that part the range of the accuracies seen into thirds."""
    worst, best = min(accuracies), max(accuracies)
    return worst + (best - worst) / 3, best - (best - worst) / 3


def reward_matrix(
    reducts: Mapping[int, Collection[Any]],
    accuracies: Mapping[int, float],
    names: Sequence[Any],
    thresholds: tuple[float, float],
) -> pd.DataFrame:
    """−1, 0 or 1 as that k's accuracy is low, middling or high; NaN (the paper's NR) outside its reduct."""
    rewards = {k: sum(reaches(accuracy, bar) for bar in thresholds) - 1 for k, accuracy in accuracies.items()}
    cells = [[rewards[k] if name in reduct else np.nan for name in names] for k, reduct in reducts.items()]
    return pd.DataFrame(cells, pd.Index(list(reducts), name="k"), list(names), dtype=float)


def final_reward_matrix(rewards: pd.DataFrame) -> pd.DataFrame:
    """Without the attributes that are in no reduct, and with −1 for the other NR."""
    return rewards.dropna(axis=1, how="all").fillna(-1.0)


def q_matrix(final_rewards: pd.DataFrame, gamma: float) -> pd.DataFrame:
    """Q(k, a) = R(k, a) + γ · max Q(k + 1, ·). A cell of −1 is no action, and is NaN here."""
    q = final_rewards.where(final_rewards >= 0).to_numpy(float, copy=True)
    for row in reversed(range(len(q) - 1)):
        q[row] += gamma * np.nan_to_num(q[row + 1]).max(initial=0.0)
    return pd.DataFrame(q, final_rewards.index, final_rewards.columns)


def best_actions(q: pd.DataFrame) -> dict[Any, int]:
    """For each attribute that has an action, the k of its highest Q; of equals, the smallest."""
    return {name: int(column.round(12).idxmax()) for name, column in q.items() if column.notna().any()}
