"""Horizontal bars with their figures at the end."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from roughlab_app.charts import palette
from roughlab_app.charts.spec import TEXT, Spec, counts_if_whole, layer, layered, name, number

MOST_BARS = 20
MOST_RANKED = 16


def bar_chart(
    amounts: pd.Series, total: float, title: str, colour_of: Mapping[str, str] | None = None
) -> Spec:
    """The largest of `amounts`, each labelled with its share of `total`."""
    shown = amounts.sort_values(ascending=False, kind="stable").head(MOST_BARS)
    names = [str(label) for label in shown.index]
    bars = pd.DataFrame(
        {
            "name": names,
            "rank": range(len(names)),
            "amount": shown.to_numpy(float),
            "label": [f"{amount:,.10g} ({amount / total:.1%})" for amount in shown],
            "colour": [(colour_of or {}).get(label, palette.GREY) for label in names],
        }
    )
    x = number(
        "amount",
        title,
        scale={"domain": [0, 1.35 * bars["amount"].max()]},
        axis={"tickCount": 5, "grid": False, **counts_if_whole(shown)},
    )
    return layered(_labelled_bars(x, {}), 70 + 28 * len(bars), bars=bars)


def ranking_chart(importance: pd.Series, reduct: Collection[str], colour_of: Mapping[str, str]) -> Spec:
    """The most important attributes. Those of the reduct are ticked, and the others are pale."""
    shown = importance.sort_values(ascending=False, kind="stable").head(MOST_RANKED)
    bars = pd.DataFrame(
        {
            "name": shown.index,
            "rank": range(len(shown)),
            "share": shown.to_numpy(),
            "label": [f"{share:.0%}{' ✓' * (attribute in reduct)}" for attribute, share in shown.items()],
            "colour": [colour_of[attribute] for attribute in shown.index],
            "chosen": [attribute in reduct for attribute in shown.index],
        }
    )
    x = number("share", scale={"domain": [0, 1.45]}, axis=None)
    pale = {"condition": {"test": "datum.chosen", "value": 1}, "value": 0.4}
    # Room for the names is fixed, so that the bars do not jump as the ranking changes.
    room = min(110, 12 + 8 * max(map(len, importance.index)))
    names = {"labelLimit": 110, "minExtent": room}
    return layered(_labelled_bars(x, names, opacity=pale), min(340, 40 + 36 * len(bars)), bars=bars)


def _labelled_bars(x: Spec, name_axis: Spec, **bar_encoding: Spec) -> list[Spec]:
    place = {"x": x, "y": name("name", sort={"field": "rank", "op": "min"}, axis=name_axis)}
    return [
        layer("bars", {"type": "bar"}, color=name("colour", scale=None), **place, **bar_encoding),
        layer("bars", {"type": "text", "align": "left", "dx": 5, **TEXT}, text=name("label"), **place),
    ]


def shares_chart(amounts: pd.DataFrame, colour_of: Mapping[str, str], title: str) -> Spec:
    """A stacked bar for each row of `amounts`, with a part for each column."""
    amounts = amounts.head(MOST_BARS)
    n_bars, n_parts = amounts.shape
    parts = pd.DataFrame(
        {
            "name": np.repeat(amounts.index, n_parts),
            "part": np.tile(amounts.columns, n_bars),
            "order": np.tile(range(n_parts), n_bars),
            "amount": amounts.to_numpy(float).ravel(),
        }
    )
    bars = layer(
        "parts",
        {"type": "bar"},
        x=number("amount", title, axis={"tickCount": 4}),
        y=name("name", sort=list(amounts.index), axis={"labelLimit": 130}),
        color=name("part", scale=palette.scale(colour_of), legend=palette.legend(colour_of)),
        order=number("order"),
        tooltip=[name("part", " "), number("amount", title, format=",.6~g")],
    )
    return layered([bars], min(110 + 44 * n_bars, max(330, 110 + 18 * n_bars)), parts=parts)
