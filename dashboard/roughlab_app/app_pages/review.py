"""Review: judge the rules one by one, write others, and compare the reviewers."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from roughlab.messages import RoughLabError
from roughlab.methods import COVERAGE_METHODS
from roughlab.review.agreement import agreement
from roughlab.review.verdicts import Verdict
from roughlab.rules.rule import Rule
from roughlab_app import results, reviewing, saving, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.keys import Key
from roughlab_app.views import review as words
from roughlab_app.widgets.feedback import show_refusal
from roughlab_app.widgets.grid import show_grid
from roughlab_app.widgets.judging import (
    ask_reviewer,
    ask_verdict,
    reviewer,
    show_cases,
    show_evidence,
    show_sentence,
)
from roughlab_app.widgets.layout import lazy_tabs, show_next
from roughlab_app.widgets.rule_editor import edit_rule
from roughlab_app.widgets.status import show_credit
from roughlab_app.widgets.text import escape
from roughlab_app.widgets.thresholds import alpha_slider, theta_slider

TAB, ON_RULE, PICKED, DRAFT = "review_tab", "review_on_rule", "review_picked", "review_draft"
JUDGE, WRITE = _("Judge the rules"), _("Write a rule")


@dataclass(frozen=True)
class Draft:
    """`round` changes to clear the editor's menus."""

    digest: str = ""
    start: Rule | None = None
    round: int = 0


def show_validation() -> None:
    try:
        score = reviewing.validation()
    except RoughLabError as error:
        text = _("These rules could not be checked on held-out cases. {cause}").format(cause=error.worded(_))
        st.warning(escape(text), icon=":material/warning:")
    else:
        if score.beats_majority:
            st.caption(f":material/check_circle: {words.validation_text(score, _)}")
        else:
            st.warning(words.validation_text(score, _), icon=":material/warning:")


def go_to(meaning: Hashable) -> None:
    st.session_state[ON_RULE] = meaning, reviewer()


def next_unjudged(start: int) -> int | None:
    judged = review.judged_by(reviewer())
    order = (*range(start, len(queue.meanings)), *range(start))
    return next((position for position in order if queue.meanings[position] not in judged), None)


def move_on(position: int) -> None:
    following = next_unjudged(position + 1)
    go_to(queue.meanings[position if following is None else following])


def start_draft(rule: Rule | None, tab: str) -> None:
    st.session_state[DRAFT] = Draft(
        state.table().digest, rule, st.session_state.get(DRAFT, Draft()).round + 1
    )
    st.session_state[TAB] = tab


def pick_from_list() -> None:
    worded = cached(
        "worded queue", (queue, language()), partial(words.worded_evidence, queue.frame, _), keep=1
    )
    listed = worded[[_("Rule"), _("Confidence"), _("Corrected p"), _("Evidence")]]
    listed = listed.assign(**{_("Verdict"): words.outcome_texts(review, queue.meanings, _)})
    st.caption(
        _("Click a rule to judge it. A rule is accepted when somebody accepts it and nobody rejects it.")
    )
    config = {_("Rule"): st.column_config.TextColumn(width=680)}
    picked = show_grid(listed, "queue", pick=True, hide_index=False, column_config=config)
    if picked and picked != st.session_state.get(PICKED):
        go_to(queue.meanings[listed.index.get_loc(picked.row)])
    st.session_state[PICKED] = picked


def show_steps(position: int, rule: Rule) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        place = _("Rule {number:,} of {count:,}").format(number=position + 1, count=len(queue.meanings))
        if position >= len(queue.mined):
            place += " · " + _("written by hand, or found at other settings")
        elif rule.boundary:
            place += " · " + _("boundary rule")
        st.caption(place, width="stretch")
        edit = partial(start_draft, rule, WRITE)
        st.button(_("Edit"), type="tertiary", icon=":material/edit:", key="edit_rule", on_click=edit)
        for step, label, icon in ((-1, _("Previous"), "chevron_left"), (1, _("Next"), "chevron_right")):
            go = partial(go_to, queue.meanings[(position + step) % len(queue.meanings)])
            st.button(label, type="tertiary", icon=f":material/{icon}:", key=f"step_{step}", on_click=go)


def show_queue() -> None:
    if not queue.meanings:
        st.info(_("There are no rules with these settings. Try another α or another method."))
        return
    judged = st.container()
    pick_from_list()
    wanted, by = st.session_state.get(ON_RULE, (None, ""))
    if by not in ("", reviewer()):  # The next person at this window starts on their own first rule.
        wanted = None
    position = queue.meanings.index(wanted) if wanted in queue.meanings else next_unjudged(0) or 0
    go_to(queue.meanings[position])  # A rule that is being read must not give way by itself.
    rule, figures = queue.rule(position), queue.frame.iloc[position]
    card, cases = judged.columns([3, 2])
    with card, st.container(border=True, gap="xsmall"):
        show_steps(position, rule)
        show_sentence(rule)
        show_evidence(figures)
        ask_verdict(rule, review, partial(move_on, position))
    with cases:
        show_cases(rule, figures)


