"""Short ways to write Vega-Lite.

Charts that follow a slider are plain specs: Altair takes longer to build and validate one than the
rest of the page takes to run. The tests validate them against Altair's schema instead.
"""

from typing import Any

import pandas as pd

Spec = dict[str, Any]

TEXT = {"color": "#6f7d8c", "fontSize": 12}
"""For text marks: legible on light and dark backgrounds."""

COUNTS = {"format": ",d", "tickMinStep": 1, "labelExpr": "datum.value % 1 ? '' : datum.label"}
"""For an axis of whole numbers. Over a short range Vega still ticks the halves, which would round."""

_STYLE = {
    "axis": {
        "labelFontSize": 12,
        "titleFontSize": 13,
        "labelLimit": 200,
        "labelPadding": 6,
        "titlePadding": 6,
    },
    "axisYBand": {"labelOverlap": False},  # Streamlit would drop every other name.
    "legend": {"labelFontSize": 12, "titleFontSize": 13, "labelLimit": 220},
    "view": {"stroke": None},
}


def counts_if_whole(amounts: Any) -> Spec:
    """`COUNTS`, unless weights have made some amount a fraction."""
    return COUNTS if (amounts % 1 == 0).all() else {}


def layered(layers: list[Spec], height: int, **datasets: pd.DataFrame) -> Spec:
    """A chart of `layers`. Give the frames fixed column names: Vega reads a dot in one as a path."""
    return {"datasets": datasets, "layer": layers, "height": height, "config": _STYLE}


def layer(dataset: str, mark: Spec, **encoding: Any) -> Spec:
    return {"data": {"name": dataset}, "mark": mark, "encoding": encoding}


def number(field: str, title: str | None = None, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def name(field: str, title: str | None = None, **more: Any) -> Spec:
    return {"field": field, "type": "nominal", "title": title, **more}
