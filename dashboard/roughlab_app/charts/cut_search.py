"""The Q-learning search: accuracy against k, and its matrices as heat maps."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from roughlab.messages import Translate
from roughlab_app.charts import palette
from roughlab_app.charts.spec import TEXT, Spec, layer, layered, name, number

MOST_ATTRIBUTES = 45
_NEUTRAL, _EMPTY, _INK = "#cfd6de", "rgba(139, 150, 163, 0.12)", "#16202a"


def accuracy_by_k_chart(accuracies: pd.Series, thresholds: tuple[float, float], translate: Translate) -> Spec:
    """The lines mark the accuracies from which the reward is 0 and 1."""
    points = pd.DataFrame({"k": accuracies.index, "y": accuracies.to_numpy()})
    bars = pd.DataFrame(
        {"y": thresholds, "label": [translate("reward {value}").format(value=value) for value in (0, 1)]}
    ).drop_duplicates("y", keep="last")
    x = {"field": "k", "type": "ordinal", "title": translate("Intervals (k)"), "axis": {"labelAngle": 0}}
    y = number(
        "y",
        translate("Validation accuracy"),
        axis={"format": ".1%", "tickCount": 5},
        scale={"zero": False, "padding": 20},
    )
    line = {"type": "line", "color": palette.BLUE, "point": {"color": palette.BLUE, "size": 70}}
    label = {"type": "text", "align": "right", "dy": -8, **TEXT}
    return layered(
        [
            layer("bars", {"type": "rule", "color": palette.GREY, "strokeDash": [4, 3]}, y=y),
            layer("bars", label, x={"value": "width"}, y=y, text=name("label")),
            layer("points", line, x=x, y=y, tooltip=[name("k", "k"), number("y", " ", format=".2%")]),
        ],
        300,
        points=points,
        bars=bars,
    )


def matrix_chart(
    matrix: pd.DataFrame, empty: str, rename: Callable[[str], str], mark_best: bool = False
) -> Spec:
    """A row for each attribute and a column for each k, since names need the room. NaN reads `empty`.

    With `mark_best`, each attribute's first highest value is framed. Of very many attributes, those with a
    value are drawn first.
    """
    if matrix.shape[1] > MOST_ATTRIBUTES:
        matrix = matrix.iloc[
            :, np.sort(np.argsort(matrix.isna().all().to_numpy(), kind="stable")[:MOST_ATTRIBUTES])
        ]
    values, names = matrix.to_numpy(float).T, [rename(str(attribute)) for attribute in matrix.columns]
    is_best = np.arange(len(matrix)) == np.nan_to_num(values.round(12), nan=-2).argmax(axis=1, keepdims=True)
    cells = pd.DataFrame(
        {
            "name": np.repeat(names, len(matrix)),
            "k": np.tile(matrix.index, len(names)),
            "value": np.nan_to_num(values.ravel()),
            "known": ~np.isnan(values.ravel()),
            "best": is_best.ravel() & mark_best,
            "label": [empty if np.isnan(v) else f"{v:.3g}".replace("-", "−") for v in values.ravel()],
        }
    )
    place = {
        "x": {"field": "k", "type": "ordinal", "title": "k", "axis": {"labelAngle": 0, "orient": "top"}},
        "y": name("name", sort=names, axis={"labelLimit": 130, "labelOverlap": False}),
    }
    shades = {
        "domain": [-1, 0, max(1.0, cells["value"].max())],
        "range": [palette.ORANGE, _NEUTRAL, palette.SKY],
    }
    colour = number("value", scale={**shades, "interpolate": "rgb"}, legend=None)
    fill = {"condition": {"test": "datum.known", **colour}, "value": _EMPTY}
    ink = {"condition": {"test": "datum.known", "value": _INK}, "value": TEXT["color"]}
    frame = {"type": "rect", "filled": False, "stroke": palette.BLUE, "strokeWidth": 2.5}
    layers = [
        layer("cells", {"type": "rect"}, fill=fill, **place),
        layer("best", frame, **place),
        layer("cells", {"type": "text", "fontSize": 12}, text=name("label"), color=ink, **place),
    ]
    return layered(layers, 70 + 24 * len(names), cells=cells, best=cells[cells["best"] & cells["known"]])
