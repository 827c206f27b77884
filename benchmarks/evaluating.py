"""Seconds to validate, export and predict, on planted tables of growing size."""

import time
from collections.abc import Callable

from benchmarks.tables import planted
from roughlab.evaluation.threshold_map import map_thresholds
from roughlab.evaluation.validation import cross_validate
from roughlab.exports.formats import to_csv
from roughlab.exports.results import prediction_sheet
from roughlab.exports.workbook import to_xlsx
from roughlab.methods import find_rules
from roughlab.options import Options
from roughlab.rules.model_file import load_rules, model_bytes
from roughlab.rules.prediction import classify

SIZES = (3_000, 30_000)


def seconds(n_rows: int) -> dict[str, float]:
    X, y = planted(n_rows, n_attributes=8)
    rules = find_rules(X, y, None, Options())
    sheet = prediction_sheet(classify(rules, X), X)
    jobs: dict[str, Callable[[], object]] = {
        "5-fold validation of the coverage model": lambda: cross_validate(X, y),
        "The α × θ map (121 pairs, 5 folds)": lambda: map_thresholds(X, y),
        "Saving and loading the model": lambda: load_rules(model_bytes(rules)),
        "Predicting, with every matching rule": lambda: prediction_sheet(classify(rules, X), X),
        "Predictions as CSV": lambda: to_csv(sheet),
        "pandas' `to_csv` of the same": sheet.to_csv,
        "Predictions as a workbook": lambda: to_xlsx({"predictions": sheet}),
    }
    taken = {}
    for title, job in jobs.items():
        start = time.process_time()
        job()
        taken[title] = time.process_time() - start
    return taken


if __name__ == "__main__":
    columns = [seconds(size) for size in SIZES]
    print("| CPU seconds |", *(f"{size:,} × 8 |" for size in SIZES))
    print("|---" * (len(SIZES) + 1) + "|")
    for title in columns[0]:
        print(f"| {title} |", *(f"{column[title]:.3f} |" for column in columns))
