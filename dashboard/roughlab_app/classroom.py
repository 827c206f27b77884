"""What a visitor may take of a server that others use too. One user on loopback meets none of it."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from threading import Lock, Thread, current_thread

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from roughlab.messages import Progress, RoughLabError
from roughlab_app.turns import Turns
from roughlab_app.visitor import is_on_network

MOST_WINDOWS = 80
PAGE_SECONDS = 30
BACKGROUND_SECONDS = 120
ABSENT_SECONDS = 10
"""How long a background job waits for a lost connection to come back."""

_windows: dict[str, Thread] = {}
"""For each open window, the thread of its latest run."""
_door = Lock()


def _drawing() -> set[Thread]:
    with _door:
        return {thread for thread in _windows.values() if thread.is_alive()}


_turns = Turns(_drawing)


def admit() -> None:
    """At the top of every run: refuse a window that would be one too many."""
    if not is_on_network():
        return
    window = _window()
    with _door:
        if window not in _windows:
            for closed in [
                other for other in _windows if not runtime.get_instance().is_active_session(other)
            ]:
                del _windows[closed]
            if len(_windows) >= MOST_WINDOWS:
                raise RoughLabError(
                    "server_full",
                    "This server has {limit} windows open, which is its limit. "
                    "Close any that you do not need, then reload this one.",
                    limit=MOST_WINDOWS,
                )
        _windows[window] = current_thread()


def budget(progress: Progress, in_background: bool = False) -> AbstractContextManager[Progress]:
    """The callback to give a job. On the network it takes turns, and raises when its time is used up."""
    if not is_on_network():
        return nullcontext(progress)
    return _turns.budget(BACKGROUND_SECONDS if in_background else PAGE_SECONDS, progress)


def most_cores() -> int:
    """Other processes would escape the budget."""
    return 1 if is_on_network() else os.cpu_count() or 1


def most_search_seconds() -> int:
    """For a search with a limit of its own, which should end first and keep what it has found."""
    return PAGE_SECONDS * 2 // 3 if is_on_network() else 600


def presence() -> Callable[[], bool]:
    """Tells any thread whether this window is still connected."""
    return partial(runtime.get_instance().is_active_session, _window())


def absent_seconds() -> float:
    """Alone, a job goes on for as long as Streamlit would let its visitor come back for the result."""
    return ABSENT_SECONDS if is_on_network() else st.get_option("server.disconnectedSessionTTL")


def _window() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""
