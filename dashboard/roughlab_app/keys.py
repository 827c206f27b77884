"""Every key of `st.session_state` that more than one widget or page relies on."""

from enum import StrEnum


class Key(StrEnum):
    ANALYSIS = "analysis"
    CACHES = "caches"
    EDITOR_ROUND = "editor_round"
    LANGUAGE = "language"
    REFUSED_CHANGE = "refused_change"
    UPLOAD = "upload"
