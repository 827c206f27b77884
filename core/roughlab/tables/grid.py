"""What every format is read into: columns of raw text, and what the file declares about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roughlab.messages import Note, RoughLabError
from roughlab.tables.columns import TEXT
from roughlab.tables.limits import check_shape
from roughlab.tables.options import ColumnType, ReadOptions

_BATCH = 5_000


@dataclass(frozen=True)
class Attribute:
    """A column's name, with the type and role that its file declares, if any."""

    name: str
    type: ColumnType | None = None
    role: str | None = None
    """``decision``, ``weight``, ``identifier`` or ``ignored``."""


@dataclass(frozen=True, eq=False)
class Cells:
    """A rectangle of raw cells. An empty cell is null."""

    columns: list[pa.ChunkedArray]
    row_numbers: np.ndarray
    """Each row's place in the file, from 1."""
    widths: np.ndarray
    """How many cells each row had before the short ones were padded."""

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __getitem__(self, rows: slice | np.ndarray) -> "Cells":
        columns = [
            column[rows] if isinstance(rows, slice) else column.filter(rows) for column in self.columns
        ]
        return Cells(columns, self.row_numbers[rows], self.widths[rows])


@dataclass(frozen=True, eq=False)
class Grid:
    """A table's data rows under their attributes."""

    attributes: list[Attribute]
    cells: Cells
    options: ReadOptions = field(default_factory=ReadOptions)
    """The choices that the format's reader made."""
    notes: tuple[Note, ...] = ()


def gather(rows: Iterable[tuple[int, Sequence[str]]]) -> Cells:
    """Cells from numbered rows of any lengths, holding few Python strings at a time."""
    rows = iter(rows)
    parts: list[Cells] = []
    height = width = 0
    while batch := list(islice(rows, _BATCH)):
        numbers, texts = zip(*batch, strict=True)
        widths = np.array([len(row) for row in texts])
        height, width = height + len(batch), max(width, int(widths.max()))
        check_shape(height, width)
        arrays = (pa.array(column, TEXT) for column in zip_longest(*texts))
        columns = [pa.chunked_array([pc.if_else(pc.equal(array, ""), None, array)]) for array in arrays]
        parts.append(Cells(columns, np.array(numbers), widths))
    return stacked(parts)


def stacked(parts: Sequence[Cells]) -> Cells:
    if not parts:
        return Cells([], np.empty(0, int), np.empty(0, int))
    columns = [
        pa.chunked_array(
            [
                chunk
                for part in parts
                for chunk in (
                    part.columns[index].chunks if index < len(part.columns) else [pa.nulls(len(part), TEXT)]
                )
            ],
            TEXT,
        )
        for index in range(max(len(part.columns) for part in parts))
    ]
    row_numbers = np.concatenate([part.row_numbers for part in parts])
    return Cells(columns, row_numbers, np.concatenate([part.widths for part in parts]))


def ragged(row: int, found: int, names: Sequence[str]) -> RoughLabError:
    if found < len(names):
        return RoughLabError(
            "ragged_row",
            "Row {row} has {found} cells instead of {expected}: it ends before column “{column}”.",
            row=row,
            found=found,
            expected=len(names),
            column=names[found],
        )
    return RoughLabError(
        "ragged_row",
        "Row {row} has {found} cells instead of {expected}: it goes on past the last column, “{column}”. "
        "A value that contains the separator needs quotes around it.",
        row=row,
        found=found,
        expected=len(names),
        column=names[-1],
    )


def empty_file() -> RoughLabError:
    return RoughLabError("empty_file", "The file is empty.")
