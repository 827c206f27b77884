"""Start, watch and stop the jobs of a `Worker`."""

from collections.abc import Hashable
from typing import Any

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab_app.background import MOST_KEPT, Jobs, Worker
from roughlab_app.caching import cached
from roughlab_app.classroom import presence
from roughlab_app.i18n import _
from roughlab_app.widgets.feedback import show_error

SECONDS_BETWEEN_LOOKS = 0.5


def run_in_background(
    name: str, jobs: Jobs, start_label: str, at_once: bool, keep: int = MOST_KEPT
) -> dict[Hashable, Any]:
    """The results of those `jobs` that are done. The rest start `at_once`, or on a button."""
    worker = cached(f"worker {name}", None, lambda: Worker(keep, presence()))
    waiting = _waiting(worker, jobs)
    if at_once and not waiting.keys() <= worker.queued.keys():
        worker.start(waiting)
        worker.wait(SECONDS_BETWEEN_LOOKS)
    was_running, done = worker.is_running, len(jobs) - len(waiting := _waiting(worker, jobs))
    with st.container():
        if waiting and not (was_running and waiting.keys() <= worker.queued.keys()):
            st.button(
                start_label,
                type="primary",
                help=_("It runs in the background, and may take a while."),
                key=f"{name}_start",
                on_click=worker.start,
                args=(waiting,),
            )
        if was_running:
            _watch(worker, name, jobs, done)
        for error in {
            str(error): error for key, error in dict(worker.failed).items() if key in jobs
        }.values():
            if not isinstance(error, RoughLabError):
                raise error
            show_error(error)
    finished = dict(worker.finished)
    return {key: finished[key] for key in jobs if key in finished}


def _waiting(worker: Worker, jobs: Jobs) -> Jobs:
    return {key: job for key, job in jobs.items() if key not in worker.finished and key not in worker.failed}


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _watch(worker: Worker, name: str, jobs: Jobs, done: int) -> None:
    if not worker.is_running or len(jobs) - len(_waiting(worker, jobs)) != done:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(
            min(max(float(worker.share), 0.0), 1.0), _("Working. You can leave this page and come back.")
        )
        st.button(_("Stop"), help=_("Finished results are kept."), key=f"{name}_stop", on_click=worker.stop)
