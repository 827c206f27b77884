"""The visitor's language, and `_`, which puts our English texts into it."""

import streamlit as st

from roughlab.messages import Translate
from roughlab_app.catalogues import LANGUAGES, translator
from roughlab_app.keys import Key


def choose_language() -> None:
    """On a visitor's first run, take the language from the link, else from the browser."""
    if Key.LANGUAGE not in st.session_state:
        # `st.switch_page` forgets the switch's value, and the link's too.
        asked = (
            st.session_state.get(Key.LAST_LANGUAGE) or st.query_params.get("lang") or st.context.locale or ""
        )
        matching = (code for code in LANGUAGES if code[:2] == asked[:2].lower())
        st.session_state[Key.LANGUAGE] = next(matching, "en")
    st.session_state[Key.LAST_LANGUAGE] = language()


def reword_choices() -> None:
    """After a change of language: a menu keeps its old words unless its value is set again."""
    for key, value in st.session_state.to_dict().items():
        choices = value if isinstance(value, list) else [value]
        if key != Key.LANGUAGE and choices and all(isinstance(choice, str) for choice in choices):
            st.session_state[key] = value


def language() -> str:
    return st.session_state.get(Key.LANGUAGE, "en")


def current_translator() -> Translate:
    """`_` for work that runs outside the page, such as a download that is built on click."""
    return translator(language())


def _(text: str) -> str:
    return current_translator()(text)
