"""An uploader whose file is still there after a visit to another page."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from roughlab_app.i18n import _
from roughlab_app.widgets.text import escape


class KeptFile(NamedTuple):
    name: str
    content: bytes
    digest: str


def kept_file(label: str, key: str, extensions: Sequence[str]) -> KeptFile | None:
    def keep() -> None:
        upload = st.session_state[key]
        content = upload.getvalue() if upload else b""
        file = upload and KeptFile(upload.name, content, hashlib.sha256(content).hexdigest())
        st.session_state[f"{key}_kept"] = file

    shown = st.file_uploader(label, extensions, key=key, on_change=keep)
    file = st.session_state.get(f"{key}_kept")
    if file and not shown:
        st.caption(_("In use: {name}").format(name=escape(file.name)))
    return file
