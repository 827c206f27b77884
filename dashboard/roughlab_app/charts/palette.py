"""Colours that colour-blind readers can tell apart, on light and dark backgrounds."""

from collections.abc import Iterable
from itertools import cycle

from roughlab.tables.table import DecisionTable

# Okabe and Ito's set, then Paul Tol's muted one.
BLUE, ORANGE, GREEN, PINK, SKY, RED = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"
GREY = "#8b96a3"
SERIES = (
    BLUE,
    ORANGE,
    GREEN,
    PINK,
    SKY,
    RED,
    "#7a68c9",
    "#999933",
    "#44aa99",
    "#aa4499",
    "#c9b458",
    "#a8456b",
)


def colours(names: Iterable[object]) -> dict[str, str]:
    return dict(zip(map(str, names), cycle(SERIES)))


def class_colours(table: DecisionTable) -> dict[str, str]:
    """Each class's colour, by its name as text. It is the same on every page."""
    return colours(sorted(map(str, table.decision.dropna().unique())))


def attribute_colours(table: DecisionTable) -> dict[str, str]:
    """Each column's colour. It stays when other columns change their roles."""
    return colours(table.frame.columns)


def scale(colour_of: dict[str, str]) -> dict[str, list[str]]:
    """A Vega-Lite colour scale; for Altair, ``alt.Scale(**scale(...))``."""
    return {"domain": list(colour_of), "range": list(colour_of.values())}
