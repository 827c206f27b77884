"""Other methods: the steps by which each of them finds its rules."""

from collections.abc import Callable

import streamlit as st

from roughlab.methods import METHODS
from roughlab_app import state
from roughlab_app.i18n import _
from roughlab_app.method_views import compact, lem2, mutual_information, q_learning

VIEWS: dict[str, Callable[[], None]] = {
    "mutual-information": mutual_information.show,
    "q-learning": q_learning.show,
    "lem2": lem2.show,
    "compact": compact.show,
}

titles, in_use = {name: _(METHODS[name].title) for name in VIEWS}, state.settings().method
with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
    shown = st.segmented_control(
        _("Method"),
        titles,
        default=in_use if in_use in VIEWS else next(iter(VIEWS)),
        format_func=titles.__getitem__,
        required=True,
        key=f"shown_method_{in_use}",
        persist_state="session",
        label_visibility="collapsed",
    )
    help = _("Makes this the method of the Rules page and of every later page.")
    if st.button(_("Use this method's rules"), help=help, icon=":material/rule:", key="use_method"):
        state.change(method=shown)
        st.switch_page("app_pages/rules.py")
VIEWS[shown]()
