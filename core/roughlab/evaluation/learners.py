"""Our methods and the baselines, each as: learn from one sample, answer for other rows."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from roughlab.arrays import Flags, Floats, Ints
from roughlab.discretize.distinct import distinct
from roughlab.discretize.scale import Scale
from roughlab.evaluation.folds import Sample
from roughlab.messages import N_, Progress
from roughlab.methods import METHODS, find_rules
from roughlab.options import Options
from roughlab.rules.prediction import classify
from roughlab.rules.rule_set import RuleSet

BASELINES = {
    "majority": N_("Majority class"),
    "tree": N_("Decision tree"),
    "forest": N_("Random forest"),
}
LEARNERS = {name: method.title for name, method in METHODS.items()} | BASELINES
"""The title of all that can be evaluated, by name."""

_GROVES, _TREES_IN_A_GROVE = 10, 10
_MOST_INDICATORS = 64
_LARGEST = 1e30  # scikit-learn's trees work in single precision and refuse infinity.


@dataclass(frozen=True, eq=False)
class Answers:
    """For each row, in terms of the training sample's classes; and the size of the model."""

    decisions: Ints
    probabilities: Floats
    matched: Flags
    decided: Flags
    """Where a rule matches and no rival defers the case."""
    rules: int
    length: float


def answer(
    learner: str, train: Sample, X: pd.DataFrame, options: Options, seed: int, progress: Progress
) -> Answers:
    """Learn all that `learner` needs from `train` alone, and classify `X`."""
    if learner not in BASELINES:
        rules = find_rules(train.X, train.y, train.weights, replace(options, method=learner), progress)
        return rule_answers(rules, X, train)
    everywhere = np.ones(len(X), bool)
    shares = np.zeros((len(X), len(train.classes)))
    names = [name for name in train.X.columns if name not in options.exclude]
    if learner == "majority" or not names:
        shares[:] = np.bincount(train.decisions, train.weights, len(train.classes)) / train.weights.sum()
        depths = np.zeros(1)
    else:
        shares[:, np.unique(train.decisions)], depths = _grow_trees(learner, train, names, X, seed, progress)
    return Answers(shares.argmax(axis=1), shares, everywhere, everywhere, len(depths), float(depths.mean()))


def rule_answers(rules: RuleSet, X: pd.DataFrame, train: Sample) -> Answers:
    prediction = classify(rules, X)
    codes = {name: code for code, name in enumerate(train.classes)}
    known = np.array([codes[name] for name in rules.classes])  # A fold may lack a rare class.
    shares = np.zeros((len(X), len(train.classes)))
    shares[:, known] = prediction.probabilities
    matched = ~prediction.fallback
    length = float(rules.lengths.mean()) if len(rules) else 0.0
    return Answers(
        known[prediction.decisions], shares, matched, matched & ~prediction.deferred, len(rules), length
    )


def _grow_trees(
    learner: str, train: Sample, names: list[str], X: pd.DataFrame, seed: int, progress: Progress
) -> tuple[Floats, Floats]:
    """scikit-learn's defaults. Returns the class shares for `X` and the depth of every leaf."""
    from sklearn.ensemble import RandomForestClassifier  # Slow to load, and our own methods do without.
    from sklearn.tree import DecisionTreeClassifier

    features = (_features(train.X[name], train.weights, X[name]) for name in names)
    seen, new = (np.hstack(side, dtype=np.float32) for side in zip(*features, strict=True))
    random = np.random.RandomState(seed)
    if learner == "tree":
        model, fits = DecisionTreeClassifier(random_state=random), 1
    else:  # A few trees at a time: the forest reports progress, and is never all in memory.
        model, fits = RandomForestClassifier(_TREES_IN_A_GROVE, random_state=random), _GROVES
    shares, depths = np.zeros(()), []
    for done in range(fits):
        progress(done / fits)
        shares = shares + model.fit(seen, train.decisions, train.weights).predict_proba(new) / fits
        trees = (tree.tree_ for tree in getattr(model, "estimators_", [model]))
        depths += [tree.compute_node_depths()[tree.children_left < 0] - 1.0 for tree in trees]
    return shares, np.concatenate(depths)


def _features(seen: pd.Series, weights: Floats, new: pd.Series) -> list[np.ndarray]:
    """Numbers as they are. Levels as an indicator for each of the commonest, missing among them."""
    if seen.dtype.kind in "iuf":
        numbers = (
            pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan) for cells in (seen, new)
        )
        return [cells.clip(-_LARGEST, _LARGEST).astype(np.float32)[:, None] for cells in numbers]
    column = distinct(seen)
    level_weights = column.weigh(weights)
    levels = np.argsort(-level_weights, kind="stable")[
        : min(_MOST_INDICATORS, np.count_nonzero(level_weights))
    ]
    new_codes = Scale(str(seen.name), tuple(column.values.tolist())).encode(new)
    return [codes[:, None] == levels for codes in (column.codes, new_codes)]
