"""Rules: read, sort and filter them, and see the rows for and against each."""

from functools import partial

import pandas as pd
import streamlit as st

from roughlab.arrays import Ints
from roughlab.exports.latex import to_latex
from roughlab.exports.results import rule_sheets
from roughlab.methods import COVERAGE_METHODS, METHODS
from roughlab.rules.model_file import model_bytes
from roughlab.rules.rule import Rule
from roughlab.rules.rule_set import RuleSet
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.views.rules import narrowed, rows_for_and_against, rules_frame
from roughlab_app.widgets.downloads import Files, download_menu, sheet_files
from roughlab_app.widgets.feedback import show_notes
from roughlab_app.widgets.grid import show_grid, wrapping_height
from roughlab_app.widgets.layout import lazy_tabs, show_next
from roughlab_app.widgets.rows import show_rows
from roughlab_app.widgets.rule_text import rule_markdown
from roughlab_app.widgets.status import show_credit
from roughlab_app.widgets.thresholds import alpha_slider, theta_slider

PREMISE_WIDTH = 510
LIST_HEIGHT = 350


def show_method() -> None:
    titles = {name: _(method.title) for name, method in METHODS.items()}
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.selectbox(
            _("Method"),
            titles,
            format_func=titles.__getitem__,
            help=_("How the rules are found. Every later page uses these rules."),
            width=300,
            **state.bound("method"),
        )
        if state.settings().method in COVERAGE_METHODS:
            alpha_slider()
            theta_slider()


def chosen_rules(rules: RuleSet, frame: pd.DataFrame) -> pd.DataFrame:
    """Draw the filters, and return the rules that pass them."""
    names = [wording.value(name) for name in rules.classes]
    with st.popover(_("Narrow down"), icon=":material/filter_list:"):
        classes = st.multiselect(
            _("Decision"),
            names,
            help=_("Show only the rules for these classes."),
            key="rule_classes",
            placeholder=_("All"),
        )
        confidence = st.slider(
            _("Least confidence"),
            0,
            100,
            format="%d%%",
            help=_("Of the cases that match, the share with this decision."),
            key="least_confidence",
        )
        cases = st.number_input(
            _("Fewest cases that agree"),
            0,
            help=_("A rule that rests on few cases may be chance."),
            key="least_cases",
        )
        boundary = st.checkbox(
            _("Include boundary rules"),
            True,
            help=_("A boundary rule: the table leaves its cases uncertain."),
            key="with_boundary",
        )
    return narrowed(frame, classes, confidence / 100, cases, boundary)


def rule_files(rules: RuleSet) -> Files:
    """Every rule, whatever the filters. The workbook and the JSON file hold the matrices too."""
    outcome = results.outcome() if state.settings().method in COVERAGE_METHODS else None
    return {
        **sheet_files("rules", partial(rule_sheets, rules, None, wording), ("csv",)),
        **sheet_files("rules", partial(rule_sheets, rules, outcome, wording), ("xlsx", "json")),
        "LaTeX": ("rules.tex", partial(to_latex, rules, wording)),
        _("Model, to classify with"): ("model.json", partial(model_bytes, rules)),
    }


def pick_rule(frame: pd.DataFrame) -> int | None:
    """Draw the rules, and return the number of the one picked."""
    config = st.column_config
    percent = partial(config.NumberColumn, format="%.1f%%", width=86)
    columns = {
        "conditions": (_("If"), config.TextColumn(width=PREMISE_WIDTH)),
        "decision": (_("Then"), config.TextColumn()),
        "confidence": (
            _("Confidence"),
            config.ProgressColumn(
                help=_("Of the cases that match, the share with this decision."),
                format="%.1f%%",
                min_value=0,
                max_value=100,
                color="primary",
                width=120,
            ),
        ),
        "support": (
            _("Support"),
            percent(help=_("Of all cases, the share that match and have this decision.")),
        ),
        "coverage": (
            _("Coverage"),
            percent(help=_("Of the cases with this decision, the share that match.")),
        ),
        "lift": (
            _("Lift"),
            config.NumberColumn(
                help=_("Confidence over the decision's share of all cases. 1 is no better than chance."),
                format="%.2f",
                width=56,
            ),
        ),
    }
    if frame["boundary"].any():
        columns["boundary"] = (
            _("Uncertain"),
            config.CheckboxColumn(help=_("A boundary rule: the table leaves its cases uncertain."), width=78),
        )
    shown = frame.assign(**{share: 100 * frame[share] for share in ("confidence", "support", "coverage")})
    row_height = wrapping_height(frame["conditions"], PREMISE_WIDTH)
    picked = show_grid(
        shown[list(columns)]
        .rename(columns={name: title for name, (title, _config) in columns.items()})
        .rename_axis(None),
        "rules",
        pick=True,
        preselect=True,
        hide_index=False,
        column_config=dict(columns.values()),
        row_height=row_height,
        height=LIST_HEIGHT if (len(frame) + 1) * (row_height or 35) > LIST_HEIGHT else "auto",
    )
    return picked.row if picked else None


def show_rule(number: int, rule: Rule) -> None:
    st.markdown(rule_markdown(number, rule, wording))
    agreeing, opposing = rows_for_and_against(rule, state.table(), results.discrete().positions)

    def show(positions: Ints, key: str) -> None:
        if len(positions):
            show_rows(positions, key, [condition.attribute for condition in rule.conditions])
        else:
            st.caption(_("There are none."))

    tabs = {
        _("Rows that agree"): partial(show, agreeing, "agreeing"),
        _("Counter-examples"): partial(show, opposing, "opposing"),
    }
    lazy_tabs("evidence_tab", tabs)


show_method()
rules, wording = results.rules(), results.wording()
with st.container():
    show_notes(rules.notes)
if not len(rules):
    st.warning(_("There are no rules with these settings. Try another α or another method."))
    st.stop()

frame = cached("rule frame", (results.rules_key(), language()), partial(rules_frame, rules, wording))
with st.container(horizontal=True, vertical_alignment="center"):
    summary = _(
        "**Rules: {count:,}**, with {length:.1f} conditions on average. Click one to see its evidence below."
    )
    st.container(key="rule_count").markdown(summary.format(count=len(rules), length=rules.lengths.mean()))
    frame = chosen_rules(rules, frame)
    download_menu("download_rules", partial(rule_files, rules))
if number := pick_rule(frame):
    with st.container(border=True, key="evidence"):
        show_rule(number, rules[number - 1])
st.caption(_("These figures come from the table that gave the rules. Expect them to be lower on new cases."))
show_credit()
show_next("evaluate")
