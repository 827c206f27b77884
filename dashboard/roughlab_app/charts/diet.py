"""Charts of a day's nutrients and of the particle swarm."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from roughlab.diet.mopso import SwarmResult
from roughlab.diet.nutrients import NUTRIENTS, TOLERANCE, Amounts, within
from roughlab.messages import Translate
from roughlab_app.charts import palette
from roughlab_app.charts.spec import TEXT, Spec, layer, layered, name, number

_PERCENT = {"format": ".0%", "tickCount": 6}
_LINE_LEGEND = {"orient": "bottom", "symbolType": "stroke", "symbolOpacity": 1, "symbolStrokeWidth": 3}
_MOST_SHOWN = 2.5
"""A bar stops at this many times its target; its label still tells the truth."""


def intake_chart(deviations: Amounts, translate: Translate = str) -> Spec:
    """Each nutrient as a share of its target, over the ±10% band."""
    met = within(deviations)
    shares = np.minimum(1 + deviations, _MOST_SHOWN)
    bars = pd.DataFrame(
        {
            "name": [translate(label) for label in NUTRIENTS.values()],
            "share": shares,
            "end": np.maximum(shares, 1 + TOLERANCE),
            "label": [f"{'✓' if ok else '✗'} {1 + off:.0%}" for off, ok in zip(deviations, met, strict=True)],
            "colour": np.where(met, palette.BLUE, palette.RED),
        }
    )
    band = pd.DataFrame({"low": [1 - TOLERANCE], "high": [1 + TOLERANCE], "target": [1.0]})
    title = translate("Share of the target; the band is ±10%")
    scale = {"domain": [0, 1.18 * bars["end"].max()], "nice": False}
    y = name("name", sort=list(bars["name"]))
    layers = [
        layer(
            "band",
            {"type": "rect", "color": palette.GREEN, "opacity": 0.2},
            x=number("low", title),
            x2={"field": "high"},
        ),
        layer(
            "bars",
            {"type": "bar", "size": 14},
            x=number("share", title, scale=scale, axis=_PERCENT),
            y=y,
            color=name("colour", scale=None),
        ),
        layer(
            "band", {"type": "rule", "color": palette.GREY, "strokeDash": [4, 3]}, x=number("target", title)
        ),
        layer(
            "bars",
            {"type": "text", "align": "left", "dx": 6, **TEXT},
            x=number("end", title),
            y=y,
            text=name("label"),
        ),
    ]
    return layered(layers, 330, bars=bars, band=band)


def convergence_chart(runs: Sequence[SwarmResult], exact_error: float, translate: Translate = str) -> Spec:
    """The best mean error by iteration: the first run in colour, the others behind it, and the optimum."""
    errors = np.array([run.best_errors for run in runs])
    run, iteration = np.indices(errors.shape).reshape(2, -1)
    kinds = {
        translate("This run"): palette.BLUE,
        translate("Other runs"): "#b9c2cc",
        translate("Exact optimum"): palette.ORANGE,
    }
    this, others, exact = kinds
    lines = pd.DataFrame(
        {"run": run, "iteration": iteration + 1, "error": errors.ravel(), "kind": np.where(run, others, this)}
    )
    optimum = pd.DataFrame({"error": [exact_error], "kind": [exact]})
    colour = name("kind", scale=palette.scale(kinds), legend=_LINE_LEGEND)
    y = number("error", translate("Least mean error"), axis=_PERCENT, scale={"zero": False})
    place = {"x": number("iteration", translate("Iteration")), "y": y, "color": colour, "detail": name("run")}
    layers = [
        layer("others", {"type": "line", "strokeWidth": 1, "opacity": 0.7}, **place),
        layer("this", {"type": "line", "strokeWidth": 3}, **place),
        layer("optimum", {"type": "rule", "strokeWidth": 2, "strokeDash": [6, 3]}, y=y, color=colour),
    ]
    return layered(layers, 330, others=lines[run > 0], this=lines[run == 0], optimum=optimum)


def archive_chart(errors: Amounts, chosen: int, exact_errors: Amounts, translate: Translate = str) -> Spec:
    """Parallel coordinates: a line for each archived day, through its error in each nutrient."""
    labels = [translate(label).split(" (")[0].split("（")[0] for label in NUTRIENTS.values()]
    kinds = {
        translate("Chosen day"): palette.BLUE,
        translate("Archive"): "#b9c2cc",
        translate("Exact optimum"): palette.ORANGE,
    }
    picked, archive, exact = kinds

    def lines(rows: Amounts, kind: str) -> pd.DataFrame:
        day, nutrient = np.indices(rows.shape).reshape(2, -1)
        return pd.DataFrame(
            {"day": day, "name": np.array(labels)[nutrient], "error": rows.ravel(), "kind": kind}
        )

    top = max(1.0, 1.1 * errors[chosen].max(), 1.1 * exact_errors.max())
    place = {
        "x": name(
            "name", sort=labels, axis={"labelAngle": -35, "labelOverlap": False}, scale={"padding": 0.1}
        ),
        "y": number(
            "error", translate("Distance from the target"), axis=_PERCENT, scale={"domain": [0, top]}
        ),
        "color": name("kind", scale=palette.scale(kinds), legend=_LINE_LEGEND),
        "detail": name("day"),
    }
    layers = [
        layer("archive", {"type": "line", "strokeWidth": 0.6, "opacity": 0.35, "clip": True}, **place),
        layer("exact", {"type": "line", "strokeWidth": 2, "strokeDash": [6, 3]}, **place),
        layer("picked", {"type": "line", "strokeWidth": 3, "point": True}, **place),
    ]
    frames = {
        "archive": lines(errors, archive),
        "exact": lines(exact_errors[None], exact),
        "picked": lines(errors[[chosen]], picked),
    }
    return layered(layers, 330, **frames)
