"""Rows of the user's own table, as evidence."""

from collections.abc import Sequence

import pandas as pd

from roughlab.arrays import Ints
from roughlab_app import results, state
from roughlab_app.widgets.grid import numbered, show_grid


def show_rows(positions: Ints, key: str, first: Sequence[str] = ()) -> None:
    """The rows at `positions`, with their names, their decision and the `first` columns in front."""
    table = state.table()
    front = [*table.identifiers, table.decision_name, *first]
    rows = numbered(table.frame).iloc[positions][list(dict.fromkeys([*front, *table.frame.columns]))]
    show_grid(in_words(rows), key, hide_index=False)


def in_words(rows: pd.DataFrame) -> pd.DataFrame:
    """Rows with their headings and decisions as the rules word them."""
    if not state.settings().translate_names:
        return rows
    decision, wording = state.table().decision_name, results.wording()
    return rows.assign(**{decision: rows[decision].map(wording.value)}).rename(columns=wording.rename)
