"""The size of the greedy reduct against the tolerance ε, and how well each size predicts."""

from collections.abc import Sequence

import pandas as pd

from roughlab.messages import Translate
from roughlab.roughset.epsilon_curve import EpsilonCurve
from roughlab_app.charts import palette
from roughlab_app.charts.spec import COUNTS, TEXT, Spec, layer, layered, name, number
from roughlab_app.charts.sweeps import marker, marker_layers, threshold_axis


def size_chart(curve: EpsilonCurve, epsilon: float, translate: Translate) -> Spec:
    axis = COUNTS | {"tickCount": 6}
    sizes = [len(step.reduct) for step in curve.steps]
    return _steps_chart(curve, sizes, number("y", translate("Attributes"), axis=axis), epsilon)


def accuracy_chart(curve: EpsilonCurve, epsilon: float, translate: Translate) -> Spec:
    y = number("y", translate("Accuracy"), axis={"format": ".1~%", "tickCount": 5}, scale={"zero": False})
    chart = _steps_chart(curve, [step.accuracy for step in curve.steps], y, epsilon)
    baseline = pd.DataFrame({"y": [curve.baseline], "label": [translate("always the commonest class")]})
    label = {"type": "text", "align": "right", "dx": -4, "dy": -8, **TEXT}
    chart["datasets"]["baseline"] = baseline
    chart["layer"] += [
        layer("baseline", {"type": "rule", "color": palette.GREY}, y=y),
        layer("baseline", label, x={"value": "width"}, y=y, text=name("label")),
    ]
    return chart


def _steps_chart(curve: EpsilonCurve, heights: Sequence[float], y: Spec, epsilon: float) -> Spec:
    """A step for each of the curve's, over a band that marks the suggested one."""
    x, best = threshold_axis("ε"), curve.suggested
    steps = pd.DataFrame({"x": [*(step.start for step in curve.steps), 1.0], "y": [*heights, heights[-1]]})
    band = pd.DataFrame({"x": [best.start], "end": [best.end]})
    line = {"type": "line", "interpolate": "step-after", "strokeWidth": 2.5, "color": palette.BLUE}
    layers = [
        layer("band", {"type": "rect", "color": palette.GREEN, "opacity": 0.16}, x=x, x2={"field": "end"}),
        layer("steps", line, x=x, y=y),
        *marker_layers(),
    ]
    return layered(layers, 270, steps=steps, band=band, marker=marker("ε", epsilon))
