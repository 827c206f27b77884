"""What the formats that declare their attributes share: lines, values and one row per line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from roughlab.messages import RoughLabError
from roughlab.tables.formats.delimited import lines_of
from roughlab.tables.grid import Attribute, Grid, gather, ragged
from roughlab.tables.limits import check_shape
from roughlab.tables.options import ReadOptions

Lines = Iterator[tuple[int, str]]

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_WORD = re.compile(rf"{QUOTED}|[^\s,]+")
_FIELD = re.compile(rf"\s*+((?:{QUOTED})(?=\s*+(?:,|$))|[^,]*+)\s*+(?:,|$)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def content_lines(text: str, comment: str) -> Lines:
    """Numbered lines, without the blank ones and those that begin with `comment`."""
    for number, line in enumerate(lines_of(text), 1):
        if (line := line.strip()) and not line.startswith(comment):
            yield number, line


def unquoted(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] and word[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), word[1:-1])
    return word


def words(line: str) -> list[str]:
    """Values parted by commas or white space."""
    if "'" in line or '"' in line:
        return [unquoted(word) for word in _WORD.findall(line)]
    return line.replace(",", " ").split()


def fields(line: str) -> list[str]:
    """Values parted by commas alone, which may be empty or hold spaces."""
    if "'" in line or '"' in line:
        return [unquoted(field.strip()) for field in _FIELD.findall(line + ",")[:-1]]
    return line.split(",")


def row_values(number: int, line: str, attributes: Sequence[Attribute]) -> list[str]:
    """One value for each attribute."""
    by_commas = fields(line) if "," in line else []
    if len(by_commas) == len(attributes):
        return by_commas
    by_spaces = words(line)
    if len(by_spaces) != len(attributes):
        raise ragged(number, len(by_commas or by_spaces), [attribute.name for attribute in attributes])
    return by_spaces


def with_role(attributes: Sequence[Attribute], names: Iterable[str], role: str) -> list[Attribute]:
    chosen = set(names)
    if unknown := chosen - {attribute.name for attribute in attributes}:
        raise RoughLabError(
            "undeclared_attribute",
            "The header gives a role to “{column}”, but declares no such attribute.",
            column=min(unknown),
        )
    return [
        replace(attribute, role=role) if attribute.name in chosen else attribute for attribute in attributes
    ]


def declared_grid(
    attributes: list[Attribute], rows: Iterable[tuple[int, Sequence[str]]], missing: Sequence[str]
) -> Grid:
    if not attributes:
        raise RoughLabError("no_attributes", "The header declares no attributes.")
    check_shape(0, len(attributes))
    return Grid(attributes, gather(rows), ReadOptions(missing=tuple(missing)))


def bad_line(number: int, line: str, kind: str) -> RoughLabError:
    return RoughLabError(
        "bad_line",
        "Row {row} is not valid in a {kind} file: “{text}”.",
        row=number,
        kind=kind,
        text=line[:80],
    )


def lacks(mark: str, kind: str) -> RoughLabError:
    return RoughLabError("missing_section", "This {kind} file lacks its “{mark}” line.", kind=kind, mark=mark)
