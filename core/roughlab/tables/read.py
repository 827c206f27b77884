"""Read a table from a file as people really have it."""

import warnings
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike, fspath

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from roughlab.messages import Note, RoughLabError
from roughlab.tables.build import assemble
from roughlab.tables.checks import no_rows
from roughlab.tables.columns import TEXT, Conventions, Reading, typed_column
from roughlab.tables.formats.choose import read_grid
from roughlab.tables.formats.workbook import SIGNATURES, worksheet_names
from roughlab.tables.grid import Grid
from roughlab.tables.names import distinct_names, find_column
from roughlab.tables.numbers import decimal_evidence
from roughlab.tables.options import DEFAULT_MISSING, ColumnType, ReadOptions
from roughlab.tables.roles import Roles
from roughlab.tables.source import Source, content_of
from roughlab.tables.spelling import tidy
from roughlab.tables.table import DecisionTable

# A script's author may never look at `notes`, and these must not pass unseen.
_WARNINGS = {"missing_decision", "duplicate_name", "word_among_codes", "closing_row", "units_row"}
_NOTES_OF_A_KIND = 5
_ROWS_FOR_THREADS = 50_000


@dataclass(frozen=True, eq=False)
class TypedFrame:
    """Tidy, typed cells with no roles, and how they were read."""

    frame: pd.DataFrame
    notes: tuple[Note, ...]
    options: ReadOptions
    row_numbers: np.ndarray
    """Where each row of `frame` is in the file, from 1, for messages."""


def sheet_names(source: Source) -> tuple[str, ...]:
    """The sheets of a workbook; none for any other file."""
    content = content_of(source)
    return worksheet_names(content) if content.startswith(SIGNATURES) else ()


def read_frame(
    source: Source,
    *,
    text: Collection[str] | bool = (),
    drop_units: bool = False,
    name: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    missing: Sequence[str] | None = None,
) -> TypedFrame:
    """Read cells with no roles: recipes, food logs, cases to classify. One row is enough.

    Columns named in `text` (all, if `True`) are tidied but otherwise stay as typed, so ``007`` and ``1``
    remain text; a name that the file lacks is passed over. A column with a word among its numbers is
    text too. With `drop_units`, a column of ``47.5 kg`` holds numbers, as in `read_table`, which
    describes the other keywords.
    """
    grid = _grid(
        source, name, ReadOptions(format, encoding, sheet, separator, decimal, header, _marks(missing))
    )
    names = [attribute.name for attribute in grid.attributes]
    readings: dict[str, Reading] = {a.name: a.type for a in grid.attributes if a.type}
    for wanted in names if text is True else text or ():
        with suppress(RoughLabError):
            readings[find_column(wanted, names)] = "text"
    return _typed_frame(grid, readings, drop_units)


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
    """Read a decision table. Whatever is left as `None` is worked out from the file.

    Parameters
    ----------
    source : path, bytes or binary file
    decision : str, optional
        As the file declares, else the last column. Any column may be given by position, as ``"#1"``.
    weight : str, optional
        The column that says how many cases each row stands for.
    identifiers : sequence of str, optional
        Exactly the columns that label rows.
    ignored : sequence of str, optional
        Columns to leave out besides those declared so, dates and remarks. Empty: leave none out.
    types : mapping, optional
        ``"number"`` or ``"levels"`` for any column.
    name : str, optional
        The file's name, if `source` does not tell it.
    format, encoding, sheet, separator, decimal, header, missing : optional
        See `ReadOptions`.

    Returns
    -------
    DecisionTable
        Its `options` and `notes` tell what was decided.

    Raises
    ------
    RoughLabError
        If the file cannot be read or makes no decision table; it names the row and column at fault.
    """
    grid = _grid(
        source, name, ReadOptions(format, encoding, sheet, separator, decimal, header, _marks(missing))
    )
    names = [attribute.name for attribute in grid.attributes]
    declared = _declared_roles(grid)
    kinds = {a.name: a.type for a in grid.attributes if a.type and a.role != "ignored"}
    kinds |= {find_column(column, names): kind for column, kind in (types or {}).items()}
    read = _typed_frame(grid, {**kinds}, drop_units=True)
    table = assemble(
        read.frame,
        Roles(
            decision,
            weight,
            identifiers,
            ignored if ignored is None or isinstance(ignored, str) else tuple(ignored),
        ),
        declared,
        types=kinds,
        notes=read.notes,
        options=read.options,
        rows=read.row_numbers,
    )
    for note in table.notes:
        if note.code in _WARNINGS:
            warnings.warn(note, stacklevel=2)
    return replace(table, notes=_abridged(table.notes))


