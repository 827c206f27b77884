"""Find the table among a sheet's cells: its header, and the titles, totals and blanks around it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse, islice
from string import ascii_lowercase

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roughlab.messages import Note, RoughLabError
from roughlab.tables.columns import TEXT, listed
from roughlab.tables.grid import Attribute, Cells, Grid, empty_file, ragged
from roughlab.tables.names import is_usual_name
from roughlab.tables.numbers import NO_NUMBER, looks_numeric
from roughlab.tables.options import NO_HEADER, ReadOptions
from roughlab.tables.spelling import tidy_name

Row = Sequence[str]

_SAMPLE_ROWS = 200
_SAMPLE_COLUMNS = 100
_SPACES = " \t\n\0\xa0\u3000\u200b\ufeff"
_GAPS = NO_NUMBER | {"", "?"}
_TOTAL = re.compile(
    r"((grand )?totals?|sum|mean|average|合\s*计|总\s*计|總\s*計|合\s*計|平均值?|均值)[:：]?", re.I
)
_FOOTNOTE = re.compile(r"(notes?|sources?|注|备注|说明|(数据|资料)?来源|制表人?)\s*\d?[:：]|[#*] |```", re.I)


def find_table(cells: Cells, header: int | None) -> Grid:
    """Name the columns and keep the data rows. `header` is as in `ReadOptions`."""
    cells, notes = without_blank_rows(cells)
    if not len(cells):
        raise empty_file()
    head = _corner(cells, _SAMPLE_ROWS)
    start, named = _start(head) if header is None else _given_start(cells, head, header)
    if start:
        notes.append(_left_out_above(cells.row_numbers[:start]))
    if named:
        header = int(cells.row_numbers[start])
        names, body = _names(cells, start), cells[start + 1 :]
    else:
        header, body = NO_HEADER, cells[start:]
        names = [""] * int(np.bincount(body.widths).argmax())
        notes.append(
            Note("no_header", "No row of column names is used, so the columns are V1, V2 and so on.")
        )
    body, left_out = _data_rows(body, names, named)
    if names[:1] == ["#"] and len(body) and (body.widths == len(names) - 1).all():
        names = names[1:]  # NumPy writes its header as a comment.
    if named and len(body) and (body.widths == len(names) + 1).all() and _has_row_names(body):
        names = ["", *names]
    check_widths(body, names)
    names += [""] * (len(body.columns) - len(names))
    kept = [index for index, name in enumerate(names) if name or not _is_blank(body.columns[index])]
    if dropped := sorted(set(range(1, len(names) + 1)) - {index + 1 for index in kept}):
        notes.append(Note("blank_columns", "Blank columns are left out: {columns}.", columns=listed(dropped)))
    body = Cells([body.columns[index] for index in kept], body.row_numbers, body.widths)
    attributes = [Attribute(names[index]) for index in kept]
    if named and len(kept) > 2 and not attributes[0].name and _are_row_numbers(body.columns[0]):
        attributes[0] = Attribute("", role="identifier")
    return Grid(attributes, body, ReadOptions(header=header), (*notes, *left_out))


def _corner(cells: Cells, count: int) -> list[Row]:
    """Enough of a table, however wide, to judge its first rows by."""
    columns = list(islice(filterfalse(_is_blank, cells.columns), _SAMPLE_COLUMNS))
    return sample_rows(replace(cells, columns=columns), count)


def sample_rows(cells: Cells, count: int) -> list[Row]:
    """The first rows, tidied."""
    columns = [column[:count].to_pylist() for column in cells.columns]
    tidied = {text: tidy_name(text or "") for column in columns for text in set(column)}
    return [[tidied[text] for text in row] for row in zip(*columns, strict=True)]


def _blank(column: pa.ChunkedArray) -> np.ndarray:
    return pc.equal(pc.utf8_trim(column, _SPACES), "").fill_null(True).to_numpy()


def _is_blank(column: pa.ChunkedArray) -> bool:
    return bool(_blank(column[:_SAMPLE_ROWS]).all() and _blank(column).all())


def without_blank_rows(cells: Cells) -> tuple[Cells, list[Note]]:
    blank = np.ones(len(cells), bool)
    for column in cells.columns:
        if blank.any():
            blank[blank] = _blank(column if blank.all() else column.filter(blank))
    if not blank.any():
        return cells, []
    filled = np.flatnonzero(~blank)
    if not len(filled) or filled[-1] - filled[0] < len(filled):
        return cells[filled[0] : filled[-1] + 1] if len(filled) else cells[:0], []
    between = np.flatnonzero(blank[filled[0] : filled[-1]]) + filled[0]
    note = Note("blank_rows", "Blank rows are left out: {rows}.", rows=listed(cells.row_numbers[between]))
    return cells[~blank], [note]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _given_start(cells: Cells, head: list[Row], header: int) -> tuple[int, bool]:
    if header == NO_HEADER:
        return _below_titles(head), False
    if header not in cells.row_numbers:
        raise RoughLabError(
            "no_such_row", "Row {row} is blank or absent, so it cannot be the header.", row=header
        )
    return int(np.searchsorted(cells.row_numbers, header)), True


def _start(head: list[Row]) -> tuple[int, bool]:
    """The table's first row, and whether it holds names."""
    used = sum(4 * _filled(column) >= len(column) for column in zip(*head, strict=True))
    start = next((index for index, row in enumerate(head) if 2 * _filled(row) > used), 0)
    if start and _header_score(head[start:]) < 0 < _header_score(head[start - 1 :]):
        start -= any(head[start - 1][1:])  # A header with few names; a title fills only its first cell.
    # Details of an export, or names of groups, can be nearly as full as the header below them.
    for index in range(start + 1, min(start + 10, len(head) - 2)):
        if _filled(head[index]) > max(map(_filled, head[start:index])):
            if 2 * _header_score(head[index:]) > (used if head[start][-1] else 0):
                start = index
            break
    if _header_score(head[start:]) >= 0:
        return start, True
    return _below_titles(head), False


