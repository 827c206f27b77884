"""Checked decision tables: made from a DataFrame, or from another table with a change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from roughlab.messages import Note, RoughLabError
from roughlab.tables import checks
from roughlab.tables.columns import TEXT, Conventions, Reading, listed, number_column, typed_column
from roughlab.tables.limits import check_shape
from roughlab.tables.names import distinct_names, find_column
from roughlab.tables.numbers import MAX_LEVELS, NO_NUMBER, looks_numeric, number_text, parse_number
from roughlab.tables.options import DEFAULT_MISSING, ColumnType, ReadOptions
from roughlab.tables.roles import Roles, recipe_sums, settle_roles
from roughlab.tables.spelling import respellings, tidy
from roughlab.tables.table import DecisionTable

# These notes are made again with every change; the others tell how the file was read.
_REMADE = {"decision", "identifiers", "ignored", "dates_or_remarks", "possible_weight"}
_REMADE |= {"missing_decision", "many_classes", "word_among_codes"}


def make_table(
    frame: pd.DataFrame,
    decision: str | None = None,
    weight: str | None = None,
    *,
    identifiers: Sequence[str] | None = None,
    ignored: Sequence[str] | None = None,
    types: Mapping[str, ColumnType] | None = None,
) -> DecisionTable:
    """A checked table. Roles left as `None` are worked out as `read_table` does."""
    check_shape(*frame.shape)
    names, notes = distinct_names([str(name) for name in frame.columns], None)
    frame = frame.set_axis(names, axis="columns").reset_index(drop=True)
    frame = pd.DataFrame({name: _standard(column) for name, column in frame.items()})
    roles = Roles(decision, weight, identifiers, None if ignored is None else tuple(ignored))
    return assemble(frame, roles, types=types or {}, notes=notes)


def with_roles(
    table: DecisionTable,
    decision: str,
    weight: str | None = None,
    *,
    identifiers: Sequence[str] = (),
    ignored: Sequence[str] = (),
) -> DecisionTable:
    """The same cells with exactly these roles."""
    return _remade(table, _all_rows(table), Roles(decision, weight, identifiers, tuple(ignored)), {})


def with_types(table: DecisionTable, types: Mapping[str, ColumnType]) -> DecisionTable:
    """The same table with these columns declared as numbers or as levels."""
    return _remade(table, _all_rows(table), _roles_of(table), types)


def with_cells(table: DecisionTable, edits: Mapping[int, Mapping[str, object]]) -> DecisionTable:
    """The table with cells changed: ``{row position from 0: {column: value}}``; `None` empties one."""
    frame = _all_rows(table).copy(deep=False)
    shown = np.flatnonzero(frame[table.decision_name].notna())
    conventions = _conventions(table.options)
    by_column: dict[str, dict[int, str | None]] = {}
    for row, cells in edits.items():
        if not 0 <= row < len(shown):
            raise RoughLabError("row_outside", "The table has no row {row}.", row=row + 1)
        for wanted, value in cells.items():
            name = find_column(wanted, list(frame.columns))
            text = tidy(_as_text(value) or "")
            is_missing = not text or text in conventions.missing
            if is_missing and name == table.decision_name:
                raise RoughLabError(
                    "emptied_decision",
                    "Row {row}, column “{column}”: a decision is needed.",
                    row=row + 1,
                    column=name,
                )
            by_column.setdefault(name, {})[int(shown[row])] = None if is_missing else text
    for name, texts in by_column.items():
        takes_words = name == table.decision_name or name in (*table.identifiers, *table.ignored)
        frame[name] = _edited(frame[name], texts, _shown_rows(table), takes_words)
    return _remade(table, frame, _roles_of(table), {})


def column_types(table: DecisionTable) -> dict[str, ColumnType]:
    """How each column will be treated, declared or not."""
    return {name: "number" if _is_measured(column) else "levels" for name, column in table.frame.items()}


def assemble(
    frame: pd.DataFrame,
    wanted: Roles,
    declared: Roles | None = None,
    *,
    types: Mapping[str, ColumnType],
    notes: Sequence[Note],
    options: ReadOptions | None = None,
    rows: np.ndarray | None = None,
) -> DecisionTable:
    """Give typed cells their roles, and check them. Messages call the rows by `rows`."""
    checks.check_size(frame)
    options = options or ReadOptions()
    rows = np.arange(1, len(frame) + 1) if rows is None else rows
    names = list(frame.columns)
    types = {find_column(name, names): kind for name, kind in types.items()}
    sums = [name for name in recipe_sums(names) if frame[name].dtype != "category"]
    frame = frame.copy(deep=False)
    for name, kind in (dict.fromkeys(sums, "number") | types).items():
        frame[name] = declared_column(frame[name], kind, _conventions(options), rows)
    roles, role_notes = settle_roles(frame, wanted, declared or Roles())
    assert roles.decision is not None
    decided = frame[roles.decision].notna().to_numpy()
    table = DecisionTable(
        frame if decided.all() else frame[decided].reset_index(drop=True),
        roles.decision,
        roles.weight,
        tuple(roles.identifiers or ()),
        tuple(roles.ignored or ()),
        options=options,
        all_rows=None if decided.all() else frame,
    )
    if not decided.all():
        role_notes.append(
            Note(
                "missing_decision",
                "Rows with no value in the decision, column “{column}”, are left out ({count:,}): {rows}.",
                column=roles.decision,
                count=int((~decided).sum()),
                rows=listed(rows[~decided]),
            )
        )
    return _checked(replace(table, notes=(*notes, *role_notes)), rows[decided])


def _checked(table: DecisionTable, rows: np.ndarray) -> DecisionTable:
    if not table.condition_names:
        raise RoughLabError("no_conditions", "No column is left to be a condition.")
    frame = table.frame.copy(deep=False)
    frame[table.decision_name] = _classes(table.decision)
    if table.weights is not None and len(frame):
        frame[table.weight_name] = checks.checked_weights(table.weights, rows)
    table = replace(table, frame=frame)
    notes = checks.check_decision(table.decision, table.weights)
    for name in table.condition_names:
        notes += checks.check_stray_words(frame[name], rows)
    return replace(table, notes=(*table.notes, *notes))


def declared_column(column: pd.Series, kind: str, conventions: Conventions, rows: np.ndarray) -> pd.Series:
    """The column in the dtype that carries the declaration."""
    if kind == "levels":
        return column if column.dtype == "category" else _levels(column)
    if kind != "number":
        raise RoughLabError("unknown_type", "A column's type is number or levels, not “{type}”.", type=kind)
    if column.dtype.kind not in "if":
        texts = _texts(column)
        is_written = column.dtype == "str" or column.cat.categories.dtype.kind not in "if"
        numbers = _typed(texts, "number", conventions if is_written else replace(conventions, decimal="."))
        if numbers.dtype.kind not in "if":
            distinct = texts.dropna().unique().tolist()
            words = [text for text in distinct if not looks_numeric(text) and text.lower() not in NO_NUMBER]
            raise checks.stray_word(texts, words or distinct, rows)
        column = numbers
    return column if _is_measured(column) else column.astype("Float64")


def _levels(column: pd.Series) -> pd.Series:
    codes, values = pd.factorize(column, sort=True)
    if column.dtype.kind == "f":
        values = pd.Index(number_column(values.to_numpy(float)))
    return pd.Series(pd.Categorical.from_codes(codes, values), name=column.name)


def _is_measured(column: pd.Series) -> bool:
    if column.dtype == "Float64" or column.dtype.kind not in "if":
        return bool(column.dtype == "Float64")
    parts = (column.to_numpy()[:200], column.to_numpy())
    distinct = (pd.unique(part[~np.isnan(part)]) for part in parts)
    return any(len(values) > MAX_LEVELS or (values % 1).any() for values in distinct)


def _classes(decision: pd.Series) -> pd.Series:
    """A decision is never a measurement, and its whole numbers print with no ``.0``."""
    if decision.dtype == "category":
        return decision.cat.remove_unused_categories()
    return number_column(decision.to_numpy(float)) if decision.dtype.kind == "f" else decision


def _as_text(value: object) -> str | None:
    if pd.isna(value):
        return None
    return number_text(float(value)) if isinstance(value, float | np.floating) else str(value)


def _texts(column: pd.Series) -> pd.Series:
    if column.dtype == "str":
        return column
    codes, values = pd.factorize(column)
    texts = pd.array([_as_text(value) for value in values], dtype="str")
    return pd.Series(texts.take(codes, allow_fill=True), name=column.name)


def _typed(texts: pd.Series, reading: Reading, conventions: Conventions) -> pd.Series:
    raw = pa.table({"cells": texts})[0]
    return typed_column(str(texts.name), raw.cast(TEXT), reading, conventions)[0].rename(texts.name)


def _standard(column: pd.Series) -> pd.Series:
    """A caller's column in one of the dtypes that a table uses."""
    if column.dtype.kind not in "iuf":
        if column.dtype in ("str", "category"):
            return column
        return _typed(_texts(column), "auto", Conventions(DEFAULT_MISSING))
    values = column.to_numpy(float, na_value=np.nan)
    if np.isinf(values).any():
        raise checks.stray_word(column, [np.inf, -np.inf], np.arange(1, len(column) + 1))
    if column.dtype in ("Float64", "int64"):
        return column
    return number_column(values)


