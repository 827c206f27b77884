"""`roughlab predict`: classify new cases with a saved model."""

import argparse
import codecs
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from roughlab.discretize.scale import Scale
from roughlab.exports.formats import to_csv
from roughlab.exports.results import answer_lines, prediction_sheet, prediction_sheets, rule_lines
from roughlab.messages import RoughLabError
from roughlab.rules.model_file import load_rules
from roughlab.rules.prediction import Prediction, classify
from roughlab.rules.rule_set import RuleSet
from roughlab.rules.wording import Wording
from roughlab.tables.cases import Cases, read_cases
from roughlab_app.cli import output
from roughlab_app.cli.table_options import add_reading_arguments, print_notes, reading_keywords


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL", help="from roughlab rules --save-model, or the Rules page")
    add("file", nargs="?", metavar="FILE", help="cases, with columns named as in training; - reads stdin")
    add("--case", nargs="+", action="extend", type=_cell, metavar="COLUMN=VALUE", help="one case, typed")
    add("--class", dest="target", metavar="NAME", help="accept, defer or reject each case for this class")
    output.add_output_arguments(parser)
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    if bool(arguments.file) == bool(arguments.case):
        raise RoughLabError("file_or_case", "Give either a FILE of cases or one --case.")
    output.check_outputs([arguments.model, arguments.file], arguments.output)
    rules, wording = load_rules(arguments.model), output.wording_from_arguments(arguments)
    target, cases = _target(rules, arguments.target), _cases(arguments, rules)
    print_notes(cases.notes, wording.translate)
    prediction = classify(rules, cases.X)
    if arguments.output:
        output.write_sheets(prediction_sheets(prediction, cases.given, target, wording), arguments.output)
    elif arguments.case:
        output.print_lines(_explained(prediction, target, wording))
    else:
        sheet = prediction_sheet(prediction, cases.given, target, wording)
        output.print_bytes(to_csv(sheet).removeprefix(codecs.BOM_UTF8))


def _cases(arguments: argparse.Namespace, rules: RuleSet) -> Cases:
    if arguments.file:
        source = sys.stdin.buffer if arguments.file == "-" else arguments.file
        return read_cases(source, rules, **reading_keywords(arguments))
    # Typed cells are read as a file's are. The marks keep a case of empty cells from being a blank row.
    typed = pd.DataFrame({name: [value or "?"] for name, value in arguments.case}).to_csv(index=False)
    return read_cases(typed.encode(), rules, encoding="utf-8", separator=",", header=1)


def _target(rules: RuleSet, name: str | None) -> Any:
    """The class that `name` spells, or `name` itself for the library to refuse."""
    code = Scale("", rules.classes).encode(pd.Series([name]))[0]
    return rules.classes[code] if code < len(rules.classes) else name


def _explained(prediction: Prediction, target: Any, wording: Wording) -> Iterator[str]:
    yield from answer_lines(prediction, target, wording)
    lines = rule_lines(prediction.rules, wording)
    yield from (lines[rule] for rule in prediction.fired[0])


def _cell(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise argparse.ArgumentTypeError(f"write {text!r} like age=40")
    return name, value
