"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from roughlab.messages import Note, RoughLabError
from roughlab.tables import limits
from roughlab.tables.columns import quoted
from roughlab.tables.grid import Cells, empty_file, gather
from roughlab.tables.numbers import decimal_evidence, number_text
from roughlab.tables.options import ReadOptions
from roughlab.tables.source import damaged

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
_COVER = re.compile(r"^(read ?me|notes?|about|info|cover|legend|codebook)$|说明|封面|目录", re.I)
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*><[^/]')


@contextmanager
def _opened(content: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if content.startswith(_ZIP):
            _check_archive(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            yield book
    except RoughLabError:
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise damaged("Excel") from error
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Rust's own, which cannot be imported.
            raise
        raise damaged("Excel") from error


def _check_archive(content: bytes) -> None:
    """Refuse a workbook that is too large to load."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_bytes(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as sheet:
                    rows, columns = _extent(_DIMENSION.findall(sheet.read(4096)))
                # Formatting alone can stretch the declared extent: only cells with a value count.
                if not 0 < rows * columns <= limits.MAX_SHEET_CELLS:
                    limits.check_shape(*_filled_extent(archive, name), sheet=True)


def _filled_extent(archive: zipfile.ZipFile, name: str) -> tuple[int, int]:
    rows = columns = 0
    overlap = b""
    with archive.open(name) as sheet:
        while piece := sheet.read(2**22):
            last_row, last_column = _extent(_FILLED_CELL.findall(overlap + piece))
            rows, columns, overlap = max(rows, last_row), max(columns, last_column), piece[-200:]
    return rows, columns


def _extent(references: list[tuple[bytes, bytes]]) -> tuple[int, int]:
    if not references:
        return 0, 0
    letters = max({letters for letters, _ in references}, key=lambda letters: (len(letters), letters))
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return max(int(row) for _, row in references), columns


def _worksheets(book: CalamineWorkbook) -> list[str]:
    """Their names, the hidden ones last."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [
        sheet.name for sheet in sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    ]


def worksheet_names(content: bytes) -> tuple[str, ...]:
    with _opened(content) as book:
        return tuple(_worksheets(book))


def read_sheet(
    content: bytes, wanted: str | None, decimal: str | None
) -> tuple[Cells, ReadOptions, list[Note]]:
    """The cells of the sheet named, else of the first that holds a table."""
    with _opened(content) as book:
        names = _worksheets(book)
        if not names:
            raise empty_file()
        if wanted is not None and wanted not in names:
            raise RoughLabError(
                "no_such_sheet",
                "There is no sheet “{sheet}”. The sheets are {sheets}.",
                sheet=wanted,
                sheets=quoted(names),
            )
        sheet = _first_table(book, names) if wanted is None else _sheet(book, wanted)
        last_row, last_column = sheet.end or (0, 0)
        limits.check_shape(last_row + 1, last_column + 1, sheet=True)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    notes = []
    with suppress(MergedCellsNotSupported):
        notes += _fill_merged(rows, sheet.merged_cell_ranges)
    if wanted is None and len(names) > 1:
        notes.append(
            Note("sheet", "Of {sheets}, sheet “{sheet}” is read.", sheets=quoted(names), sheet=sheet.name)
        )
    typed = {cell for row in rows[:1000] for cell in row if isinstance(cell, str)}
    decimal = (
        decimal or decimal_evidence({text for text in typed if not re.fullmatch(r"\d,\d", text)})[0] or "."
    )
    cells = gather((number, [_text(cell, decimal) for cell in row]) for number, row in enumerate(rows, 1))
    return cells, ReadOptions(sheet=sheet.name, decimal=decimal), notes


def _sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=True)


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """Pass over a cover sheet or an empty one."""
    passed = []
    for name in names:
        sheet = _sheet(book, name)
        if sheet.width >= 2 and sheet.height >= 3 and not _COVER.search(name):
            return sheet
        passed.append(sheet)
    return max(passed, key=lambda sheet: (min(sheet.width, 2), not _COVER.search(sheet.name), sheet.height))


def _fill_merged(rows: list[list[Any]], ranges: list[tuple[tuple[int, int], tuple[int, int]]]) -> list[Note]:
    """A cell merged down a column shows its value in each of those rows."""
    filled = False
    for (top, left), (bottom, right) in ranges:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left], filled = rows[top][left], True
    return (
        [Note("merged_cells", "A cell merged over several rows gives its value to each.")] if filled else []
    )


def _text(cell: Any, decimal: str) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        # Excel shows 15 digits; beyond them a formula leaves only rounding error.
        return number_text(float(f"{cell:.15g}")).replace(".", decimal)
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, CellError):
        return cell.value
    return str(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell)
