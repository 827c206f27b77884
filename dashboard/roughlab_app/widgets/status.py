"""Which table is open, said at the top of every page."""

import streamlit as st

from roughlab.store.saved import Entry
from roughlab.tcm.sums import incomplete_warning
from roughlab_app import state
from roughlab_app.i18n import _
from roughlab_app.widgets.text import escape
from roughlab_data.examples import EXAMPLES


def analysis_title() -> str:
    return title_of(state.analysis())


def title_of(analysis: state.Analysis | Entry) -> str:
    is_unnamed_example = analysis.name == analysis.example and analysis.name in EXAMPLES
    return _(EXAMPLES[analysis.name].title) if is_unnamed_example else analysis.name


def show_status() -> None:
    if warning := incomplete_warning(state.table()):
        said = _("Incomplete sums: {count:,}").format(**warning.particulars)
        help = escape(warning.worded(_))
        st.page_link("app_pages/recipes.py", label=f":orange-badge[:material/warning: {said}]", help=help)
    label = _("{name} · {rows:,} rows").format(name=escape(analysis_title()), rows=len(state.table().frame))
    st.page_link("app_pages/data.py", label=f":gray[{label}]", icon=":material/table:")


def show_credit() -> None:
    """Say what the open table is and where it is from, if it is an example."""
    if example := EXAMPLES.get(state.analysis().example or ""):
        st.caption(escape(f"{_(example.summary)} {_(example.credit)}"))