def _edited(
    column: pd.Series, texts: dict[int, str | None], rows: np.ndarray, takes_words: bool
) -> pd.Series:
    cells = _texts(column).copy()
    known = cells.dropna().unique().tolist()
    # A value typed in another case joins the one that the column has.
    typed = dict.fromkeys(filter(None, texts.values()), 0)
    merged, _ = respellings(typed | dict.fromkeys(known, 1))
    cells.iloc[list(texts)] = [
        text if text in known else merged.get(text or "", text) for text in texts.values()
    ]
    conventions = Conventions(())
    if column.dtype == "category":
        return _levels(_typed(cells, "levels", conventions))
    if column.dtype.kind not in "if":
        return (
            cells if any(parse_number(text) is None for text in typed) else _typed(cells, "auto", conventions)
        )
    edited = _typed(cells, "number", conventions)
    if edited.dtype.kind not in "if":
        if takes_words:
            return cells
        raise checks.stray_word(cells, [text for text in typed if parse_number(text) is None], rows)
    return edited.astype("Float64") if column.dtype == "Float64" else edited


def _conventions(options: ReadOptions) -> Conventions:
    return Conventions(
        DEFAULT_MISSING if options.missing is None else options.missing, options.decimal or "."
    )


def _all_rows(table: DecisionTable) -> pd.DataFrame:
    return table.frame if table.all_rows is None else table.all_rows


def _shown_rows(table: DecisionTable) -> np.ndarray:
    """For each of all the rows, its number among those that the table shows."""
    return np.cumsum(_all_rows(table)[table.decision_name].notna().to_numpy())


def _roles_of(table: DecisionTable) -> Roles:
    return Roles(table.decision_name, table.weight_name, table.identifiers, table.ignored)


def _remade(
    table: DecisionTable, frame: pd.DataFrame, roles: Roles, types: Mapping[str, ColumnType]
) -> DecisionTable:
    notes = [note for note in table.notes if note.code not in _REMADE]
    return assemble(frame, roles, types=types, notes=notes, options=table.options)
