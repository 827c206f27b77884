"""What commands share in giving results: files, the language, and text and progress on a terminal."""

import argparse
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from roughlab.exports.formats import FORMATS
from roughlab.exports.sheets import Sheets
from roughlab.messages import Progress, RoughLabError, no_progress
from roughlab.rules.wording import ENGLISH, Wording
from roughlab_app.catalogues import LANGUAGES, translator


def add_output_arguments(parser: argparse.ArgumentParser, suffixes: Collection[str] = tuple(FORMATS)) -> None:
    endings = ", ".join(f".{suffix}" for suffix in suffixes)

    def output(word: str) -> Path:
        if suffix_of(Path(word)) not in suffixes:
            raise argparse.ArgumentTypeError(f"give a file that ends in one of {endings}")
        return Path(word)

    parser.add_argument(
        "--output",
        "-o",
        type=output,
        action="append",
        default=[],
        metavar="FILE",
        help=f"write instead of printing, as the ending says ({endings}); may be repeated",
    )
    parser.add_argument(
        "--language", type=_language, choices=LANGUAGES, default="en", help="of the results; default: en"
    )


def suffix_of(path: Path) -> str:
    return path.suffix[1:].lower()


def wording_from_arguments(arguments: argparse.Namespace) -> Wording:
    return ENGLISH if arguments.language == "en" else Wording(translator(arguments.language))


def check_outputs(inputs: Iterable[str | Path | None], outputs: Iterable[Path | None]) -> None:
    """Before any work: each output can be written, and is no input or other output under any name."""
    taken = [Path(path) for path in inputs if path]
    for path in filter(None, outputs):
        if any(_is_same(path, other) for other in taken):
            raise RoughLabError(
                "output_in_use", "This command already uses “{path}”. Write to another file.", path=path
            )
        if path.is_dir() or not path.parent.is_dir():
            raise RoughLabError(
                "output_folder", "“{path}” must be a file in a folder that exists.", path=path
            )
        taken.append(path)


def write_sheets(sheets: Sheets, paths: Iterable[Path]) -> None:
    for path in paths:
        path.write_bytes(FORMATS[suffix_of(path)].write(sheets))


def print_lines(lines: Iterable[str]) -> None:
    """Print as UTF-8. A control character in a user's text does not reach the terminal."""
    blanks = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
    print_bytes("".join(f"{line.translate(blanks)}\n" for line in lines).encode())


def print_bytes(content: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()


def print_frame(frame: pd.DataFrame, **options: object) -> None:
    """Print every row and column, aligned. `options` go to `DataFrame.to_string`."""
    with pd.option_context("display.unicode.east_asian_width", True, "display.max_colwidth", None):
        text = frame.to_string(index=frame.index.name is not None, index_names=False, na_rep="-", **options)
    print_lines(text.splitlines())


@contextmanager
def terminal_progress(label: str) -> Iterator[Progress]:
    """A progress callback that rewrites one line of standard error, if a person is watching."""
    shown = ""

    def progress(share: float) -> None:
        nonlocal shown
        if (line := f"{label} {share:4.0%}") != shown:
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield progress if sys.stderr.isatty() else no_progress
    finally:
        if shown:
            print(f"\r{' ' * 2 * len(shown)}\r", end="", file=sys.stderr, flush=True)


def _language(word: str) -> str:
    return next((code for code in LANGUAGES if code[:2] == word[:2].lower()), word)


def _is_same(path: Path, other: Path) -> bool:
    return path.samefile(other) if path.exists() and other.exists() else path.resolve() == other.resolve()
