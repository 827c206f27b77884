"""Classify: type one case or upload many, and see the rules behind each answer."""

from collections.abc import Callable, Hashable
from functools import partial
from math import isfinite
from typing import Any

import pandas as pd
import streamlit as st

from roughlab.discretize.scale import Scale
from roughlab.discretize.typed import in_table_units
from roughlab.exports.formats import to_csv
from roughlab.exports.results import answer_lines, prediction_sheet, rule_sheets
from roughlab.rules.model_file import load_rules
from roughlab.rules.prediction import ACCEPT, DEFER, REJECT, classify
from roughlab.rules.rule_set import RuleSet
from roughlab.tables.cases import read_cases, scales_of
from roughlab_app import results, reviewing, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.keys import Key
from roughlab_app.views.levels import level_texts
from roughlab_app.widgets.downloads import download_menu, sheet_files
from roughlab_app.widgets.grid import numbered, show_grid
from roughlab_app.widgets.kept_file import kept_file, read_kept
from roughlab_app.widgets.layout import lazy_tabs
from roughlab_app.widgets.rule_text import rule_markdown
from roughlab_app.widgets.text import escape

KEPT: dict[str, Any] = {"persist_state": "session"}
RULES_LISTED = 6
FIELDS_IN_A_ROW = 3

Keyed = tuple[RuleSet, Hashable]
"""Rules, and a key that changes whenever they do."""


def current_rules() -> Keyed:
    return results.rules(), results.rules_key()


def accepted_rules() -> Keyed:
    accepted = reviewing.accepted_rules()
    if not len(accepted):
        st.info(
            _("No rule is accepted yet. A rule is accepted when somebody accepts it and nobody rejects it.")
        )
        st.page_link("app_pages/review.py")
        st.stop()
    return accepted, accepted


def saved_rules() -> Keyed:
    file = kept_file(
        _("A model, from Download on the Rules page"),
        "model_file",
        _("It holds the rules and their cuts, so its table need not be open."),
        ["json"],
    )
    if file is None:
        st.stop()
    return cached("saved model", file.digest, partial(load_rules, file.content), keep=1), file.digest


def sources() -> dict[str, tuple[str, Callable[[], Keyed]]]:
    return {
        "current": (_("The current rules"), current_rules),
        "accepted": (_("Accepted rules"), accepted_rules),
        "saved": (_("A saved model"), saved_rules),
    }


def typed_field(identity: Hashable, start: Any) -> dict[str, Any]:
    """Arguments for a field that keeps what was typed while the table stays, even when the rules drop it."""
    typed: dict[str, Any] = cached("typed case", state.table().digest, dict, keep=1)
    key = f"case_{hash(identity)}"
    field = state.showing(key, typed.get(key, start), partial(typed.__setitem__, key))
    return field | {"placeholder": _("(missing)")}


def ask_cell(name: str, scale: Scale) -> Any:
    """A field for one cell. It starts from the open table's first row, and empty means missing."""
    frame, label = state.table().frame, wording.rename(str(name))
    example: Any = frame[name].iloc[0] if name in frame else None
    if scale.cuts is None:
        level = int(scale.encode(pd.Series([example]))[0])
        start = scale.values[level] if level < len(scale.values) else None
        field = typed_field((name, scale.values), start)
        return st.selectbox(
            escape(label),
            scale.values,
            None,
            format_func=wording.value,
            help=_("Leave it empty if it is unknown."),
            **field,
        )
    start = (
        float(example) * scale.unit_size if pd.api.types.is_number(example) and isfinite(example) else None
    )
    label += f" ({wording.rename(scale.unit)})" if scale.unit else ""
    field = typed_field((name, scale.unit_size), start)
    levels = escape(" · ".join(level_texts(scale, wording)))
    number = st.number_input(escape(label), value=None, step=1.0, format="%g", help=levels, **field)
    return None if number is None else in_table_units(number, scale)


def show_answer(case: pd.DataFrame) -> None:
    prediction = classify(rules, case)
    boxes = {
        ACCEPT: partial(st.success, icon=":material/check_circle:"),
        DEFER: partial(st.warning, icon=":material/pause_circle:"),
        REJECT: partial(st.error, icon=":material/cancel:"),
    }
    headline, ground = map(escape, answer_lines(prediction, target, wording))
    with st.container(key="answer"):
        boxes[prediction.verdicts(target)[0]](f"**{headline}**  \n{ground}")
        if fired := prediction.fired[0]:
            st.caption(_("The rules that match, the strongest first"))
        for number in fired[:RULES_LISTED]:
            st.markdown(rule_markdown(number + 1, rules[number], wording))
        if rest := fired[RULES_LISTED:]:
            with st.expander(_("More rules: {count:,}").format(count=len(rest))):
                st.text("\n".join(f"#{number + 1} {wording.rule(rules[number])}" for number in rest))


