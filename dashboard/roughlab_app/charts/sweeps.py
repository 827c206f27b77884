"""A whole sweep of α or θ, with a marker at the slider's value.

The slider's value goes only into the datasets. The spec then stays the same, and the browser moves
the marks without compiling the chart again.
"""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from roughlab.exports.sheets import unused_name
from roughlab.messages import Translate
from roughlab.roughset.thresholds import TOLERANCE
from roughlab_app.charts import palette
from roughlab_app.charts.spec import COUNTS, TEXT, Spec, layer, layered, name, number

MOST_CURVES = 60
MOST_NAMED = 5
MOST_STEPS = 120
SLIDER_VALUES = np.arange(101) / 100


def drawable_importance(curves: pd.DataFrame) -> pd.DataFrame:
    """The steps to draw: from α = 0, read at the slider's values where they are too many to see."""
    parts, areas = {}, {}
    for attribute, steps in curves.groupby("attribute", sort=False):
        ends, heights = steps["alpha"].to_numpy(), steps["importance"].to_numpy()
        alphas = SLIDER_VALUES if len(ends) > MOST_STEPS else np.append(0.0, ends)
        parts[attribute] = alphas, heights[ends.searchsorted(alphas * (1 - TOLERANCE))]
        areas[attribute] = np.diff(ends, prepend=0) @ heights
    shown = set(sorted(areas, key=areas.__getitem__, reverse=True)[:MOST_CURVES])
    frames = (pd.DataFrame({"name": name, "x": x, "y": y}) for name, (x, y) in parts.items() if name in shown)
    return pd.concat(frames, ignore_index=True)


def importance_chart(
    steps: pd.DataFrame,
    reduct: Collection[str],
    alpha: float,
    colour_of: Mapping[str, str],
    translate: Translate,
) -> Spec:
    """`steps` are those of `drawable_importance`. The attributes of the reduct are drawn bold."""
    colours = _named_curves(steps, colour_of)
    is_named = steps["name"].isin(colours)
    others = unused_name(translate("others"), colour_of)
    if not is_named.all():
        colours[others] = palette.PALE
    lines = layer(
        "steps",
        {"type": "line", "interpolate": "step-before"},
        x=threshold_axis("α"),
        y=number(
            "y", translate("Importance"), scale={"domain": [0, 1]}, axis={"format": "%", "tickCount": 5}
        ),
        color=name("group", scale=palette.scale(colours), legend=palette.legend(colours)),
        detail=name("name"),
        strokeWidth={"condition": {"test": "datum.bold", "value": 3}, "value": 1.25},
        tooltip=[name("name", translate("Attribute"))],
    )
    steps = steps.assign(group=steps["name"].where(is_named, others), bold=steps["name"].isin(reduct))
    # The pale curves get a layer of their own, to lie under the others.
    pale = lines | {"data": {"name": "pale"}}
    return layered(
        [pale, lines, *marker_layers()],
        340,
        steps=steps[is_named],
        pale=steps[~is_named],
        marker=marker("α", alpha),
    )


def _named_curves(steps: pd.DataFrame, colour_of: Mapping[str, str]) -> dict[str, str]:
    """The curves that get their colour: all if no colour repeats, else those that stay high longest."""
    colours = {attribute: colour_of[attribute] for attribute in steps["name"].unique()}
    if len(set(colours.values())) == len(colours):
        return colours
    # The area under α × importance, which unlike the plain area tells a pure block from the commonest class.
    widths = (steps["x"] ** 2).groupby(steps["name"]).diff()
    ranked = (widths * steps["y"]).groupby(steps["name"]).sum().sort_values(ascending=False, kind="stable")
    return pd.Series(colours)[ranked.index].drop_duplicates().head(MOST_NAMED).to_dict()


def reduct_sweep_chart(
    reducts: Mapping[float, Collection[str]], alpha: float, colour_of: Mapping[str, str]
) -> Spec:
    """A bar for each attribute over the values of α, evenly spaced, at which it is in the reduct."""
    half = 0.5 / len(reducts)
    used = {attribute for reduct in reducts.values() for attribute in reduct}
    names = [attribute for attribute in colour_of if attribute in used][:MOST_CURVES]
    alphas = np.array(list(reducts))
    spans = []
    for attribute in names:
        changes = np.diff([0, *(attribute in reduct for reduct in reducts.values()), 0])
        for first, last in zip(alphas[changes[:-1] > 0], alphas[changes[1:] < 0], strict=True):
            spans.append((attribute, first - half, min(last + half, 1.0), f"{first:g} – {last:g}"))
    bars = layer(
        "spans",
        {"type": "bar", "cornerRadius": 3},
        x=threshold_axis("α"),
        x2={"field": "end"},
        y=name("name", sort=names),
        color=name("name", scale=palette.scale({each: colour_of[each] for each in names}), legend=None),
        tooltip=[name("range", "α")],
    )
    frame = pd.DataFrame(spans, columns=["name", "x", "end", "range"])
    return layered([bars, *marker_layers()], 80 + 22 * len(names), spans=frame, marker=marker("α", alpha))


def theta_chart(curve: pd.DataFrame, series: Mapping[str, str], theta: float, axis_format: str) -> Spec:
    """Some columns of a `theta_curve`, given with their titles."""
    starts = curve["theta"].to_numpy()
    thetas = SLIDER_VALUES if len(starts) > MOST_STEPS else np.append(starts, 1.0)
    rows = starts.searchsorted(thetas + TOLERANCE, side="right") - 1
    steps = pd.DataFrame(
        {
            "name": np.repeat(list(series.values()), len(thetas)),
            "x": np.tile(thetas, len(series)),
            "y": np.concatenate([curve[column].to_numpy(float)[rows] for column in series]),
        }
    )
    axis = {"format": axis_format, "tickCount": 4, **(COUNTS if "d" in axis_format else {})}
    legend = {"orient": "bottom", "labelLimit": 160, "offset": 4} if len(series) > 1 else None
    title = None if legend else next(iter(series.values()))
    is_within_one = "%" in axis_format or steps["y"].max() < 1
    lines = layer(
        "steps",
        {"type": "line", "interpolate": "step-after", "strokeWidth": 2.5},
        x=threshold_axis("θ"),
        y=number("y", title, axis=axis, scale={"domain": [0, 1]} if is_within_one else {}),
        color=name("name", scale=palette.scale(palette.colours(series.values())), legend=legend),
        strokeDash=name("name", scale={"domain": list(series.values())}, legend=legend),
    )
    return layered([lines, *marker_layers()], 250, steps=steps, marker=marker("θ", theta))


def threshold_axis(symbol: str) -> Spec:
    return number("x", symbol, scale={"domain": [0, 1]}, axis={"tickCount": 5, "format": ".1f"})


def marker(symbol: str, value: float) -> pd.DataFrame:
    return pd.DataFrame({"x": [value], "label": [f"{symbol} = {value:.3g}"]})


def marker_layers() -> list[Spec]:
    x = {"field": "x", "type": "quantitative"}
    line = {"type": "rule", "color": TEXT["color"], "strokeWidth": 1.5, "strokeDash": [4, 3]}
    label = {"type": "text", "dy": -9, "fontWeight": "bold", **TEXT}
    return [layer("marker", line, x=x), layer("marker", label, x=x, y={"value": 0}, text=name("label"))]
