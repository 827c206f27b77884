"""Time one learner on one table, in a process and an environment of its own. `benchmarks.peers` runs this.

Loading is not timed. A peer gets integer codes, its fastest input, and so does our greedy reduct. Our rule
learners get the table as it is read, text and all.
"""

import json
import sys
import warnings
from functools import partial

import pandas as pd

from benchmarks import tables
from benchmarks.timing import best_seconds


def load(name):
    return tables.planted(int(name)) if name.isdigit() else tables.uci(name)


def coded(X, y):
    codes = {name: pd.factorize(column, use_na_sentinel=False)[0] for name, column in X.items()}
    return pd.DataFrame(codes), pd.Series(pd.factorize(y)[0], name="class")


def scikit_rough(X, y):
    from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic as greedy
    from skrough.disorder_measures import entropy

    X, y = (part.to_numpy() for part in coded(X, y))
    greedy(X[:50], y[:50], entropy, 0.0)  # It compiles on first use.
    return {"fit": best_seconds(lambda: greedy(X, y, entropy, 0.0))}


def our_reduct(X, y):
    from roughlab import greedy_reduct

    return {"fit": best_seconds(partial(greedy_reduct, *coded(X, y)))}


def fit_and_predict(model, X, y):
    return {"fit": best_seconds(lambda: model.fit(X, y)), "predict": best_seconds(lambda: model.predict(X))}


def tree(X, y):
    from sklearn.tree import DecisionTreeClassifier

    return fit_and_predict(DecisionTreeClassifier(random_state=0), *coded(X, y))


def wittgenstein(X, y):
    from wittgenstein import RIPPER

    if y.nunique() > 2:
        return {}
    X, y = coded(X, y)
    return fit_and_predict(RIPPER(random_state=0, n_discretize_bins=None), X, y)


def ours(name, X, y, **parameters):
    import roughlab

    return fit_and_predict(getattr(roughlab, name)(**parameters), X, y)


ENTRANTS = {
    "scikit-rough": scikit_rough,
    "wittgenstein": wittgenstein,
    "tree": tree,
    "greedy_reduct": our_reduct,
    "compact": partial(ours, "CompactRuleClassifier"),
    "checked": partial(ours, "CoverageClassifier"),
    "published": partial(ours, "CoverageClassifier", method="published"),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(json.dumps(ENTRANTS[sys.argv[1]](*load(sys.argv[2]))))
