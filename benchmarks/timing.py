"""Timing and printing that the benchmarks share."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from threading import Timer
from typing import Any, NamedTuple

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def best_seconds(job: Callable[[], Any]) -> float:
    """The least time of up to seven runs; of fewer once they have taken a second."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 1:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: float


def run_alone(command: Sequence[Any], limit: float) -> Run | None:
    """Run a process on one thread, with its peak memory (on Linux). None if it takes over `limit` seconds."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | ONE_THREAD)
        timer = Timer(limit, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        process.returncode = status
        output.seek(0)
        if seconds >= limit:
            return None
        if status:
            raise RuntimeError(f"{command} failed:\n{output.read()}")
        return Run(output.read(), seconds, usage.ru_maxrss / 1024)


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(title: str, *cells: str) -> None:
    print(f"\n### {title}\n")
    print_row(*cells)
    print_row(*["---"] * len(cells))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"
