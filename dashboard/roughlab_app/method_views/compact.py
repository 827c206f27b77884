"""Compact rules: what each round did, and what pruning took from each rule."""

import pandas as pd
import streamlit as st

from roughlab.compact.learner import Compaction, compact, noted_rules
from roughlab_app import results
from roughlab_app.i18n import _
from roughlab_app.method_views.parts import list_rules, steps_key, steps_of
from roughlab_app.widgets.feedback import show_notes
from roughlab_app.widgets.text import escape

METHOD = "compact"


def show() -> None:
    st.caption(
        _(
            "Each round grows rules from cases not yet explained, prunes the conditions that could be "
            "chance, and keeps the rules that shorten the description of the table."
        )
    )
    compaction = steps_of(METHOD, compact)
    show_notes(noted_rules(compaction).notes)
    _show_rounds(compaction)
    rules, pruning = st.columns([3, 2], gap="medium")
    with rules:
        picked = list_rules(compaction.rules, steps_key(METHOD), None, pick=True)
    if picked is not None and compaction.found_in[picked]:
        with pruning, st.container(border=True, key="pruning"):
            _show_pruning(compaction, picked)


def _show_rounds(compaction: Compaction) -> None:
    frame, column = pd.DataFrame(compaction.rounds), st.column_config.NumberColumn
    st.dataframe(
        frame,
        height="auto" if len(frame) <= 5 else 212,
        column_config={
            "_index": column(_("Round"), help=_("Round 0 is the table with no rules.")),
            "grown": _("Rules grown"),
            "terms_grown": _("Conditions grown"),
            "terms_pruned": _("Conditions pruned"),
            "added": _("Rules taken in"),
            "replaced": column(_("Rules replaced"), help=_("Rules that better ones made needless.")),
            "rules": _("Rules kept"),
            "bits": st.column_config.ProgressColumn(
                _("Description (bits)"),
                help=_("The length of the rules plus what they leave unexplained. Shorter is better."),
                format="%.0f",
                max_value=max(frame["bits"].max(), 1.0),
                color="blue",
            ),
        },
    )
    if compaction.left_to_default:
        text = _("At the end, the default answer replaced this many more rules: {count}.")
        st.caption(text.format(count=compaction.left_to_default))


def _show_pruning(compaction: Compaction, rule: int) -> None:
    wording = results.wording()
    title = _("Rule {number}, grown in round {round}").format(
        number=rule + 1, round=compaction.found_in[rule]
    )
    kept = {condition.attribute: condition for condition in compaction.rules[rule].conditions}
    lines = []
    for grown in compaction.grown(rule):
        text, left = escape(wording.condition(grown)), kept.get(grown.attribute)
        if left is None:
            lines.append(f"- ~~{text}~~  \n:small[{_('Pruned: what it kept out could be chance.')}]")
        elif left.meaning == grown.meaning:
            lines.append(f"- **{text}**")
        else:
            before = _("Widened from: {condition}").format(condition=text)
            lines.append(f"- **{escape(wording.condition(left))}**  \n:small[{before}]")
    st.markdown(f"**{title}**\n\n" + "\n".join(lines))
