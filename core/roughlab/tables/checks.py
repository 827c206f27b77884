"""What a decision table must satisfy, each with a message that says where it does not."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from roughlab.messages import Note, RoughLabError
from roughlab.tables.numbers import MAX_LEVELS, NO_NUMBER, is_measurement, looks_numeric, parse_number

_HEAD = 200


def check_size(frame: pd.DataFrame) -> None:
    if len(frame.columns) < 2:
        raise RoughLabError(
            "one_column",
            "The table has only one column; it needs a condition and a decision. "
            "If the file has more, choose its separator.",
        )
    if len(frame) == 0:
        raise no_rows()
    if len(frame) == 1:
        raise RoughLabError("one_row", "The table has only one row; rules need rows to compare.")


def no_rows() -> RoughLabError:
    return RoughLabError("no_rows", "The table has column names but no rows.")


def check_decision(decision: pd.Series, weights: pd.Series | None) -> list[Note]:
    """`decision` has no missing cell."""
    counted = decision if weights is None else decision[weights > 0]
    classes = counted.nunique()
    if classes == 0:
        raise RoughLabError(
            "no_decisions",
            "No row has a value in the decision, “{column}”. Choose another.",
            column=decision.name,
        )
    if classes == 1:
        raise RoughLabError(
            "one_class",
            "The decision “{column}” is “{value}” in every row, so there is nothing to tell apart. "
            "Choose another decision.",
            column=decision.name,
            value=counted.iloc[0],
        )
    all_different = classes == len(counted) and (weights is None or weights.max() <= 1)
    # Declared classes are classes, even in a table with one example of each.
    if all_different and not (decision.dtype == "category" and classes <= MAX_LEVELS):
        raise RoughLabError(
            "decision_all_different",
            "The decision “{column}” has a different value in every row, so no rule can hold for two. "
            "Choose a column of classes as the decision.",
            column=decision.name,
        )
    if all_different or (
        classes > 2 * MAX_LEVELS and (5 * classes > len(counted) or decision.dtype.kind == "f")
    ):
        return [
            Note(
                "many_classes",
                "The decision “{column}” has {classes:,} different values, each a class of its own. "
                "Is it the right column?",
                column=decision.name,
                classes=classes,
            )
        ]
    return []


def checked_weights(column: pd.Series, rows: np.ndarray) -> pd.Series:
    """The weights as plain numbers."""
    weights = pd.to_numeric(column.astype(object) if column.dtype.kind == "O" else column, errors="coerce")
    values = weights.to_numpy(float, na_value=np.nan)
    if (bad := ~(np.isfinite(values) & (values >= 0))).any():
        cell = column.iloc[bad.argmax()]
        raise RoughLabError(
            "bad_weight",
            "Row {row}, column “{column}”: a weight must be a number, 0 or more, not “{text}”.",
            row=int(rows[bad.argmax()]),
            column=column.name,
            text="" if pd.isna(cell) else cell,
        )
    if not values.any():
        raise RoughLabError("no_weight", "Every weight in column “{column}” is 0.", column=column.name)
    return column if column.dtype == np.int64 else pd.Series(values, index=column.index)


def check_stray_words(column: pd.Series, rows: np.ndarray) -> list[Note]:
    """Refuse a measurement that a word has turned into text, and point out a rare word among codes."""
    if column.dtype != "str":
        return []
    head = column.iloc[:_HEAD].dropna().unique().tolist() or column.dropna().iloc[:_HEAD].tolist()
    if not any(map(looks_numeric, head)):
        return []
    counts = column.value_counts()
    numeric = [text for text in counts.index if looks_numeric(text)]
    words = _odd_ones(counts.index.tolist(), numeric)
    word_cells = counts[words].sum()
    if not words or word_cells >= counts.sum() - word_cells:
        return []
    is_rare = word_cells == 1 or 10 * word_cells < counts.sum()
    values = {value for text in numeric if (value := parse_number(text.rstrip("%‰"))) is not None}
    if len(numeric) > MAX_LEVELS or (is_rare and is_measurement(values)):
        raise stray_word(column, words, rows)
    if not is_rare:
        return []
    at = column.isin(words).argmax()
    return [
        Note(
            "word_among_codes",
            "Row {row}, column “{column}”: “{text}” is not a number, so this column's values are levels.",
            row=int(rows[at]),
            column=column.name,
            text=column.iloc[at],
        )
    ]


def _odd_ones(texts: list[str], numeric: list[str]) -> list[str]:
    """The words; or, if all look like numbers, those written unlike the rest."""
    known = set(numeric)
    if words := [text for text in texts if text not in known and text.lower() not in NO_NUMBER]:
        return words
    unread = ([text for text in numeric if parse_number(text, mark) is None] for mark in ".,")
    odd = min(unread, key=len)
    return odd if 2 * len(odd) <= len(numeric) else [text for text in numeric if text not in set(odd)]


def stray_word(column: pd.Series, words: Sequence[object], rows: np.ndarray) -> RoughLabError:
    is_word = column.isin(words)
    at = is_word.argmax()
    return RoughLabError(
        "stray_word",
        "Row {row}, column “{column}”: “{text}” is not a number like the rest (such cells: {count:,}). "
        "Correct it, add it to the missing marks, or treat the column as levels.",
        row=int(rows[at]),
        column=column.name,
        text=column.iloc[at],
        count=int(is_word.sum()),
    )
