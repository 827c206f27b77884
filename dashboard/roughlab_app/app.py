"""The frame around every page: navigation, language and the shared analysis."""

from pathlib import Path

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab_app.catalogues import LANGUAGES
from roughlab_app.classroom import admit
from roughlab_app.i18n import _, choose_language, reword_choices
from roughlab_app.keys import Key
from roughlab_app.link import open_link, update_link
from roughlab_app.saving import save_changes
from roughlab_app.visitor import set_cookie
from roughlab_app.widgets.feedback import show_error
from roughlab_app.widgets.save_state import show_save_state
from roughlab_app.widgets.status import show_status
from roughlab_app.widgets.style import apply_style

ASSETS = Path(__file__).parent / "assets"


def page(name: str, title: str, icon: str) -> st.Page:
    return st.Page(f"app_pages/{name}.py", title=title, icon=f":material/{icon}:", default=name == "home")


def pages() -> dict[str, list[st.Page]]:
    """The pages, in the order of the data's path."""
    return {
        "": [
            page("home", _("Home"), "home"),
        ],
        _("The table"): [
            page("data", _("Data"), "table"),
            page("recipes", _("Recipes"), "soup_kitchen"),
            page("foods", _("Foods"), "nutrition"),
            page("discretise", _("Discretise"), "bar_chart"),
        ],
        _("Find rules"): [
            page("attributes", _("Attributes"), "tune"),
            page("reducts", _("Reducts"), "filter_alt"),
            page("coverage", _("Coverage matrices"), "grid_on"),
            page("methods", _("Other methods"), "alt_route"),
            page("rules", _("Rules"), "rule"),
        ],
        _("Judge and use"): [
            page("evaluate", _("Evaluate"), "fact_check"),
            page("review", _("Review"), "how_to_vote"),
            page("classify", _("Classify"), "category"),
            page("report", _("Report"), "description"),
            page("analyses", _("Analyses"), "folder_open"),
        ],
        _("Diet"): [
            page("diet_tastes", _("Tastes"), "favorite"),
            page("diet_plan", _("Meal plan"), "restaurant"),
            page("diet_swarm", _("Particle swarm"), "scatter_plot"),
            page("diet_foods", _("Nutrients of foods"), "nutrition"),
        ],
        _("Learn"): [
            page("learn", _("Lessons"), "school"),
        ],
    }


# This comes first: until it has an icon, the browser fetches the current page's from Google.
st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide")
choose_language()
try:
    admit()
except RoughLabError as full:
    show_error(full)
    st.stop()
open_link()
save_changes()
current = st.navigation({group: members for group, members in pages().items() if members}, position="top")
st.session_state[Key.PAGE] = current.url_path
st.set_page_config(page_title=f"{current.title} · RoughLab")
st.logo(str(ASSETS / "logo.svg"))
apply_style()
set_cookie()
shows_analysis = current.url_path != "learn"  # The lessons have tables of their own.

with st.container(horizontal=True, vertical_alignment="center"):
    st.title(current.title if current.url_path else "RoughLab", anchor=False, width="stretch")
    if shows_analysis:
        show_status()
    st.segmented_control(
        "Language / 语言",
        LANGUAGES,
        format_func=LANGUAGES.__getitem__,
        required=True,
        key=Key.LANGUAGE,
        on_change=reword_choices,
        label_visibility="collapsed",
    )
update_link(shows_analysis)
with st.container():
    show_save_state()

try:
    current.run()
except RoughLabError as error:
    show_error(error)
save_changes()
