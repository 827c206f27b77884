"""What the methods' views share."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from roughlab.rules.rule_set import RuleSet
from roughlab_app import results, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.views.rules import rules_frame
from roughlab_app.widgets.grid import show_grid, wrapping_height

Result = TypeVar("Result")


def steps_key(method: str, *more: Hashable) -> Hashable:
    return method, results.discrete_key(method), state.settings().cutting, state.settings().forced_out, more


def steps_of(method: str, run: Callable[..., Result], *more: Hashable) -> Result:
    """The result of ``run(X, y, weights, options, *more, progress)`` for the shared analysis."""
    table, options = state.table(), state.settings().options(method)
    job = partial(run, table.conditions, table.decision, table.weights, options, *more)
    if barred := len(options.exclude):
        st.caption(_("Attributes left out because you forced them out: {count}.").format(count=barred))
    return results.cached_job(f"steps of {method}", steps_key(method, *more), _("Finding rules…"), job)


def list_rules(rules: RuleSet, key: Hashable, doubtful: str | None, pick: bool = False) -> int | None:
    """Draw rules, calling any at the boundary `doubtful`. With `pick`, return the clicked index."""

    def build() -> pd.DataFrame:
        frame = rules_frame(rules, results.wording())
        columns = {
            _("If"): frame["conditions"],
            _("Then"): frame["decision"],
            _("Kind of rule"): np.where(rules.boundary, doubtful or "", _("certain")),
            _("Cases"): frame["correct"],
            _("Confidence"): 100 * frame["confidence"],
        }
        if doubtful is None:
            del columns[_("Kind of rule")]
        return pd.DataFrame(columns).rename_axis(None)

    width = 330 if pick else 700
    config = {
        _("If"): st.column_config.TextColumn(width=width),
        _("Confidence"): st.column_config.NumberColumn(format="%.0f%%"),
    }
    frame = cached("method rules", (key, language()), build)
    picked = show_grid(
        frame,
        "method_rules",
        pick=pick,
        preselect=pick,
        hide_index=False,
        column_config=config,
        row_height=wrapping_height(frame[_("If")], width),
    )
    return None if picked is None else frame.index.get_loc(picked.row)
