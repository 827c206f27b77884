"""Any frames as files that spreadsheets and programs open safely.

A frame's index is written only if it has a name.
"""

import codecs
import io
import json
import zipfile
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from roughlab.discretize.scale import value_text
from roughlab.exports.sheets import Sheets, flat, plain_cells, safe_titles
from roughlab.exports.workbook import to_xlsx

JSON_VERSION = 1
_FORMULA_START = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
# A signed number, or a grade such as ++, which no spreadsheet runs.
_HARMLESS = r"^([+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?%?|[+-]+)$"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets an apostrophe before it."""
    frame = flat(frame)
    names = _defused(pa.array([str(name) for name in frame.columns], pa.string())).to_pylist()
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(pa.table([_csv_column(cells) for _name, cells in frame.items()], names), file)
    return file.getvalue()


def _csv_column(cells: pd.Series) -> pa.Array:
    if cells.dtype.kind in "iufb":
        return pa.array(cells)
    codes, values = cells.factorize()
    texts = _defused(pa.array([value_text(value) for value in values.tolist()], pa.string()))
    return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), texts)


def _defused(texts: pa.Array) -> pa.Array:
    runs = pc.and_not(
        pc.match_substring_regex(texts, _FORMULA_START), pc.match_substring_regex(texts, _HARMLESS)
    )
    return pc.if_else(runs, pc.binary_join_element_wise("'", texts, ""), texts)


def to_zip(sheets: Sheets) -> bytes:
    """An archive with a CSV file for each frame."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for title, frame in zip(safe_titles(sheets), sheets.values(), strict=True):
            archive.writestr(f"{title}.csv", to_csv(frame))
    return file.getvalue()


def to_json(sheets: Sheets) -> bytes:
    """``{"version": 1, title: [{column: cell}, …], …}``, with `null` for a missing cell."""
    document = {"version": JSON_VERSION} | {title: _records(flat(frame)) for title, frame in sheets.items()}
    return json.dumps(document, ensure_ascii=False, allow_nan=False).encode() + b"\n"


def _records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    names = [str(name) for name in frame.columns]
    columns = (plain_cells(cells) for _name, cells in frame.items())
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


class Format(NamedTuple):
    title: str
    write: Callable[[Sheets], bytes]


FORMATS: Mapping[str, Format] = {
    "csv": Format("CSV", lambda sheets: to_csv(next(iter(sheets.values())))),
    "xlsx": Format("Excel", to_xlsx),
    "json": Format("JSON", to_json),
    "zip": Format("CSV (zip)", to_zip),
}
"""By suffix. One CSV file holds the first frame; the others hold them all."""
