"""The arguments that every command which reads a table shares."""

import argparse
import sys
import warnings
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from roughlab.messages import Note, Translate
from roughlab.tables.options import FORMATS, NO_HEADER, ColumnType, ReadOptions
from roughlab.tables.read import read_table
from roughlab.tables.table import DecisionTable

_SEPARATOR_WORDS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    """How to read a file, for commands whose file has no roles."""
    group = parser.add_argument_group("reading the file (each is worked out unless given)")
    group.add_argument("--format", choices=FORMATS, help="the kind of file")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8, gb18030 or big5")
    group.add_argument("--separator", type=_separator, metavar="CHAR", help="one character, tab or space")
    group.add_argument("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    group.add_argument("--header", type=_row, metavar="ROW", help="the row of column names, from 1, or none")
    group.add_argument("--missing", action="append", metavar="MARK", help="means missing; may be repeated")


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    """FILE, the roles and types of its columns, and how to read it."""
    parser.add_argument("file", metavar="FILE", help="the decision table; - reads standard input")
    group = parser.add_argument_group("columns (by name, or by position as '#1')")
    group.add_argument("--decision", metavar="COLUMN", help="default: as the file declares, else the last")
    group.add_argument("--weight", metavar="COLUMN", help="how many cases each row stands for")
    for flag, meaning in {
        "--ignore": "leave it out",
        "--id": "it labels the rows ('' for no such column)",
        "--number": "treat it as a measurement",
        "--levels": "treat each of its values as a level",
    }.items():
        group.add_argument(flag, action="append", metavar="COLUMN", help=f"{meaning}; may be repeated")
    add_reading_arguments(parser)


def reading_keywords(arguments: argparse.Namespace) -> dict[str, Any]:
    """What `add_reading_arguments` gathered, as keywords of `read_frame`."""
    return {option.name: getattr(arguments, option.name) for option in fields(ReadOptions)}


def print_notes(notes: Iterable[Note], translate: Translate = str) -> None:
    for note in notes:
        print(f"note: {note.worded(translate)}", file=sys.stderr)


def table_keywords(arguments: argparse.Namespace) -> dict[str, Any]:
    """What `add_table_arguments` gathered, as keywords of `read_table`."""
    types: dict[str, ColumnType] = dict.fromkeys(arguments.number or (), "number")
    types.update(dict.fromkeys(arguments.levels or (), "levels"))
    return {
        "decision": arguments.decision,
        "weight": arguments.weight,
        "identifiers": arguments.id and [name for name in arguments.id if name],
        "ignored": arguments.ignore,
        "types": types,
        **reading_keywords(arguments),
    }


def table_from_arguments(arguments: argparse.Namespace, translate: Translate = str) -> DecisionTable:
    """Read the table, and say on standard error what was decided."""
    source = sys.stdin.buffer if arguments.file == "-" else arguments.file
    with warnings.catch_warnings(action="ignore", category=Note):  # They are printed below.
        table = read_table(source, **table_keywords(arguments))
    print_notes(table.notes, translate)
    return table


def _separator(word: str) -> str:
    return _SEPARATOR_WORDS.get(word, word)


def _row(word: str) -> int:
    if word != "none" and not word.isdecimal():
        raise argparse.ArgumentTypeError("give a row number from 1, or none")
    return NO_HEADER if word == "none" else int(word)
