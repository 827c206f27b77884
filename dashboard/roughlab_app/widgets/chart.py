"""The one way to put a chart on a page."""

from functools import partial
from typing import Any

import streamlit as st

from roughlab_app.i18n import _


def show_chart(chart: Any, key: str, title: str = "", help: str | None = None, **options: Any) -> Any:
    """Draw a Vega-Lite spec, an Altair chart or a Plotly figure, with its title and downloads.

    `key` also names the downloaded file. `options`, such as `on_select`, go to Streamlit, and its
    selection is returned.
    """
    is_plotly = hasattr(chart, "to_plotly_json")
    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{title}**" if title else "", help=help, width="stretch")
            if not is_plotly:
                _offer_images(chart, key)
        if is_plotly:  # Only a browser can draw it, so its own camera button saves it.
            config = {"displaylogo": False, "toImageButtonOptions": {"format": "svg", "filename": key}}
            return st.plotly_chart(chart, key=key, config=config, **options)
        draw = st.vega_lite_chart if isinstance(chart, dict) else st.altair_chart
        return draw(chart, key=key, width="stretch", **options)


def _offer_images(chart: Any, key: str) -> None:
    def image(kind: str) -> str | bytes:
        from roughlab_app.charts import images  # Slow to load, and few visitors need it.

        return images.to_svg(chart) if kind == "svg" else images.to_png(chart)

    with st.popover(_("Save"), type="tertiary", icon=":material/download:", key=f"{key}_save"):
        for kind, mime in (("svg", "image/svg+xml"), ("png", "image/png")):
            st.download_button(
                kind.upper(),
                partial(image, kind),
                f"{key}.{kind}",
                mime,
                key=f"{key}_{kind}",
                on_click="ignore",
            )