def _marks(missing: Sequence[str] | None) -> tuple[str, ...] | None:
    if missing is None:
        return None
    return tuple(map(tidy, [missing] if isinstance(missing, str) else missing))


def _grid(source: Source, name: str | None, wanted: ReadOptions) -> Grid:
    """The file's raw cells under distinct names, with every choice settled."""
    if wanted.decimal not in (None, ".", ","):
        raise RoughLabError(
            "bad_decimal", "The decimal mark is a point or a comma, not “{mark}”.", mark=wanted.decimal
        )
    if name is None:
        name = fspath(source) if isinstance(source, str | PathLike) else str(getattr(source, "name", ""))
    grid = read_grid(content_of(source), name, wanted)
    if not len(grid.cells):
        raise no_rows()
    names, notes = distinct_names([attribute.name for attribute in grid.attributes], grid.options.header)
    attributes = [replace(attribute, name=new) for attribute, new in zip(grid.attributes, names, strict=True)]
    missing = (grid.options.missing or DEFAULT_MISSING) if wanted.missing is None else wanted.missing
    decimal = wanted.decimal or grid.options.decimal or _decimal_mark(grid, names)
    if decimal == "," and wanted.decimal is None:
        notes.append(Note("decimal_comma", "The decimal mark is a comma."))
    options = replace(grid.options, missing=missing, decimal=decimal)
    return Grid(attributes, grid.cells, options, (*grid.notes, *notes))


def _decimal_mark(grid: Grid, names: list[str]) -> str:
    """Where commas do not part the cells, the first rows say which mark the numbers use."""
    if grid.options.separator in (None, ",", "，"):
        return "."
    rows = max(10, 20_000 // len(names))
    sample = pa.chunked_array(
        [chunk for column in grid.cells.columns for chunk in column[:rows].chunks], TEXT
    )
    marked = sample.filter(pc.match_substring_regex(sample, r"\d[.,]\d")).unique()
    mark, doubtful = decimal_evidence([text.strip() for text in marked.to_pylist()])
    if mark is None and doubtful and grid.options.separator == ";":
        for name, column in zip(names, grid.cells.columns, strict=True):
            if (at := pc.index(pc.utf8_trim_whitespace(column[:rows]), doubtful).as_py()) >= 0:
                raise RoughLabError(
                    "doubtful_decimal",
                    "Row {row}, column “{column}”: the mark in “{text}” may part decimals or thousands. "
                    "Choose the decimal mark.",
                    row=int(grid.cells.row_numbers[at]),
                    column=name,
                    text=doubtful,
                )
    return mark or "."


def _declared_roles(grid: Grid) -> Roles:
    """Of several declared decisions the last is used; the others would give it away as conditions."""

    def having(role: str) -> list[str]:
        return [attribute.name for attribute in grid.attributes if attribute.role == role]

    decisions, weights = having("decision"), having("weight")
    return Roles(
        decisions[-1] if decisions else None,
        weights[-1] if weights else None,
        having("identifier"),
        having("ignored") + decisions[:-1] + weights[:-1],
    )


def _typed_frame(grid: Grid, readings: Mapping[str, Reading], drop_units: bool) -> TypedFrame:
    conventions = Conventions(grid.options.missing or (), grid.options.decimal or ".", drop_units)
    names = [attribute.name for attribute in grid.attributes]

    def typed(name: str, raw: pa.ChunkedArray) -> tuple[pd.Series, list[Note]]:
        return typed_column(name, raw, readings.get(name, "auto"), conventions)

    with ThreadPoolExecutor(pa.cpu_count()) as pool:  # Arrow lets go of the interpreter's lock.
        each = pool.map if len(grid.cells) >= _ROWS_FOR_THREADS else map
        results = list(each(typed, names, grid.cells.columns))
    columns = {name: column for name, (column, _) in zip(names, results, strict=True)}
    notes = [*grid.notes, *(note for _, found in results for note in found)]
    return TypedFrame(
        pd.DataFrame(columns, copy=False), _abridged(notes), grid.options, grid.cells.row_numbers
    )


def _abridged(notes: Sequence[Note]) -> tuple[Note, ...]:
    """A wide table must not bury the other notes under hundreds of one kind."""
    seen: Counter[str] = Counter()
    kept = []
    totals = Counter(note.code for note in notes)
    for note in notes:
        seen[note.code] += 1
        if seen[note.code] <= _NOTES_OF_A_KIND or note.code == "more":
            kept.append(note)
        elif seen[note.code] == _NOTES_OF_A_KIND + 1:
            more = totals[note.code] - _NOTES_OF_A_KIND
            kept.append(Note("more", "Further cases like the last: {count:,}.", count=more))
    return tuple(kept)
