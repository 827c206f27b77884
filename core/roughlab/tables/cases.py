"""New rows for rules that exist: cases to classify, or a test table. Columns are matched by name."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roughlab.discretize.scale import Scale, value_text
from roughlab.messages import Note, RoughLabError
from roughlab.rules.rule_set import RuleSet
from roughlab.tables.build import declared_column
from roughlab.tables.checks import checked_weights
from roughlab.tables.columns import Conventions, listed, quoted
from roughlab.tables.names import find_column
from roughlab.tables.options import ReadOptions
from roughlab.tables.read import TypedFrame, read_frame
from roughlab.tables.source import Source, content_of
from roughlab.tables.table import DecisionTable


@dataclass(frozen=True, eq=False)
class Cases:
    given: pd.DataFrame
    """Every column of the file, under its own heading."""
    X: pd.DataFrame
    """The columns that the rules need, under the rules' names for them."""
    notes: tuple[Note, ...]
    options: ReadOptions


def scales_of(rules: RuleSet) -> dict[str, Scale]:
    """A scale for each column that the rules need."""
    return {condition.attribute: condition.scale for condition in rules.conditions}


def read_cases(source: Source, rules: RuleSet, **reading: Any) -> Cases:
    """Read cases for `rules`. `reading` takes the keywords of `read_frame`."""
    scales = scales_of(rules)
    is_text = {name: any(isinstance(v, str | bool) for v in scale.values) for name, scale in scales.items()}
    read, X = _read_matched(source, is_text, (), reading)
    notes = list(read.notes)
    for name, scale in scales.items():
        if (unseen := scale.encode(X[name]) == scale.unseen_level).any():
            notes.append(
                Note(
                    "unseen_values",
                    "Column “{column}” has values that the rules never saw, so no condition on it holds "
                    "there: {values} (rows {rows}).",
                    column=name,
                    values=quoted([value_text(value) for value in X[name][unseen].unique()[:7]]),
                    rows=listed(read.row_numbers[unseen]),
                )
            )
    return Cases(read.frame, X, tuple(notes), read.options)


def read_test_table(source: Source, train: DecisionTable, **reading: Any) -> DecisionTable:
    """Read a table whose columns have the roles and types that they have in `train`. It may lack weights."""
    decision, weight = train.decision_name, train.weight_name
    optional = [] if weight is None else [weight]
    is_text = {name: _holds_text(train.frame[name]) for name in (*train.condition_names, decision, *optional)}
    read, frame = _read_matched(source, is_text, optional, reading)
    if weight in frame:
        frame[weight] = checked_weights(frame[weight], read.row_numbers)
    decided, notes = frame[decision].notna().to_numpy(), read.notes
    if not decided.any():
        raise RoughLabError(
            "no_test_decisions", "Column “{column}” is empty, so no answer can be checked.", column=decision
        )
    if not decided.all():
        notes += (
            Note(
                "undecided_test_rows",
                "Test rows with no decision are left out ({count:,}): {rows}.",
                count=int((~decided).sum()),
                rows=listed(read.row_numbers[~decided]),
            ),
        )
    frame = frame[decided].reset_index(drop=True)
    if len(frame) == len(train.frame) and all(_are_alike(frame[name], train.frame[name]) for name in frame):
        notes += (
            Note("test_is_training", "The test rows are the training rows, so every score is flattered."),
        )
    return DecisionTable(
        frame, decision, weight if weight in frame else None, notes=notes, options=read.options
    )


def _are_alike(column: pd.Series, other: pd.Series) -> bool:
    (codes, values), (other_codes, other_values) = column.factorize(), other.factorize()
    return np.array_equal(codes, other_codes) and values.tolist() == other_values.tolist()


def _holds_text(column: pd.Series) -> bool:
    dtype = column.cat.categories.dtype if column.dtype == "category" else column.dtype
    return dtype.kind not in "iuf"


def _read_matched(
    source: Source, is_text: Mapping[Any, bool], optional: Collection[str], reading: Mapping[str, Any]
) -> tuple[TypedFrame, pd.DataFrame]:
    """The file, and the wanted columns. Each is typed as wanted, whatever this file's cells look like."""
    content = content_of(source)
    keywords = {"text": [str(name) for name in is_text if is_text[name]], "drop_units": True, **reading}
    read = read_frame(content, **keywords)
    if reading.get("header") is None and len(_headings(read, is_text)) < len(is_text):
        # A row or two say little about where the header is, but here its names are known.
        with suppress(RoughLabError):
            headed = read_frame(content, **{**keywords, "header": 1})
            read = max(read, headed, key=lambda choice: len(_headings(choice, is_text)))
    headings = _headings(read, is_text)
    if lacking := [str(name) for name in is_text if name not in headings and name not in optional]:
        raise RoughLabError(
            "columns_lacking",
            "These columns are needed: {lacking}. The file has {columns}.",
            lacking=quoted(lacking),
            columns=quoted(list(read.frame.columns)),
        )
    conventions = Conventions(read.options.missing or (), read.options.decimal or ".")
    columns = {
        name: read.frame[heading]
        if is_text[name]
        else declared_column(read.frame[heading], "number", conventions, read.row_numbers)
        for name, heading in headings.items()
    }
    return read, pd.DataFrame(columns, index=read.frame.index)


def _headings(read: TypedFrame, names: Collection[Any]) -> dict[Any, str]:
    """The file's heading for each name that it has. No heading serves two names."""
    headings = set(read.frame.columns)
    found = {name: str(name) for name in names if str(name) in headings}
    others = list(headings - set(found.values()))
    for name in names:
        if name not in found and not str(name).startswith("#"):
            with suppress(RoughLabError):
                found[name] = find_column(str(name), others)
                others.remove(found[name])
    return {name: found[name] for name in names if name in found}
