"""The coverage model from end to end."""

from dataclasses import replace
from typing import Any

from roughlab.coverage.outcome import Outcome
from roughlab.coverage.reduct import ReductSearch
from roughlab.coverage.stages import build_stages
from roughlab.messages import Note, Progress, no_progress, progress_span
from roughlab.options import Options
from roughlab.rules.rule_set import RuleSet


def run_coverage(
    X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress
) -> tuple[Outcome, RuleSet]:
    """Every stage, and the final rules with what the user should know of them."""
    table = options.discretize(X, y, weights)
    progress(0.1)
    search = ReductSearch(table, options.include, options.exclude)
    reduct = search.reduct(options.alpha, options.method, progress_span(progress, 0.1, 0.5))
    stages = build_stages(table, reduct, options.alpha, options.method, progress_span(progress, 0.5, 1))
    outcome = Outcome(stages, options.theta)
    return outcome, noted_rules(search, outcome)


def noted_rules(search: ReductSearch, outcome: Outcome) -> RuleSet:
    notes = search.notes(outcome.stages.alpha)
    if not outcome.stages.reduct:
        notes += (
            Note(
                "empty_reduct",
                "At α = {alpha:g} the reduct is empty, so no rule has a condition. Try another α.",
                alpha=outcome.stages.alpha,
            ),
        )
    return replace(outcome.rules, notes=notes)


def find_rules(X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress) -> RuleSet:
    return run_coverage(X, y, weights, options, progress)[1]
