"""ISF, the format of ROSE, 4eMka and jMAF."""

import re
from itertools import takewhile

from roughlab.tables.formats.declared import (
    bad_line,
    content_lines,
    declared_grid,
    lacks,
    row_values,
    with_role,
)
from roughlab.tables.grid import Attribute, Grid

_ATTRIBUTE = re.compile(r"([+-]?)([^:]+):\s*(\[.*\]|\(\s*\w+\s*\))(.*)")
_DECISION = re.compile(r"decision\s*:\s*(.+)", re.I)


def read_isf(text: str) -> Grid:
    lines = content_lines(text, "#")
    attributes, decisions, section = [], [], ""
    for number, line in lines:
        if line.startswith("**"):
            section = line.strip("* ").upper()
            if section == "EXAMPLES":
                break
        elif section != "ATTRIBUTES":
            continue
        elif match := _ATTRIBUTE.fullmatch(line):
            attributes.append(_attribute(*match.groups()))
        elif match := _DECISION.fullmatch(line):
            decisions.append(match[1])
        else:
            raise bad_line(number, line, "ISF")
    else:
        raise lacks("**EXAMPLES", "ISF")
    examples = takewhile(lambda numbered: not numbered[1].startswith("**"), lines)
    rows = ((number, row_values(number, line, attributes)) for number, line in examples)
    return declared_grid(with_role(attributes, decisions, "decision"), rows, ("?",))


def _attribute(sign: str, name: str, domain: str, remark: str) -> Attribute:
    is_number = domain.strip("() ").lower() in ("continuous", "integer", "real")
    role = None
    if sign == "-" or "description" in remark.lower():
        role = "ignored"
    elif "decision" in remark.lower():
        role = "decision"
    return Attribute(name.strip(), "number" if is_number else "levels", role)
