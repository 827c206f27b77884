"""How large a table may be. Readers check before they allocate."""

from roughlab.messages import RoughLabError

MAX_BYTES = 512 * 2**20
MAX_ROWS = 5_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 250_000_000
MAX_SHEET_CELLS = 50_000_000
"""Lower, because every cell of a sheet's rectangle is held in memory, empty or not."""


def lower_limits(most_bytes: int, most_columns: int, most_cells: int) -> None:
    """Hold every reader in this process to less, as a server that many people share must."""
    global MAX_BYTES, MAX_COLUMNS, MAX_CELLS, MAX_SHEET_CELLS
    MAX_BYTES, MAX_COLUMNS = min(MAX_BYTES, most_bytes), min(MAX_COLUMNS, most_columns)
    MAX_CELLS, MAX_SHEET_CELLS = min(MAX_CELLS, most_cells), min(MAX_SHEET_CELLS, most_cells)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise RoughLabError(
            "too_large",
            "The file is larger than {limit} MB when unpacked, which is the limit.",
            limit=MAX_BYTES // 2**20,
        )


def check_shape(rows: int, columns: int, *, sheet: bool = False) -> None:
    if rows > MAX_ROWS:
        raise RoughLabError(
            "too_many_rows", "The table has more than {limit:,} rows, which is the limit.", limit=MAX_ROWS
        )
    if columns > MAX_COLUMNS:
        raise RoughLabError(
            "too_many_columns",
            "The table has more than {limit:,} columns, which is the limit.",
            limit=MAX_COLUMNS,
        )
    if rows * columns > (limit := MAX_SHEET_CELLS if sheet else MAX_CELLS):
        raise RoughLabError(
            "too_many_cells",
            "The cells span {rows:,} rows and {columns:,} columns; the limit is {limit:,} cells.",
            rows=rows,
            columns=columns,
            limit=limit,
        )
