"""Frames as one Excel workbook."""

import io
from typing import Any

import pandas as pd

from roughlab.exports.sheets import Sheets, flat, plain_cells, safe_titles
from roughlab.messages import RoughLabError

ROWS_PER_SHEET = 1_048_575
_MOST_COLUMNS = 16_384
_LONGEST_CELL = 32_767
_LARGEST_EXACT = 10**15
_WIDEST_COLUMN = 80


def to_xlsx(sheets: Sheets) -> bytes:
    """A sheet for each frame; one too long for a sheet goes on in the next. Text stays text."""
    import xlsxwriter  # Most runs write no workbook.

    parts = [
        (title, frame.iloc[start : start + ROWS_PER_SHEET])
        for title, frame in sheets.items()
        for start in range(0, max(1, len(frame)), ROWS_PER_SHEET)
    ]
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, (_title, frame) in zip(safe_titles(title for title, _ in parts), parts, strict=True):
            _fill(book.add_worksheet(name), flat(frame), bold)
    return file.getvalue()


def _fill(sheet: Any, frame: pd.DataFrame, heading_style: Any) -> None:
    if frame.shape[1] > _MOST_COLUMNS:
        raise RoughLabError(
            "sheet_too_wide", "Excel holds at most {most:,} columns. Export CSV or JSON.", most=_MOST_COLUMNS
        )
    columns = [[str(name), *plain_cells(cells)] for name, cells in frame.items()]
    for number, column in enumerate(columns):
        # In GB18030 a Chinese character is two bytes, and on screen it is two letters wide.
        widths = (len(cell.encode("gb18030")) for cell in column[:200] if isinstance(cell, str))
        sheet.set_column(number, number, min(max(8, *widths) + 2, _WIDEST_COLUMN))
    sheet.set_row(0, None, heading_style)
    sheet.freeze_panes(1, 0)
    for row, cells in enumerate(zip(*columns, strict=True)):
        for number, cell in enumerate(cells):
            if cell is not None:
                _write(sheet, row, number, cell)


def _write(sheet: Any, row: int, column: int, cell: str | float) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(row, column, cell)
    elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < _LARGEST_EXACT):
        sheet.write_number(row, column, cell)
    elif len(text := str(cell)) > _LONGEST_CELL:
        raise RoughLabError(
            "cell_too_long",
            "Row {row} has a cell of over {most:,} characters, too long for Excel. Export CSV or JSON.",
            row=row,
            most=_LONGEST_CELL,
        )
    elif text.startswith("<r>"):  # XlsxWriter would take it for its own markup.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
