"""The one analysis that all pages share: a table and its settings."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from roughlab.tables.table import DecisionTable
from roughlab.tcm.corrections import NO_CORRECTIONS, Corrections
from roughlab_app.keys import Key
from roughlab_app.settings import Settings
from roughlab_data.examples import EXAMPLES


@dataclass(frozen=True)
class Analysis:
    """`example` is the key of the bundled example that the table came from, if it did."""

    name: str
    table: DecisionTable
    settings: Settings
    example: str | None = None
    corrections: Corrections = NO_CORRECTIONS
    """The visitor's changes to the food table. They stay when another table is opened."""
    lineage: object = field(default_factory=object, compare=False)
    """Stays the same through changes, and is new when another table is opened."""


def analysis() -> Analysis:
    return st.session_state[Key.ANALYSIS]


def table() -> DecisionTable:
    return analysis().table


def settings() -> Settings:
    return analysis().settings


def keep(new: Analysis) -> None:
    """Make `new` the visitor's analysis. Every change of table or settings passes through here."""
    st.session_state[Key.ANALYSIS] = new


def change(**changes: Any) -> None:
    """Change some fields of the settings."""
    keep(replace(analysis(), settings=settings().changed(**changes)))


def correct(corrections: Corrections) -> None:
    """Replace the visitor's changes to the food table."""
    keep(replace(analysis(), corrections=corrections))


def open_table(new: DecisionTable, name: str, example: str | None = None, **changes: Any) -> None:
    """Start on another table, with any `changes` to the settings. The thresholds and the method stay."""
    before = analysis() if Key.ANALYSIS in st.session_state else Analysis(name, new, Settings())
    keep(
        Analysis(
            name, new, before.settings.for_another_table().changed(**changes), example, before.corrections
        )
    )
    reset_editor()


def reset_editor() -> None:
    """Make the cell editor forget the edits that it still shows."""
    st.session_state[Key.EDITOR_ROUND] = st.session_state.get(Key.EDITOR_ROUND, 0) + 1


def change_table(new: DecisionTable) -> None:
    """Go on with a changed form of the same table, without the choices about columns that lapse."""
    before, conditions = settings(), set(new.condition_names)
    retyped = {
        name
        for name, _cutting in before.columns
        if _holds_numbers(new, name) != _holds_numbers(table(), name)
    }
    after = before.changed(
        columns=tuple(pair for pair in before.columns if pair[0] in conditions - retyped),
        forced_in=[name for name in before.forced_in if name in conditions],
        forced_out=[name for name in before.forced_out if name in conditions],
    )
    keep(replace(analysis(), table=new, settings=after))


def _holds_numbers(of: DecisionTable, column: str) -> bool:
    return of.frame[column].dtype.kind in "iuf"


def roles(of: DecisionTable) -> dict[str, Any]:
    """A table's roles, as arguments of `with_roles`."""
    return {
        "decision": of.decision_name,
        "weight": of.weight_name,
        "identifiers": list(of.identifiers),
        "ignored": list(of.ignored),
    }


def open_example(key: str) -> None:
    open_table(EXAMPLES[key].load(), key, key, **EXAMPLES[key].settings)


def bound(field: str) -> dict[str, Any]:
    """Arguments that tie a widget to a setting: ``st.slider("θ", 0.0, 1.0, **bound("theta"))``."""
    return showing(f"setting_{field}", getattr(settings(), field), lambda value: change(**{field: value}))


def showing(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, which is kept elsewhere, and reports a new one."""
    # Writing an equal value would snap back a slider that the user is already dragging again. But on another
    # page the browser makes a new widget, which starts from its default unless the value is written.
    page, shown_on = st.session_state.get(Key.PAGE), st.session_state.setdefault(Key.SHOWN_ON, {})
    if key not in st.session_state or st.session_state[key] != value or shown_on.get(key) != page:
        st.session_state[key] = value
    shown_on[key] = page
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}
