"""Time every step of the library and the command line on tables of many shapes, and how each scales.

Name shapes to run only those: ``python -m benchmarks.features wide letter``.
"""

import sys
import tempfile
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import numpy as np

import roughlab
from benchmarks import tables
from benchmarks.timing import best_seconds, duration, print_head, print_row, run_alone
from roughlab.coverage.outcome import Outcome, theta_curve
from roughlab.coverage.published import pending_marks
from roughlab.coverage.reduct import ReductSearch
from roughlab.coverage.stages import build_stages
from roughlab.discretize.cutting import Cutting
from roughlab.discretize.discrete_table import discretize
from roughlab.exports.formats import to_csv
from roughlab.exports.results import rule_sheet
from roughlab.methods import METHODS, find_rules
from roughlab.options import Options
from roughlab.rules.prediction import classify

ROUGHLAB = Path(sys.executable).with_name("roughlab")
LIMIT = 40.0


def many_valued(n_rows=50_000):
    X, y = tables.planted(n_rows, n_attributes=8, seed=1)
    random = np.random.default_rng(1)
    towns = {f"town{k}": np.char.add("t", random.integers(k, size=n_rows).astype(str)) for k in (100, 2_000)}
    return X.assign(**towns), y


def mostly_duplicates(n_rows=1_000_000):
    X, y = tables.planted(500, seed=2)
    rows = np.random.default_rng(2).integers(len(X), size=n_rows)
    return X.iloc[rows].reset_index(drop=True), y.iloc[rows].reset_index(drop=True)


SHAPES = {
    "vote": partial(tables.uci, "vote"),
    "tall": partial(tables.planted, 1_000_000, seed=3),
    "wide": partial(tables.planted, 200, n_attributes=5_000, seed=4),
    "letter": partial(tables.uci, "letter"),
    "many-valued": many_valued,
    "duplicates": mostly_duplicates,
    "noisy": partial(tables.planted, 50_000, noise=0.25, seed=5),
    "NSL-KDD": partial(tables.nsl_kdd, "KDDTrain+"),
}


class TooSlowError(Exception):
    pass


def within_limit(job):
    """`job`, given a progress callback that stops it at the limit."""

    def run():
        deadline = time.monotonic() + LIMIT

        def progress(share):
            if time.monotonic() > deadline:
                raise TooSlowError

        job(progress)

    return run


def library_jobs(X, y, path):
    yield "Read the CSV", partial(roughlab.read_table, path)
    for method in ("robust", "kmeans", "width", "frequency", "mdlp"):
        yield f"Discretise: {method}", partial(discretize, X, y, cutting=Cutting(method))
    table = discretize(X, y)
    yield "Importance curves", lambda: ReductSearch(table).importance_curves()
    for method in ("published", "checked"):
        yield f"α-reduct: {method}", lambda method=method: ReductSearch(table).reduct(0.8, method)
    yield "Greedy reduct", partial(roughlab.greedy_reduct, X, y)
    reduct = ReductSearch(table).reduct(0.8)
    stages = build_stages(table, reduct, 0.8)
    yield "Pending matrix", partial(pending_marks, stages.records)
    for method in ("published", "checked"):
        yield f"First and second degree: {method}", partial(build_stages, table, reduct, 0.8, method)
    yield "θ curve, third degree and rules", lambda: (theta_curve(stages), Outcome(stages, 0.5).rules)
    for method in METHODS:
        yield f"Fit: {method}", within_limit(partial(find_rules, X, y, None, Options(method)))
    rules = Outcome(stages, 0.5).rules
    yield "Predict every row", lambda: classify(rules, X).labels
    yield "Rules as CSV", lambda: to_csv(rule_sheet(rules))


def commands(path):
    model, output = path.with_name("model.json"), path.with_name("out.csv")
    yield "`roughlab rules`", ["rules", path, "--output", output, "--save-model", model]
    yield "`roughlab predict`", ["predict", model, path, "--output", output]
    yield "`roughlab rules`, HTML report", ["rules", path, "--output", path.with_name("report.html")]


def time_shape(X, y):
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        X.assign(decision=y).to_csv(path, index=False)
        for title, job in library_jobs(X, y, path):
            try:
                times[title] = duration(best_seconds(job))
            except TooSlowError:
                times[title] = f"over {LIMIT:.0f} s"
        for title, words in commands(path):
            run = run_alone([ROUGHLAB, *words], LIMIT)
            times[title] = duration(run.seconds) if run else f"over {LIMIT:.0f} s"
    print(times, file=sys.stderr)
    return times


def peak_megabytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def print_scaling():
    print_head("From 100,000 planted rows to 1,000,000", "", "Time", "Ratio", "Memory allocated, MB", "Ratio")
    jobs = {"Greedy reduct": roughlab.greedy_reduct}
    for method in ("checked", "published", "compact"):
        jobs[f"Fit: {method}"] = partial(find_rules, weights=None, options=Options(method))
    planted = [tables.planted(n_rows, seed=6) for n_rows in (100_000, 1_000_000)]
    for title, job in jobs.items():
        small, large = (best_seconds(partial(job, *table)) for table in planted)
        less, more = (peak_megabytes(partial(job, *table)) for table in planted)
        times, memory = f"{duration(small)} → {duration(large)}", f"{less:.0f} → {more:.0f}"
        print_row(title, times, f"{large / small:.1f}", memory, f"{more / less:.1f}")


if __name__ == "__main__":
    tables.skip_without_data()
    warnings.simplefilter("ignore")
    chosen = sys.argv[1:] or [*SHAPES, "scaling"]
    if columns := {name: time_shape(*SHAPES[name]()) for name in chosen if name != "scaling"}:
        print_head("Each step, by shape of table", "", *columns)
        for title in next(iter(columns.values())):
            print_row(title, *(times[title] for times in columns.values()))
    if "scaling" in chosen:
        print_scaling()
