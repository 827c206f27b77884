"""Rseslib's own format: a line for each attribute between ``\\beginheader`` and ``\\endheader``."""

from roughlab.tables.formats.declared import (
    bad_line,
    content_lines,
    declared_grid,
    lacks,
    row_values,
    words,
)
from roughlab.tables.grid import Attribute, Grid
from roughlab.tables.options import ColumnType

_TYPES: dict[str, ColumnType] = {"numeric": "number", "nominal": "levels"}
_ROLES = {"conditional": None, "decision": "decision", "text": "identifier", "skip": "ignored"}


def read_rseslib(text: str) -> Grid:
    lines = content_lines(text, "#")
    attributes, missing = [], ["?"]
    for number, line in lines:
        if line.startswith("\\e"):
            break
        if line.startswith("\\b"):
            continue
        name, *features = words(line.partition("{")[0]) or [""]
        if name.lower() == "missing_value":
            missing += [mark for mark in features if mark not in missing]
            continue
        # A keyword may be cut short: "c, nu" is conditional and numeric.
        keywords = [
            [word for word in (*_TYPES, *_ROLES) if word.startswith(part.lower())] for part in features
        ]
        if not keywords or any(len(meanings) != 1 for meanings in keywords):
            raise bad_line(number, line, "Rseslib")
        meant = {word for [word] in keywords}
        kind = next((kind for word, kind in _TYPES.items() if word in meant), None)
        role = next((role for word, role in reversed(_ROLES.items()) if word in meant), None)
        attributes.append(Attribute(name, kind, role))
    else:
        raise lacks("\\endheader", "Rseslib")
    rows = ((number, row_values(number, line, attributes)) for number, line in lines)
    return declared_grid(attributes, rows, missing)
