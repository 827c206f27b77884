"""The library's errors, notes and progress, in the visitor's language."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from roughlab.messages import Message, Progress, RoughLabError
from roughlab_app.i18n import _
from roughlab_app.keys import Key
from roughlab_app.widgets.text import escape

NOTES_SHOWN = 3
SECONDS_BETWEEN_UPDATES = 0.3


def show_error(error: Message) -> None:
    st.error(escape(error.worded(_)), icon=":material/error:")


def attempt(change: Callable[[], None]) -> None:
    """Make a change from a widget's callback. If it is refused, `show_refusal` says why."""
    try:
        change()
    except RoughLabError as error:
        st.session_state[Key.REFUSED_CHANGE] = error


def show_refusal() -> bool:
    """Show why the last change was refused, if it was."""
    if refusal := st.session_state.pop(Key.REFUSED_CHANGE, None):
        show_error(refusal)
    return refusal is not None


def show_notes(notes: Iterable[Message]) -> None:
    """Show notes in one box, and fold away all but the first few."""
    lines = list(dict.fromkeys(escape(note.worded(_)) for note in notes))
    if lines:
        st.info("  \n".join(lines[:NOTES_SHOWN]), icon=":material/info:")
    if rest := lines[NOTES_SHOWN:]:
        st.expander(_("More notes: {count}").format(count=len(rest))).markdown("  \n".join(rest))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A progress callback. Its bar appears at the foot of the window, and only if the job is slow."""
    bar = None
    updated = time.monotonic()

    def progress(share: float) -> None:
        nonlocal bar, updated
        if time.monotonic() - updated > SECONDS_BETWEEN_UPDATES:
            bar = bar or st.bottom.empty()
            bar.progress(min(max(float(share), 0.0), 1.0), label)
            updated = time.monotonic()

    try:
        yield progress
    finally:
        if bar:
            bar.empty()
