"""The lessons, and the student's place in them, which the address bar keeps."""

import streamlit as st

from roughlab_app.lessons import coverage, desk, diet, information, q_learning

LESSONS = {
    "coverage": coverage.LESSON,
    "information": information.LESSON,
    "q-learning": q_learning.LESSON,
    "diet": diet.LESSON,
}


def place() -> tuple[str, int]:
    """The lesson and the step, from 1. At first they are the link's, as far as it is valid."""
    if desk.recall("place") is None:
        lesson, step = st.query_params.get("lesson", ""), st.query_params.get("step", "")
        lesson = lesson if lesson in LESSONS else next(iter(LESSONS))
        steps = {str(number): number for number in range(1, len(LESSONS[lesson].steps) + 1)}
        go(lesson, steps.get(step, 1))
    return desk.recall("place")


def go(lesson: str, step: int = 1) -> None:
    """Open a step, with its predictions still to be made."""
    desk.keep("place", (lesson, step))
    desk.keep("guesses", {})
    desk.keep("cell", None)
    desk.keep("all", False)


def neighbour(offset: int) -> tuple[str, int] | None:
    """The place one step back or on, which may be in another lesson."""
    places = [(key, step) for key, lesson in LESSONS.items() for step in range(1, len(lesson.steps) + 1)]
    return dict(enumerate(places)).get(places.index(place()) + offset)


def update_link() -> None:
    ours = dict(zip(("lesson", "step"), map(str, place()), strict=True))
    if any(st.query_params.get(name) != value for name, value in ours.items()):
        st.query_params.update(ours)
