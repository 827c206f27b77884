"""The address bar: a link restores the example, the language and the main settings."""

from contextlib import suppress

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab_app import saving, state
from roughlab_app.i18n import language
from roughlab_app.keys import Key
from roughlab_app.settings import Settings
from roughlab_data.examples import EXAMPLES, FIRST_EXAMPLE

IN_LINK = {"alpha": float, "beta": float, "theta": float, "method": str}


def open_link() -> None:
    """On a visitor's first run, open what the link names, else what they were last on.

    Whatever is not valid keeps its default.
    """
    if Key.ARRIVED in st.session_state:
        return
    link = st.query_params.to_dict()
    example = link.get("example", "")
    state.open_example(example if example in EXAMPLES else FIRST_EXAMPLE)
    saving.start()
    if not _reopened(link):
        saving.save_changes()  # A saved analysis of the example may take over; the link then goes on top.
        for name, parse in IN_LINK.items():
            with suppress(KeyError, ValueError):
                state.change(**{name: parse(link[name])})
    st.session_state[Key.ARRIVED] = True


def _reopened(link: dict[str, str]) -> bool:
    """Open the saved work that the link stands for, if any. True if its settings are to stand."""
    if "share" in link:
        with saving.refusal_told():
            saving.open_shared(link["share"])
            return True
    elif "analysis" in link:
        # An address copied from somebody else's window opens nothing of theirs, but may name an example.
        with suppress(RoughLabError) if "example" in link else saving.refusal_told():
            saving.open_saved(link["analysis"])
            entry = saving.entry()
            return entry is not None and entry.is_own
    else:
        with suppress(RoughLabError):
            last, asked = (
                saving.last_example(),
                {name: link[name] for name in link.keys() & {"example", *IN_LINK}},
            )
            if not asked or (last and asked == _parameters(*last)):  # The second is a reload.
                saving.carry_on()
                return True
    return False


def _parameters(example: str | None, settings: Settings) -> dict[str, str]:
    return {name: str(getattr(settings, name)) for name in IN_LINK} | {"example": example or ""}


def update_link(with_analysis: bool) -> None:
    """Write the analysis into the address bar, leaving alone the parameters that pages keep there.

    Without it, the address can be handed to a class: opening it changes nobody's own analysis.
    """
    analysis, entry = state.analysis(), saving.entry()
    ours = _parameters(analysis.example, analysis.settings)
    ours |= {"analysis": entry.id if entry else "", "share": ""}  # The secret must not stay on show.
    ours = (ours if with_analysis else dict.fromkeys(ours, "")) | {"lang": language()}
    before = st.query_params.to_dict()
    after = {name: value for name, value in (before | ours).items() if value}
    if after != before:
        st.query_params.from_dict(after)
