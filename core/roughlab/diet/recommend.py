"""Foods to suggest from a log: the paper's Pearson filtering, two baselines, and our blend.

Each question costs a few passes over the log's entries; no user × user or food × food matrix is built.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import diags_array

from roughlab.diet.logs import FoodLog, History
from roughlab.diet.nutrients import Amounts
from roughlab.messages import N_, RoughLabError

METHODS = {
    "blend": N_("Blend of habits and similar eaters"),
    "pearson": N_("Pearson filtering (the paper's)"),
    "history": N_("Own history"),
    "popular": N_("Most popular"),
}
REASONS = {
    "habit": N_("Your own habit"),
    "similar": N_("Similar eaters"),
    "popular": N_("Popular with everyone"),
}
NEIGHBOURS = 50
# From `python -m benchmarks.diet_recommending --tune`, which sees none of the people that it reports on.
BLEND_WEIGHTS = {
    "eaten": -6.22,
    "eaten_in_a_short_log": 3.37,
    "recent": 6.59,
    "days": -1.33,
    "second_helpings": -2.78,
    "repeats": 7.57,
    "repeats_squared": -5.63,
    "returns": 4.27,
    "rare": -1.21,
    "companions": 5.65,
    "neighbours": 0.24,
}


@dataclass(frozen=True)
class Pick:
    food: str
    score: float
    reason: str
    """A key of `REASONS`."""
    times_eaten: float
    similar_eaters: int
    """How many of the nearest neighbours eat it."""


@dataclass(frozen=True, eq=False)
class Recommendation:
    picks: tuple[Pick, ...]
    neighbours: dict[str, float]
    """The most similar eaters, with Pearson's r."""
    scores: Amounts
    """For every food of the log; only their order and spacing have meaning."""


class Recommender:
    """Holds what every question about one log shares."""

    def __init__(self, log: FoodLog) -> None:
        self.log = log
        self._totals = log.counts.sum(axis=1)
        self._shares = diags_array(1 / np.maximum(self._totals, 1e-12)) @ log.counts
        self._means = self._shares.sum(axis=1) / len(log.foods)
        squares = (self._shares * self._shares).sum(axis=1)
        spreads = squares - len(log.foods) * self._means**2
        self._spreads = np.sqrt(np.where(spreads > 1e-10 * squares, spreads, np.inf))
        self._eats = (log.counts > 0).astype(float)
        self._eaters = self._eats.sum(axis=0)
        self._by_popularity = np.argsort(-self._eaters, kind="stable")
        self._servings = log.counts.sum(axis=0)
        # Each day with a food is a chance to see it come back on the person's other days.
        self._chances = log.days.T @ (log.day_counts > 1).astype(float)
        self._comebacks = (log.days * (log.days - self._eats)).T @ (1 / np.maximum(log.day_counts - 1, 1))

    def recommend(
        self,
        history: History,
        *,
        method: str = "blend",
        count: int = 8,
        new_foods: int = 0,
        p: float = 0,
        k: int = NEIGHBOURS,
        allowed: NDArray[np.bool_] | None = None,
    ) -> Recommendation:
        """The best `new_foods` that the person has never eaten, then the best of the rest, `count` in all.

        People with `p` entries or fewer are not used as neighbours; `k` neighbours are. Only foods
        marked in `allowed` are picked.
        """
        if method not in METHODS or k < 1 or not 0 <= new_foods <= count:
            raise RoughLabError(
                "bad_recommender_setting",
                "The method must be one of {methods}, k at least 1, and new foods between 0 and {count}.",
                methods=", ".join(METHODS),
                count=count,
            )
        rows, similarity = self.nearest(history, p, k)
        scores = self._scores(method, history, rows, similarity)
        order = self._by_popularity[np.argsort(-scores[self._by_popularity], kind="stable")]
        if allowed is not None:
            order = order[allowed[order]]
        new = order[history.counts[order] == 0][:new_foods]
        chosen = [*new, *order[~np.isin(order, new)][: count - len(new)]]
        votes = self._eats[rows].sum(axis=0)
        picks = tuple(
            Pick(
                self.log.foods[food],
                float(scores[food]),
                _reason(method, history.counts[food], votes[food]),
                float(history.counts[food]),
                int(votes[food]),
            )
            for food in chosen
        )
        neighbours = {self.log.users[row]: float(r) for row, r in zip(rows, similarity, strict=True)}
        return Recommendation(picks, neighbours, scores)

    def similarities(self, history: History) -> Amounts:
        """Pearson's r with every person, over all foods; 0 where either has no variance."""
        shares = history.counts / max(history.counts.sum(), 1e-12)
        centred = shares - shares.mean()
        spread = np.linalg.norm(centred)
        if spread < 1e-12:
            return np.zeros(len(self.log.users))
        return self._shares @ centred / (spread * self._spreads)

    def nearest(self, history: History, p: float, k: int) -> tuple[NDArray[np.intp], Amounts]:
        """The rows of the `k` most similar other people with r > 0 and more than `p` entries, and their r."""
        similarity = np.where(self._totals > p, self.similarities(history), 0.0).round(12)
        if history.row is not None:
            similarity[history.row] = 0
        rows = np.flatnonzero(similarity > 0)
        rows = rows[np.argsort(-similarity[rows], kind="stable")[:k]]
        return rows, similarity[rows]

    def signals(self, history: History, rows: NDArray[np.intp], similarity: Amounts) -> dict[str, Amounts]:
        """What the blend weighs, for every food. The small constants steady foods that few people eat."""
        eaten = (history.counts > 0).astype(float)
        # How often each food is eaten by those who eat the person's *other* foods.
        vouchers = eaten / (self._eaters + 10) / max(eaten.sum(), 1)
        companions = self._eats.T @ (self._eats @ vouchers) - vouchers * self._eaters
        repeats = eaten * (self._servings - self._eaters) / (self._servings + 2)
        usual_return = self._comebacks.sum() / max(self._chances.sum(), 1)
        return {
            # The person's own habit.
            "eaten": eaten,
            "eaten_in_a_short_log": eaten / history.day_count,
            "recent": np.log1p(history.recent),
            "days": np.log1p(history.days),
            "second_helpings": np.log1p(history.counts - history.days),
            # Whether it is a food that people make a habit of.
            "repeats": repeats,
            "repeats_squared": repeats**2,
            "returns": eaten * ((self._comebacks + 10 * usual_return) / (self._chances + 10) - usual_return),
            "rare": eaten / np.maximum(self._eaters, 1),
            # What similar eaters have.
            "companions": companions,
            "neighbours": np.log(self._filtered(rows, similarity) + 0.001),
        }

    def _filtered(self, rows: NDArray[np.intp], similarity: Amounts) -> Amounts:
        """The paper's score: the neighbours' shares of each food, averaged by similarity."""
        return self._shares[rows].T @ similarity / (similarity.sum() or 1)

    def _scores(self, method: str, history: History, rows: NDArray[np.intp], similarity: Amounts) -> Amounts:
        if method == "popular" or not history.counts.any():
            return self._eaters / len(self.log.users)
        if method == "history":
            return history.counts / history.counts.sum()
        if method == "pearson":
            return self._filtered(rows, similarity)
        signals = self.signals(history, rows, similarity)
        return np.sum([weight * signals[name] for name, weight in BLEND_WEIGHTS.items()], axis=0)


def _reason(method: str, times_eaten: float, votes: float) -> str:
    if times_eaten and method in ("blend", "history"):
        return "habit"
    return "similar" if votes and method in ("blend", "pearson") else "popular"
