"""Timing and printing that the benchmarks share."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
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


# A process inherits the peak memory of the one that starts it, so a small one goes between.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
try:
    subprocess.run(sys.argv[2:], timeout=float(sys.argv[1]), check=True)
except subprocess.TimeoutExpired:
    pass
print(f"\\n{time.perf_counter() - start} {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024}")
"""


def run_alone(command: Sequence[Any], limit: float) -> Run | None:
    """Run a process on one thread, with its peak memory (on Linux). None if it takes over `limit` seconds."""
    launch = [sys.executable, "-c", _LAUNCHER, str(limit), *command]
    done = subprocess.run(launch, capture_output=True, text=True, env=os.environ | ONE_THREAD)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    output, _, measures = done.stdout.rstrip().rpartition("\n")
    seconds, megabytes = map(float, measures.split())
    return Run(output.strip(), seconds, megabytes) if seconds < limit else None


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(title: str, *cells: str) -> None:
    print(f"\n### {title}\n")
    print_row(*cells)
    print_row(*["---"] * len(cells))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"
