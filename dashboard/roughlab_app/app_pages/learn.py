"""Learn: a lesson for each method, a step to a screen."""

from functools import partial

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab_app import state
from roughlab_app.i18n import _, language
from roughlab_app.lessons import course
from roughlab_app.lessons.course import LESSONS
from roughlab_app.lessons.editor import show_sheet
from roughlab_app.widgets.feedback import show_notes


def move_button(label: str, offset: int, shortcut: str, key: str) -> None:
    target = course.neighbour(offset)
    st.button(
        label,
        type="primary" if offset > 0 else "secondary",
        shortcut=shortcut,  # The keys that a presenter's remote control sends.
        disabled=target is None,
        on_click=course.go,
        args=target,
        key=key,
    )


# Narrower margins make room for the table beside each step.
st.html("<style>[data-testid=stMainBlockContainer] { padding-inline: 2rem; }</style>")
lesson, number = course.place()
steps = LESSONS[lesson].steps
course.update_link()
lesson_titles = {key: _(each.title) for key, each in LESSONS.items()}
step_titles = {at: f"{at}/{len(steps)} · {_(each.title)}" for at, each in enumerate(steps, 1)}
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    st.segmented_control(
        _("Lesson"),
        lesson_titles,
        format_func=lesson_titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **state.showing(f"learn_lesson_{language()}", lesson, course.go),
    )
    st.selectbox(
        _("Step of the lesson"),
        step_titles,
        format_func=step_titles.__getitem__,
        label_visibility="collapsed",
        **state.showing(f"learn_step_{lesson}_{language()}", number, partial(course.go, lesson)),
    )
    move_button(_("Back"), -1, "PageUp", "learn_back")
    move_button(_("Forward"), 1, "PageDown", "learn_forward")

step = steps[number - 1]
table, working = st.columns([9, 16], gap="medium")
with table, st.container(gap="xxsmall"):
    show_sheet(step.sheet)
    with st.container(horizontal=True):
        for control in step.controls:
            control()
with working, st.container(gap="xsmall", key="learn_working"):
    st.markdown(f"#### {_(step.title)}\n{_(step.text)}", anchors=False)
    try:
        step.show()
    except RoughLabError as dead_end:  # An edit may leave a step with nothing to work on.
        show_notes([dead_end])
