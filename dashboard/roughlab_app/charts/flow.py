"""The flow of records through the stages of the coverage model."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from roughlab.coverage.matrices import FATES, STAGES
from roughlab.messages import Translate
from roughlab_app.charts import palette
from roughlab_app.charts.spec import TEXT, Spec, layer, layered, name, number

STOPS = ("first", "second", "third", "final")
DROP, REACH = 0.22, 0.8
"""How far down, as a share of all records, and how far towards the next stage a leaving band goes."""

_ALONG = np.linspace(0, 1, 13)
_EASED = (1 - np.cos(np.pi * _ALONG)) / 2


def flow_chart(links: pd.DataFrame, sizes: Mapping[str, int], translate: Translate) -> Spec:
    """`links` and `sizes` are those of `matrices.flow` and `matrices.stage_sizes`."""
    total = sizes["first"]
    reaching = {"first": total} | dict(zip(links["target"], links["records"], strict=True))
    heights = [reaching.get(stop, 0) / total for stop in STOPS]
    bands: list[tuple[str, str, float, float, float]] = []
    labels: list[tuple[float, float, str]] = []
    for place, stop in enumerate(STOPS):
        count = translate("Rows: {count:,}").format(count=sizes[stop])
        labels.append((place, -0.27, f"{translate(STAGES[stop])}\n{count}"))
    for source, target, records in links[["source", "target", "records"]].itertuples(index=False):
        place, share = STOPS.index(source), records / total
        if target in STOPS:
            bands += [(target, palette.BLUE, x, 0.0, share) for x in (place, place + 1)]
        else:
            tops = heights[place] - share + DROP * _EASED
            along = zip(place + REACH * _ALONG, tops, strict=True)
            bands += [(target, palette.ORANGE, x, top, top + share) for x, top in along]
            count = translate("Records: {count:,}").format(count=records)
            labels.append(
                (place + REACH - 0.15, tops[-1] + share + 0.04, f"{translate(FATES[target])}\n{count}")
            )
    x = number("x", scale={"domain": [-0.25, 3.25], "nice": False}, axis=None)
    y = number("top", scale={"domain": [1.3 + DROP, -0.28], "nice": False}, axis=None)
    bottom, colour = {"field": "bottom"}, name("colour", scale=None)
    return layered(
        [
            layer(
                "bands",
                {"type": "area", "opacity": 0.4},
                x=x,
                y=y,
                y2=bottom,
                fill=colour,
                stroke=colour,
                detail=name("band"),
            ),
            layer("stops", {"type": "rule", "strokeWidth": 9, "color": palette.BLUE}, x=x, y=y, y2=bottom),
            layer(
                "labels",
                {"type": "text", "baseline": "top", "lineBreak": "\n", **TEXT},
                x=x,
                y=y,
                text=name("text"),
            ),
        ],
        230,
        bands=pd.DataFrame(bands, columns=["band", "colour", "x", "top", "bottom"]),
        stops=pd.DataFrame({"x": range(len(STOPS)), "top": 0.0, "bottom": heights}),
        labels=pd.DataFrame(labels, columns=["x", "top", "text"]),
    )
