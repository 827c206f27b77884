"""Frames by title, and what every writer needs of them."""

import re
from collections.abc import Collection, Iterable, Mapping
from math import isfinite
from typing import Any

import numpy as np
import pandas as pd

Sheets = Mapping[str, pd.DataFrame]

_LONGEST_TITLE = 31
_BARRED_IN_TITLES = re.compile(r"""[\x00-\x1f\[\]:*?/\\<>|"']""")


def unused_name(name: str, taken: Collection[str]) -> str:
    """A heading for a column of ours beside the user's columns, whatever they are called."""
    while name in taken:
        name += "′"
    return name


def flat(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame` with its index, if that has a name, as the first column."""
    if None in frame.index.names:
        return frame
    return frame.reset_index(names=[unused_name(str(name), frame.columns) for name in frame.index.names])


def plain_cells(cells: pd.Series) -> list[Any]:
    """Each cell as Python's own finite number, flag or text, or None where it is missing."""
    codes, values = cells.factorize()
    return np.array([*map(_plain, values.tolist()), None], object)[codes].tolist()


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    is_plain = isinstance(value, str | int) or (isinstance(value, float) and isfinite(value))
    return value if is_plain else str(value)


def safe_titles(titles: Iterable[str]) -> list[str]:
    """Distinct names that serve for a workbook's sheets and for files."""
    names: dict[str, str] = {}
    for title in titles:
        name = stem = _BARRED_IN_TITLES.sub("_", title)[:_LONGEST_TITLE] or "_"
        copy = 1
        while name.casefold() in names:
            copy += 1
            name = f"{stem[: _LONGEST_TITLE - len(f' ({copy})')]} ({copy})"
        names[name.casefold()] = name
    return list(names.values())
