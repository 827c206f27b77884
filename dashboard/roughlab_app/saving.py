"""Saving and reopening the shared analysis, as pages ask for it."""

import base64
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab.review.verdicts import Review, Verdict
from roughlab.store.analysis_file import read_analysis
from roughlab.store.encoding import damage_named
from roughlab.store.saved import Entry
from roughlab_app import state
from roughlab_app.autosave import Autosave, analysis_of, content_of
from roughlab_app.keys import Key
from roughlab_app.settings import Settings
from roughlab_app.visitor import visitor_store
from roughlab_data.examples import EXAMPLES, FIRST_EXAMPLE


def start() -> None:
    """On a visitor's first run, with some analysis open: give them back what they keep.

    Without a usable store, everything but saving still works.
    """
    st.session_state[Key.SAVING_LOCK] = threading.RLock()
    try:
        saver = st.session_state[Key.AUTOSAVE] = Autosave(visitor_store())
    except RoughLabError as error:
        st.session_state[Key.AUTOSAVE] = error
        return
    state.correct(saver.corrections)
    if recipes := saver.kept.get("recipes"):
        st.session_state[Key.RECIPES] = recipes["name"], base64.b64decode(recipes["file"])
        st.session_state[Key.SAVED_RECIPES] = st.session_state[Key.RECIPES]


@contextmanager
def autosave() -> Iterator[Autosave]:
    """Streamlit starts a rerun while the run before may still be saving, so they take turns."""
    saver = st.session_state[Key.AUTOSAVE]
    if isinstance(saver, RoughLabError):
        raise saver.with_traceback(None)
    with st.session_state[Key.SAVING_LOCK]:
        yield saver


@contextmanager
def refusal_told() -> Iterator[None]:
    """Around a step outside any page: if it is refused, the visitor is told and the page goes on."""
    try:
        yield
    except RoughLabError as error:
        getattr(st.session_state[Key.AUTOSAVE], "notes", []).append(error)


def problem() -> RoughLabError | None:
    saver = st.session_state[Key.AUTOSAVE]
    return saver if isinstance(saver, RoughLabError) else saver.problem


def has_store() -> bool:
    return isinstance(st.session_state[Key.AUTOSAVE], Autosave)


def kept(name: str) -> Any:
    """What the visitor keeps under this name across analyses, or `None`."""
    return st.session_state[Key.AUTOSAVE].kept.get(name) if has_store() else None


def keep(name: str, value: Any) -> None:
    """Keep a JSON value for the visitor's return. A refusal is told, and stops nothing."""
    with refusal_told(), autosave() as saver:
        saver.keep(name, value)


def last_reviewer() -> str:
    """The name under which the visitor last gave a verdict."""
    return kept("reviewer") or ""


def entry() -> Entry | None:
    """Where the open analysis is saved, if it is."""
    return getattr(st.session_state[Key.AUTOSAVE], "entry", None)


def save_changes() -> None:
    """A failure here stops no page: `problem` tells of it."""
    with suppress(RoughLabError), autosave() as saver:
        current = state.analysis()
        if (followed := saver.follow(current)) is not current:
            state.keep(followed)
        recipes = st.session_state.get(Key.RECIPES)
        if recipes != st.session_state.get(Key.SAVED_RECIPES):
            try:
                saver.keep(
                    "recipes", recipes and {"name": recipes[0], "file": base64.b64encode(recipes[1]).decode()}
                )
            except RoughLabError as error:
                saver.problem = error
            st.session_state[Key.SAVED_RECIPES] = recipes


def save_now() -> Entry:
    save_changes()
    with autosave() as saver:
        return saver.save(state.analysis())


def open_saved(id: str) -> None:
    with autosave() as saver:
        state.keep(saver.open(id))
    state.reset_editor()


def open_shared(link: str) -> None:
    with autosave() as saver:
        open_saved(saver.store.join(link))


def last_example() -> tuple[str, Settings] | None:
    """The bundled example, not saved as an analysis, that the visitor was last on."""
    with autosave() as saver, damage_named():
        place = saver.kept.get("place", {})
        return (
            (place["example"], Settings.from_json(place["settings"]))
            if place.get("example") in EXAMPLES
            else None
        )


def carry_on() -> None:
    """Open what the visitor was last on."""
    with autosave() as saver:
        if id := saver.kept.get("place", {}).get("analysis"):
            open_saved(id)
        elif last := last_example():
            state.open_example(last[0])
            state.keep(replace(state.analysis(), settings=last[1]))


def import_file(file: bytes) -> None:
    """Save and open an exported analysis. Its food corrections join the visitor's, whose own win."""
    with autosave() as saver:
        content, review = read_analysis(file, saver.store.limits)
        imported = analysis_of(content)
        table, options = imported.table, imported.settings.options()
        with damage_named():  # Saved, settings that do not fit the table would stop every page.
            discrete = options.discretize(table.conditions, table.decision, table.weights)
            discrete.indices(options.include + options.exclude)
        open_saved(saver.store.create(content_of(imported), review.verdicts).id)
        with suppress(
            RoughLabError
        ):  # If two foods clash, the Analyses page still offers them, and says why.
            use_carried_corrections()


def use_carried_corrections() -> None:
    with autosave() as saver:
        state.correct(saver.carried.merged(state.analysis().corrections))


def rename(seen: Entry, name: str) -> None:
    with autosave() as saver:
        saver.store.rename(seen, name)
        if saver.entry and saver.entry.id == seen.id:
            state.keep(replace(state.analysis(), name=saver.store.entry(seen.id).name))


def delete(seen: Entry) -> None:
    with autosave() as saver:
        saver.store.delete(seen)
        if saver.entry and saver.entry.id == seen.id:
            state.open_example(FIRST_EXAMPLE)


def review() -> Review:
    """Every verdict on the open analysis, as the store has it now."""
    if (seen := entry()) is None:
        return Review()
    with autosave() as saver:
        try:
            return saver.store.review(seen)
        except RoughLabError as error:
            saver.problem = error
            raise


def record(verdict: Verdict, replaces: Verdict | None) -> None:
    save_changes()
    with autosave() as saver:
        saver.store.record(saver.entry or save_now(), verdict, replaces)
        with suppress(RoughLabError):  # The verdict is safe, and must not seem refused.
            saver.keep("reviewer", verdict.reviewer)


def withdraw(verdict: Verdict) -> None:
    with autosave() as saver:
        saver.store.withdraw(saver.entry or save_now(), verdict)
