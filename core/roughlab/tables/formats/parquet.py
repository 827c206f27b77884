"""Parquet files."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from roughlab.messages import RoughLabError
from roughlab.tables import limits
from roughlab.tables.columns import TEXT
from roughlab.tables.grid import Attribute, Cells, Grid
from roughlab.tables.source import damaged


def read_parquet(content: bytes) -> Grid:
    try:
        file = pq.ParquetFile(pa.BufferReader(content))
        metadata = file.metadata
        limits.check_shape(metadata.num_rows, metadata.num_columns)
        limits.check_bytes(sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups)))
        order = _index_first(file.schema_arrow)
        attributes = [_attribute(file.schema_arrow.field(position)) for position in order]
        table = _read_within_limit(file)
        table.validate(full=True)
        columns = [_raw(table.column(position)) for position in order]
    except RoughLabError:
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        raise damaged("Parquet") from error
    return Grid(attributes, Cells(columns, np.arange(len(table)) + 1, np.full(len(table), len(columns))))


def _index_first(schema: pa.Schema) -> list[int]:
    """pandas stores its index last, where it would pass for the decision. In a CSV it comes first."""
    metadata = schema.pandas_metadata
    index = metadata.get("index_columns") if isinstance(metadata, dict) else None
    names = schema.names
    return sorted(range(len(names)), key=lambda at: not (isinstance(index, list) and names[at] in index))


def _read_within_limit(file: pq.ParquetFile) -> pa.Table:
    """Text that repeats is stored once, so its unpacked size shows only as it is read."""
    batches, text_bytes = [], 0
    for batch in file.iter_batches(batch_size=8192):
        text_bytes += sum(column.nbytes - 8 * len(column) for column in batch.columns)
        limits.check_bytes(text_bytes)
        batches.append(batch)
    return pa.Table.from_batches(batches, file.schema_arrow)


def _attribute(field: pa.Field) -> Attribute:
    if pa.types.is_nested(field.type):
        raise RoughLabError(
            "nested_column", "Column “{column}” holds lists or tables, not single values.", column=field.name
        )
    return Attribute(field.name, "levels" if pa.types.is_dictionary(field.type) else None)


def _raw(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Numbers as they are, where that is exact; all else as the text that a CSV would hold."""
    if column.type == pa.float64() and not pc.any(pc.is_inf(column)).as_py():
        return column
    if pa.types.is_signed_integer(column.type) and not column.null_count:
        return column
    return column.cast(TEXT)