def _below_titles(head: list[Row]) -> int:
    """With no header, a thin first row may be data: only a lone phrase is taken for a title."""
    for index, row in enumerate(head):
        is_title = len(row) > 2 and _filled(row) == 1 and row[0] and not looks_numeric(row[0])
        if not is_title or any(other[0] == row[0] for other in head[index + 1 :]):
            return index
    return 0


def _holds_numbers(column: Row) -> bool:
    values = [text for text in column[:30] if text.lower() not in _GAPS]
    return 2 * sum(map(looks_numeric, values)) > len(values)


def _header_score(rows: list[Row]) -> int:
    """Above 0 as far as the first row is unlike the values below it; below 0 as far as it is like them."""
    first, body = rows[0], rows[1:]
    if len(set(first)) == len(first) and not any(map(looks_numeric, first)):
        body = [row for row in body if row != first] or body  # Joined files repeat their header.
    if not body:
        return -sum(map(looks_numeric, first))
    names = [text.lower() for text in first if text]
    counting = [[str(number) for number in range(start, start + len(names))] for start in (0, 1)]
    is_series = len(names) > 2 and names in (*counting, list(ascii_lowercase[: len(names)]))
    names_score = values_score = 0
    decisive = False
    for text, column in zip(first, zip(*body, strict=True), strict=True):
        if not text:
            continue
        if text in column or text == "?":
            values_score += 1
        elif not _holds_numbers(column):
            decisive |= is_series or is_usual_name(text)
            names_score += 2 * len(set(column)) <= len(column) or is_usual_name(text)
        elif looks_numeric(text) or text.lower() in _GAPS:
            decisive |= is_series and len(names) > 3 and text == names[-1]
            values_score += 1
        else:
            names_score += 1
            decisive |= is_usual_name(text)
    if decisive or len(set(names)) == len(names) <= 2 * names_score:
        return max(names_score, 1)
    return names_score - values_score


def _left_out_above(rows: np.ndarray) -> Note:
    return Note("title_rows", "Rows above the table are left out: {rows}.", rows=listed(rows))


def _names(cells: Cells, start: int) -> list[str]:
    """The header's cells. A blank one takes the name above it, as in a header of two rows."""
    *above, names = sample_rows(cells[max(0, start - 1) :], 2 if start else 1)
    if above and _filled(above[0]) > 1:
        names = [name or group for name, group in zip(names, above[0], strict=True)]
    return list(names[: cells.widths[start]])


