"""Next-days precision, time and memory of the food recommender, on the Shanghai and NHANES logs.

Every second person is used to fit the blend (`--tune` prints its weights); the rest are reported on.
"""

import sys
import time
import tracemalloc
from itertools import islice

import numpy as np
import pandas as pd

from benchmarks.diet_planning import in_repaints, repaint_seconds
from benchmarks.tables import DATA, skip_without_data
from roughlab.diet.logs import log_from_rows
from roughlab.diet.recommend import METHODS, NEIGHBOURS, Recommender

FOOD_DATA = DATA / "food"
PICKS = 8
NEW_FOOD_PEOPLE = 1500
SETTINGS = {False: "everyone's later days hidden", True: "tuning people's later days known"}


def real_logs():
    """Rows of user, date and food, with who is `tuning` and which rows are `early`."""
    shanghai = pd.read_csv(FOOD_DATA / "logs_shanghai_items.csv", dtype=str)
    nhanes = pd.read_csv(FOOD_DATA / "logs_nhanes2011_items.csv.gz", dtype=str)
    nhanes = nhanes.rename(columns={"day": "date", "food_id": "food"})
    for name, rows in (("Shanghai", shanghai), ("NHANES", nhanes)):
        day = rows.groupby("user_id")["date"].rank(method="dense")
        early = day <= np.maximum(day.groupby(rows["user_id"]).transform("max") * 7 // 10, 1)
        tuning = pd.factorize(rows["user_id"], sort=True)[0] % 2 == 0
        yield name, rows[["user_id", "date", "food"]].assign(early=early, tuning=tuning)


def recommender_of(rows):
    return Recommender(log_from_rows(rows["user_id"], rows["date"], rows["food"]))


def later_foods(rows):
    return rows[~rows["early"]].groupby("user_id")["food"].agg(set).to_dict()


def hits(recommender, history, later, **settings):
    return sum(pick.food in later for pick in recommender.recommend(history, **settings).picks)


def best_k(rows):
    """The paper's method gets its k from the tuning people too."""
    recommender = recommender_of(rows[rows["early"]])
    people = list(later_foods(rows[rows["tuning"]]).items())[:400]
    histories = [(recommender.log.history(user), later) for user, later in people]
    return max(
        (5, 10, 20, 50, 100, 200),
        key=lambda k: sum(hits(recommender, *person, method="pearson", k=k) for person in histories),
    )


def precisions(recommender, people, k, new_foods):
    """People × methods."""
    table = []
    for user, later in people.items():
        history = recommender.log.history(user)
        table.append(
            {
                method: hits(
                    recommender,
                    history,
                    later,
                    method=method,
                    new_foods=new_foods,
                    k=k if method == "pearson" else NEIGHBOURS,
                )
                / PICKS
                for method in METHODS
                if not (new_foods and method == "history")
            }
        )
    return pd.DataFrame(table)


def report_precision(logs):
    print(
        "| Log | Foods | People | Popular | Own history | Paper's | Blend | Gain on the best (95% interval) |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for name, rows in logs.items():
        k, people = best_k(rows), later_foods(rows[~rows["tuning"]])
        for others_known, new_foods in ((False, 0), (True, 0), (False, PICKS)):
            recommender = recommender_of(rows[rows["early"] | (rows["tuning"] & others_known)])
            asked = dict(islice(people.items(), NEW_FOOD_PEOPLE if new_foods else None))
            table = precisions(recommender, asked, k, new_foods)
            means = table.mean()
            rival = means.drop("blend").idxmax()
            gains = (table["blend"] - table[rival]) / means[rival]
            cells = [
                f"{means[m]:.3f}" if m in means else "" for m in ("popular", "history", "pearson", "blend")
            ]
            print(
                f"| {name}, {SETTINGS[others_known]} | {'new to the person' if new_foods else 'any'} "
                f"| {len(table)} | {' | '.join(cells)} | {gains.mean():+.1%} ± {1.96 * gains.sem():.1%} |"
            )


def report_cost(rows, repaint):
    print("\n| NHANES people | Entries | Peak memory, MB | Bytes per entry | One person, ms | Repaints |")
    print("|---|---|---|---|---|---|")
    users = rows["user_id"].unique()
    for share in (4, 2, 1):
        part = rows[rows["user_id"].isin(users[: len(users) // share])]
        tracemalloc.start()
        recommender = recommender_of(part)
        recommender.recommend(recommender.log.history(users[0]))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        started = time.perf_counter()
        for user in users[:100]:
            recommender.recommend(recommender.log.history(user))
        seconds = (time.perf_counter() - started) / 100
        print(
            f"| {len(recommender.log.users):,} | {len(part):,} | {peak / 1e6:.1f} | {peak / len(part):.0f} "
            f"| {seconds * 1e3:.1f} | {in_repaints(seconds, repaint)} |"
        )


def contested_foods(recommender, people):
    """For each person, the signals and outcomes of the foods near the cut-off, less the person's means."""
    for user, later in people.items():
        history = recommender.log.history(user)
        signals = pd.DataFrame(recommender.signals(history, *recommender.nearest(history, 0, NEIGHBOURS)))
        near = np.argsort(-(signals["recent"] + 4 * signals["companions"]).to_numpy(), kind="stable")[3:14]
        block = signals.iloc[near].assign(eaten_later=[recommender.log.foods[food] in later for food in near])
        yield (block - block.mean()).astype(float)


def tune(logs):
    """Least squares on the tuning people alone. Small, noisy Shanghai counts for less than NHANES."""
    blocks = []
    for name, rows in logs.items():
        tuning = rows[rows["tuning"]]
        half = tuning["user_id"].isin(tuning["user_id"].unique()[::2]).reindex(rows.index, fill_value=False)
        other_half = rows["tuning"] & ~half
        for asked, known in ((rows["tuning"], False), (half, other_half), (other_half, half)):
            recommender = recommender_of(rows[rows["early"] | known])
            block = pd.concat(contested_foods(recommender, later_foods(rows[asked])))
            share = (0.15 if name == "Shanghai" else 1) * (2 if known is False else 1)
            blocks.append(block * np.sqrt(share / len(block)))
    table = pd.concat(blocks)
    outcome = table.pop("eaten_later")
    weights = np.linalg.lstsq(table, outcome)[0]
    print(dict(zip(table, (10 * weights).round(2).tolist(), strict=True)))


def main():
    skip_without_data()
    logs = dict(real_logs())
    if "--tune" in sys.argv:
        tune(logs)
        return
    report_precision(logs)
    report_cost(logs["NHANES"], repaint_seconds())


if __name__ == "__main__":
    main()
