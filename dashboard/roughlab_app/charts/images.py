"""Charts as SVG and PNG, drawn without a browser."""

import json
from typing import Any

import pandas as pd
import vl_convert

from roughlab_app.charts.spec import Spec

PRINT_WIDTH = 640


def to_svg(chart: Any) -> str:
    """A Vega-Lite spec or an Altair chart as SVG."""
    return vl_convert.vegalite_to_svg(standalone(chart), allowed_base_urls=[])


def to_png(chart: Any) -> bytes:
    return vl_convert.vegalite_to_png(standalone(chart), scale=3, allowed_base_urls=[])


def standalone(chart: Any) -> Spec:
    """The chart as plain JSON, with its data inside and a width of its own."""
    spec = dict(chart) if isinstance(chart, dict) else chart.to_dict()
    if "datasets" in spec:
        spec["datasets"] = {name: _records(data) for name, data in spec["datasets"].items()}
    if "mark" in spec or "layer" in spec:
        spec.setdefault("width", PRINT_WIDTH)
    return spec


def _records(data: Any) -> Any:
    return (
        json.loads(data.to_json(orient="records", double_precision=15))
        if isinstance(data, pd.DataFrame)
        else data
    )
