"""`roughlab recipes`: turn recipes into a decision table, and say what was not understood."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from roughlab.exports.formats import FORMATS, to_csv
from roughlab.tcm.corrections import NO_CORRECTIONS, Corrections
from roughlab.tcm.frames import ingredient_frame
from roughlab.tcm.matching import similar_foods
from roughlab.tcm.names import listed
from roughlab.tcm.recipes import read_recipes
from roughlab.tcm.sums import MIN_GRAMS, RecipeSums, SummedRecipe, sum_recipes
from roughlab.tcm.unresolved import (
    UnknownAmount,
    UnknownFood,
    one_unit,
    suggested_weights,
    unknown_amounts,
    unknown_foods,
)
from roughlab_app.cli.table_options import add_reading_arguments, print_notes, reading_keywords

COLUMNS = {
    "recipe": "the recipes' names",
    "ingredients": "the ingredients",
    "amount": "the amounts, if each row is one ingredient",
    "label": "the labels",
}
MOST_LISTED = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a row per recipe or a row per ingredient; - reads standard input")
    add(
        "--output",
        type=_output,
        metavar="TABLE",
        help="a .csv or .xlsx file; default: CSV on standard output",
    )
    add("--flavours", "--flavors", action="store_true", help="add the five flavours to the five natures")
    add("--min-grams", type=float, default=MIN_GRAMS, metavar="G", help="leave out lighter ones; default: 10")
    add("--corrections", type=Path, metavar="FILE", help="food corrections, as the Foods page saves them")
    add("--estimate-amounts", action="store_true", help="use the suggested weights for amounts such as 3个")
    add("--min-understood", type=_share, default=0.0, metavar="SHARE", help="keep only such recipes; 0 to 1")
    add("--details", type=_output, metavar="TABLE", help="also write how every ingredient was read")
    group = parser.add_argument_group("columns (each is found by its heading unless given)")
    for role, meaning in COLUMNS.items():
        group.add_argument(f"--{role}", metavar="COLUMN", help=meaning)
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    _protect_inputs(arguments)
    corrections = (
        Corrections.from_json(arguments.corrections.read_bytes()) if arguments.corrections else NO_CORRECTIONS
    )
    book = read_recipes(
        sys.stdin.buffer if arguments.file == "-" else arguments.file,
        **{role: getattr(arguments, role) for role in COLUMNS},
        **reading_keywords(arguments),
    )
    print_notes(book.notes)
    sums = sum_recipes(book, corrections, arguments.min_grams)
    if arguments.estimate_amounts:
        _say_list("Amounts estimated", [each for each in unknown_amounts(sums) if each.suggested_grams], sums)
        sums = sum_recipes(book, corrections.with_weights(suggested_weights(sums)), arguments.min_grams)
    _report(sums)
    if arguments.details:
        _write(ingredient_frame(sums.recipes), arguments.details)
    kept = sums.at_least(arguments.min_understood)
    if len(kept.recipes) < len(sums.recipes):
        _say(f"Recipes left out by --min-understood: {len(sums.recipes) - len(kept.recipes):,}.")
    print_notes(kept.notes)
    _write(kept.to_frame(arguments.flavours), arguments.output)
    if kept.warning:  # Last, so that a long table cannot push it out of sight.
        sys.stdout.flush()
        _say(f"WARNING: {kept.warning} Resolve them, or leave them out with --min-understood 1.")


def _report(sums: RecipeSums) -> None:
    _say(
        f"Understood {sums.understood:.1%} of the ingredients, and all of "
        f"{len(sums.recipes) - len(sums.incomplete):,} of the {len(sums.recipes):,} recipes."
    )
    _say_list("Unknown foods", unknown_foods(sums), sums)
    _say_list("Unknown amounts (--estimate-amounts takes the suggestions)", unknown_amounts(sums), sums)
    _say_list("Recipes partly understood", sums.incomplete, sums)


def _say_list(
    title: str, items: Sequence[UnknownFood | UnknownAmount | SummedRecipe], sums: RecipeSums
) -> None:
    if items:
        _say(f"{title}:")
    for item in items[:MOST_LISTED]:
        _say(f"  {_described(item, sums)}")
    if len(items) > MOST_LISTED:
        _say(f"  … and {len(items) - MOST_LISTED:,} more; --details writes them all.")


def _described(item: UnknownFood | UnknownAmount | SummedRecipe, sums: RecipeSums) -> str:
    if isinstance(item, SummedRecipe):
        return f"{item.recipe.name}: {item.understood:.0%}; lacks {item.lacking or 'ingredients'}"
    where = f"(in {listed(item.recipes, 3)})"
    if isinstance(item, UnknownFood):
        similar = (" ".join(food.names[:2]) for food in similar_foods(item.name, sums.corrections.table))
        return f"{item.name} {where}: {' or '.join(f'{name}?' for name in similar) or 'add it to the foods'}"
    if item.suggested_grams is None:
        return f"{item.example} {where}: write its weight"
    return f"{item.example} {where}: {one_unit(item.unit) or 'it'} is about {item.suggested_grams:g} g"


def _say(line: str) -> None:
    print("".join(character if character.isprintable() else " " for character in line), file=sys.stderr)


def _write(frame: pd.DataFrame, path: Path | None) -> None:
    if path is None:
        sys.stdout.write(to_csv(frame).decode("utf-8-sig"))
    else:
        path.write_bytes(FORMATS[path.suffix[1:].lower()].write({"recipes": frame}))


def _protect_inputs(arguments: argparse.Namespace) -> None:
    paths = [Path(path).resolve() for path in (arguments.file, arguments.output, arguments.details) if path]
    if len(set(paths)) < len(paths):
        raise OSError("FILE, --output and --details must be different files.")


def _output(word: str) -> Path:
    if Path(word).suffix.lower() not in (".csv", ".xlsx"):
        raise argparse.ArgumentTypeError("give a file that ends in .csv or .xlsx")
    return Path(word)


def _share(word: str) -> float:
    if not 0 <= float(word) <= 1:
        raise argparse.ArgumentTypeError("give a share from 0 to 1")
    return float(word)
