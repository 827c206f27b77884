"""Tables and verdicts as they are stored: Parquet and JSON, neither of which can run code."""

import hashlib
import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from roughlab.messages import RoughLabError
from roughlab.review.verdicts import Verdict
from roughlab.rules.model_file import rule_from_json, rule_to_json
from roughlab.rules.rule import Rule
from roughlab.tables.limits import check_shape
from roughlab.tables.table import DecisionTable

Json = dict[str, Any]


def as_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


@contextmanager
def damage_named() -> Iterator[None]:
    """Around reading anything stored: whatever does not fit becomes one clear error."""
    try:
        yield
    except RoughLabError:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        RecursionError,
        OSError,
        pa.ArrowException,
    ) as error:
        raise damaged_analysis() from error


def damaged_analysis() -> RoughLabError:
    return RoughLabError("damaged_analysis", "This is not a RoughLab analysis, or it is damaged.")


def encode_table(table: DecisionTable) -> tuple[Json, bytes]:
    """The names, types and roles of the columns, and the cells. Parquet alone forgets some types."""
    columns, arrays = [], {}
    for number, (name, cells) in enumerate(table.frame.items()):
        column: Json = {"name": name, "type": str(cells.dtype)}
        if isinstance(cells.dtype, pd.CategoricalDtype):
            levels = cells.cat.categories
            column |= {
                "levels": levels.tolist(),
                "level_type": str(levels.dtype),
                "ordered": cells.cat.ordered,
            }
            cells = cells.cat.codes
        columns.append(column)
        try:
            as_text(column)
            arrays[str(number)] = pa.array(cells, from_pandas=True)
        except (pa.ArrowException, TypeError, OverflowError) as error:
            raise RoughLabError(
                "column_not_stored",
                "Column “{column}” mixes kinds of value, so it cannot be saved.",
                column=name,
            ) from error
    buffer = io.BytesIO()
    pq.write_table(pa.table(arrays), buffer, compression="zstd", write_page_checksum=True)
    layout = {
        "columns": columns,
        "decision": table.decision_name,
        "weight": table.weight_name,
        "identifiers": table.identifiers,
        "ignored": table.ignored,
    }
    return layout, buffer.getvalue()


def decode_table(layout: Mapping[str, Any], cells: bytes) -> DecisionTable:
    file = pq.ParquetFile(io.BytesIO(cells), page_checksum_verification=True)
    check_shape(file.metadata.num_rows, file.metadata.num_columns)
    stored = zip(layout["columns"], file.read().columns, strict=True)
    frame = pd.DataFrame({column["name"]: _typed(column, array) for column, array in stored})
    roles = layout["decision"], layout["weight"], tuple(layout["identifiers"]), tuple(layout["ignored"])
    named = {roles[0], *roles[2], *roles[3]} | {roles[1]} - {None}
    if frame.empty or not named <= set(frame.columns):
        raise damaged_analysis()
    return DecisionTable(frame, *roles)


def _typed(column: Mapping[str, Any], array: pa.ChunkedArray) -> Any:
    if "levels" not in column:
        return array.to_pandas(integer_object_nulls=True).astype(column["type"])
    levels = pd.Index(column["levels"], dtype=column["level_type"])
    return pd.Categorical.from_codes(array.to_numpy(), levels, column["ordered"])


def encode_verdict(verdict: Verdict) -> Json:
    return {
        "rule": rule_to_json(verdict.rule),
        "reviewer": verdict.reviewer,
        "choice": verdict.choice,
        "comment": verdict.comment,
        "given_at": verdict.given_at.isoformat(),
    }


def decode_verdict(stored: Mapping[str, Any]) -> Verdict:
    return Verdict(
        rule_from_json(stored["rule"]),
        stored["reviewer"],
        stored["choice"],
        stored["comment"],
        datetime.fromisoformat(stored["given_at"]),
    )


def meaning_key(rule: Rule) -> str:
    """`Rule.meaning` as a text that is the same in every process and release."""
    conditions = sorted({as_text(_plain(condition.meaning)) for condition in rule.conditions})
    return hashlib.sha256(as_text([conditions, _plain(rule.decision)]).encode()).hexdigest()


def _plain(value: Any) -> Any:
    """1 and 1.0 are one value."""
    if isinstance(value, tuple):
        return [_plain(part) for part in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
