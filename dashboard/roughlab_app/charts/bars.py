"""Horizontal bars with their figures at the end."""

from collections.abc import Mapping

import pandas as pd

from roughlab_app.charts import palette
from roughlab_app.charts.spec import TEXT, Spec, layer, layered, name, number

MOST_BARS = 20


def bar_chart(
    amounts: pd.Series, total: float, title: str, colour_of: Mapping[str, str] | None = None
) -> Spec:
    """The largest of `amounts`, each labelled with its share of `total`."""
    shown = amounts.sort_values(ascending=False, kind="stable").head(MOST_BARS)
    names = [str(label) for label in shown.index]
    bars = pd.DataFrame(
        {
            "name": names,
            "amount": shown.to_numpy(float),
            "label": [f"{amount:,.10g} ({amount / total:.1%})" for amount in shown],
            "colour": [(colour_of or {}).get(label, palette.GREY) for label in names],
        }
    )
    place = {
        "y": name("name", sort=None),
        "x": number(
            "amount", title, scale={"domain": [0, 1.3 * bars["amount"].max()]}, axis={"tickCount": 5}
        ),
    }
    return layered(
        [
            layer("bars", {"type": "bar", "cornerRadiusEnd": 3}, color=name("colour", scale=None), **place),
            layer("bars", {"type": "text", "align": "left", "dx": 5, **TEXT}, text=name("label"), **place),
        ],
        height=70 + 28 * len(bars),
        bars=bars,
    )
