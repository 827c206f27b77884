"""What a lesson is made of: steps, and the small tables that a student may edit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import pandas as pd

from roughlab.messages import RoughLabError
from roughlab_app.i18n import _

Allowed = range | tuple[str, ...]
Edits = Mapping[int, Mapping[str, Any]]
"""New values, by the position of the row and the name of the column."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table as the lesson starts with it. The columns in `allowed` may be edited."""

    key: str
    caption: str
    start: pd.DataFrame
    allowed: Mapping[str, Allowed]
    word: Callable[[str], str] = _
    """Puts a heading or a value into the visitor's language."""

    def edited(self, cells: pd.DataFrame, edits: Edits) -> pd.DataFrame:
        """A copy of `cells` with the edits. A paste can bring in what the editor itself would refuse."""
        cells = cells.copy()
        for row, changes in edits.items():
            for column, value in changes.items():
                cells.loc[cells.index[int(row)], column] = _checked(value, self.allowed[column])
        return cells


def _checked(value: Any, allowed: Allowed) -> Any:
    if isinstance(allowed, range):
        if isinstance(value, Real) and value in allowed:
            return int(float(value))
        raise RoughLabError(
            "lesson_number",
            "This cell takes a whole number from {least} to {most}.",
            least=allowed[0],
            most=allowed[-1],
        )
    if value not in allowed:
        raise RoughLabError("lesson_choice", "This cell takes one of the values in its list.")
    return value


@dataclass(frozen=True)
class Step:
    """One screen. `title` and `text` are English texts from the catalogues; `text` is Markdown."""

    title: str
    text: str
    sheet: Sheet
    show: Callable[[], None]
    controls: tuple[Callable[[], None], ...] = ()
    """Drawn under the table, so that they stay within reach whatever `show` makes of it."""


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
