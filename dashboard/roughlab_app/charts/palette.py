"""Colours that colour-blind readers can tell apart, on light and dark backgrounds."""

from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any

from roughlab.discretize.scale import value_text
from roughlab.tables.roles import NATURES
from roughlab.tables.table import DecisionTable

# Okabe and Ito's set, then Paul Tol's muted one.
BLUE, ORANGE, GREEN, PINK, SKY, RED = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"
GREY, PALE = "#8b96a3", "#b9c2cc"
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


REGIONS = (BLUE, ORANGE, PALE)
"""Positive, boundary and negative."""

NATURE_COLOURS = (BLUE, SKY, GREY, ORANGE, RED)
"""From cold to hot."""


def colours(names: Iterable[object]) -> dict[str, str]:
    return dict(zip(map(str, names), cycle(SERIES)))


def class_colours(table: DecisionTable) -> dict[str, str]:
    """Each class's colour, by its name as text. It is the same on every page."""
    return colours(sorted(map(value_text, table.decision.dropna().unique().tolist())))


def attribute_colours(table: DecisionTable) -> dict[str, str]:
    """Each column's colour. It stays when other columns are ignored or forced out."""
    names = [name for name in table.frame.columns if name not in table.identifiers]
    if not set(NATURES) <= set(names):
        return colours(names)
    spare = cycle(colour for colour in SERIES if colour not in NATURE_COLOURS)
    natures = dict(zip(NATURES, NATURE_COLOURS, strict=True))
    return {name: natures.get(name) or next(spare) for name in names}


def scale(colour_of: Mapping[str, str]) -> dict[str, list[str]]:
    """A Vega-Lite colour scale; for Altair, ``alt.Scale(**scale(...))``."""
    return {"domain": list(colour_of), "range": list(colour_of.values())}


def legend(colour_of: Mapping[str, str]) -> dict[str, Any] | None:
    """A legend under the chart, unless the colours repeat."""
    return (
        {"orient": "bottom", "columns": 3, "labelLimit": 110 if len(colour_of) > 2 else 170, "offset": 6}
        if len(colour_of) <= len(SERIES)
        else None
    )
