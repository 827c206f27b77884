"""The arguments that say how rules are found, whatever the method."""

import argparse
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

from roughlab.discretize.cutting import CUTTING_METHODS, Cutting
from roughlab.discretize.discrete_table import MISSING_POLICIES
from roughlab.options import Options
from roughlab.tables.names import find_column
from roughlab.tables.spelling import tidy
from roughlab.tables.table import DecisionTable


def add_rule_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("finding rules").add_argument
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add(
        "--alpha",
        type=float,
        default=Options.alpha,
        help="the certainty to accept, for checked and published; default: %(default)s",
    )
    add("--theta", type=float, default=Options.theta, help="their error coverage rate; default: %(default)s")
    add(
        "--discretizer",
        "--discretiser",
        choices=[name for name in CUTTING_METHODS if name != "typed"],
        help="how measurements are cut; default: the method's own way",
    )
    add("--intervals", type=int, metavar="N", help=f"how many to cut into; default: {Cutting.levels}")
    add("--cuts", type=_cuts, metavar="COLUMN=1.5,3", help="your own cut points; may be repeated", **repeated)
    add(
        "--missing-cells",
        choices=MISSING_POLICIES,
        default=Options.missing,
        help="a value of their own (the default), drop those rows, or fill with the mode or median",
    )
    add("--include", metavar="COLUMN", help="force it into the reduct; may be repeated", **repeated)
    choose = (
        parser.add_argument_group("for validation and the cut search")
        .add_mutually_exclusive_group()
        .add_argument
    )
    choose("--jobs", "--n-jobs", type=int, metavar="N", help="processes to use; -1 for every core")
    choose("--scheduler", metavar="ADDRESS", help="run on this Dask cluster, which is sent the table")


def workers_from_arguments(arguments: argparse.Namespace) -> AbstractContextManager[object]:
    """The block within which parallel work goes where the user asked."""
    if arguments.jobs is None and not arguments.scheduler:
        return nullcontext()
    from roughlab.parallel import on_cluster, on_cores  # Most runs do without joblib.

    return on_cluster(arguments.scheduler) if arguments.scheduler else on_cores(arguments.jobs)


def options_from_arguments(arguments: argparse.Namespace, table: DecisionTable, method: str) -> Options:
    names = list(table.frame.columns)
    options = Options(
        method,
        arguments.alpha,
        arguments.theta,
        columns={find_column(name, names): Cutting("typed", cuts=cuts) for name, cuts in arguments.cuts},
        missing=arguments.missing_cells,
        include=tuple(find_column(name, names) for name in arguments.include),
    )
    if arguments.discretizer is None and arguments.intervals is None:
        return options
    levels = Cutting.levels if arguments.intervals is None else arguments.intervals
    return replace(options, cutting=Cutting(arguments.discretizer or options.default_cutting.method, levels))


def _cuts(text: str) -> tuple[str, tuple[float, ...]]:
    name, _, points = text.rpartition("=")
    try:
        if name:
            return name, tuple(map(float, tidy(points).split(",")))
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"write {text!r} like age=40,60")
