"""What the library makes of the open analysis together with its verdicts."""

from typing import TYPE_CHECKING

from roughlab.review.measure import Cases
from roughlab.review.verdicts import Review
from roughlab.rules.rule_set import RuleSet
from roughlab_app import results, saving, state
from roughlab_app.caching import cached

if TYPE_CHECKING:
    from roughlab.review.evidence import Weigher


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
