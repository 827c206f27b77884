"""A class on one server: thirty visitors move sliders, each on a table of their own.

Every answer is checked against the library. Latency is the server's, without a browser's drawing.
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np
import pandas as pd
import psutil

from benchmarks.tables import planted
from roughlab.methods import METHODS, find_rules
from roughlab.tables.read import read_table
from roughlab_app.cli.dashboard import SHARED_CELLS
from roughlab_app.settings import Settings
from roughlab_app.widgets.grid import PAGE_ROWS
from tests.classroom.wire import classroom, open_window

VISITORS, ROWS, ATTRIBUTES = 30, 1000, 8
MOVES = 6
PAUSE_SECONDS = (1, 5)
STEPS = {"alpha": range(55, 96), "theta": range(101)}


@dataclass(frozen=True)
class Move:
    settings: Settings
    seconds: float
    errors: list[str]
    rules: pd.DataFrame | None


class Student:
    """Uploads a table whose cells and column names are nobody else's, and opens its rules."""

    def __init__(self, window, number, rows=ROWS):
        self.window, self.settings = window, Settings()
        self.moves = []
        self._random = np.random.default_rng(number)
        X, y = planted(rows, n_attributes=ATTRIBUTES, noise=0.15, seed=number)
        file = X.add_prefix(f"student{number}").assign(result=y).to_csv(index=False).encode()
        self._table = read_table(file, name="table.csv")
        window.go("data")
        window.upload("table_file", "table.csv", file)  # All give their files the same name.
        window.go("rules")

    def work(self, moves, pause_seconds):
        """Move α and θ in turn. Returns the seconds that each move took."""
        for _ in range(moves):
            time.sleep(self._random.uniform(*pause_seconds))
            name = list(STEPS)[len(self.moves) % 2]
            others = [step / 100 for step in STEPS[name] if step / 100 != getattr(self.settings, name)]
            value = float(self._random.choice(others))
            self.settings = self.settings.changed(**{name: value})
            seconds = self.window.slide(f"setting_{name}", value)
            rules = next(iter(self.window.grids()), None)
            self.moves.append(Move(self.settings, seconds, self.window.errors(), rules))
        return [move.seconds for move in self.moves[-moves:]]

    def is_right(self, move):
        """Whether the first page of rules is what the library gives for this table and these thresholds."""
        table = self._table
        found = find_rules(table.conditions, table.decision, table.weights, move.settings.options())
        expected = found.to_frame().head(PAGE_ROWS)
        return (
            not move.errors
            and move.rules is not None
            and move.rules["If"].tolist() == expected["conditions"].tolist()
            and move.rules["Then"].tolist() == expected["decision"].astype(str).tolist()
            and np.allclose(move.rules["Confidence"], 100 * expected["confidence"])
        )


def together(work, members):
    with ThreadPoolExecutor(len(members)) as pool:
        return list(pool.map(work, members))


def arrive(stack, address, count, rows=ROWS):
    windows = [stack.enter_context(open_window(address)) for _ in range(count)]
    return together(lambda number: Student(windows[number], number, rows), range(count))


def start_heavy_job(window):
    """LEM2 on pure noise, in the largest table that is allowed."""
    X, y = planted(SHARED_CELLS // 10, n_attributes=9, noise=0.5)
    window.go("rules")
    window.ask("setting_method", string_value=METHODS["lem2"].title)
    window.wait()
    window.go("data")
    window.upload("table_file", "noise.csv", X.assign(result=y).to_csv(index=False).encode())
    assert not window.errors(), window.errors()
    window.page = "rules"
    window.ask()


def main():
    rows = []
    with (
        tempfile.TemporaryDirectory() as folder,
        classroom(folder) as (address, process),
        ExitStack() as stack,
    ):
        server = psutil.Process(process.pid)

        def measure(case, students, moves=MOVES, pause_seconds=PAUSE_SECONDS):
            seconds = np.concatenate(together(lambda student: student.work(moves, pause_seconds), students))
            answers = [(student, move) for student in students for move in student.moves[-moves:]]
            rows.append((case, answers, 1000 * seconds, server.memory_info().rss / 2**20))

        students = arrive(stack, address, VISITORS)
        measure("One moves, the rest look on", students[:1], 20, (0.05, 0.1))
        measure("All move in the same instant", students, 1, (0, 0))
        measure("All move every {} to {} s".format(*PAUSE_SECONDS), students)
        heavy = stack.enter_context(open_window(address))
        start_heavy_job(heavy)
        began = time.perf_counter()
        measure("The same, beside a heavy job", students)
        moved = time.perf_counter()
        heavy.wait()
        ended = time.perf_counter()
        assert ended - moved > 1, "The heavy job ended before the class did, so that row flatters the server."
        assert all("This job was stopped" in error for error in heavy.errors()), heavy.errors()

    print(
        f"| {VISITORS} visitors | Moves | Wrong or failed | Median, ms | 95th percentile, ms | Server, MB |"
    )
    print("|---|---|---|---|---|---|")
    for case, answers, ms, memory in rows:
        wrong = sum(not student.is_right(move) for student, move in answers)
        median, slow = np.percentile(ms, [50, 95])
        print(f"| {case} | {len(answers)} | {wrong} | {median:.0f} | {slow:.0f} | {memory:.0f} |")
    print(f"\nEach table has {ROWS:,} rows and {ATTRIBUTES} attributes.", end=" ")
    fate = "was stopped by its budget" if heavy.errors() else "finished"
    print(f"The heavy job {fate} {ended - began:.0f} s after it began.")


if __name__ == "__main__":
    main()
