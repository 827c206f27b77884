"""Arrangements that several pages use."""

from collections.abc import Callable, Mapping

import streamlit as st

from roughlab_app.i18n import _


def show_figures(figures: Mapping[str, str], help: Mapping[str, str] | None = None) -> None:
    """A strip of headline figures, by label."""
    with st.container(horizontal=True, border=True):
        for label, figure in figures.items():
            st.metric(label, figure, help=(help or {}).get(label))


def lazy_tabs(key: str, tabs: Mapping[str, Callable[[], None]]) -> None:
    """Tabs, by label, of which only the open one is worked out and drawn."""
    for tab, show in zip(st.tabs(list(tabs), key=key, on_change="rerun"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                show()


def show_next(page: str) -> None:
    """The link, at the foot of a page, to the next step."""
    with st.container(
        horizontal=True, horizontal_alignment="right", vertical_alignment="center", gap="xsmall"
    ):
        st.caption(_("Next step:"), width="content")
        st.page_link(f"app_pages/{page}.py", icon=":material/arrow_forward:", icon_position="right")
