"""The one way to put a chart on a page."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from roughlab_app.i18n import _
from roughlab_app.widgets.downloads import Files, download_menu


def show_chart(chart: Any, key: str, title: str = "", help: str | None = None, **options: Any) -> Any:
    """Draw a Vega-Lite spec, an Altair chart or a Plotly figure, with its title and downloads.

    `key` also names the downloaded file. `options`, such as `on_select`, go to Streamlit, and its
    selection is returned.
    """
    is_plotly = hasattr(chart, "to_plotly_json")
    with st.container(gap=None, key=f"{key}_chart"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{title}**" if title else "", help=help, width="stretch")
            if not is_plotly:
                download_menu(f"{key}_save", partial(_image_files, chart, key), _("Save"), quiet=True)
        if is_plotly:  # Only a browser can draw it, so its own camera button saves it.
            config = {"displaylogo": False, "toImageButtonOptions": {"format": "svg", "filename": key}}
            return st.plotly_chart(chart, key=key, config=config, **options)
        draw = st.vega_lite_chart if isinstance(chart, dict) else st.altair_chart
        return draw(chart, key=key, width="stretch", **options)


def _image_files(chart: Any, key: str) -> Files:
    from roughlab_app.charts import images  # Slow to load, and few visitors need it.

    writers: dict[str, Callable[[Any], str | bytes]] = {
        "svg": images.to_svg,
        "pdf": images.to_pdf,
        "png": images.to_png,
    }
    return {suffix.upper(): (f"{key}.{suffix}", partial(write, chart)) for suffix, write in writers.items()}
