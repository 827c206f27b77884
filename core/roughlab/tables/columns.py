"""From a column of raw text to a tidy, typed one.

A clean column costs a pass or two in Arrow. Python sees only the distinct values of an untidy one.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from roughlab.messages import Note
from roughlab.tables.numbers import (
    NO_NUMBER,
    Numbers,
    are_codes,
    is_measurement,
    looks_numeric,
    parse_numbers,
)
from roughlab.tables.spelling import respellings, tidy

TEXT = pa.large_string()
_HEAD = 50
_MAYBE_UNTIDY = r"[^\x20-\x7e\x{4e00}-\x{9fff}]|^ | $|^$"

Reading = Literal["auto", "number", "levels", "text"]
"""Judged by its values, declared as one of the two types, or kept as it was typed."""


@dataclass(frozen=True)
class Conventions:
    """How one file writes its cells."""

    missing: Collection[str]
    decimal: str = "."
    units: bool = True
    """Whether a unit that a whole column shares may be dropped."""


def typed_column(
    name: str, raw: pa.ChunkedArray, reading: Reading, conventions: Conventions
) -> tuple[pd.Series, list[Note]]:
    """Numbers if every cell is one, else text; and what that changed."""
    if not len(raw):
        return pd.Series([], dtype="str"), []
    if raw.type != TEXT and reading != "text" and not _has_number_marks(conventions):
        return number_column(raw.to_numpy()), []
    raw = raw.cast(TEXT)
    if reading == "levels" and _are_dotted_codes(raw):
        reading = "text"
    if reading != "text" and (plain := _plain_numbers(raw, conventions)) is not None:
        return number_column(plain), []
    raw, distinct = _tidied(raw, conventions.missing)
    if reading != "text" and (numbers := _written_numbers(name, raw, distinct, reading, conventions)):
        return numbers
    notes: list[Note] = []
    if reading == "auto" and _has_lookalikes(distinct):
        raw, notes = _respelt(name, raw)
    return pd.Series(pd.array(raw, dtype="str")), notes


def number_column(values: np.ndarray) -> pd.Series:
    """``int64`` if all are whole and none is missing, so that 1.0 and 1 are one level."""
    whole = values.dtype.kind != "f" or all(
        ((part == np.trunc(part)) & (np.abs(part) < 2**53)).all() for part in (values[:_HEAD], values)
    )
    return pd.Series(
        values.astype(np.int64 if whole else np.float64, copy=not values.flags.writeable), copy=False
    )


def _are_dotted_codes(raw: pa.ChunkedArray) -> bool:
    """Whether levels such as 250.1 and 250.10 would become one as numbers."""
    distinct = pc.utf8_trim_whitespace(raw.unique())
    codes = distinct.filter(pc.match_substring_regex(distinct, r"^\d+\.\d*[1-9]0*$")).unique()
    return len(pc.utf8_rtrim(codes, "0").unique()) < len(codes)


def _has_number_marks(conventions: Conventions) -> bool:
    """Whether a number such as -999 stands for a missing cell."""
    return any(map(looks_numeric, conventions.missing))


def _plain_numbers(raw: pa.ChunkedArray, conventions: Conventions) -> np.ndarray | None:
    """The column through Arrow's parser, if that reads it just as `parse_numbers` would."""
    if _has_number_marks(conventions):
        raw = _without(raw, conventions.missing)
    if (digits := _single_digits(raw)) is not None:
        return digits
    for prepare in (lambda cells: cells, lambda cells: _unadorned(cells, conventions)):
        for kind in (pa.int64(), pa.float64()):
            try:
                prepare(raw[:_HEAD]).cast(kind)  # Arrow is slow to fail on a long column of words.
                cells = prepare(raw)
                values = np.concatenate([chunk.cast(kind).to_numpy(False) for chunk in cells.chunks])
            except pa.ArrowInvalid:
                continue
            if kind == pa.int64():
                return None if _may_be_codes(cells) else values
            has_points = conventions.decimal == "," and pc.any(pc.match_substring(raw, ".")).as_py()
            only_numbers = np.isfinite(values).sum() == len(cells) - cells.null_count
            exact = not max(np.fmax.reduce(values), -np.fmin.reduce(values)) >= 1e15
            return values if only_numbers and exact and not has_points else None
    return None


def _single_digits(raw: pa.ChunkedArray) -> np.ndarray | None:
    """The commonest column of all needs no parser: its bytes are its values."""
    parts = []
    for chunk in filter(len, raw.chunks):
        _, offsets, data = chunk.buffers()
        starts = np.frombuffer(offsets, np.int64, len(chunk) + 1, 8 * chunk.offset)
        if chunk.null_count or starts[-1] - starts[0] != len(chunk) or (starts[1:] == starts[:-1]).any():
            return None
        parts.append(np.frombuffer(data, np.uint8, len(chunk), starts[0]) - ord("0"))
        if parts[-1].max() > 9:
            return None
    return np.concatenate(parts, dtype=np.int64) if parts else None


def _unadorned(cells: pa.ChunkedArray, conventions: Conventions) -> pa.ChunkedArray:
    cells = _without(pc.ascii_trim_whitespace(cells), ["", *conventions.missing])
    return pc.replace_substring(cells, ",", ".") if conventions.decimal == "," else cells


