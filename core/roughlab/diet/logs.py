"""Who ate what, and how lately, as sparse user × food matrices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from roughlab.diet.nutrients import Amounts
from roughlab.messages import RoughLabError

HALF_LIFE_DAYS = 7


@dataclass(frozen=True, eq=False)
class History:
    """One person's row of a log. `row` is `None` for a newcomer, who is not in the log."""

    counts: Amounts
    recent: Amounts
    days: Amounts
    day_count: float
    row: int | None


@dataclass(frozen=True, eq=False)
class FoodLog:
    users: tuple[str, ...]
    foods: tuple[str, ...]
    counts: csr_array
    """Times eaten."""
    recent: csr_array
    """Times eaten, each halved for every `HALF_LIFE_DAYS` that the person has logged since."""
    days: csr_array
    """Days on which the food was eaten."""
    day_counts: Amounts
    """Days that each person logged."""
    simulated: bool = False

    def history(self, user: str) -> History:
        if user not in self.users:
            raise RoughLabError("unknown_eater", "The food log has nobody called “{user}”.", user=user)
        row = self.users.index(user)
        counts, recent, days = (part[[row]].toarray()[0] for part in (self.counts, self.recent, self.days))
        return History(counts, recent, days, self.day_counts[row], row)

    def newcomer(self, liked: Sequence[str]) -> History:
        """Someone with no log, as if they had eaten once each food that they ticked."""
        ticks = np.isin(self.foods, liked).astype(float)
        return History(ticks, ticks, ticks, 1.0, None)


def log_from_rows(
    users: ArrayLike, dates: ArrayLike, foods: ArrayLike, *, simulated: bool = False
) -> FoodLog:
    """A log from one entry per food eaten. Dates are anything that sorts in time order."""
    user_codes, user_names = pd.factorize(pd.Series(np.asarray(users), dtype="str"), sort=True)
    food_codes, food_names = pd.factorize(pd.Series(np.asarray(foods), dtype="str"), sort=True)
    rows = pd.DataFrame({"user": user_codes, "food": food_codes, "date": np.asarray(dates)})
    days_ago = rows.groupby("user")["date"].rank(method="dense", ascending=False).to_numpy() - 1

    def summed(weights: ArrayLike) -> csr_array:
        matrix = csr_array((np.asarray(weights, dtype=float), (user_codes, food_codes)))
        matrix.sum_duplicates()
        return matrix

    return FoodLog(
        tuple(user_names),
        tuple(food_names),
        counts=summed(np.ones(len(rows))),
        recent=summed(0.5 ** (days_ago / HALF_LIFE_DAYS)),
        days=summed(~rows.duplicated()),
        day_counts=rows.groupby("user")["date"].nunique().to_numpy(float),
        simulated=simulated,
    )


def log_from_counts(users: Sequence[str], foods: Sequence[str], counts: ArrayLike) -> FoodLog:
    """A log from a user × food matrix. It has no dates, so each time eaten is taken as a day of its own."""
    matrix = csr_array(counts, dtype=float)
    day_counts = np.maximum(matrix.max(axis=1).toarray(), 1.0)
    return FoodLog(tuple(users), tuple(foods), matrix, matrix, matrix, day_counts)
