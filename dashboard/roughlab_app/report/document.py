"""The parts of a report, and their HTML. Every text is escaped by the template."""

import base64
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import jinja2
import pandas as pd

from roughlab.discretize.scale import value_text
from roughlab_app.charts import images
from roughlab_app.charts.spec import Spec

TEMPLATE = Path(__file__).with_name("template.html")


@dataclass(frozen=True)
class Text:
    """`kind` is "plain", "heading", "remark", "warning" or "code"."""

    text: str
    kind: str = "plain"


@dataclass(frozen=True, eq=False)
class Grid:
    """`numbered` shows the index. A `tight` grid wraps text only in its first column."""

    frame: pd.DataFrame
    numbered: bool = False
    tight: bool = False
    kind = "grid"

    @property
    def rows(self) -> Iterable[tuple[object, list[str]]]:
        for number, *cells in self.frame.itertuples():
            yield number, ["" if pd.isna(cell) else value_text(cell) for cell in cells]


@dataclass(frozen=True, eq=False)
class Figure:
    chart: Spec
    caption: str
    half_width: bool = False
    kind = "figure"

    @property
    def source(self) -> str:
        """As an image of its own, in which no id can clash with another chart's."""
        svg = images.to_svg(self.chart | {"width": 330} if self.half_width else self.chart)
        return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


Block = Text | Grid | Figure


def render(title: str, language: str, opening: list[Block], sections: dict[str, list[Block]]) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(TEMPLATE.read_text(encoding="utf-8"))
    return template.render(
        title=title, language=language.replace("_", "-"), opening=opening, sections=sections
    )
