"""LERS: ``< a a x d >``, then ``[ names ]``, then values that may run over line ends."""

import re
from collections import Counter
from collections.abc import Iterator

from roughlab.tables.formats.declared import content_lines, declared_grid, lacks
from roughlab.tables.grid import Attribute, Grid, ragged

_HEADER = re.compile(r"\s*<([^<>]*)>\s*\[([^\]]*)\]")
_ROLES = {"d": "decision", "x": "ignored"}


def read_lers(text: str) -> Grid:
    text = re.sub(r"!.*", "", text)
    header = _HEADER.match(text)
    if header is None:
        raise lacks("< a … d > [ … ]", "LERS")
    kinds, names = header[1].lower().split(), header[2].split()
    if len(kinds) != len(names):  # Many files carry a stock first line, which their own tools skip.
        kinds = [""] * len(names)
    attributes = [Attribute(name, role=_ROLES.get(kind)) for name, kind in zip(names, kinds, strict=True)]
    body = "\n" * header[0].count("\n") + text[header.end() :]
    # Lost, "do not care" and attribute-concept values: all three are missing cells here.
    return declared_grid(attributes, _rows(body, names), ("?", "*", "-"))


def _rows(body: str, names: list[str]) -> Iterator[tuple[int, list[str]]]:
    lengths = Counter(len(line.split()) for _, line in content_lines(body, "!"))
    line_per_row = 2 * lengths[len(names)] > lengths.total()
    row: list[str] = []
    first = 0
    for number, line in content_lines(body, "!"):
        values = line.split()
        # Where rows keep to their lines, a lost value must not shift all that follow.
        if line_per_row and len(row) + len(values) > len(names) and (row or len(values) % len(names)):
            raise ragged(first if row else number, len(row or values), names)
        for value in values:
            first = first if row else number
            row.append(value)
            if len(row) == len(names):
                yield first, row
                row = []
    if row:
        raise ragged(first, len(row), names)
