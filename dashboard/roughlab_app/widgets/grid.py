"""A paged grid that filters and sorts all its rows, and sends the browser only one page."""

import hashlib
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from roughlab.discretize.scale import value_text
from roughlab_app.i18n import _

FEW_ROWS = 6
PAGE_ROWS = 100
PAGE_CELLS = 20_000
LINE_HEIGHT = 21
MOST_LINES = 3
SLACK = 1.15  # Running text is narrower than `_widths` allows for.


@dataclass(frozen=True)
class Picked:
    """`row` is a label of the frame's index; `column` is the name of the cell's column."""

    row: Any
    column: str


def show_grid(
    frame: pd.DataFrame,
    key: str,
    *,
    pick: bool = False,
    preselect: bool = False,
    style: Callable[[pd.DataFrame], pd.DataFrame] | None = None,
    **options: Any,
) -> Picked | None:
    """Draw `frame`. With `pick`, return the cell that the user clicked; with `preselect`, at first the first.

    `style` gives the CSS of each cell of a page. `options`, such as `column_config`, go to `st.dataframe`.
    """
    page = choose_page(frame, key)
    shown = page if style is None else page.style.apply(style, axis=None).format(value_text, na_rep="")
    options = {"hide_index": True, "placeholder": "", **options}
    place = grid_place(key)
    if not pick:
        place.dataframe(shown, **options)
        return None
    if preselect and not page.empty:
        options["selection_default"] = {"selection": {"cells": [(0, page.columns[0])]}}
    # A selection is a position, so it must not outlive the rows that it was made on.
    event = place.dataframe(
        shown, key=f"{key}_{page_digest(page)}", on_select="rerun", selection_mode="single-cell", **options
    )
    return next((Picked(page.index[row], column) for row, column in event.selection.cells), None)


def grid_place(key: str) -> DeltaGenerator:
    """A place for one page of a grid. The style sheet hides its toolbar, which would cover our controls."""
    return st.container(key=f"grid_{key}")


def choose_page(frame: pd.DataFrame, key: str) -> pd.DataFrame:
    """Draw the filter, sort and page controls, and return the rows that they choose."""
    page_rows = max(5, min(PAGE_ROWS, PAGE_CELLS // max(1, frame.shape[1])))
    if len(frame) <= FEW_ROWS:
        return frame
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        wanted = st.text_input(
            _("Filter"),
            key=f"{key}_filter",
            placeholder=_("Filter: text, or column=value"),
            icon=":material/search:",
            label_visibility="collapsed",
            width=220,
        )
        rows = filtered(frame, wanted)
        if len(frame) > page_rows:  # A click on a header sorts only the page.
            rows = _choose_order(rows, key)
        count = _("Rows: {shown:,} of {total:,}") if wanted else _("Rows: {count:,}")
        count = count.format(shown=len(rows), count=len(rows), total=len(frame))
        st.caption(count, width="content")
        st.space("stretch")
        pages = math.ceil(len(rows) / page_rows)
        number = st.pagination(pages, max_visible_pages=5, key=f"{key}_page_of_{pages}") if pages > 1 else 1
    return rows.iloc[(number - 1) * page_rows : number * page_rows]


def wide_enough(texts: Iterable[str], most: int) -> Any:
    """A column with room for the longest of its texts, which the grid would cut short as an outlier."""
    return st.column_config.Column(width=min(most, 24 + max(_widths(texts), default=0)))


def wrapping_height(texts: Iterable[str], width: int) -> int | None:
    """A row height at which most of `texts` fit a column this wide; `None` if one line is enough."""
    widths = _widths(texts)
    lines = math.ceil(np.quantile(widths, 0.75) / (width * SLACK)) if widths else 1
    # The grid wraps text only in rows higher than four lines of type, which the padding ensures.
    return 20 + LINE_HEIGHT * min(lines, MOST_LINES) if lines > 1 else None


def _widths(texts: Iterable[str]) -> list[int]:
    """Roughly, in pixels, for the first page."""
    return [
        sum(14 if east_asian_width(letter) in "WF" else 7 for letter in text)
        for text in islice(texts, PAGE_ROWS)
    ]


def numbered(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame` with its rows numbered from 1."""
    return frame.set_axis(pd.RangeIndex(1, len(frame) + 1))


def filtered(frame: pd.DataFrame, wanted: str) -> pd.DataFrame:
    """The rows that contain the text `wanted`, or, for ``column=value``, that have just that value."""
    column, equals, value = (part.strip() for part in wanted.partition("="))
    if equals and column in frame.columns:
        return frame[_cells(frame[column], lambda texts: texts == value.lower())]
    if text := wanted.strip().lower():
        found = [
            _cells(cells, lambda texts: texts.str.contains(text, regex=False))
            for _name, cells in frame.items()
        ]
        return frame[np.any(found, axis=0)]
    return frame


def page_digest(page: pd.DataFrame) -> str:
    return hashlib.sha256(
        repr((list(page.columns), list(page.index), page.to_numpy().tolist())).encode()
    ).hexdigest()[:16]


def _cells(cells: pd.Series, test: Callable[[pd.Index], Any]) -> np.ndarray:
    codes, values = pd.factorize(cells, use_na_sentinel=False)
    texts = pd.Index(values).astype(str).fillna("").str.lower()
    if pd.api.types.is_float_dtype(cells):
        texts = texts.str.removesuffix(".0")
    return np.asarray(test(texts), dtype=bool)[codes]


def _choose_order(rows: pd.DataFrame, key: str) -> pd.DataFrame:
    orders = {f"{column} {arrow}": (column, arrow == "↑") for column in rows.columns for arrow in "↓↑"}
    order = st.selectbox(
        _("Sort by"),
        orders,
        None,
        key=f"{key}_order",
        placeholder=_("Sort by"),
        label_visibility="collapsed",
        width=110,
    )
    if order is None:
        return rows
    column, ascending = orders[order]
    return rows.sort_values(column, ascending=ascending, kind="stable")
