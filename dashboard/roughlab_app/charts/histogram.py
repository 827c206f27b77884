"""A numeric column's histogram by class, with its cuts."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from roughlab.arrays import Floats, Ints
from roughlab.discretize.cuts import ABOVE_ZERO
from roughlab.discretize.scale import Scale, value_text
from roughlab.rules.wording import Wording
from roughlab_app.charts import palette
from roughlab_app.charts.spec import TEXT, Spec, counts_if_whole, layer, layered, name, number

BINS = 50
TAIL = 0.01


def histogram_chart(
    values: Floats,
    decisions: Ints,
    weights: Floats,
    scale: Scale,
    classes: Sequence[str],
    colour_of: Mapping[str, str],
    wording: Wording,
) -> Spec:
    """`values` are finite, and `decisions` are indices into `classes`."""
    translate = wording.translate
    values, cuts = values * scale.unit_size, np.array(scale.cuts or ()) * scale.unit_size
    # Zero has a level of its own then, and its bar would flatten all the others.
    hides_zero = (scale.cuts or ())[:1] == (ABOVE_ZERO,) and 0.5 < np.mean(values == 0) < 1
    if hides_zero:
        drawn = values != 0
        values, decisions, weights = values[drawn], decisions[drawn], weights[drawn]
    edges = _bin_edges(values, cuts)
    bins = np.clip(edges.searchsorted(values, side="right") - 1, 0, len(edges) - 2)
    amounts = np.bincount(bins * len(classes) + decisions, weights, (len(edges) - 1) * len(classes))
    amounts = amounts.reshape(-1, len(classes))
    bin_of, class_of = np.nonzero(amounts)
    bars = pd.DataFrame(
        {
            "x": edges[bin_of],
            "end": edges[bin_of + 1],
            "top": amounts.cumsum(axis=1)[bin_of, class_of],
            "amount": amounts[bin_of, class_of],
            "class": np.array(classes)[class_of],
        }
    )
    bars["bottom"] = bars["top"] - bars["amount"]
    title = wording.rename(scale.name) + (scale.unit and f" ({wording.rename(scale.unit)})")
    if hides_zero:
        title = translate("{column}; zeros are not drawn").format(column=title)
    if values.min() < edges[0] or values.max() > edges[-1]:
        title = translate("{column}; far values are counted in the end bars").format(column=title)
    x = number("x", title, scale={"domain": [edges[0], edges[-1]], "nice": False}, axis={"tickCount": 8})
    layers = [
        layer(
            "bars",
            {"type": "rect", "x2Offset": -1},
            x=x,
            x2={"field": "end"},
            y=number("top", translate("Cases"), axis={"tickCount": 5, **counts_if_whole(amounts)}),
            y2={"field": "bottom"},
            color=name("class", scale=palette.scale(colour_of), legend=palette.legend(colour_of)),
            tooltip=[name("class", translate("Class")), number("amount", translate("Cases"))],
        ),
        layer("cuts", {"type": "rule", "color": TEXT["color"], "strokeWidth": 2, "strokeDash": [5, 3]}, x=x),
        layer(
            "cuts",
            {"type": "text", "dy": -9, "fontWeight": "bold", **TEXT},
            x=x,
            y={"value": 0},
            text=name("label"),
        ),
    ]
    labels = [value_text(round(cut, 300)) for cut in cuts.tolist()]  # The cut just above zero reads as 0.
    return layered(layers, 340, bars=bars, cuts=pd.DataFrame({"x": cuts, "label": pd.array(labels, "str")}))


def _bin_edges(values: Floats, cuts: Floats) -> Floats:
    """Even bins over the values and the cuts, without a far tail that would squeeze the rest into one."""
    low, high = np.quantile(values, [TAIL, 1 - TAIL])
    reach = (high - low) / 2 or np.inf
    low = values.min() if values.min() >= low - reach else low
    high = values.max() if values.max() <= high + reach else high
    low, high = cuts.min(initial=low), cuts.max(initial=high)
    rough = (high - low) / BINS or 1.0
    # Round widths, so that each bar takes in equally many of the values that a measurement can have.
    widths = 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10])
    width = max(widths[widths >= rough][0], float((values == values.round()).all()))
    edges = width * np.arange(np.floor(low / width), np.floor(high / width) + 2)
    return np.array([float(value_text(edge)) for edge in edges.tolist()])
