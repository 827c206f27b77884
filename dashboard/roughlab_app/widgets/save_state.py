"""Says, at the top of every page, if work is not being saved."""

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab_app import saving
from roughlab_app.i18n import _
from roughlab_app.keys import Key
from roughlab_app.widgets.text import escape


def show_save_state() -> None:
    saver, problem = st.session_state[Key.AUTOSAVE], saving.problem()
    while getattr(saver, "notes", None):
        note = saver.notes.pop(0)
        if isinstance(note, RoughLabError):
            st.toast(escape(note.worded(_)), icon=":material/error:", duration="infinite")
        else:
            st.toast(escape(note.worded(_)), icon=":material/info:", duration="long")
    if problem is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="not_saved"):
        st.warning(f"**{_('Not saved.')}** {escape(problem.worded(_))}", icon=":material/save:")
        if problem is saver:
            return
        if problem.code == "conflict" and (entry := saving.entry()):
            st.button(_("Use the saved version"), key="use_saved", on_click=_use_saved, args=(entry.id,))
        st.button(_("Save mine"), key="save_mine", on_click=_save_mine)


def _use_saved(id: str) -> None:
    with saving.refusal_told():
        saving.open_saved(id)


def _save_mine() -> None:
    with saving.refusal_told():
        saving.save_now()
