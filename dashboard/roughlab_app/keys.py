"""Every key of `st.session_state` that more than one widget or page relies on."""

from enum import StrEnum


class Key(StrEnum):
    ANALYSIS = "analysis"
    ARRIVED = "arrived"
    AUTOSAVE = "autosave"
    CACHES = "caches"
    DIET = "diet"
    DIET_PLAN = "diet_plan"
    EDITOR_ROUND = "editor_round"
    LANGUAGE = "language"
    LAST_LANGUAGE = "last_language"
    PAGE = "page"
    RECIPES = "recipes"
    REFUSED_CHANGE = "refused_change"
    REVIEWER = "reviewer"
    RULE_SOURCE = "rule_source"
    SAVED_RECIPES = "saved_recipes"
    SAVING_LOCK = "saving_lock"
    SHOWN_ON = "shown_on"
    UPLOAD = "upload"
    VISITOR = "visitor"
