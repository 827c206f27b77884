"""Independent jobs, run here, on several cores or on a Dask cluster, with the same results."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TypeVar

from joblib import Parallel, delayed, effective_n_jobs, parallel_config

from roughlab.messages import Progress, RoughLabError, no_progress, progress_span

Result = TypeVar("Result")

_SECONDS_TO_CONNECT = 10


def run_jobs(
    jobs: Sequence[Callable[[Progress], Result]], n_jobs: int | None = None, progress: Progress = no_progress
) -> list[Result]:
    """The result of each job, in order. `n_jobs` is joblib's: −1 for every core."""
    _check_count(n_jobs)
    if effective_n_jobs(n_jobs) == 1:
        spans = (
            progress_span(progress, done / len(jobs), (done + 1) / len(jobs)) for done in range(len(jobs))
        )
        running = (job(span) for job, span in zip(jobs, spans, strict=True))
    else:
        # Dask would park arguments on one worker and lose them with it, so each job carries its own.
        calls = (delayed(partial(job, no_progress))() for job in jobs)
        running = Parallel(n_jobs, return_as="generator", batch_size=1)(calls)
    results = []
    for result in running:
        results.append(result)
        progress(len(results) / len(jobs))
    return results


def on_cores(n_jobs: int) -> AbstractContextManager[object]:
    """Within this block, all that takes `n_jobs` uses this many processes by default."""
    _check_count(n_jobs)
    return parallel_config(n_jobs=n_jobs)


@contextmanager
def on_cluster(scheduler: str) -> Iterator[None]:
    """Within this block, all that takes `n_jobs` runs on the Dask cluster at the address `scheduler`."""
    try:
        from distributed import Client
    except ImportError:
        raise RoughLabError("no_dask", "A cluster needs Dask: pip install 'roughlab[dask]'.") from None
    try:
        client = Client(scheduler, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise RoughLabError(
            "no_scheduler", "No Dask scheduler answers at {address}.", address=scheduler
        ) from error
    with client, parallel_config("dask", n_jobs=-1, wait_for_workers_timeout=_SECONDS_TO_CONNECT):
        yield


def _check_count(n_jobs: int | None) -> None:
    if n_jobs == 0:
        raise RoughLabError(
            "no_jobs", "The number of jobs cannot be 0. Give 1 or more, or -1 for every core."
        )