def _without(cells: pa.ChunkedArray, marks: Collection[str]) -> pa.ChunkedArray:
    return pc.if_else(pc.is_in(cells, pa.array(marks, TEXT)), None, cells)


def _may_be_codes(cells: pa.ChunkedArray) -> bool:
    lengths = pc.binary_length(cells)
    zero_first = lengths.filter(pc.starts_with(cells, "0"))
    return (pc.max(lengths).as_py() or 0) > 15 or (pc.max(zero_first).as_py() or 0) > 1


def _replaced(raw: pa.ChunkedArray, changes: dict[str, str | None] | dict[str, str]) -> pa.ChunkedArray:
    positions = pc.index_in(raw, pa.array(changes, TEXT))
    return pc.if_else(pc.is_valid(positions), pc.take(pa.array(changes.values(), TEXT), positions), raw)


def _tidied(raw: pa.ChunkedArray, missing: Collection[str]) -> tuple[pa.ChunkedArray, pa.Array]:
    """The tidy column, with nulls for missing cells, and its distinct values."""
    distinct = raw.unique().drop_null()
    suspect = pc.or_(
        pc.match_substring_regex(distinct, _MAYBE_UNTIDY), pc.is_in(distinct, pa.array(missing, TEXT))
    )
    changes: dict[str, str | None] = {}
    for text in distinct.filter(suspect).to_pylist():
        clean = tidy(text)
        if not clean or clean in missing:
            changes[text] = None
        elif clean != text:
            changes[text] = clean
    if not changes:
        return raw, distinct
    return _replaced(raw, changes), _replaced(distinct, changes).unique().drop_null()


def _written_numbers(
    name: str, raw: pa.ChunkedArray, distinct: pa.Array, reading: Reading, conventions: Conventions
) -> tuple[pd.Series, list[Note]] | None:
    marks = frozenset() if reading == "levels" else NO_NUMBER | {"none"}
    if not all(
        text.lower() in marks or any(map(str.isdecimal, text)) for text in distinct[:_HEAD].to_pylist()
    ):
        return None
    blanks: list[str] = []
    texts: list[str] = []
    for text in distinct.to_pylist():
        (blanks if text.lower() in marks else texts).append(text)
    if not texts and reading != "number":
        return None
    if reading != "number" and are_codes(texts):
        return None
    numbers = parse_numbers(texts, conventions.decimal, units=conventions.units)
    if numbers is None or (reading == "levels" and numbers.unit):
        return None
    # Beside 1, 2 and 3, "None" is more likely a level than a gap.
    if reading == "auto" and "none" in map(str.lower, blanks) and not is_measurement(set(numbers.values)):
        return None
    values = pc.take(pa.array(numbers.values, pa.float64()), pc.index_in(raw, pa.array(texts, TEXT)))
    return number_column(values.to_numpy()), _number_notes(name, texts, numbers, blanks)


def _number_notes(name: str, texts: Sequence[str], numbers: Numbers, blanks: Sequence[str]) -> list[Note]:
    notes = []
    if blanks:
        notes.append(
            Note(
                "missing_among_numbers",
                "Column “{column}” holds numbers, so {marks} there means a missing cell.",
                column=name,
                marks=quoted(blanks),
            )
        )
    thousands = "," if numbers.decimal == "." else "."
    for text, value in zip(texts, numbers.values, strict=True):
        if thousands in text or numbers.decimal == "," in text or (numbers.unit and numbers.unit in text):
            notes.append(
                Note(
                    "written_numbers",
                    "Column “{column}” holds numbers: “{text}” is read as {value:.15g}.",
                    column=name,
                    text=text,
                    value=value,
                )
            )
            break
    return notes


def _has_lookalikes(distinct: pa.Array) -> bool:
    if len(pc.utf8_lower(distinct).unique()) < len(distinct):
        return True
    return bool(pc.any(pc.match_substring_regex(distinct, r"\.0*$|。$|[\x{ff01}-\x{ff5e}]")).as_py())


def _respelt(name: str, raw: pa.ChunkedArray) -> tuple[pa.ChunkedArray, list[Note]]:
    counted = raw.drop_null().value_counts()
    counts = dict(zip(*(field.to_pylist() for field in counted.flatten()), strict=True))
    merged, apart = respellings(counts)
    notes = []
    if merged:
        raw = _replaced(raw, merged)
        notes.append(
            Note(
                "respelt",
                "In column “{column}”, {variants} is read as {spellings}.",
                column=name,
                variants=quoted(list(merged)),
                spellings=quoted(list(merged.values())),
            )
        )
    if apart:
        notes.append(
            Note(
                "kept_apart",
                "In column “{column}”, {values} look like codes and stay different values.",
                column=name,
                values=quoted(apart),
            )
        )
    return raw, notes


def quoted(texts: Sequence[str]) -> str:
    return listed([f"“{text}”" for text in texts[:7]])


def listed(items: Sequence[object] | np.ndarray) -> str:
    """The first few items, for a message."""
    return ", ".join(map(str, items[:6])) + (", …" if len(items) > 6 else "")
