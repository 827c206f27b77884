"""Long jobs that go on while the visitor is on another page."""

import time
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from copy import copy
from threading import Thread, current_thread
from typing import Any

from roughlab.messages import Progress, progress_span
from roughlab_app import classroom
from roughlab_app.turns import is_over_budget

Jobs = Mapping[Any, Callable[[Progress], Any]]

MOST_KEPT = 40


class Worker:
    """Runs one visitor's jobs in turn, and keeps each result under its key as soon as it is there.

    It stops once `is_present` has said for a while that the visitor has gone.
    """

    def __init__(self, keep: int = MOST_KEPT, is_present: Callable[[], bool] = lambda: True) -> None:
        self.finished: dict[Hashable, Any] = {}
        self.failed: dict[Hashable, Exception] = {}
        self.queued: Jobs = {}
        """The jobs of the latest run, whether it goes on, has ended or was stopped."""
        self.share = 0.0
        self._keep = keep
        self._is_present = is_present
        self._thread: Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, jobs: Jobs) -> None:
        """Run `jobs` in place of any that are running. One that used up its budget stays failed."""
        doomed = [(key, error) for key, error in dict(self.failed).items() if is_over_budget(error)]
        self.queued, self.share, self.failed = jobs, 0.0, dict(doomed[-MOST_KEPT:])
        self._thread = Thread(target=self._run, args=(jobs,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """The running job ends at its next report of progress."""
        self._thread = None

    def wait(self, seconds: float) -> None:
        if thread := self._thread:
            thread.join(seconds)

    def _run(self, jobs: Jobs) -> None:
        seen, patience = time.monotonic(), classroom.absent_seconds()

        def progress(share: float) -> None:
            nonlocal seen
            now = time.monotonic()
            if self._is_present():
                seen = now
            if self._thread is not current_thread() or now - seen > patience:
                raise CancelledError
            self.share = share

        with suppress(CancelledError):
            for done, (key, job) in enumerate(jobs.items()):
                progress(done / len(jobs))
                span = progress_span(progress, done / len(jobs), (done + 1) / len(jobs))
                try:
                    with classroom.budget(span, in_background=True) as metered:
                        self.finished[key] = job(metered)
                except CancelledError:
                    raise
                except Exception as error:  # The page raises it again, where it is shown or logged.
                    # A copy has no traceback, which would hold on to the job's arrays.
                    self.failed[key] = copy(error) if is_over_budget(error) else error
                for old in list(self.finished)[: -self._keep]:
                    self.finished.pop(old, None)
