"""The ways to find rules, by name. Each is a module with a `find_rules` like the one here."""

from importlib import import_module
from typing import Any, NamedTuple

from roughlab.messages import N_, Progress, RoughLabError, no_progress
from roughlab.options import Options
from roughlab.rules.rule_set import RuleSet


class Method(NamedTuple):
    title: str
    module: str


METHODS = {
    "checked": Method(N_("Coverage model, checked"), "roughlab.coverage.pipeline"),
    "published": Method(N_("Coverage model, as published"), "roughlab.coverage.pipeline"),
    "mutual-information": Method(N_("Mutual information"), "roughlab.mutual_information.reduction"),
    "q-learning": Method(N_("Q-learning"), "roughlab.q_learning.search"),
    "lem2": Method("LEM2", "roughlab.lem2.induction"),
    "compact": Method(N_("Compact rules"), "roughlab.compact.learner"),
}
COVERAGE_METHODS = ("checked", "published")


def check_method(name: str, choices: tuple[str, ...] = tuple(METHODS)) -> None:
    if name not in choices:
        raise RoughLabError(
            "unknown_method",
            "“{name}” is not a method. Choose from: {choices}.",
            name=name,
            choices=", ".join(choices),
        )


def check_coverage_method(name: str) -> None:
    if name in METHODS and name not in COVERAGE_METHODS:
        raise RoughLabError(
            "coverage_only",
            "Only the coverage model can do this. Choose the method checked or published, not {name}.",
            name=name,
        )
    check_method(name, COVERAGE_METHODS)


def find_rules(X: Any, y: Any, weights: Any, options: Options, progress: Progress = no_progress) -> RuleSet:
    """The rules of raw conditions `X` and decisions `y`, by the method that `options` names."""
    check_method(options.method)
    return import_module(METHODS[options.method].module).find_rules(X, y, weights, options, progress)
