"""Menus of files to download. A file is built only when its button is clicked."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

import pandas as pd
import streamlit as st

from roughlab.exports.formats import FORMATS
from roughlab.exports.sheets import Sheets
from roughlab_app.i18n import _

Files = Mapping[str, tuple[str, Callable[[], str | bytes]]]
"""By label, a file's name and what builds it. That runs outside the page, so it cannot use `_` or `state`."""


def download_menu(key: str, files: Callable[[], Files], label: str = "", quiet: bool = False) -> None:
    """`files` is asked for only once the menu is open, so a closed one costs a slider nothing."""
    kind: Literal["secondary", "tertiary"] = "tertiary" if quiet else "secondary"
    menu = st.popover(
        label or _("Download"), type=kind, icon=":material/download:", key=key, on_change="rerun"
    )
    if menu.open:
        for title, (name, build) in files().items():
            menu.download_button(title, build, name, key=f"{key}_{name}", on_click="ignore", width="stretch")


def download_sheet(name: str, title: str, build: Callable[[], pd.DataFrame], quiet: bool = True) -> None:
    """A menu that saves one frame in the file `name`. As with `Files`, `build` runs outside the page."""
    download_menu(f"download_{name}", partial(sheet_files, name, lambda: {title: build()}), quiet=quiet)


def sheet_files(
    name: str, build: Callable[[], Sheets], suffixes: Sequence[str] = ("csv", "xlsx", "json")
) -> Files:
    """The frames that `build` gives, in each of these formats."""

    def written(suffix: str) -> bytes:
        return FORMATS[suffix].write(build())

    return {FORMATS[suffix].title: (f"{name}.{suffix}", partial(written, suffix)) for suffix in suffixes}
