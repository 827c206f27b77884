"""What the library makes of the open analysis together with its verdicts."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from roughlab.evaluation.scores import Score
from roughlab.evaluation.validation import cross_validate
from roughlab.messages import Progress
from roughlab.review.measure import Cases
from roughlab.review.verdicts import Review
from roughlab.rules.rule import Rule
from roughlab.rules.rule_set import RuleSet
from roughlab_app import results, saving, state
from roughlab_app.caching import cached
from roughlab_app.i18n import _, language
from roughlab_app.views.review import evidence_frame

if TYPE_CHECKING:
    from roughlab.review.evidence import Weigher


@dataclass(frozen=True, eq=False)
class Queue:
    """The mined rules, then those with a verdict that were written by hand or found at other settings."""

    mined: RuleSet
    others: RuleSet
    meanings: list[Hashable]
    frame: pd.DataFrame
    """An `evidence_frame` of them all."""

    def rule(self, position: int) -> Rule:
        return self.mined[position] if position < len(self.mined) else self.others[position - len(self.mined)]


def cases() -> Cases:
    return cached("cases", results.discrete_key(), lambda: Cases(state.table(), results.discrete()), keep=1)


def weigher() -> "Weigher":
    from roughlab.review.evidence import Weigher  # SciPy is slow to load, and other pages do without it.

    return cached("weigher", results.discrete_key(), lambda: Weigher(cases()), keep=1)


def accepted_rules(review: Review | None = None) -> RuleSet:
    """The rules that somebody accepted and nobody rejected, whatever the settings now; perhaps none."""
    accepted = cases().measurable((review or saving.review()).accepted)
    key = results.discrete_key(), tuple(accepted)
    return cached("accepted rules", key, lambda: cases().measure(accepted).by_support())


def weighed(rules: RuleSet) -> pd.DataFrame:
    return evidence_frame(rules, weigher().weigh(rules), results.wording())


def queue(review: Review) -> Queue:
    mined, key = results.rules(), results.rules_key()
    meanings = cached("meanings", key, lambda: [rule.meaning for rule in mined])
    frame = cached("evidence", (key, language()), partial(weighed, mined))
    known = cached("set of meanings", key, lambda: set(meanings))
    rest = cases().measurable(rule for rule in review.rules if rule.meaning not in known)

    def joined() -> Queue:
        others = cases().measure(rest)
        both = pd.concat([frame, weighed(others)], ignore_index=True)
        return Queue(mined, others, meanings + [rule.meaning for rule in rest], both.set_axis(both.index + 1))

    return cached("queue", (key, language(), tuple(rest)), joined, keep=1)


def validation() -> Score:
    """How the current method and settings do on held-out cases."""
    table, options = state.table(), results.options()

    def validate(progress: Progress) -> Score:
        job = table.conditions, table.decision, table.weights, options
        return cross_validate(*job, progress=progress)[options.method]

    return results.cached_job(
        "validation", results.rules_key(), _("Checking the rules on held-out cases…"), validate, 8
    )
