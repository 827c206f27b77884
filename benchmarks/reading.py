"""Time `read_table` beside `pandas.read_csv` on CSV files of a million rows and 20 conditions."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from roughlab.tables.read import read_table

ROWS, CONDITIONS, REPEATS = 1_000_000, 20, 3
TARGET = 1.5


def columns_of(kind: str, random: np.random.Generator) -> list[np.ndarray | pa.Array]:
    def column(kind: str) -> np.ndarray | pa.Array:
        codes = random.integers(0, 4, ROWS)
        if kind == "codes":
            return codes
        if kind == "words":
            return pa.array(["low", "medium", "high", "very high"]).take(codes)
        if kind == "whole numbers":
            return random.integers(0, 5000, ROWS)
        return pa.array(random.normal(50, 20, ROWS).round(3), mask=random.random(ROWS) < 0.01)

    kinds = ("codes", "words", "whole numbers", "decimals") if kind == "mixed" else (kind,)
    return [column(kinds[index % len(kinds)]) for index in range(CONDITIONS)]


def write_csv(path: Path, kind: str) -> None:
    random = np.random.default_rng(0)
    columns = {f"a{index}": column for index, column in enumerate(columns_of(kind, random))}
    table = pa.table({**columns, "class": random.integers(0, 2, ROWS)})
    pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none"))


def best_times(read: Callable[[Path], object], path: Path) -> tuple[float, float]:
    """The least wall time and the least CPU time of several runs."""
    times = []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        read(path)
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    return min(wall for wall, _ in times), min(cpu for _, cpu in times)


def main() -> None:
    print(f"| Cells | MB | pandas, s | RoughLab, s | Ratio | CPU ratio | Within {TARGET}× |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for kind in ("codes", "whole numbers", "decimals", "words", "mixed"):
            write_csv(path, kind)
            pd.testing.assert_frame_equal(read_table(path).frame, pd.read_csv(path))
            (theirs, their_cpu), (ours, our_cpu) = best_times(pd.read_csv, path), best_times(read_table, path)
            print(
                f"| {kind} | {path.stat().st_size / 1e6:.0f} | {theirs:.2f} | {ours:.2f} "
                f"| {ours / theirs:.2f} | {our_cpu / their_cpu:.2f} "
                f"| {'yes' if ours <= TARGET * theirs else 'no'} |"
            )


if __name__ == "__main__":
    main()
