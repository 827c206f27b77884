"""Tell a file's format from its content, and hand it to that format's reader."""

import re
from dataclasses import replace

from roughlab.messages import Note, RoughLabError
from roughlab.tables.formats.arff import read_arff
from roughlab.tables.formats.delimited import split_text
from roughlab.tables.formats.isf import read_isf
from roughlab.tables.formats.lers import read_lers
from roughlab.tables.formats.orange import is_orange, read_orange
from roughlab.tables.formats.rseslib import read_rseslib
from roughlab.tables.formats.workbook import SIGNATURES, read_sheet
from roughlab.tables.grid import Cells, Grid, empty_file
from roughlab.tables.layout import find_table
from roughlab.tables.options import FORMATS, ReadOptions
from roughlab.tables.source import decoded, not_text

_READERS = {"arff": read_arff, "keel": read_arff, "lers": read_lers, "isf": read_isf, "rseslib": read_rseslib}
_OPENINGS = {
    "arff": re.compile(r"(?:\s*+%.*+)*+\s*+@(relation|attribute)\s", re.I),
    "lers": re.compile(r"(?:\s*+!.*+)*+\s*+<[\sadx]+>", re.I),
    "rseslib": re.compile(r"(?:\s*+#.*+)*+\s*+\\b[a-z]*\s"),
    "isf": re.compile(r"(?:.*+\n){0,100}?[ \t]*\*\*ATTRIBUTES\s", re.I),
}
_KEEL_LINE = re.compile(r"^@(in|out)puts?\s", re.I | re.M)
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table|meta|head)\b|\[?\s*\{\s*\"|\[\s*\[)", re.I)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_HEAD = 2**16


def read_grid(content: bytes, name: str, wanted: ReadOptions) -> Grid:
    """The raw cells of a file. The grid's options hold the choices made so far."""
    if wanted.format not in (None, *FORMATS):
        raise RoughLabError(
            "unknown_format",
            "There is no format “{format}”. The formats are {formats}.",
            format=wanted.format,
            formats=", ".join(FORMATS),
        )
    if not content:
        raise empty_file()
    if wanted.format == "parquet" or (wanted.format is None and content[:4] == b"PAR1" and b"\0" in content):
        from roughlab.tables.formats.parquet import read_parquet  # Slow to import, and seldom needed.

        return replace(read_parquet(content), options=ReadOptions("parquet"))
    if wanted.format == "excel" or content.startswith(SIGNATURES):
        cells, chosen, notes = read_sheet(content, wanted.sheet, wanted.decimal)
        return _from_cells(cells, name, wanted, replace(chosen, format="excel"), notes)
    return _from_text(content, name, wanted)


def _from_text(content: bytes, name: str, wanted: ReadOptions) -> Grid:
    text, encoding = decoded(content, wanted.encoding)
    head = text[:_HEAD]
    if len(_CONTROL.findall(head)) > 2 + len(head) // 5 or head.startswith("%PDF"):
        raise not_text()
    notes = []
    if wanted.encoding is None and encoding != "utf_8":
        notes.append(
            Note(
                "encoding",
                "The text is read as {encoding}. If it looks garbled, name another encoding.",
                encoding=encoding,
            )
        )
    kind = wanted.format or next((kind for kind, opening in _OPENINGS.items() if opening.match(text)), None)
    if kind in _READERS:
        grid = _READERS[kind](text)
        kind = wanted.format or ("keel" if kind == "arff" and _KEEL_LINE.search(head) else kind)
        return replace(
            grid, options=replace(grid.options, format=kind, encoding=encoding), notes=tuple(notes)
        )
    if wanted.format is None and _MARKUP.match(head):
        raise RoughLabError(
            "markup", "This is a web page, XML or JSON. Open it in a spreadsheet and save it as xlsx or CSV."
        )
    is_unchanged = encoding == "utf_8" and content.endswith(b"\n")
    cells, separator = split_text(text, wanted.separator, content if is_unchanged else None)
    return _from_cells(cells, name, wanted, ReadOptions("text", encoding, separator=separator), notes)


def _from_cells(cells: Cells, name: str, wanted: ReadOptions, chosen: ReadOptions, notes: list[Note]) -> Grid:
    is_tab_file = name.lower().removesuffix(".gz").endswith(".tab")
    undecided = wanted.format is None and wanted.header is None
    if wanted.format == "orange" or (undecided and is_orange(cells, is_tab_file)):
        grid = read_orange(cells)
        chosen = replace(chosen, format="orange", missing=grid.options.missing)
    else:
        grid = find_table(cells, wanted.header)
        chosen = replace(chosen, header=grid.options.header)
    return replace(grid, options=chosen, notes=(*notes, *grid.notes))
