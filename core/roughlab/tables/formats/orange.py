"""Orange's headers: a row of types and a row of flags, or flags before each name as in ``cD#play``."""

import re
from collections.abc import Sequence
from dataclasses import replace

from roughlab.tables.grid import Attribute, Cells, Grid, empty_file
from roughlab.tables.layout import check_widths, sample_rows, without_blank_rows
from roughlab.tables.options import ColumnType, ReadOptions

_TYPES: dict[str, ColumnType | None] = {
    **dict.fromkeys(("d", "discrete", "categorical"), "levels"),
    **dict.fromkeys(("c", "continuous", "numeric"), "number"),
    **dict.fromkeys(("", "s", "string", "text", "t", "time", "basket"), None),
}
_TEXT_TYPES = ("s", "string", "text", "basket")
_FLAGS = {"class", "c", "meta", "m", "weight", "w", "ignore", "i"}
_PREFIXED = re.compile(r"([cmiw]?[CDST]?|[CDST][cmiw])#(.+)")


def is_orange(cells: Cells, is_tab_file: bool) -> bool:
    rows = sample_rows(cells, 3)
    if len(rows) < 3:
        return False
    if any((match := _PREFIXED.fullmatch(name)) and not match[1].isupper() and match[1] for name in rows[0]):
        return True
    if not _are_types(rows[1]):
        return False
    # Single letters could as well be data.
    in_full = any(len(word) > 4 and word in _TYPES for word in rows[1])
    flagged = _are_flags(rows[2]) and (
        is_tab_file or "class" in rows[2] or ("c" in rows[2] and "" in rows[2])
    )
    return flagged or (in_full and (_are_flags(rows[2]) or is_tab_file))


def read_orange(cells: Cells) -> Grid:
    if not cells.columns:
        raise empty_file()
    names, *below = sample_rows(cells, 3)
    types: Sequence[str] = [""] * len(names)
    flags = types
    header_rows = 1
    if below and _are_types(below[0]) and any(below[0]) and not any(map(_PREFIXED.fullmatch, names)):
        types, header_rows = below[0], 2
    if len(below) > 1 and _are_flags(below[1]) and (header_rows == 2 or not any(below[0])):
        flags, header_rows = below[1], 3
    width = max((position for position, name in enumerate(names, 1) if name), default=len(names))
    attributes = [_attribute(*column) for column in zip(names[:width], types, flags, strict=False)]
    body, notes = without_blank_rows(cells[header_rows:])
    # Orange itself fills a short row with missing cells.
    check_widths(replace(body, widths=body.widths.clip(min=width)), names[:width])
    body = replace(body, columns=body.columns[:width])
    return Grid(attributes, body, ReadOptions(missing=("?", "~")), tuple(notes))


def _are_types(row: Sequence[str]) -> bool:
    return all(word.lower() in _TYPES or " " in word for word in row)


def _are_flags(row: Sequence[str]) -> bool:
    return all("=" in cell or cell.startswith("-dc") or set(cell.lower().split()) <= _FLAGS for cell in row)


def _attribute(name: str, kind: str, flags: str) -> Attribute:
    if (match := _PREFIXED.fullmatch(name)) and match[1]:
        name = match[2]
        kind = "".join(letter for letter in match[1] if letter.isupper())
        flags = "".join(letter for letter in match[1] if letter.islower())
    kind = kind.lower()
    initials = {flag[0] for flag in flags.lower().split() if flag in _FLAGS}
    role = None
    if "i" in initials:
        role = "ignored"
    elif "c" in initials:
        role = "decision"
    elif "w" in initials:
        role = "weight"
    elif kind in _TEXT_TYPES:
        role = "identifier"
    elif "m" in initials:
        role = "ignored"
    return Attribute(name, _TYPES.get(kind, "levels"), role)
