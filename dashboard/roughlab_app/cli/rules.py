"""`roughlab rules`: find the rules of a table."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from roughlab.coverage.matrices import STAGES
from roughlab.coverage.outcome import Outcome
from roughlab.coverage.pipeline import run_coverage
from roughlab.exports.formats import FORMATS, to_csv
from roughlab.exports.latex import to_latex
from roughlab.exports.results import matrix_sheet, rule_lines, rule_sheet, rule_sheets
from roughlab.exports.sheets import Sheets
from roughlab.methods import COVERAGE_METHODS, METHODS, check_coverage_method, find_rules
from roughlab.options import Options
from roughlab.q_learning.plan import check_discretizer
from roughlab.rules.model_file import model_bytes
from roughlab.rules.rule_set import RuleSet
from roughlab.rules.wording import Wording
from roughlab.tables.table import DecisionTable
from roughlab_app.cli import output
from roughlab_app.cli.rule_options import add_rule_arguments, options_from_arguments, workers_from_arguments
from roughlab_app.cli.table_options import (
    add_table_arguments,
    print_notes,
    table_from_arguments,
    table_keywords,
)


@dataclass(frozen=True)
class Found:
    """All that an output may need. `stage` is the matrix asked for in place of the rules, if any."""

    table: DecisionTable
    options: Options
    outcome: Outcome | None
    rules: RuleSet
    wording: Wording
    stage: str | None
    arguments: argparse.Namespace

    @cached_property
    def sheets(self) -> Sheets:
        if self.outcome and self.stage:
            title = self.wording.translate(STAGES[self.stage])
            return {title: matrix_sheet(self.outcome, self.stage, self.wording)}
        return rule_sheets(self.rules, self.outcome, self.wording)


def _sheets_as(suffix: str, found: Found) -> bytes:
    if suffix == "csv" and not found.stage:  # It holds only the rules, so no matrix is worked out.
        return to_csv(rule_sheet(found.rules, found.wording))
    return FORMATS[suffix].write(found.sheets)


def _report(found: Found) -> bytes:
    from roughlab_app.report.report import Report  # Slow to load, and only this output needs it.
    from roughlab_app.report.snippet import from_file

    arguments = found.arguments
    name = "table.csv" if arguments.file == "-" else Path(arguments.file).name
    origin = from_file(name, table_keywords(arguments))
    report = Report(
        name,
        found.table,
        origin,
        found.options,
        found.rules,
        found.outcome,
        found.wording,
        arguments.language,
    )
    with output.terminal_progress(found.wording.translate("Writing the report…")) as progress:
        return report.html(progress).encode()


WRITERS: dict[str, Callable[[Found], bytes]] = {
    **{suffix: partial(_sheets_as, suffix) for suffix in FORMATS},
    "tex": lambda found: to_latex(found.rules, found.wording).encode(),
    "html": _report,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--method", choices=METHODS, default=Options.method, help="default: %(default)s")
    output.add_output_arguments(parser, WRITERS)
    parser.add_argument("--stage", choices=STAGES, help="give this matrix of the coverage model instead")
    parser.add_argument("--save-model", type=Path, metavar="FILE", help="as JSON, for roughlab predict")
    add_rule_arguments(parser)
    add_table_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    output.check_outputs([arguments.file], [*arguments.output, arguments.save_model])
    if arguments.stage or arguments.include:
        check_coverage_method(arguments.method)
    if arguments.method == "q-learning" and arguments.discretizer:
        check_discretizer(arguments.discretizer)
    found = _find(arguments)
    print_notes(found.rules.notes, found.wording.translate)
    if arguments.save_model:
        arguments.save_model.write_bytes(model_bytes(found.rules, found.table.condition_names))
    for path in arguments.output:
        path.write_bytes(WRITERS[output.suffix_of(path)](found))
    if not arguments.output and arguments.stage:
        output.print_frame(*found.sheets.values(), float_format="{:.10g}".format)
    elif not arguments.output:
        output.print_lines(_listing(found))


def _find(arguments: argparse.Namespace) -> Found:
    wording = output.wording_from_arguments(arguments)
    table = table_from_arguments(arguments, wording.translate)
    options = options_from_arguments(arguments, table, arguments.method)
    job = table.conditions, table.decision, table.weights, options
    with (
        workers_from_arguments(arguments),
        output.terminal_progress(wording.translate("Finding rules…")) as progress,
    ):
        if options.method in COVERAGE_METHODS:
            return Found(table, options, *run_coverage(*job, progress), wording, arguments.stage, arguments)
        return Found(table, options, None, find_rules(*job, progress), wording, None, arguments)


def _listing(found: Found) -> Iterator[str]:
    translate = found.wording.translate
    if found.outcome:
        names = ", ".join(scale.name for scale in found.outcome.stages.scales)
        yield translate("Reduct: {names}").format(names=names or "∅")
    yield translate("Rules for {decision}: {count:,}").format(
        decision=found.rules.decision_name, count=len(found.rules)
    )
    yield from rule_lines(found.rules, found.wording)