def _data_rows(body: Cells, names: Row, named: bool) -> tuple[Cells, list[Note]]:
    notes = []
    if named and len(body) > 1 and _is_units_row(_corner(body, 30)):
        row = int(body.row_numbers[0])
        notes.append(Note("units_row", "Row {row} describes the columns, so it is left out.", row=row))
        body = body[1:]
    while len(body) > 1 and len(notes) < _SAMPLE_ROWS and _ends_with_remark(body):
        row = int(body.row_numbers[-1])
        notes.append(Note("closing_row", "Row {row} is a total or a footnote, so it is left out.", row=row))
        body = body[:-1]
    repeats = np.full(len(body), named and _filled(names) > 1 and len(set(names)) > 1)
    for name, column in zip(names, body.columns, strict=False):
        if name and repeats.any():
            repeats &= pc.equal(column, name).fill_null(False).to_numpy()
    if repeats.any() and any(map(_is_rare, names, body.columns, [int(repeats.sum())] * len(names))):
        rows = listed(body.row_numbers[repeats])
        notes.append(Note("repeated_header", "Rows that repeat the header are left out: {rows}.", rows=rows))
        body = body[~repeats]
    return body, notes


def _is_rare(text: str, column: pa.ChunkedArray, times: int) -> bool:
    return bool(text) and (pc.sum(pc.equal(column, pa.scalar(text, TEXT))).as_py() or 0) <= times


def _is_units_row(rows: list[Row]) -> bool:
    first = rows[0]
    if all(re.fullmatch(r"(:?-{3,}:?)?", text) for text in first):  # The rule in a Markdown table.
        return True
    over_numbers: list[bool] = []
    over_words: list[bool] = []
    for text, column in zip(first, zip(*rows[1:], strict=True), strict=True):
        if any(map(str.isdecimal, text[:1])) or looks_numeric(text) or (text and text in column):
            return False
        (over_numbers if _holds_numbers(column) else over_words).append(text.lower() not in _GAPS)
    return sum(over_numbers) > 1 or (any(over_numbers) and not any(over_words))


def _ends_with_remark(body: Cells) -> bool:
    [last] = sample_rows(body[-1:], 1)
    index, label = next(((index, text) for index, text in enumerate(last) if text), (0, ""))
    if _TOTAL.fullmatch(label):
        rest = last[index + 1 :]
        figures = all(text.lower() in _GAPS or looks_numeric(text) for text in rest)
        others = body[:-1].columns[index][:_SAMPLE_ROWS].to_pylist()
        labels_rows = len(set(others)) == len(others)
        return figures and (labels_rows or not all(rest)) and _is_rare(label, body.columns[index], 1)
    stands_apart = body.row_numbers[-1] - body.row_numbers[-2] > 1 and not looks_numeric(label)
    return len(last) > 1 and _filled(last) == 1 and bool(stands_apart or _FOOTNOTE.match(label))


def _has_row_names(body: Cells) -> bool:
    """R writes a name before each row, and no heading for those."""
    first, last = body.columns[0], body.columns[int(body.widths[0]) - 1]
    counted = first[:3].to_pylist() == ["1", "2", "3"] or not _holds_numbers(
        first[:30].fill_null("").to_pylist()
    )
    return counted and len(body) > 2 and len(first.unique()) == len(body) and not _is_blank(last)


def _are_row_numbers(column: pa.ChunkedArray) -> bool:
    """pandas and R give them no heading, and keep the old numbers when rows are filtered or shuffled."""
    all_digits = pc.all(pc.ascii_is_decimal(column), skip_nulls=False).as_py()
    return bool(all_digits) and len(column.unique()) == len(column)


def check_widths(body: Cells, names: Row) -> None:
    """A row may differ in length from the header only by empty cells that belong to no column."""
    needed = len(names)
    while needed and not names[needed - 1] and _is_blank(body.columns[needed - 1]):
        needed -= 1
    wrong = body.widths < needed
    for column in body.columns[len(names) :]:
        wrong |= ~_blank(column)
    if wrong.any():
        at = wrong.argmax()
        shown = [name or f"V{number}" for number, name in enumerate(names, 1)]
        raise ragged(int(body.row_numbers[at]), int(body.widths[at]), shown)
