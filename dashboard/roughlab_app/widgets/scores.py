"""Validated scores: the table, what it says in a sentence, and its charts."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import streamlit as st

from roughlab.evaluation import sheets
from roughlab.evaluation.learners import BASELINES, LEARNERS
from roughlab.evaluation.scores import Score
from roughlab_app import results
from roughlab_app.charts import evaluation as charts
from roughlab_app.i18n import _
from roughlab_app.widgets.chart import show_chart
from roughlab_app.widgets.downloads import download_menu, sheet_files
from roughlab_app.widgets.grid import show_grid


def show_scores(scores: Mapping[str, Score]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.container(key="finding").markdown(_finding(scores))
        build = partial(sheets.score_sheets, scores, results.wording())
        download_menu("download_scores", partial(sheet_files, "evaluation", build))
    _show_summary(scores)
    st.caption(
        sheets.basis(next(iter(scores.values())), _)
        + " "
        + _("Cuts, fills and rules are learnt without the rows that they are scored on.")
    )
    left, right = st.columns(2, gap="medium")
    with left:
        help = _("Up and to the left is better. A line shows the spread.")
        show_chart(charts.size_chart(scores, _), "accuracy_and_size", _("Accuracy against size"), help)
    with right:
        _show_roc(scores)
    _show_classes(scores)


def _finding(scores: Mapping[str, Score]) -> str:
    """How the most accurate of our own methods stands against always giving the same answer."""
    best = max(
        [name for name in scores if name not in BASELINES] or scores, key=lambda name: scores[name].accuracy
    )
    if (score := scores[best]).beats_majority:
        template = _(
            "**{method}** is right on **{accuracy:.1%}** of unseen cases, "
            "clearly above the {majority:.1%} of always answering the commonest class."
        )
    else:
        template = _(
            "**{method}** is right on **{accuracy:.1%}** of unseen cases. "
            "Always answering the commonest class gets {majority:.1%}. "
            "Allowing for chance, that is **no clear gain**."
        )
    return template.format(method=_(LEARNERS[best]), accuracy=score.accuracy, majority=score.majority_share)


def _show_summary(scores: Mapping[str, Score]) -> None:
    shares = {
        "accuracy": _(
            "The share of cases whose likeliest class is right, deferred and unmatched ones included."
        ),
        "spread": _(
            "The standard deviation of accuracy among the folds; for a test file, its standard error."
        ),
        "balanced_accuracy": _("The mean, over the classes, of the share of each that is found."),
        "matched": _("The share of cases that some rule matches."),
        "deferred": _("The share of cases that rival rules defer or no rule matches."),
    }
    others = {
        "f1": ("%.3f", _("Precision and recall in one figure, averaged over the classes.")),
        "auc": ("%.3f", _("The area under the ROC curve, averaged over the classes. 0.5 is chance.")),
        "rules": ("%,.1f", _("The mean number of rules; for trees, of leaves.")),
        "length": ("%.1f", _("The mean number of conditions in a rule.")),
    }
    heading = {name: _(title) for name, title in sheets.MEASURES.items()}
    formats = {name: ("%.1f%%", help) for name, help in shares.items()} | others
    config = {
        heading[name]: st.column_config.NumberColumn(format=f, help=h) for name, (f, h) in formats.items()
    }
    config[heading["beats_majority"]] = st.column_config.TextColumn(
        help=_("Whether it beats always answering the commonest class by more than chance explains.")
    )
    summary = sheets.summary_sheet(scores, _)
    summary[[heading[name] for name in shares]] *= 100
    summary[heading["beats_majority"]] = np.where(summary[heading["beats_majority"]], "✓", "")
    st.dataframe(summary.reset_index(), column_config=config, hide_index=True, placeholder="")


def _show_roc(scores: Mapping[str, Score]) -> None:
    first, wording = next(iter(scores.values())), results.wording()
    # The rarest class comes first: it is usually the one to be found.
    names = {
        int(code): wording.value(first.classes[code])
        for code in np.argsort(first.confusion.sum(axis=1), kind="stable")
        if first.pairs[code]
    }
    if not names:
        st.caption(_("A ROC curve needs held-out cases both in and out of a class."))
        return
    chart = st.container()
    code = st.selectbox(
        _("ROC curve of the class"),
        names,
        format_func=names.__getitem__,
        help=_("The class to be found among all the others."),
        key="roc_class",
    )
    with chart:
        help = _("One class against the rest, averaged over the folds. The diagonal is chance.")
        show_chart(charts.roc_chart(scores, code, names[code], _), "roc", _("ROC curve"), help)


def _show_classes(scores: Mapping[str, Score]) -> None:
    titles, wording = {name: _(LEARNERS[name]) for name in scores}, results.wording()
    left, right = st.columns(2, gap="medium", border=True)
    with right:
        learner = st.selectbox(
            _("Classes in detail, for"),
            titles,
            format_func=titles.__getitem__,
            help=_("The method whose confusion matrix and classes are shown."),
            key="detailed",
        )
        classes = sheets.class_sheet(scores[learner], wording)
        config = {name: st.column_config.NumberColumn(format="%.3f") for name in classes.columns[1:]}
        st.dataframe(classes.reset_index(), column_config=config, hide_index=True, placeholder="")
    confusion = sheets.confusion_sheet(scores[learner], wording)
    with left:
        if len(confusion) <= charts.MOST_CLASSES_DRAWN:
            show_chart(charts.confusion_chart(confusion, _), "confusion", _("Confusion matrix"))
        else:
            show_grid(confusion, "confusion", hide_index=False)
