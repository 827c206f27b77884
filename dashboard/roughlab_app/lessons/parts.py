"""What the steps are drawn with: formulas, small tables, choices and predictions."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.discretize.scale import value_text
from roughlab.messages import N_
from roughlab_app.charts.spec import Spec
from roughlab_app.i18n import _
from roughlab_app.lessons import desk
from roughlab_app.widgets.grid import grid_place

DEPARTURES = N_("Where we depart from the paper")
ROW_HEIGHT = 25
ASKED = "background-color: rgba(86, 180, 233, 0.45); font-weight: bold"
GONE = "color: #8b96a3"
WITNESS = "background-color: rgba(0, 158, 115, 0.18)"


def figure(value: Any, digits: int = 3) -> str:
    """A number without trailing zeros."""
    return np.format_float_positional(round(float(value), digits) + 0.0, trim="-")


def fraction(above: float, below: float) -> str:
    return rf"\frac{{{figure(above)}}}{{{figure(below)}}}"


def summed(amounts: Iterable[float]) -> str:
    """``5 + 2 = 7``; one amount, or none, is just its sum."""
    amounts = list(amounts)
    total = figure(sum(amounts))
    return f"{' + '.join(map(figure, amounts))} = {total}" if len(amounts) > 1 else total


def term(words: str) -> str:
    """Our own words inside a formula."""
    return rf"\text{{{words}}}"


def name_set(names: Iterable[str]) -> str:
    listed = ", ".join(term(_(name)) for name in names)
    return rf"\{{{listed}\}}" if listed else r"\varnothing"


def show_formulas(*lines: str) -> None:
    """LaTeX, a paragraph for each line. Set inline, a long formula wraps instead of scrolling."""
    st.markdown("\n\n".join(rf"$\displaystyle {line}$" for line in lines))


def show_picture(chart: Spec, height: int) -> None:
    st.vega_lite_chart(chart | {"height": height}, width="stretch")


def show_table(frame: pd.DataFrame, css: np.ndarray | None = None, **options: Any) -> None:
    """All of a small table, with the CSS of each cell if given."""
    shown = frame if css is None else frame.style.apply(lambda _frame: css, axis=None).format(value_text)
    with grid_place(options.get("key", "learn_result")):
        st.dataframe(shown, row_height=ROW_HEIGHT, placeholder="", **{"height": "content", **options})


def choose(name: str, label: str, help: str, options: Sequence[str], first: int = 0) -> int:
    """The position of the chosen option. An edit may change the options under the choice."""
    chosen = min(desk.recall(name, first), len(options) - 1)
    tie = desk.tie(name, chosen, hash(tuple(options)))
    st.selectbox(label, range(len(options)), format_func=options.__getitem__, help=help, **tie)
    return chosen


def predict(question: str, options: Mapping[str, str], answer: str, situation: Hashable) -> bool:
    """Ask before telling; true once the answer is out. A guess holds for as long as `situation` does."""
    st.markdown(f"**{question}**")
    guess = guesses().get(situation)
    if guess is None:
        with st.container(horizontal=True, gap="xsmall"):
            for option, label in {**options, "reveal": _("Show me")}.items():
                st.button(
                    label,
                    type="secondary" if option in options else "tertiary",
                    on_click=partial(_guess, situation, option),
                    key=f"learn_guess_{option}",
                )
    elif guess == answer:
        st.markdown(f":green[**✓** {_('Right: {answer}').format(answer=options[answer])}]")
    elif guess in options:
        st.markdown(f":red[**✗** {_('Not quite. The answer: {answer}').format(answer=options[answer])}]")
    else:
        st.markdown(_("The answer: {answer}").format(answer=options[answer]))
    return guess is not None


def predict_whether(question: str, holds: bool, situation: Hashable) -> bool:
    return predict(question, {"yes": _("yes"), "no": _("no")}, "yes" if holds else "no", situation)


def guesses() -> dict[Hashable, str]:
    """The guesses since the student came to this step."""
    return desk.recall("guesses", {})


def _guess(situation: Hashable, option: str) -> None:
    desk.keep("guesses", guesses() | {situation: option})


def show_departures(*departures: tuple[str, str]) -> None:
    """What a paper says, beside what we do and why."""
    st.table(pd.DataFrame(departures, columns=[_("The paper"), _("RoughLab, and why")]), hide_index=True)
