"""`roughlab evaluate`: compare methods on rows that they have not seen."""

import argparse
from typing import Any

import pandas as pd

from roughlab.evaluation import sheets
from roughlab.evaluation.classical import compare_with_classical
from roughlab.evaluation.learners import BASELINES, LEARNERS
from roughlab.evaluation.threshold_map import map_thresholds
from roughlab.evaluation.validation import cross_validate, score_notes, score_on_test
from roughlab.exports.sheets import Sheets
from roughlab.messages import Progress
from roughlab.methods import METHODS
from roughlab.options import Options
from roughlab.rules.wording import Wording
from roughlab.tables.cases import read_test_table
from roughlab.tables.table import DecisionTable
from roughlab_app.cli import output
from roughlab_app.cli.rule_options import add_rule_arguments, options_from_arguments, workers_from_arguments
from roughlab_app.cli.table_options import (
    add_table_arguments,
    print_notes,
    reading_keywords,
    table_from_arguments,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--method",
        type=_methods,
        action="extend",
        metavar="NAMES",
        help=f"any of {', '.join(METHODS)}, with commas between, or all; default: {Options.method}",
    )
    add("--no-baselines", action="store_true", help="leave out the majority class, the tree and the forest")
    add("--folds", type=int, default=5, metavar="K", help="default: %(default)s")
    add("--seed", type=int, default=0, metavar="N", help="of the folds and the forest; default: %(default)s")
    choose = parser.add_mutually_exclusive_group().add_argument
    choose("--test", metavar="FILE", help="score on this table instead of cross-validating")
    choose("--map", action="store_true", help="validate the coverage model over a grid of α and θ")
    choose("--classical", action="store_true", help="compare it with classical value reduction")
    add("--test-sheet", metavar="NAME", help="the test table's sheet, if its file is a workbook")
    output.add_output_arguments(parser)
    add_rule_arguments(parser)
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    output.check_outputs([arguments.file, arguments.test], arguments.output)
    methods, wording = arguments.method or [Options.method], output.wording_from_arguments(arguments)
    table = table_from_arguments(arguments, wording.translate)
    options = options_from_arguments(
        arguments, table, next((m for m in methods if m in METHODS), Options.method)
    )
    evaluate = _map if arguments.map else _classical if arguments.classical else _compare
    with (
        workers_from_arguments(arguments),
        output.terminal_progress(wording.translate("Validating…")) as progress,
    ):
        results, remarks = evaluate(arguments, table, options, wording, progress)
    if arguments.output:
        output.write_sheets(results, arguments.output)
    else:
        output.print_frame(_ticked(next(iter(results.values()))), float_format="{:.3f}".format)
    output.print_lines(remarks)


def _compare(
    arguments: argparse.Namespace,
    table: DecisionTable,
    options: Options,
    wording: Wording,
    progress: Progress,
) -> tuple[Sheets, list[str]]:
    learners = [*(arguments.method or [options.method]), *(() if arguments.no_baselines else BASELINES)]
    common = {"seed": arguments.seed, "progress": progress}
    if arguments.test:
        reading = reading_keywords(arguments) | {"sheet": arguments.test_sheet}
        test = read_test_table(arguments.test, table, **reading)
        print_notes(test.notes, wording.translate)
        scores = score_on_test(_parts(table), _parts(test), options, learners, **common)
    else:
        scores = cross_validate(*_parts(table), options, learners, folds=arguments.folds, **common)
    first = scores[learners[0]]
    notes = [note.worded(wording.translate) for note in score_notes(first)]
    return sheets.score_sheets(scores, wording), [sheets.basis(first, wording.translate), *notes]


def _map(
    arguments: argparse.Namespace,
    table: DecisionTable,
    options: Options,
    wording: Wording,
    progress: Progress,
) -> tuple[Sheets, list[str]]:
    found = map_thresholds(
        *_parts(table),
        options,
        folds=arguments.folds,
        seed=arguments.seed,
        progress=progress,
    )
    translate, (alpha, theta) = wording.translate, found.suggest()
    remarks = [
        translate("Suggested: α = {alpha:g}, θ = {theta:g}").format(alpha=alpha, theta=theta),
        sheets.quotation(found.quote(alpha, theta), found.accuracy_near(alpha, theta), translate),
    ]
    return {translate("map"): sheets.map_sheet(found, translate)}, remarks


def _classical(
    arguments: argparse.Namespace,
    table: DecisionTable,
    options: Options,
    wording: Wording,
    progress: Progress,
) -> tuple[Sheets, list[str]]:
    translate = wording.translate
    sheet = sheets.classical_sheet(compare_with_classical(*_parts(table), options, progress), translate)
    return {translate("summary"): sheet}, [
        translate("These figures are for this table itself, not for new cases.")
    ]


def _parts(table: DecisionTable) -> tuple[Any, Any, Any]:
    return table.conditions, table.decision, table.weights


def _ticked(frame: pd.DataFrame) -> pd.DataFrame:
    words = {True: "✓", False: "✗"}
    return frame.assign(**{name: cells.map(words) for name, cells in frame.select_dtypes(bool).items()})


def _methods(text: str) -> list[str]:
    names = list(METHODS) if text == "all" else [name.strip() for name in text.split(",")]
    if unknown := [name for name in names if name not in LEARNERS]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(LEARNERS)}")
    return names
