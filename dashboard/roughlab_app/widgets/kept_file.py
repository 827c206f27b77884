"""An uploader whose file is still there after a visit to another page."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab.tables.cases import Cases
from roughlab.tables.options import EXTENSIONS, ReadOptions
from roughlab.tables.read import sheet_names
from roughlab.tables.table import DecisionTable
from roughlab_app.caching import cached
from roughlab_app.i18n import _
from roughlab_app.widgets.feedback import show_error, show_notes
from roughlab_app.widgets.reading import show_reading_choices
from roughlab_app.widgets.text import escape

Rows = TypeVar("Rows", Cases, DecisionTable)


class KeptFile(NamedTuple):
    name: str
    content: bytes
    digest: str


def kept_file(label: str, key: str, help: str, extensions: Sequence[str] = EXTENSIONS) -> KeptFile | None:
    def keep() -> None:
        upload = st.session_state[key]
        content = upload.getvalue() if upload else b""
        file = upload and KeptFile(upload.name, content, hashlib.sha256(content).hexdigest())
        st.session_state[f"{key}_kept"] = file

    shown = st.file_uploader(label, extensions, help=help, key=key, on_change=keep)
    file = st.session_state.get(f"{key}_kept")
    if file and not shown:
        st.caption(_("In use: {name}").format(name=escape(file.name)))
    return file


def read_kept(
    file: KeptFile, key: str, read: Callable[..., Rows], basis: Hashable
) -> tuple[Rows, Hashable] | None:
    """Offer the choices about reading `file`, and return ``read(content, **choices)`` with a key for it.

    `basis` stands for whatever else `read` depends on. A file that is refused gives its error and `None`.
    """
    choices: dict[str, Any] = cached(f"{key} choices", file.digest, dict, keep=1)
    reading = file.digest, repr(choices), basis
    sheets: tuple[str, ...] = ()
    with suppress(RoughLabError):  # Reading says what is wrong with the file.
        sheets = cached(f"{key} sheets", file.digest, lambda: sheet_names(file.content), keep=1)
    rows = None
    with st.container():
        try:
            rows = cached(key, reading, lambda: read(file.content, name=file.name, **choices), keep=1)
        except RoughLabError as error:
            show_error(error)
        else:
            show_notes(rows.notes)
    with st.expander(_("How the file was read"), expanded=rows is None, type="compact"):
        options = ReadOptions(**choices) if rows is None else rows.options
        show_reading_choices(key, options, sheets, choices.__setitem__)
    return None if rows is None else (rows, reading)
