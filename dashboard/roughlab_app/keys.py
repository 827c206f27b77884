"""Every key of `st.session_state` that more than one widget or page relies on."""

from enum import StrEnum


class Key(StrEnum):
    ANALYSIS = "analysis"
    CACHES = "caches"
    LANGUAGE = "language"
    UPLOAD = "upload"
