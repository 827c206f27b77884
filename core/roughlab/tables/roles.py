"""Which column is the decision, and which must not be conditions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roughlab.messages import Note, RoughLabError
from roughlab.tables.columns import quoted
from roughlab.tables.names import COUNT, DATE, IDENTIFIER, LABEL, QUANTITY, REMARK, find_column
from roughlab.tables.numbers import MAX_LEVELS, are_codes, looks_numeric

NATURES = ("cold", "cool", "neutral", "warm", "hot")
FLAVOURS = ("sour", "bitter", "sweet", "pungent", "salty")

_HEAD = 200
_TINY = 8
"""Below this many rows, a true condition can easily differ in every row."""
_DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    r"|\d\d?[ -][A-Z][a-z]{2,8}[ -]\d{2,4}|[A-Z][a-z]{2,8} \d\d?, \d{4})([ T]\d\d?:\d\d.*)?"
)


@dataclass(frozen=True)
class Roles:
    """The columns that are not conditions. `None` is yet to be worked out, except for the weight."""

    decision: str | None = None
    weight: str | None = None
    identifiers: Sequence[str] | None = None
    ignored: Sequence[str] | None = None


def recipe_sums(names: Sequence[str]) -> list[str]:
    """The columns that are always measurements, if this is a table of recipes."""
    return [name for name in names if name in NATURES + FLAVOURS] if set(NATURES) <= set(names) else []


def settle_roles(frame: pd.DataFrame, wanted: Roles, declared: Roles) -> tuple[Roles, list[Note]]:
    """What the user asks for, else what the file declares, else what the columns suggest."""
    names = list(frame.columns)
    decision, weight = (
        None if name is None else find_column(name, names) for name in (wanted.decision, wanted.weight)
    )
    if decision is not None and decision == weight:
        raise RoughLabError(
            "two_roles", "Column “{column}” cannot be both the decision and the weight.", column=decision
        )
    identifiers, ignored = _found(wanted.identifiers, names), _found(wanted.ignored, names)
    taken = {decision, weight, *identifiers, *ignored}
    decision = decision or (declared.decision if declared.decision not in taken else None)
    weight = weight or (declared.weight if declared.weight not in taken else None)
    notes: list[Note] = []
    if wanted.identifiers is None:
        identifiers = [name for name in declared.identifiers or () if name not in taken]
    # Naming one more column to ignore must not bring back those that the file itself leaves out.
    ignored += [name for name in declared.ignored or () if name not in taken and wanted.ignored != ()]
    free = [name for name in names if name not in {decision, weight, *identifiers, *ignored}]
    if decision is None:
        decision = _last_fit_column(frame, free or names, notes)
    free = [name for name in free if name != decision]
    if wanted.identifiers is None:
        identifiers += _guess_identifiers(frame, free)
    if wanted.ignored != ():
        unfit = [name for name in free if name not in identifiers and _is_date_or_remark(name, frame[name])]
        if 0 < len(unfit) < len(set(free) - set(identifiers)):
            ignored += unfit
            notes.append(
                Note("dates_or_remarks", "These hold dates or remarks: {columns}.", columns=quoted(unfit))
            )
    set_aside = set(ignored) - {decision, weight}
    labels = set(identifiers) - set_aside - {decision, weight}
    roles = Roles(
        decision,
        weight,
        tuple(name for name in names if name in labels),
        tuple(name for name in names if name in set_aside),
    )
    return roles, notes + _role_notes(names, roles)


def _found(wanted: Sequence[str] | None, names: list[str]) -> list[str]:
    return [find_column(name, names) for name in ([wanted] if isinstance(wanted, str) else wanted or ())]


def _last_fit_column(frame: pd.DataFrame, names: list[str], notes: list[Note]) -> str:
    def is_fit(name: str) -> bool:
        is_count = COUNT.fullmatch(name) and frame[name].dtype.kind in "if"
        is_identifier = IDENTIFIER.fullmatch(name) and _is_identifier(name, frame[name], False)
        return not (is_count or is_identifier or REMARK.fullmatch(name))

    decision = next(filter(is_fit, reversed(names)), names[-1])
    if decision == frame.columns[-1]:
        notes.append(Note("decision", "The decision is the last column, “{column}”.", column=decision))
    else:
        notes.append(
            Note("decision", "The decision is “{column}”, the last column that can be one.", column=decision)
        )
    return decision


def _guess_identifiers(frame: pd.DataFrame, free: list[str]) -> list[str]:
    sums = recipe_sums(list(frame.columns))
    found = [
        name
        for name in free
        if name not in sums
        and ((sums and name == "recipe") or _is_identifier(name, frame[name], name == frame.columns[0]))
    ]
    if len(found) == len(free):  # Some condition must be left: only a name can then decide.
        return [name for name in found if IDENTIFIER.fullmatch(name)]
    return found


def _is_identifier(name: str, column: pd.Series, is_first: bool) -> bool:
    rows = len(column)
    if IDENTIFIER.fullmatch(name):
        if column.dtype.kind == "f" and (column.dropna() % 1 != 0).any():
            return False
        distinct = column.nunique()
        return distinct > MAX_LEVELS or 4 * distinct > 3 * rows
    is_label = bool(LABEL.fullmatch(name))
    if column.dtype.kind in "if":
        return _numbers_rows(name, column, is_first, is_label)
    head = column.iloc[:_HEAD].dropna()
    distinct = head.unique().tolist()
    if 2 * len(distinct) <= len(head) or not distinct or not isinstance(distinct[0], str):
        return False
    if 2 * sum(map(looks_numeric, distinct)) > len(distinct) and not are_codes(distinct):
        return False  # A measurement with a stray word, which is reported as that.
    count = column.nunique()
    if is_label:
        return count == rows or (count > MAX_LEVELS and 2 * count > rows)
    if rows >= _TINY:
        return count >= 0.95 * rows
    is_series = len({re.sub(r"\d+$", "#", text) for text in distinct}) == 1  # x1, x2, x3
    return is_first and count == rows and (is_series or rows >= 5)


def _numbers_rows(name: str, column: pd.Series, is_first: bool, is_label: bool) -> bool:
    if not (is_first or is_label) or column.hasnans:
        return False
    values = column.to_numpy(float)
    if is_label and name.lower() not in ("u", "index", "number", "num"):
        return bool((values % 1 == 0).all()) and column.is_unique
    counts_rows = values.min() in (0, 1) and np.array_equal(
        np.sort(values), np.arange(len(values)) + values.min()
    )
    if is_label or name == "V1":
        return counts_rows and (is_label or len(values) > 3)
    return (
        counts_rows and len(values) > MAX_LEVELS and not QUANTITY.search(name) and column.dtype != "Float64"
    )


def _is_date_or_remark(name: str, column: pd.Series) -> bool:
    if REMARK.fullmatch(name) and (column.dtype == "str" or column.hasnans):
        return True
    if column.dtype.kind in "if" and DATE.search(name):  # A spreadsheet's day numbers, 1927 to 2091.
        return bool(column.dropna().between(10_000, 70_000).all()) and column.nunique() > MAX_LEVELS
    if column.dtype != "str":
        return False
    head = column.iloc[:_HEAD].dropna()
    return len(head) > 0 and all(map(_DATE.fullmatch, head)) and column.nunique() > MAX_LEVELS


def _role_notes(names: list[str], roles: Roles) -> list[Note]:
    notes = []
    if roles.identifiers:
        notes.append(
            Note(
                "identifiers",
                "Set aside to label the rows, and not used in rules: {columns}.",
                columns=quoted(roles.identifiers),
            )
        )
    if roles.ignored:
        notes.append(Note("ignored", "Ignored: {columns}.", columns=quoted(roles.ignored)))
    others = {roles.weight, *(roles.ignored or ())}
    if roles.weight is None and (counts := [n for n in names if COUNT.fullmatch(n) and n not in others]):
        notes.append(
            Note(
                "possible_weight",
                "If “{column}” says how many cases each row stands for, name it as the weight.",
                column=counts[0],
            )
        )
    return notes
