"""Rough-set rules from decision tables."""

from importlib import import_module
from typing import Any

# Loaded on first use: scikit-learn alone takes longer to import than a small table takes to fit.
_HOMES = {
    "CompactRuleClassifier": "roughlab.classifiers.compact",
    "CoverageClassifier": "roughlab.classifiers.coverage",
    "DecisionTable": "roughlab.tables.table",
    "LEM2Classifier": "roughlab.classifiers.lem2",
    "MutualInformationClassifier": "roughlab.classifiers.mutual_information",
    "QLearningClassifier": "roughlab.classifiers.q_learning",
    "RoughLabError": "roughlab.messages",
    "Rule": "roughlab.rules.rule",
    "RuleSet": "roughlab.rules.rule_set",
    "all_reducts": "roughlab.roughset.all_reducts",
    "greedy_reduct": "roughlab.roughset.greedy_reduct",
    "load_model": "roughlab.rules.model_file",
    "read_table": "roughlab.tables.read",
    "save_model": "roughlab.rules.model_file",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'roughlab' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
