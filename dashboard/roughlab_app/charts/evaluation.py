"""Charts of validated scores."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from roughlab.evaluation.learners import LEARNERS
from roughlab.evaluation.scores import FALSE_ALARM_RATES, Score
from roughlab.evaluation.sheets import MAP_MEASURES
from roughlab.messages import Translate
from roughlab_app.charts import palette
from roughlab_app.charts.spec import Spec, layer, layered, name, number

PAIR = "pair"
"""The selection that a click on the map makes."""
MOST_CLASSES_DRAWN = 26
_HEIGHT = 360
_TOOLBAR = 32  # Streamlit's buttons lie over a chart's top right corner, where they would take the clicks.
_COLOURS = palette.colours(LEARNERS) | {"majority": palette.GREY}
_MAP_FORMATS = {"accuracy": ".1%", "deferred": ".0%", "rules": ",.0f"}


def _by_method(scores: Mapping[str, Score], translate: Translate) -> Spec:
    colours = {translate(LEARNERS[learner]): _COLOURS[learner] for learner in scores}
    return name("method", scale=palette.scale(colours), legend={"orient": "bottom", "columns": 2})


def _height(scores: Mapping[str, Score]) -> int:
    """The legend takes its room from the plot."""
    return _HEIGHT + 14 * len(scores)


def size_chart(scores: Mapping[str, Score], translate: Translate) -> Spec:
    """Accuracy, with its spread, against the number of rules: up and to the left is better."""
    points = pd.DataFrame(
        [
            (translate(LEARNERS[learner]), max(s.rules, 1), s.accuracy, s.spread)
            for learner, s in scores.items()
        ],
        columns=["method", "rules", "accuracy", "spread"],
    )
    points["low"] = (points["accuracy"] - points["spread"]).clip(0)
    points["high"] = (points["accuracy"] + points["spread"]).clip(upper=1)
    powers = [10**power for power in range(int(np.log10(points["rules"].max())) + 2)]
    x = number(
        "rules",
        translate("Rules, or leaves of trees"),
        scale={"type": "log", "domain": [0.7, powers[-1]]},
        axis={"values": powers, "format": ",d"},
    )
    title, colour = translate("Accuracy"), _by_method(scores, translate)
    height = {"scale": {"zero": False, "padding": 8}, "axis": {"format": ".1~%", "tickCount": 6}}
    tooltip = [
        name("method", translate("Method")),
        number("accuracy", title, format=".1%"),
        number("rules", translate("Rules"), format=",.1f"),
    ]
    return layered(
        [
            layer(
                "points",
                {"type": "rule"},
                x=x,
                y=number("low", title, **height),
                y2={"field": "high"},
                color=colour,
            ),
            layer(
                "points",
                {"type": "point", "filled": True, "size": 150, "opacity": 1},
                x=x,
                y=number("accuracy", title, **height),
                color=colour,
                shape=name("method", scale={"domain": colour["scale"]["domain"]}, legend=colour["legend"]),
                tooltip=tooltip,
            ),
        ],
        _height(scores),
        points=points,
    )


def roc_chart(scores: Mapping[str, Score], code: int, class_name: str, translate: Translate) -> Spec:
    """Each learner's curve for the class `code` against the rest."""
    curves = pd.concat(
        pd.DataFrame(
            {
                "method": translate(LEARNERS[learner]),
                "alarms": np.append(0, FALSE_ALARM_RATES),
                "detections": np.append(0, score.roc[code]),
                "auc": score.class_auc[code],
            }
        )
        for learner, score in scores.items()
    )
    share = {"scale": {"domain": [0, 1]}, "axis": {"format": ".0%", "tickCount": 5}}
    colour = _by_method(scores, translate)
    line = layer(
        "curves",
        {"type": "line", "strokeWidth": 2},
        x=number("alarms", translate("False positive rate for “{name}”").format(name=class_name), **share),
        y=number("detections", translate("True positive rate"), **share),
        order=number("detections"),
        color=colour,
        strokeDash=name("method", scale={"domain": colour["scale"]["domain"]}, legend=colour["legend"]),
        tooltip=[name("method", translate("Method")), number("auc", "AUC", format=".3f")],
    )
    colour["legend"] |= {"symbolType": "stroke", "symbolSize": 500}  # Long enough to show the dashes.
    return layered([line], _height(scores), curves=curves.reset_index(drop=True))