def finish_draft(rule: Rule, original: Rule | None) -> None:
    start_draft(None, JUDGE)
    go_to(rule.meaning)
    if original and st.session_state.get("reject_original"):
        earlier = review.by(reviewer(), original.meaning)
        saving.record(Verdict(original, reviewer(), "reject", earlier.comment if earlier else ""), earlier)


def show_editor() -> None:
    draft = st.session_state.get(DRAFT, Draft())
    start = draft.start if draft.digest == state.table().digest else None
    menus, outcome = st.columns(2)
    with menus, st.container(border=True):
        rule = edit_rule(start, f"draft_{draft.round}")
        st.button(_("Clear"), type="tertiary", key="clear_draft", on_click=start_draft, args=(None, WRITE))
    if rule is None:
        outcome.info(_("Choose an attribute and its levels, and the rule's figures appear here."))
        return
    figures = reviewing.weighed(reviewing.cases().measure([rule])).iloc[0]
    original = start if start and start.meaning != rule.meaning else None
    with outcome, st.container(border=True, gap="xsmall"):
        show_sentence(rule)
        show_evidence(figures)
        st.caption(_("Give your verdict to keep this rule."))
        if original:
            st.checkbox(_("Also reject the rule that I started from"), key="reject_original")
        ask_verdict(rule, review, partial(finish_draft, rule, original))
    with menus:
        show_cases(rule, figures)


def show_accepted() -> None:
    accepted, cases = reviewing.accepted_rules(review), reviewing.cases()
    if not len(accepted):
        st.info(
            _("No rule is accepted yet. A rule is accepted when somebody accepts it and nobody rejects it.")
        )
        return
    mined = cached("mined performance", results.rules_key(), partial(cases.performance, queue.mined))
    compared = words.performance_frame(mined, cases.performance(accepted), cases.majority_share, _)
    figures, remark = st.columns([3, 2], gap="medium")
    figures.dataframe(compared, hide_index=True, height="content")
    remark.caption(_("Both sets were chosen with this table in view, so expect less on new cases."))
    if remark.button(_("Classify with the accepted rules"), type="primary", key="classify_accepted"):
        st.session_state[Key.RULE_SOURCE] = "accepted"
        st.switch_page("app_pages/classify.py")
    config = {_("Rule"): st.column_config.TextColumn(width=560)}
    show_grid(words.worded_evidence(reviewing.weighed(accepted), _), "accepted", column_config=config)


def show_reviewers() -> None:
    found, wording = agreement(review), results.wording()
    if found.pairs:
        st.markdown(f"**{words.agreement_text(found, _)}**")
        st.dataframe(words.pairs_frame(found, _), hide_index=True)
        st.caption(_("κ is agreement beyond chance: 1 is complete, and 0 is what chance would give."))
    else:
        st.info(_("Agreement appears once two reviewers have judged the same rule."))
        st.page_link("app_pages/analyses.py", label=_("Invite another reviewer"))
    if found.differences:
        st.subheader(_("Where they differ"), anchor=False)
        differing = (verdict for rule in found.differences for verdict in review.on(rule.meaning))
        show_grid(words.verdicts_frame(differing, wording), "differences")
    if review.verdicts:
        st.subheader(_("Every verdict"), anchor=False)
        show_grid(words.verdicts_frame(review.verdicts, wording), "every_verdict")


with st.container(key="validation"):
    show_validation()
review = saving.review()
queue = reviewing.queue(review)
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    ask_reviewer()
    done = len(review.judged_by(reviewer()).intersection(queue.meanings))
    summary = _(
        "You have judged {done:,} of {count:,} rules. The evidence establishes {established:,}."
    ).format(done=done, count=len(queue.meanings), established=int(queue.frame["established"].sum()))
    st.container(key="review_progress").progress(done / max(1, len(queue.meanings)), summary)
    if state.settings().method in COVERAGE_METHODS:
        with st.popover(_("α and θ"), icon=":material/tune:"):
            alpha_slider()
            theta_slider()
with st.container():
    show_refusal()
lazy_tabs(
    TAB,
    {
        JUDGE: show_queue,
        WRITE: show_editor,
        _("Accepted rules"): show_accepted,
        _("Reviewers"): show_reviewers,
    },
)
show_credit()
show_next("report")
