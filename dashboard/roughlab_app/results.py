"""What the library makes of the shared analysis.

Each step is worked out when a page first asks for it, and is kept under only the settings that it
depends on. So moving θ redoes nothing before the third degree, and moving α recounts no block.
"""

from collections.abc import Callable, Hashable
from copy import copy
from functools import partial
from typing import TypeVar

from roughlab.coverage.outcome import Outcome
from roughlab.coverage.pipeline import noted_rules
from roughlab.coverage.reduct import ReductSearch
from roughlab.coverage.stages import Stages, build_stages
from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.messages import Progress, RoughLabError
from roughlab.methods import COVERAGE_METHODS, find_rules
from roughlab.options import Options
from roughlab.rules.rule_set import RuleSet
from roughlab.rules.wording import Wording
from roughlab_app import state
from roughlab_app.caching import cached
from roughlab_app.charts import palette
from roughlab_app.classroom import budget
from roughlab_app.i18n import _, current_translator
from roughlab_app.turns import is_over_budget
from roughlab_app.widgets.feedback import progress_bar

Result = TypeVar("Result")

DOOMED_JOBS_KEPT = 200


def options() -> Options:
    return state.settings().options()


def wording() -> Wording:
    """How levels and rules read for this visitor. It also works in a download that is built on click."""
    translate = current_translator()
    return Wording(translate, translate if state.settings().translate_names else str)


def class_colours() -> dict[str, str]:
    """Each class's colour, by its name as `wording` gives it."""
    table, word = state.table(), wording().value
    colour_of = cached("class colours", table.digest, partial(palette.class_colours, table))
    return {word(name): colour for name, colour in colour_of.items()}


def attribute_colours() -> dict[str, str]:
    rename = wording().rename
    return {rename(name): colour for name, colour in palette.attribute_colours(state.table()).items()}


def coverage_method() -> str:
    """The form of the coverage model that its own pages show, whichever method gives the rules."""
    method = state.settings().method
    return method if method in COVERAGE_METHODS else COVERAGE_METHODS[0]


def discrete_key(method: str | None = None) -> Hashable:
    """Equal exactly when `discrete` is: the key for anything that is worked out from it."""
    chosen = state.settings().options(method)
    return state.table().digest, chosen.default_cutting, tuple(chosen.columns.items()), chosen.missing


def search_key(method: str | None = None) -> Hashable:
    return discrete_key(method), state.settings().forced_in, state.settings().forced_out


def stages_key(method: str | None = None) -> Hashable:
    method = method or coverage_method()
    return search_key(method), state.settings().alpha, method


def discrete(method: str | None = None) -> DiscreteTable:
    table, chosen = state.table(), state.settings().options(method)
    return cached(
        "discrete",
        discrete_key(method),
        lambda: chosen.discretize(table.conditions, table.decision, table.weights),
    )


def search(method: str | None = None) -> ReductSearch:
    settings = state.settings()
    return cached(
        "search",
        search_key(method),
        lambda: ReductSearch(discrete(method), settings.forced_in, settings.forced_out),
    )


def reduct(method: str | None = None) -> tuple[int, ...]:
    """The attribute numbers of the α-reduct."""
    method = method or coverage_method()
    find = partial(search(method).reduct, state.settings().alpha, method)
    return cached_job("reduct", stages_key(method), _("Finding the reduct…"), find)


def stages(method: str | None = None) -> Stages:
    method = method or coverage_method()
    build = partial(build_stages, discrete(method), reduct(method), state.settings().alpha, method)
    return cached_job("stages", stages_key(method), _("Working out the matrices…"), build)


def outcome(method: str | None = None) -> Outcome:
    theta = state.settings().theta
    return cached("outcome", (stages_key(method), theta), lambda: Outcome(stages(method), theta))


def rules_key() -> Hashable:
    """Equal whenever `rules` is: the key for anything that is worked out from them."""
    settings = state.settings()
    thresholds = (settings.alpha, settings.theta) if settings.method in COVERAGE_METHODS else ()
    return search_key(), settings.cutting, settings.method, thresholds


def rules() -> RuleSet:
    """The current rules, whatever the method."""
    if state.settings().method in COVERAGE_METHODS:
        return cached("coverage rules", rules_key(), lambda: noted_rules(search(), outcome()))
    table = state.table()
    find = partial(find_rules, table.conditions, table.decision, table.weights, options())
    return cached_job("rules", rules_key(), _("Finding rules…"), find, keep=4)


def cached_job(
    name: str, key: Hashable, label: str, job: Callable[[Progress], Result], keep: int = 2
) -> Result:
    """`cached`, for a library call that reports its progress. One that overran its budget is not rerun."""

    def run() -> Result:
        # A hash and a copy, so that neither a file in the key nor the job's arrays are held on to.
        refusals: list[RoughLabError] = cached("doomed", hash((name, key)), list, DOOMED_JOBS_KEPT)
        if refusals:
            raise copy(refusals[0])
        try:
            with progress_bar(label) as progress, budget(progress) as metered:
                return job(metered)
        except RoughLabError as error:
            if is_over_budget(error):
                refusals.append(copy(error))
            raise

    return cached(name, key, run, keep)