def confusion_chart(confusion: pd.DataFrame, translate: Translate) -> Spec:
    """Counts, shaded by their share of the true class."""
    counts, names = confusion.to_numpy(), list(confusion.columns)
    totals = counts.sum(axis=1, keepdims=True)
    cells = pd.DataFrame(
        {
            "truth": np.repeat(names, len(names)),
            "answer": np.tile(names, len(names)),
            "count": counts.ravel(),
            "share": (counts / np.where(totals > 0, totals, 1)).ravel(),
        }
    )
    cells["label"] = [f"{count:,.10g}" if count else "" for count in cells["count"].round(1)]
    truth, answer = translate("True class"), translate("Answer")
    place = {
        "x": name(
            "answer",
            answer,
            sort=None,
            axis={"labelAngle": 0 if len(names) < 5 else -45, "labelFlush": False},
        ),
        "y": name("truth", truth, sort=None, axis={"labelFlush": False}),
        "tooltip": [name("truth", truth), name("answer", answer), number("count", translate("Cases"))],
    }
    size = 14 if len(names) < 10 else 9
    return layered(
        _heat("share", (0, 1), place, name("label"), size), max(_HEIGHT, 20 * len(names)), cells=cells
    )


def map_chart(cells: pd.DataFrame, measure: str, alpha: float, theta: float, translate: Translate) -> Spec:
    """One of `MAP_MEASURES` at each α and θ. The pair on the sliders is outlined, if it is on the grid."""
    cells = cells.assign(value=cells[measure])
    place = {
        "x": {
            "field": "theta",
            "type": "ordinal",
            "title": "θ",
            "axis": {"labelAngle": 0, "labelFlush": False},
        },
        "y": {
            "field": "alpha",
            "type": "ordinal",
            "title": "α",
            "sort": "descending",
            "axis": {"titleAngle": 0, "titlePadding": 16, "labelFlush": False},
        },
        "tooltip": [number(m, translate(title), format=_MAP_FORMATS[m]) for m, title in MAP_MEASURES.items()],
    }
    known = cells["value"].dropna()
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    # A tiny range is not stretched over the whole palette, where noise would look like a pattern.
    span = low, max(high, low + (1 if measure == "rules" else 0.1))
    shade, labels = _heat("value", span, place, number("value", format=_MAP_FORMATS[measure]), 12)
    shade["mark"]["cursor"] = labels["mark"]["cursor"] = "pointer"
    shade["params"] = [
        {"name": PAIR, "select": {"type": "point", "fields": ["alpha", "theta"], "toggle": False}}
    ]
    outline = {"type": "rect", "fill": None, "stroke": palette.ORANGE, "strokeWidth": 3}
    chosen = cells[np.isclose(cells["alpha"], alpha) & np.isclose(cells["theta"], theta)]
    marker = layer("chosen", outline, x=place["x"], y=place["y"])
    chart = layered([shade, labels, marker], _HEIGHT + _TOOLBAR, cells=cells, chosen=chosen)
    return chart | {"padding": {"top": _TOOLBAR, "left": 2, "right": 2, "bottom": 20}}


def _heat(field: str, span: tuple[float, float], place: Spec, text: Spec, size: int) -> list[Spec]:
    """Shaded cells, and labels that stay legible on them."""
    shade = number(field, scale={"range": ["#eef5fa", palette.BLUE], "domain": list(span)}, legend=None)
    is_dark = f"datum.{field} > {span[0] + 0.72 * (span[1] - span[0])}"
    ink = {"condition": {"test": is_dark, "value": "white"}, "value": "#1c2733"}
    return [
        layer("cells", {"type": "rect", "stroke": "white"}, color=shade, **place),
        layer("cells", {"type": "text", "fontSize": size}, text=text, color=ink, **place),
    ]


def map_surface(cells: pd.DataFrame, measure: str, translate: Translate) -> Any:
    """The map as a Plotly surface that can be turned."""
    import plotly.graph_objects as go  # Slow to load.

    grid = cells.pivot(index="alpha", columns="theta", values=measure)
    hover = f"α %{{y}}, θ %{{x}}: %{{z:{_MAP_FORMATS[measure]}}}<extra></extra>"
    surface = go.Surface(
        x=grid.columns,
        y=grid.index,
        z=grid.to_numpy(),
        colorscale="Blues",
        showscale=False,
        hovertemplate=hover,
    )
    height = {"title": translate(MAP_MEASURES[measure]), "tickformat": _MAP_FORMATS[measure]}
    scene = {
        "xaxis_title": "θ",
        "yaxis_title": "α",
        "zaxis": height,
        "camera_eye": {"x": 1.5, "y": -1.7, "z": 0.8},
    }
    return go.Figure(surface).update_layout(scene=scene, height=_HEIGHT + 60, margin=dict.fromkeys("lrtb", 0))
