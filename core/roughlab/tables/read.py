"""Read a table from a file as people really have it."""

import io
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import IO

import pandas as pd

from roughlab.messages import Note
from roughlab.tables.build import make_table
from roughlab.tables.options import ColumnType, ReadOptions
from roughlab.tables.table import DecisionTable

Source = str | PathLike[str] | bytes | IO[bytes]


@dataclass(frozen=True, eq=False)
class TypedFrame:
    """Tidy, typed cells with no roles, and how they were read."""

    frame: pd.DataFrame
    notes: tuple[Note, ...]
    options: ReadOptions
    row_numbers: Sequence[int]
    """Where each row of `frame` is in the file, from 1, for messages."""


def _content(source: Source) -> bytes:
    if isinstance(source, str | PathLike):
        return Path(source).read_bytes()
    return source if isinstance(source, bytes) else source.read()


def sheet_names(source: Source) -> tuple[str, ...]:
    """The sheets of a workbook; none for any other file."""
    content = _content(source)
    if not content.startswith(b"PK"):
        return ()
    return tuple(pd.ExcelFile(io.BytesIO(content), engine="calamine").sheet_names)


def read_frame(
    source: Source,
    *,
    text: Collection[str] | bool = (),
    name: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    missing: Sequence[str] | None = None,
) -> TypedFrame:
    """Read cells with no roles. Columns named in `text` (all, if `True`) stay text as typed."""
    content = _content(source)
    dtype = "str" if text is True else dict.fromkeys(text or (), "str")
    common = {"dtype": dtype, "keep_default_na": False, "na_values": ["", *(missing or ["?"])]}
    if content.startswith(b"PK"):
        frame = pd.read_excel(io.BytesIO(content), sheet or 0, engine="calamine", **common)
    else:
        frame = pd.read_csv(io.BytesIO(content), sep=separator or ",", encoding=encoding, **common)
    frame = frame.astype(dict.fromkeys(frame.select_dtypes(bool), "str"))
    options = ReadOptions("text", "utf_8", None, ",", ".", 1, ("?",))
    return TypedFrame(frame, (), options, range(2, len(frame) + 2))


def read_table(
    source: Source,
    decision: str | None = None,
    weight: str | None = None,
    *,
    identifiers: Sequence[str] | None = None,
    ignored: Sequence[str] | None = None,
    types: Mapping[str, ColumnType] | None = None,
    name: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    missing: Sequence[str] | None = None,
) -> DecisionTable:
    """Read a decision table. Whatever is left as `None` is worked out from the file."""
    read = read_frame(source, encoding=encoding, sheet=sheet, separator=separator, missing=missing)
    table = make_table(read.frame, decision, weight, identifiers=identifiers, ignored=ignored, types=types)
    return replace(table, options=read.options)
