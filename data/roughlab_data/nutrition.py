"""The rows of the nutrient and reference-intake tables. NUTRITION_SOURCES.md says where they come from."""

import csv
from functools import cache
from importlib.resources import files

Rows = tuple[dict[str, str], ...]


@cache
def _rows(file_name: str) -> Rows:
    return tuple(
        csv.DictReader(files(__package__).joinpath(file_name).read_text(encoding="utf-8").splitlines())
    )


def nutrition_rows() -> Rows:
    return _rows("nutrition.csv")


def reference_intake_rows() -> Rows:
    """Youngest first within each sex; a row holds until the next one's age."""
    return _rows("reference_intakes.csv")


def stage_addition_rows() -> Rows:
    return _rows("stage_additions.csv")
