"""What a person likes: from a food log, or from foods that they tick."""

import pandas as pd
import streamlit as st

from roughlab.diet.demo_log import demo_log
from roughlab.diet.log_file import read_log
from roughlab.diet.recommend import METHODS, REASONS
from roughlab.diet.tastes import Taste
from roughlab.tables.options import EXTENSIONS
from roughlab_app import diet_state
from roughlab_app.diet_state import bound, diet, food_name
from roughlab_app.i18n import _
from roughlab_app.widgets.diet_profile import choose, show_exclusions
from roughlab_app.widgets.feedback import attempt, show_refusal
from roughlab_app.widgets.layout import show_next

NEIGHBOURS_SHOWN = 8


def open_log() -> None:
    if file := st.session_state["diet_log_file"]:
        log = read_log(file.getvalue(), name=file.name)
        diet_state.change(log=log, user=log.users[0] if len(log.users) == 1 else None)


def show_log() -> None:
    log = diet().log
    sizes = {"people": len(log.users), "foods": len(log.foods), "entries": log.counts.sum()}
    with st.container(horizontal=True, vertical_alignment="center"):
        if log.simulated:
            st.badge(_("Simulated demo log"), color="orange", icon=":material/science:")
        st.caption(
            _("{people:,} people · {foods:,} foods · {entries:,.0f} entries").format(**sizes), width="stretch"
        )
        if not log.simulated:
            st.button(
                _("Back to the demo log"),
                on_click=diet_state.change,
                kwargs={"log": demo_log(), "user": None},
            )
        with st.popover(_("Upload a food log"), icon=":material/upload:", key="diet_log_upload"):
            st.file_uploader(
                _("Rows of user, date and food; or people down the first column and a count for each food."),
                EXTENSIONS,
                key="diet_log_file",
                on_change=attempt,
                args=(open_log,),
            )
    show_refusal()


def show_eater() -> None:
    with st.container(horizontal=True):
        st.selectbox(
            _("Who is eating"),
            diet().log.users,
            None,
            placeholder=_("A newcomer"),
            help=_("Somebody in the log, or leave it empty and tick foods."),
            width=190,
            **bound("user"),
        )
        names = {food.id: food_name(food.id) for food in diet().pantry}
        st.multiselect(
            _("Foods you like"),
            names,
            format_func=names.__getitem__,
            placeholder=_("Tick a few favourites"),
            help=_("Plans use these first, where the nutrients allow."),
            width="stretch",
            **bound("liked"),
        )
        show_exclusions()


def show_settings() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method_help = _("The blend predicts next days' foods best; the others are here to compare.")
        choose("method", _("How to recommend"), METHODS, method_help, 320)
        new_help = _("How many of the eight picks are foods that this person has never logged.")
        st.slider(_("New foods"), 0, 8, help=new_help, width=240, **bound("new_foods"))
        with st.popover(_("Neighbours"), icon=":material/group:"):
            st.number_input(
                _("Neighbours used (k)"),
                1,
                1000,
                help=_("How many of the most similar eaters vote."),
                **bound("k"),
            )
            p_help = _("People with this many entries or fewer are not used as neighbours.")
            st.number_input(_("Too few entries (p)"), 0, 100_000, help=p_help, **bound("p"))


def show_picks(taste: Taste) -> None:
    found = taste.recommendation
    picks, neighbours = st.columns([3, 1])
    rows = pd.DataFrame(
        [
            {
                _("Food"): food_name(pick.food) if diet().log.simulated else pick.food,
                _("Why it is picked"): _(REASONS[pick.reason]),
                _("Times you had it"): pick.times_eaten,
                _("Similar eaters who have it"): pick.similar_eaters,
            }
            for pick in found.picks
        ]
    )
    picks.dataframe(rows.loc[:, rows.any()], hide_index=True)
    if found.neighbours:
        nearest = list(found.neighbours.items())[:NEIGHBOURS_SHOWN]
        bar = st.column_config.ProgressColumn(
            _("Pearson's r"), min_value=0, max_value=1, format="%.2f", color="blue"
        )
        neighbours.dataframe(
            [{_("Most alike"): user, "r": r} for user, r in nearest],
            hide_index=True,
            column_config={"r": bar},
        )
    else:
        neighbours.info(_("No similar eaters yet. Tick foods, choose a person, or lower p."))
    if diet().exclusions and not diet().log.simulated:
        st.caption(_("While anything is excluded, dishes whose contents we cannot check are not picked."))
    if not taste.liking:
        st.warning(
            _("We know the nutrients of no food in this log, so plans cannot follow it. Tick foods instead.")
        )


show_log()
show_eater()
show_settings()
show_picks(diet_state.taste())
show_next("diet_plan")
