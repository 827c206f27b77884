"""Accuracy on held-out rows, and size, of any of our methods beside the majority class and a decision tree.

Each cell is accuracy in per cent / rules fitted on the whole table (for a tree, leaves). Every rule method
also has one default answer, for cases that no rule matches, which is not counted as a rule.
"""

import argparse
import warnings

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from benchmarks import tables
from benchmarks.timing import print_head, print_row
from roughlab.evaluation.folds import plain_sample
from roughlab.evaluation.learners import LEARNERS, answer
from roughlab.messages import no_progress
from roughlab.methods import METHODS
from roughlab.options import Options

LARGE = ("letter", "adult")


def learn(learner, X, y, cases):
    """The labels for `cases`, and the number of rules."""
    train = plain_sample(X, y)
    answers = answer(learner, train, cases, Options(), 0, no_progress)
    return np.array(train.classes)[answers.decisions], answers.rules


def validate(learner, X, y, folds):
    """Mean accuracy over the folds, and the number of rules on the whole table."""
    accuracies = [
        np.mean(learn(learner, X.iloc[train], y.iloc[train], X.iloc[test])[0] == y.iloc[test].to_numpy())
        for train, test in StratifiedKFold(folds, shuffle=True, random_state=0).split(X, y)
    ]
    return 100 * np.mean(accuracies), learn(learner, X, y, X.iloc[:1])[1]


def compare(title, named_tables, learners, folds=5):
    print_head(f"{title}, {folds}-fold", "Table", *(LEARNERS[learner] for learner in learners))
    results = []
    for name, (X, y) in named_tables.items():
        results.append([validate(learner, X, y, folds) for learner in learners])
        print_row(name, *(f"{accuracy:.2f} / {rules:,}" for accuracy, rules in results[-1]))
    if len(results) > 1:
        totals = np.sum(results, axis=0)
        print_row("**mean / total**", *(f"**{a / len(results):.2f} / {rules:,.0f}**" for a, rules in totals))


def nominal(learners, full):
    compare("Nominal tables", {name: tables.uci(name) for name in tables.NOMINAL}, learners)


def numeric(learners, full):
    names = [name for name in tables.NUMERIC if full or name not in LARGE]
    compare("Numeric and mixed tables", {name: tables.uci(name) for name in names}, learners)


def planted(learners, full):
    compare("Three planted rules with 5% noise", {"10,000 rows": tables.planted(10_000)}, learners)


def intrusions(learners, full):
    X, names = tables.nsl_kdd(attack_names=True)
    cases, case_names = tables.nsl_kdd("KDDTest+", attack_names=True)
    y = pd.Series(np.where(names == "normal", "normal", "attack"))
    compare("NSL-KDD, normal against the rest", {"20% training file": (X, y)}, learners, folds=10)
    is_attack, is_new = (case_names != "normal").to_numpy(), ~case_names.isin(names).to_numpy()
    measures = "Accuracy", "False alarms", "Attacks detected", "Attacks of unseen classes detected"
    print_head("NSL-KDD, trained on the 20% file and tested on KDDTest+, in per cent", "Method", *measures)
    for learner in learners:
        alarm = learn(learner, X, y, cases)[0] == "attack"
        outcomes = alarm == is_attack, alarm[~is_attack], alarm[is_attack], alarm[is_new]
        print_row(LEARNERS[learner], *(f"{100 * outcome.mean():.1f}" for outcome in outcomes))


PARTS = {"nominal": nominal, "numeric": numeric, "planted": planted, "nsl-kdd": intrusions}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--methods", nargs="+", choices=LEARNERS, help="shown beside the two baselines")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--full", action="store_true", help="every method, and letter and adult too (slow)")
    arguments = parser.parse_args()
    tables.skip_without_data()
    warnings.filterwarnings("ignore", "The least populated class")
    for part in arguments.parts:
        usual = ["compact", "checked", "published"] if part == "nominal" else ["compact"]
        methods = arguments.methods or (list(METHODS) if arguments.full else usual)
        PARTS[part](list(dict.fromkeys([*methods, "tree", "majority"])), arguments.full)


if __name__ == "__main__":
    main()
