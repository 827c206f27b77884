"""The choices that reading a file involves."""

from dataclasses import dataclass
from typing import Literal

ColumnType = Literal["number", "levels"]

FORMATS = ("text", "excel", "parquet", "arff", "keel", "orange", "lers", "isf", "rseslib")
EXTENSIONS = (
    *("csv", "tsv", "txt", "data", "dat", "xlsx", "xlsm", "xls", "xlsb", "ods", "parquet"),
    *("arff", "tab", "lers", "d", "isf", "rses", "gz"),
)
"""What an uploader should offer. The format itself is told from the content."""

SEPARATORS = (",", "\t", ";", "|", " ", "，", "；")
"""A space stands for any run of white space, and a full-width mark for its narrow form too."""

DEFAULT_MISSING = ("?", "#N/A")

NO_HEADER = 0


@dataclass(frozen=True)
class ReadOptions:
    """How a file was read; `None` where a choice does not apply to its format.

    The fields are keywords of `read_table` and `read_frame`, where `None` means "work it out", so
    ``read_table(source, **asdict(replace(table.options, header=3)))`` changes one choice.
    """

    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    """The row of the file that holds the column names, from 1, or `NO_HEADER`."""
    missing: tuple[str, ...] | None = None
    """The marks that mean "missing". An empty cell always does."""
