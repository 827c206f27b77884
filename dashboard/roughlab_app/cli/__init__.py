"""The `roughlab` command. Each command is a module here with `add_arguments` and `run`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from roughlab.messages import RoughLabError
from roughlab_app.catalogues import translator

# Only the chosen command is imported, so that none waits for another's libraries.
COMMANDS = {
    "dashboard": "open the dashboard (the default)",
    "rules": "find the rules of a table",
    "predict": "classify new cases with a saved model",
    "evaluate": "compare methods on rows that they have not seen",
    "recipes": "turn recipes into a decision table",
    "diet": "plan balanced days",
}
_INTERRUPTED = 130  # What shells report after Ctrl-C.


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "dashboard")
    parser = argparse.ArgumentParser(prog="roughlab", description="Rough-set rules from decision tables.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            command = import_module(f"{__name__}.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(words)
    try:
        arguments.run(arguments)
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        sys.stdout = None
    except (RoughLabError, OSError) as error:
        print(f"roughlab: {_worded(error, getattr(arguments, 'language', 'en'))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _worded(error: RoughLabError | OSError, language: str) -> str:
    if isinstance(error, OSError):
        if error.filename is None:
            return error.strerror or str(error)
        error = _file_error(error)
    return error.worded(translator(language))


def _file_error(error: OSError) -> RoughLabError:
    path = error.filename
    if isinstance(error, FileNotFoundError):
        return RoughLabError("file_absent", "The file “{path}” does not exist.", path=path)
    if isinstance(error, IsADirectoryError):
        return RoughLabError("file_is_folder", "“{path}” is a folder. Name a file in it.", path=path)
    return RoughLabError(
        "file_refused",
        "“{path}” cannot be opened: {reason}. If another program has it open, close it there.",
        path=path,
        reason=error.strerror,
    )
