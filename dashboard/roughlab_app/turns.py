"""How heavy jobs share one Python process with the pages of a whole class.

Threads of one process run Python one at a time, so a second heavy job would finish nothing sooner
and would slow every slider further. All of this acts inside a job's progress callback.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, Thread, current_thread

from roughlab.messages import Progress, RoughLabError

LIGHT_SECONDS = 0.3
"""A job is heavy once it has had this much processor time."""
TURN_SECONDS = 1.0
REST_PER_SECOND = 4
"""While pages are being drawn, a heavy job rests for up to this many times as long as it has worked."""
_GLANCE_SECONDS = 0.01
_LOOK_SECONDS = 0.2


def is_over_budget(error: Exception) -> bool:
    return isinstance(error, RoughLabError) and error.code == "over_budget"


def _over_budget(seconds: float) -> RoughLabError:
    return RoughLabError(
        "over_budget",
        "This job was stopped: on a shared server, it may compute for {seconds:g} seconds. Try fewer rows "
        "or attributes, or other settings. On your own computer, RoughLab has no such limit.",
        seconds=seconds,
    )


class Turns:
    """A queue of heavy jobs, of which only the first runs. `drawing` gives the threads that draw pages."""

    def __init__(self, drawing: Callable[[], set[Thread]]) -> None:
        self._drawing = drawing
        self._queue: deque[Thread] = deque()
        self._moved = Condition()

    @contextmanager
    def budget(self, seconds: float, progress: Progress) -> Iterator[Progress]:
        """`progress`, for a job on this thread that may have `seconds` of processor time.

        Waiting costs it nothing, so a job that fits an idle server also fits a busy one.
        """
        began = time.thread_time()
        rested = began + LIGHT_SECONDS
        turn_ends = glanced = 0.0

        def metered(share: float) -> None:
            nonlocal rested, turn_ends, glanced
            progress(share)
            if time.monotonic() - glanced < _GLANCE_SECONDS:
                return
            now = time.thread_time()
            if now - began > seconds:
                raise _over_budget(seconds)
            if now > rested:
                self._give_way(min(REST_PER_SECOND * (now - rested), TURN_SECONDS))
                if time.monotonic() > turn_ends:
                    self._wait_for_turn(lambda: progress(share))
                    turn_ends = time.monotonic() + TURN_SECONDS
                rested = time.thread_time()
            glanced = time.monotonic()

        try:
            yield metered
        finally:
            self._leave()

    def _give_way(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self._drawing() - {current_thread(), *self._queue.copy()} and time.monotonic() < until:
            time.sleep(_GLANCE_SECONDS)

    def _wait_for_turn(self, report: Callable[[], None]) -> None:
        """Go to the back of the queue. `report` may raise, so a job can be stopped as it waits."""
        self._leave()
        with self._moved:
            self._queue.append(current_thread())
        while True:
            with self._moved:
                if self._moved.wait_for(lambda: self._queue[0] is current_thread(), _LOOK_SECONDS):
                    return
            report()

    def _leave(self) -> None:
        with self._moved:
            if current_thread() in self._queue:
                self._queue.remove(current_thread())
                self._moved.notify_all()
