"""CSV, TSV and text separated by white space."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from roughlab.messages import RoughLabError
from roughlab.tables.columns import TEXT
from roughlab.tables.grid import Cells, gather, stacked
from roughlab.tables.limits import check_shape

_HEAD_LINES = 100
_NARROW = {"，": ",", "；": ";"}
# A tie goes to the earlier: a comma is often part of a value, a tab or semicolon seldom.
_CANDIDATES = ("\t", ";", "；", ",", "，", "|")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')


def split_text(text: str, separator: str | None, utf8: bytes | None = None) -> tuple[Cells, str]:
    """The cells of `text`, and the separator that parts them. Its bytes, if at hand, save a copy."""
    if hint := _EXCEL_HINT.match(text):
        separator, text = separator or hint[1], "\n" + text[hint.end() :]
    head = _head(text)
    separator = separator or _likeliest_separator(head[: 2**21])
    if len(separator) != 1 or separator in '"\r\n\0':
        raise RoughLabError(
            "bad_separator", "The separator must be one character, not “{separator}”.", separator=separator
        )
    if separator == " " or separator in _NARROW:
        head, text, utf8 = _plain(head, separator), _plain(text, separator), None
    narrow = _NARROW.get(separator, separator)
    width, _ = _usual_width(head, narrow)
    if len(text) > len(head):
        utf8 = text.encode() if utf8 is None else utf8
        check_shape(_line_ends(utf8) - 1, width)
        if _has_plain_quotes(head.encode(), narrow) and (body := _regular_rows(utf8, narrow, width)):
            return stacked([gather(_records(head, narrow, width)), body]), separator
    return gather(_records(text, narrow, width)), separator


def _line_ends(content: bytes) -> int:
    """Several times quicker than `bytes.count`."""
    view, step = np.frombuffer(content, np.uint8), 2**20
    return sum(int(np.count_nonzero(view[at : at + step] == ord("\n"))) for at in range(0, len(view), step))


def lines_of(text: str) -> Iterator[str]:
    """Each line with its end, one at a time."""
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _head(text: str) -> str:
    match = re.match(rf"(?:[^\n]*\n){{{_HEAD_LINES}}}", text)
    return match[0] if match else text


def _plain(text: str, separator: str) -> str:
    """The text with one plain character wherever `separator` allows several."""
    if separator == " ":
        for space in "\t\u3000\xa0":
            text = text.replace(space, " ")
        if "  " in text:
            text = re.sub("  +", " ", text)
        return text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")
    if separator in _NARROW:
        return re.sub(f'("[^"]*")|{separator}', lambda match: match[1] or _NARROW[separator], text)
    return text


def _reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _usual_width(head: str, separator: str) -> tuple[int, float]:
    """The commonest number of cells in a row that has several, and the share of rows that have it."""
    check_shape(0, min(line.count(separator) for line in head.strip().split("\n")[-2:]) // 2)
    try:
        rows = [row for row in _reader(lines_of(head), separator) if any(map(str.strip, row))]
    except csv.Error:
        rows = [line.split(separator) for line in head.split("\n") if line]
    widths = Counter(len(row) for row in rows if any(map(str.strip, row[1:])))
    if not widths:
        return 1, 0.0
    width = max(widths, key=lambda width: (widths[width], width))
    return width, widths[width] / len(rows)


def _likeliest_separator(head: str) -> str:
    def share(separator: str) -> float:
        return _usual_width(_plain(head, separator), _NARROW.get(separator, separator))[1]

    shares = {separator: share(separator) for separator in _CANDIDATES if separator in head}
    for wide, narrow in _NARROW.items():
        if shares.get(wide, 0) <= shares.get(narrow, 0):
            shares.pop(wide, None)
    best = max(shares, key=shares.__getitem__, default=",")
    best_share = shares.get(best, 0.0)
    if best != "\t" and best_share > 0 and best in head.lstrip().partition("\n")[0]:
        return best
    if best_share < 1 and share(" ") > max(best_share, 0.7):
        return " "
    return best if best_share > 0.25 else ","


def _has_plain_quotes(content: bytes, separator: str, start: int = 0) -> bool:
    """Whether every quoted cell is well formed and on one line, so that all parsers agree."""
    if content.find(b'"', start) < 0:
        return True
    cell = rf'(?:"(?:[^"\r\n]|"")*"|[^"\r\n\x{{{ord(separator):x}}}]*)'
    row = rf"{cell}(?:\x{{{ord(separator):x}}}{cell})*"
    whole = pa.scalar(content[start:], pa.large_binary())
    return bool(pc.match_substring_regex(whole, rf"\A{row}(?:\r?\n{row})*\z").as_py())


def _regular_rows(content: bytes, separator: str, width: int) -> Cells | None:
    """The rows below the head through Arrow's parser, if they need no leniency."""
    head = re.match(rb"(?:[^\r\n]*+(?:\r\n?|\n)){%d}" % _HEAD_LINES, content)
    if head is None or not separator.isascii() or not _has_plain_quotes(content, separator, head.end()):
        return None
    names = [str(index) for index in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(content)[head.end() :]),
            pyarrow.csv.ReadOptions(column_names=names, block_size=max(2**20, 2**14 * width)),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, TEXT),
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    return Cells(table.columns, np.arange(len(table)) + _HEAD_LINES + 1, np.full(len(table), width))


def _records(text: str, separator: str, width: int) -> Iterator[tuple[int, list[str]]]:
    """Rows numbered as a spreadsheet would show them."""
    consumed: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines_of(text):
            consumed.append(line)
            yield line

    number = 1
    try:
        for row in _reader(remembered(), separator):
            if len(consumed) > 1:  # A stray quote must not swallow the rows below it.
                next(_reader(consumed, separator, strict=True))
            elif len(row) < width and separator == "," and "，" in consumed[0]:
                mended = next(_reader([_plain(consumed[0], "，")], separator))
                row = mended if len(mended) == width else row
            yield number, row
            consumed.clear()
            number += 1
    except csv.Error:
        raise RoughLabError(
            "unclosed_quote",
            "Row {row} has a quote that is never closed, or a cell too long to be a value.",
            row=number,
        ) from None
