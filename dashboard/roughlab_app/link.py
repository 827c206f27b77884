"""The address bar: a link restores the example, the language and the main settings."""

from contextlib import suppress

import streamlit as st

from roughlab_app import state
from roughlab_app.i18n import language
from roughlab_app.keys import Key
from roughlab_data.examples import EXAMPLES, FIRST_EXAMPLE

IN_LINK = {"alpha": float, "beta": float, "theta": float, "method": str}


def open_link() -> None:
    """On a visitor's first run, open what the link names. Whatever is not valid keeps its default."""
    if Key.ANALYSIS in st.session_state:
        return
    example = st.query_params.get("example", "")
    state.open_example(example if example in EXAMPLES else FIRST_EXAMPLE)
    for name, parse in IN_LINK.items():
        with suppress(KeyError, ValueError):
            state.change(**{name: parse(st.query_params[name])})


def update_link() -> None:
    """Write the analysis into the address bar, leaving alone the parameters that pages keep there."""
    analysis = state.analysis()
    ours = {name: str(getattr(analysis.settings, name)) for name in IN_LINK}
    ours |= {"example": analysis.example or "", "lang": language()}
    before = st.query_params.to_dict()
    after = {name: value for name, value in (before | ours).items() if value}
    if after != before:
        st.query_params.from_dict(after)
