"""Blocks as jars, each filled to the share of one class, with α and β drawn across them."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

import pandas as pd

from roughlab.messages import Translate
from roughlab_app.charts import palette
from roughlab_app.charts.spec import TEXT, Spec, layer, layered, name, number

_LETTERS_ACROSS = 84


def rows_text(rows: Sequence[int], translate: Translate) -> str:
    template = translate("rows {rows}") if len(rows) > 1 else translate("row {rows}")
    return template.format(rows=", ".join(map(str, rows)))


def blocks_chart(
    blocks: pd.DataFrame,
    title: str,
    translate: Translate,
    regions: Sequence[str] = (),
    lines: Mapping[str, float] | None = None,
) -> Spec:
    """`blocks` has each block's `values`, `rows`, `own`, `weight`, `share` and, if there are
    `regions`, its place among them as `region`."""

    def label(values: str, rows: list[int]) -> str:
        listed = rows_text(rows, translate)
        return "|".join([values, *wrap(listed, max(10, _LETTERS_ACROSS // len(blocks)))])

    jars = pd.DataFrame(
        {
            "name": list(map(label, blocks["values"], blocks["rows"])),
            "share": blocks["share"],
            "full": 1.0,
            "fraction": [f"{own:g}/{weight:g}" for own, weight in blocks[["own", "weight"]].to_numpy()],
            "region": [regions[region] for region in blocks["region"]] if regions else "",
            "colour": [palette.REGIONS[region] for region in blocks["region"]] if regions else palette.GREEN,
        }
    )
    axis = {"labelAngle": 0, "labelExpr": "split(datum.label, '|')", "labelOverlap": False}
    x = name("name", sort=list(jars["name"]), axis=axis, scale={"paddingInner": 0.12})
    # The room above 1 holds each jar's fraction and region.
    scale = {"domain": [0, 1.3 if regions else 1.15], "nice": False}
    height: Spec = {"title": title, "scale": scale, "axis": {"values": [0, 0.5, 1], "grid": False}}
    top, colour, text = number("full", **height), name("colour", scale=None), {"type": "text", **TEXT}
    layers = [
        layer("jars", {"type": "bar", "opacity": 0.22}, x=x, y=top, color=colour),
        layer("jars", {"type": "bar"}, x=x, y=number("share", **height), color=colour),
        layer(
            "jars", text | {"dy": -10, "fontSize": 14, "fontWeight": 600}, x=x, y=top, text=name("fraction")
        ),
        layer("jars", text | {"dy": -27}, x=x, y=top, text=name("region")),
    ]
    if not lines:
        return layered(layers, 280, jars=jars)
    marks = pd.DataFrame({"at": lines.values(), "label": [f"{k} = {at:.3g}" for k, at in lines.items()]})
    marks["first"] = marks.index == 0
    at = number("at", **height)
    # The first label sits above its line and the second below, so that close ones stay apart.
    beside = text | {
        "align": "left",
        "dx": 5,
        "dy": {"expr": "datum.first ? -7 : 7"},
        "fontSize": 14,
        "color": palette.RED,
    }
    layers += [
        layer("marks", {"type": "rule", "color": palette.RED, "strokeWidth": 2, "strokeDash": [6, 3]}, y=at),
        layer("marks", beside, x={"value": "width"}, y=at, text=name("label")),
    ]
    return layered(layers, 280, jars=jars, marks=marks)
