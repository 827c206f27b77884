"""Charts as SVG, PDF and PNG, drawn without a browser."""

import json
from typing import Any

import pandas as pd
import vl_convert

from roughlab_app.charts.spec import TEXT, Spec

PRINT_WIDTH = 640
PRINT_LABEL_WIDTH = 400
# Labels are measured at Arial's widths. The margin is for a viewer that has only a wider font.
PRINT_FONT = "Arial, Helvetica, Liberation Sans, sans-serif"
PRINT_PADDING = {"left": 24, "right": 12, "top": 5, "bottom": 5}


def to_svg(chart: Any) -> str:
    """A Vega-Lite spec or an Altair chart as SVG."""
    return vl_convert.vegalite_to_svg(standalone(chart), allowed_base_urls=[])


def to_pdf(chart: Any) -> bytes:
    return vl_convert.vegalite_to_pdf(standalone(chart), allowed_base_urls=[])


def to_png(chart: Any) -> bytes:
    return vl_convert.vegalite_to_png(standalone(chart), scale=3, allowed_base_urls=[])


def standalone(chart: Any) -> Spec:
    """The chart as plain JSON, with its data inside, a width of its own, and names in full and in black."""
    spec = chart if isinstance(chart, dict) else chart.to_dict()
    spec = {key: part if key == "datasets" else _for_print(part) for key, part in spec.items()}
    if "datasets" in spec:
        spec["datasets"] = {name: _records(data) for name, data in spec["datasets"].items()}
    if "mark" in spec or "layer" in spec:
        spec.setdefault("width", PRINT_WIDTH)
    return spec | {"padding": PRINT_PADDING, "config": spec.get("config", {}) | {"font": PRINT_FONT}}


def _for_print(part: Any) -> Any:
    """Paper has room for the names that a narrow column cuts short, and is never dark."""
    if isinstance(part, list):
        return [_for_print(each) for each in part]
    if not isinstance(part, dict):
        return part
    printed = {key: _for_print(each) for key, each in part.items()}
    if "labelLimit" in part:
        printed["labelLimit"] = PRINT_LABEL_WIDTH
    if part.get("color") == TEXT["color"]:
        printed["color"] = "black"
    return printed


def _records(data: Any) -> Any:
    return (
        json.loads(data.to_json(orient="records", double_precision=15))
        if isinstance(data, pd.DataFrame)
        else data
    )
