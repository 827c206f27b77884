"""One rule with its evidence, and the form for a verdict on it."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from roughlab.arrays import Ints
from roughlab.messages import RoughLabError
from roughlab.review.verdicts import CHOICES, LONGEST_COMMENT, LONGEST_NAME, Review, Verdict, reviewer_key
from roughlab.rules.rule import Rule
from roughlab.store.encoding import meaning_key
from roughlab_app import results, reviewing, saving, state
from roughlab_app.i18n import _
from roughlab_app.keys import Key
from roughlab_app.views.review import amount_text, interval_text, p_text, standing_text
from roughlab_app.widgets.feedback import attempt
from roughlab_app.widgets.rows import show_rows
from roughlab_app.widgets.rule_text import marked_sides
from roughlab_app.widgets.text import escape

COLOURS = {"accept": "green", "doubt": "orange", "reject": "red"}
ICONS = {"accept": ":material/check:", "doubt": ":material/question_mark:", "reject": ":material/close:"}
NAMES_SHOWN = 9
_UNSAVED_COMMENT = "unsaved_comment"


def reviewer() -> str:
    return st.session_state.get(Key.REVIEWER, "")


def ask_reviewer() -> None:
    if Key.REVIEWER not in st.session_state:
        st.session_state[Key.REVIEWER] = saving.last_reviewer()
    st.text_input(
        _("Your name"),
        placeholder=_("Your name"),
        icon=":material/person:",
        label_visibility="collapsed",
        max_chars=LONGEST_NAME,
        width=220,
        key=Key.REVIEWER,
        persist_state="session",
    )


def show_sentence(rule: Rule) -> None:
    st.container(key="sentence").markdown(" → ".join(marked_sides(rule, results.wording())))


def show_evidence(figures: pd.Series) -> None:
    """`figures` is a row of an `evidence_frame`."""
    with st.container(horizontal=True, key="figures"):
        st.metric(
            _("Confidence"),
            f"{figures['confidence']:.0%}",
            help=_("Of the cases that match, the share with this decision."),
        )
        st.metric(
            _("95% interval"),
            interval_text(figures["low"], figures["high"]),
            help=_(
                "The range that this many cases leave open. For a rule picked as the best, it is too kind."
            ),
        )
        st.metric(
            _("Base rate"),
            f"{figures['base_rate']:.0%}",
            help=_("The share of all cases with this decision."),
        )
        st.metric(
            _("Corrected p"),
            p_text(figures["p"]),
            help=_("At most the chance that a search would find so good a rule among random labels."),
        )
    if figures["established"]:
        colour, meaning = "green", _("Too far above the base rate for luck, even after trying many rules.")
    else:
        colour, meaning = "orange", _("Among so many possible rules, luck alone could give one this good.")
    st.markdown(f":{colour}-badge[{standing_text(figures['established'], _)}] :small[{meaning}]")


def show_cases(rule: Rule, figures: pd.Series) -> None:
    """The rows for and against the rule, by name."""
    sides = {
        "for": _("Cases for it: {count}"),
        "against": _("Cases against it: {count}"),
    }
    for (side, heading), positions in zip(
        sides.items(), reviewing.cases().for_and_against(rule), strict=True
    ):
        with st.container(border=True, key=f"cases_{side}", gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{heading.format(count=amount_text(figures[side]))}**", width="stretch")
                if len(positions):
                    _offer_rows(positions, side, rule)
            if len(positions):
                st.markdown(_names(positions))


def _names(positions: Ints) -> str:
    table = state.table()
    labels = table.row_labels.iloc[positions[:NAMES_SHOWN]]
    names = map(escape, labels) if table.identifiers else (_("row {number}").format(number=n) for n in labels)
    return " ".join([*(f":gray-badge[{name}]" for name in names), *["…"] * (len(positions) > NAMES_SHOWN)])


def _offer_rows(positions: Ints, side: str, rule: Rule) -> None:
    every = st.popover(_("See all"), type="tertiary", key=f"all_{side}", on_change="rerun")
    if every.open:
        with every, st.container(width=640):
            show_rows(positions, f"rows_{side}", [condition.attribute for condition in rule.conditions])


def ask_verdict(rule: Rule, review: Review, then: Callable[[], None]) -> None:
    """`then` runs once a verdict is safely stored. Others' verdicts show only after the reviewer's own."""
    earlier, who = review.by(reviewer(), rule.meaning), reviewer_key(reviewer())
    key = meaning_key(rule)  # In each widget's key, so that a double click cannot judge the next rule too.
    comment_key = f"comment_{key}_{who if earlier else ''}"
    labels = {"accept": _("Accept"), "doubt": _("Doubt"), "reject": _("Reject")}
    with st.form(f"verdict_{key}", border=False, enter_to_submit=False):
        st.text_area(
            _("Comment"),
            st.session_state.pop(_UNSAVED_COMMENT, earlier.comment if earlier else ""),
            placeholder=_("A comment, if you wish. It is saved with your verdict."),
            label_visibility="collapsed",
            max_chars=LONGEST_COMMENT,
            height=68,
            key=comment_key,
        )
        with st.container(horizontal=True):
            for choice, label in labels.items():
                st.form_submit_button(
                    label,
                    key=f"{choice}_{key}",
                    icon=ICONS[choice],
                    type="primary" if earlier and earlier.choice == choice else "secondary",
                    width="stretch",
                    on_click=attempt,
                    args=(partial(_record, rule, choice, comment_key, review, then),),
                )
    if earlier:
        _show_verdicts(review.on(rule.meaning), earlier)


def _record(rule: Rule, choice: str, comment_key: str, seen: Review, then: Callable[[], None]) -> None:
    """`seen` is the review as it was on the screen, so a verdict given since is not overwritten."""
    comment = st.session_state[comment_key]
    try:
        saving.record(Verdict(rule, reviewer(), choice, comment), seen.by(reviewer(), rule.meaning))
    except RoughLabError:
        st.session_state[_UNSAVED_COMMENT] = comment
        raise
    then()


def _show_verdicts(verdicts: list[Verdict], own: Verdict) -> None:
    with st.container(key="verdicts", gap="xsmall"):
        for each in verdicts:
            with st.container(horizontal=True, vertical_alignment="center"):
                badge = f":{COLOURS[each.choice]}-badge[{_(CHOICES[each.choice])}]"
                st.markdown(f"{badge} **{escape(each.reviewer)}** {escape(each.comment)}", width="stretch")
                if each is own:
                    withdraw = partial(saving.withdraw, own)
                    st.button(
                        _("Withdraw"),
                        type="tertiary",
                        key=f"withdraw_{meaning_key(own.rule)}",
                        on_click=attempt,
                        args=(withdraw,),
                    )
