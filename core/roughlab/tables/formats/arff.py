"""Weka's ARFF, dense and sparse, and KEEL's dialect of it."""

import re
from collections.abc import Iterator

from roughlab.tables.formats.declared import (
    QUOTED,
    Lines,
    bad_line,
    content_lines,
    declared_grid,
    fields,
    lacks,
    row_values,
    unquoted,
    with_role,
    words,
)
from roughlab.tables.grid import Attribute, Grid
from roughlab.tables.limits import check_shape

_ATTRIBUTE = re.compile(rf"({QUOTED}|[^\s{{]+)\s*(\{{.*\}}|[A-Za-z]+).*")
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{QUOTED})|[^%]|(?<=[^\s,'\"}}])%)*+")
_ROW_WEIGHT = re.compile(r",\s*\{\s*([^\s{},]+)\s*\}$")
_SPARSE_ENTRY = re.compile(rf"\s*+(\d{{1,9}})\s++({QUOTED}|[^,]++)\s*+(?:,|$)")


def read_arff(text: str) -> Grid:
    lines = ((number, _uncommented(line)) for number, line in content_lines(text, "%"))
    attributes: list[Attribute] = []
    omitted = []
    inputs: list[str] = []
    outputs: list[str] = []
    for number, line in lines:
        keyword, rest = [*line.split(maxsplit=1), ""][:2]
        match keyword.lower():
            case "@relation":
                pass
            case "@attribute":
                while "{" in rest and "}" not in rest and (more := next(lines, None)):
                    rest += more[1]
                attribute, zero = _attribute(number, rest)
                attributes.append(attribute)
                omitted.append(zero)
            case "@inputs" | "@input":
                inputs += words(rest)
            case "@outputs" | "@output":
                outputs += words(rest)
            case "@data":
                break
            case _:
                raise bad_line(number, line, "ARFF")
    else:
        raise lacks("@data", "ARFF")
    check_shape(text.count("\n") - number - 1, len(attributes))
    if inputs:
        others = [attribute.name for attribute in attributes if attribute.name not in inputs]
        outputs = outputs or others[-1:]
        attributes = with_role(attributes, others, "ignored")
    attributes = with_role(attributes, outputs, "decision")
    weighted = "{" in text and any(
        _ROW_WEIGHT.search(_uncommented(line)) for line in _data_lines(text, number)
    )
    rows = _rows(lines, attributes, omitted, weighted)
    weight = [Attribute("weight", role="weight")] if weighted else []
    return declared_grid(attributes + weight, rows, ("?", "<null>") if "<null>" in text else ("?",))


def _data_lines(text: str, header_end: int) -> Iterator[str]:
    return (line for number, line in content_lines(text, "%") if number > header_end and "{" in line)


def _uncommented(line: str) -> str:
    match = _BEFORE_COMMENT.match(line) if "%" in line else None
    return match[0].strip() if match else line


def _attribute(number: int, declaration: str) -> tuple[Attribute, str]:
    """The attribute, and the value that a sparse row leaves out."""
    match = _ATTRIBUTE.fullmatch(declaration)
    name, kind = (unquoted(match[1]), match[2]) if match else ("", "")
    if kind.startswith("{"):
        return Attribute(name, "levels"), (fields if "," in kind else words)(kind[1:-1].strip() or "?")[0]
    if kind.lower() in ("numeric", "real", "integer"):
        return Attribute(name, "number"), "0"
    if kind.lower() in ("string", "date"):
        return Attribute(name), "1970-01-01" if kind.lower() == "date" else ""
    raise bad_line(number, f"@attribute {declaration}", "ARFF")


def _rows(
    lines: Lines, attributes: list[Attribute], omitted: list[str], weighted: bool
) -> Iterator[tuple[int, list[str]]]:
    for number, line in lines:
        weight = _ROW_WEIGHT.search(line) if weighted else None
        line = line[: weight.start()].rstrip() if weight else line
        row = (
            _sparse_row(number, line, omitted)
            if line.startswith("{")
            else row_values(number, line, attributes)
        )
        yield number, [*row, weight[1] if weight else "1"] if weighted else row


def _sparse_row(number: int, line: str, omitted: list[str]) -> list[str]:
    if not line.endswith("}"):
        raise bad_line(number, line, "ARFF")
    row, entries, position = omitted.copy(), line[1:-1].strip(), 0
    while position < len(entries):
        entry = _SPARSE_ENTRY.match(entries, position)
        if entry is None or int(entry[1]) >= len(row):
            raise bad_line(number, line, "ARFF")
        row[int(entry[1])], position = unquoted(entry[2].strip()), entry.end()
    return row