def show_one() -> None:
    left, right = st.columns([5, 4], gap="large")
    cells = {}
    with left:
        st.caption(_("Only the columns that the rules use are asked for. Empty a field if it is unknown."))
        for place, (name, scale) in enumerate(scales_of(rules).items()):
            if place % FIELDS_IN_A_ROW == 0:
                columns = st.columns(FIELDS_IN_A_ROW, vertical_alignment="bottom")
            with columns[place % FIELDS_IN_A_ROW]:
                cells[name] = [ask_cell(name, scale)]
    with right:
        show_answer(pd.DataFrame(cells, index=[0], dtype=object))


def show_many() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="stretch"):
            file = kept_file(
                _("Cases, with the columns in any order"),
                "case_file",
                _("Columns are matched by name. Any others are carried into the answers."),
            )
        template = state.table().frame.head(1).reindex(columns=list(rules.attributes))
        st.download_button(
            _("Template"),
            partial(to_csv, template),
            "cases.csv",
            help=_("A CSV file with the columns that the rules need."),
            icon=":material/description:",
            on_click="ignore",
        )
    if scaled := next((scale for scale in scales_of(rules).values() if scale.unit_size != 1), None):
        reminder = _("In the file, as in the table, 1 stands for {size:g} {unit}.")
        st.caption(escape(reminder.format(size=scaled.unit_size, unit=wording.rename(scaled.unit))))
    read = file and read_kept(file, "case_rows", partial(read_cases, rules=rules), rules_key)
    if not read:
        return
    cases, key = read
    prediction = cached("prediction", key, partial(classify, rules, cases.X), keep=1)
    build = partial(prediction_sheet, prediction, cases.given, target, wording)
    sheet, title = cached("answers", (key, target, language()), build, keep=1), _("predictions")
    verdicts = prediction.verdicts(target)
    counts = {_("Accept"): verdicts == ACCEPT, _("Defer"): verdicts == DEFER, _("Reject"): verdicts == REJECT}
    if target is None:
        del counts[_("Reject")]
    counts[_("No rule matches")] = prediction.fallback
    with st.container(horizontal=True, vertical_alignment="center"):
        tally = " · ".join(f"{label} **{flags.sum():,}**" for label, flags in counts.items())
        st.container(key="tally", width="content").markdown(tally)
        st.caption(_("Click a case to see the rules behind its answer."), width="stretch")
        files = partial(
            sheet_files, "predictions", lambda: {title: sheet, **rule_sheets(rules, None, wording)}
        )
        download_menu("download_predictions", files)
    given, answers = list(cases.given.columns), list(sheet.columns[cases.given.shape[1] :])
    shown = numbered(sheet[[*given[:1], *answers, *given[1:]]])
    config = {answers[1]: st.column_config.NumberColumn(format="%.2f")}
    if picked := show_grid(
        shown,
        "answers",
        pick=True,
        preselect=True,
        hide_index=False,
        column_config=config,
        height=280 if len(shown) > 7 else "auto",
    ):
        show_answer(cases.X.iloc[[shown.index.get_loc(picked.row)]])


offered, wording = sources(), results.wording()
choices = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
st.session_state.setdefault(Key.RULE_SOURCE, "current")
source = choices.segmented_control(
    _("Classify with"),
    offered,
    format_func=lambda name: offered[name][0],
    required=True,
    help=_("The rules that give the answers."),
    key=Key.RULE_SOURCE,
    **KEPT,
)
rules, rules_key = offered[source][1]()
target = choices.selectbox(
    _("Accept, defer or reject the class"),
    rules.classes,
    None,
    format_func=wording.value,
    placeholder=_("The likeliest one"),
    help=_("Name a class to learn whether each case belongs to it, does not, or cannot be told."),
    key=f"target_class_{hash(rules.classes)}",
    width=300,
    **KEPT,
)
lazy_tabs("classify_tab", {_("One case"): show_one, _("Many cases"): show_many})
