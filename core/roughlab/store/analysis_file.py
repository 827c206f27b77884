"""An analysis as one file: a ZIP of `analysis.json` and `table.parquet`."""

import io
import json
import zipfile
import zlib
from os import PathLike
from pathlib import Path

from roughlab.discretize.distinct import distinct
from roughlab.messages import RoughLabError
from roughlab.review.verdicts import Review
from roughlab.rules.rule import Rule
from roughlab.store.encoding import (
    damage_named,
    damaged_analysis,
    decode_table,
    decode_verdict,
    encode_table,
    encode_verdict,
)
from roughlab.store.limits import ONE_USER, Limits
from roughlab.store.saved import Content, checked_name
from roughlab.tables.table import DecisionTable

FORMAT = "roughlab-analysis"
VERSION = 1
EXTENSION = "roughlab"
_DOCUMENT, _CELLS = "analysis.json", "table.parquet"


def analysis_bytes(content: Content, review: Review) -> bytes:
    layout, cells = encode_table(content.table)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": content.name,
        "example": content.example,
        "table": layout,
        "settings": content.settings,
        "corrections": content.corrections,
        "verdicts": [encode_verdict(verdict) for verdict in review.verdicts],
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(_DOCUMENT, json.dumps(document, ensure_ascii=False), zipfile.ZIP_DEFLATED)
        archive.writestr(_CELLS, cells)
    return buffer.getvalue()


def read_analysis(source: str | PathLike[str] | bytes, limits: Limits = ONE_USER) -> tuple[Content, Review]:
    """An exported analysis and its verdicts. `source` is a path or the file's bytes."""
    raw = source if isinstance(source, bytes) else Path(source).read_bytes()
    with damage_named():
        document = json.loads(_member(raw, _DOCUMENT, limits))
        if document["format"] != FORMAT:
            raise damaged_analysis()
        if document["version"] > VERSION:
            raise RoughLabError(
                "newer_analysis", "This analysis is from a newer RoughLab. Upgrade to open it."
            )
        table = decode_table(document["table"], _member(raw, _CELLS, limits))
        review = Review(map(decode_verdict, document["verdicts"]))
        is_repeated = sum(map(len, review.by_meaning.values())) < len(review.verdicts)
        if is_repeated or not _fit(review.rules, table):
            raise damaged_analysis()
        name, example = checked_name(document["name"]), document["example"] and str(document["example"])
        return Content(name, table, dict(document["settings"]), document["corrections"], example), review


def _member(raw: bytes, name: str, limits: Limits) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            limits.check_size(archive.getinfo(name).file_size)
            return archive.read(name)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise damaged_analysis() from error


def _fit(rules: list[Rule], table: DecisionTable) -> bool:
    used = {(each.attribute, each.scale.cuts is not None) for rule in rules for each in rule.conditions}
    return all(
        name in table.condition_names and (not is_cut or distinct(table.frame[name]).is_numeric)
        for name, is_cut in used
    )
