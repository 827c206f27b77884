"""The Python that gives a report's rules again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any

from roughlab.messages import RoughLabError
from roughlab.options import Options
from roughlab.tables.read import read_table
from roughlab.tables.table import DecisionTable

LONGEST_LINE = 90


@dataclass(frozen=True)
class Origin:
    """How Python gets the table: an import and an expression. `file` must then be in the working folder."""

    imports: str
    expression: str
    file: str | None = None


def from_example(key: str) -> Origin:
    return Origin("from roughlab_data.examples import EXAMPLES", f"EXAMPLES[{key!r}].load()")


def from_analysis_file(name: str) -> Origin:
    return Origin(
        "from roughlab.store.analysis_file import read_analysis", f"read_analysis({name!r})[0].table", name
    )


def from_file(name: str, keywords: Mapping[str, Any]) -> Origin:
    given = [f"{word}={value!r}" for word, value in keywords.items() if value is not None and value != {}]
    return Origin("from roughlab import read_table", _call("read_table", [repr(name), *given]), name)


def from_upload(name: str, content: bytes, choices: Mapping[str, Any], table: DecisionTable) -> Origin | None:
    """The shortest reading of the file that gives exactly `table`; none if its cells have been edited."""
    decided = {**choices, "decision": table.decision_name, "weight": table.weight_name}
    with_roles = decided | {"identifiers": list(table.identifiers), "ignored": list(table.ignored)}
    declared = {"category": "levels", "Float64": "number"}
    types = {
        column: declared[str(dtype)] for column, dtype in table.frame.dtypes.items() if str(dtype) in declared
    }
    for keywords in (decided, with_roles, with_roles | {"types": types}):
        with suppress(RoughLabError):
            if read_table(content, name=name, **keywords).digest == table.digest:
                return from_file(name, keywords)
    return None


def snippet(origin: Origin, options: Options) -> str:
    imports = {origin.imports, "from roughlab.methods import find_rules"}
    settings = _source(options, imports, always=("method", "alpha", "theta"))
    return "\n".join(
        [
            *sorted(imports),
            "",
            f"table = {origin.expression}",
            f"options = {settings}",
            "rules = find_rules(table.conditions, table.decision, table.weights, options)",
            "print(rules)",
        ]
    )


def _source(value: Any, imports: set[str], always: tuple[str, ...] = ()) -> str:
    """Python for `value`, without the fields at their defaults. What it needs is added to `imports`."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key!r}: {_source(each, imports)}" for key, each in value.items()) + "}"
    if not is_dataclass(value):
        return repr(value)
    kind = type(value)
    imports.add(f"from {kind.__module__} import {kind.__name__}")
    defaults = {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(value)
    }
    chosen = [name for name, default in defaults.items() if name in always or getattr(value, name) != default]
    return _call(kind.__name__, [f"{name}={_source(getattr(value, name), imports)}" for name in chosen])


def _call(function: str, arguments: list[str]) -> str:
    if len(line := f"{function}({', '.join(arguments)})") <= LONGEST_LINE:
        return line
    return "\n    ".join([f"{function}(", *(f"{argument}," for argument in arguments)]) + "\n)"
