"""Long jobs that go on while the visitor is on another page."""

from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Thread, current_thread
from typing import Any

from roughlab.messages import Progress, progress_span

Jobs = Mapping[Hashable, Callable[[Progress], Any]]

MOST_KEPT = 40


class Worker:
    """Runs one visitor's jobs in turn, and keeps each result under its key as soon as it is there."""

    def __init__(self, keep: int = MOST_KEPT) -> None:
        self.finished: dict[Hashable, Any] = {}
        self.failed: dict[Hashable, Exception] = {}
        self.queued: Jobs = {}
        """The jobs of the latest run, whether it goes on, has ended or was stopped."""
        self.share = 0.0
        self._keep = keep
        self._thread: Thread | None = None

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self, jobs: Jobs) -> None:
        """Run `jobs` in place of any that are running."""
        self.queued, self.share, self.failed = jobs, 0.0, {}
        self._thread = Thread(target=self._run, args=(jobs,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """The running job ends at its next report of progress."""
        self._thread = None

    def wait(self, seconds: float) -> None:
        if thread := self._thread:
            thread.join(seconds)

    def _run(self, jobs: Jobs) -> None:
        def progress(share: float) -> None:
            if self._thread is not current_thread():
                raise CancelledError
            self.share = share

        with suppress(CancelledError):
            for done, (key, job) in enumerate(jobs.items()):
                progress(done / len(jobs))
                try:
                    self.finished[key] = job(
                        progress_span(progress, done / len(jobs), (done + 1) / len(jobs))
                    )
                except CancelledError:
                    raise
                except Exception as error:  # The page raises it again, where it is shown or logged.
                    self.failed[key] = error
                for old in list(self.finished)[: -self._keep]:
                    self.finished.pop(old, None)
