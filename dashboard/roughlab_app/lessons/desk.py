"""The student's edits, thresholds and choices. They are kept apart from the visitor's own analysis."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from roughlab.rules.wording import Wording
from roughlab_app import state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.lessons.lesson import Edits, Sheet
from roughlab_app.settings import Settings
from roughlab_app.widgets.grid import page_digest

DESK = "lesson_desk"
Result = TypeVar("Result")


def recall(name: str, default: Any = None) -> Any:
    return st.session_state.setdefault(DESK, {}).get(name, default)


def keep(name: str, value: Any) -> None:
    st.session_state.setdefault(DESK, {})[name] = value


def tie(name: str, value: Any, *apart: Hashable) -> dict[str, Any]:
    """Arguments for a widget that shows `value` and keeps a new one as `name`. Its options are worded
    anew in each language, and for each value of `apart`."""
    return state.showing("_".join(map(str, ("learn", name, language(), *apart))), value, partial(keep, name))


def cells(sheet: Sheet) -> pd.DataFrame:
    return recall(sheet.key, sheet.start)


def edit(sheet: Sheet, edits: Edits) -> None:
    keep(sheet.key, sheet.edited(cells(sheet), edits))


def worked_out(sheet: Sheet, compute: Callable[[], Result], *more: Hashable) -> Result:
    """The result of `compute`, which the sheet's cells and `more` must determine."""
    return cached(f"lesson {sheet.key}", (page_digest(cells(sheet)), more), compute)


def thresholds() -> Settings:
    return recall("thresholds", Settings())


def bound(field: str) -> dict[str, Any]:
    """Like `state.bound`, for the lessons' own α, β and θ."""

    def change(value: float) -> None:
        keep("thresholds", thresholds().changed(**{field: value}))

    return state.showing(f"learn_{field}", getattr(thresholds(), field), change)


def wording() -> Wording:
    """The lessons' tables are ours, so their names are translated too."""
    return Wording(_, _)
