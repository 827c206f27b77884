"""Reducts and entropy, the slow and obvious way."""

from collections import Counter, defaultdict
from itertools import combinations
from math import log2


def rows_of(X):
    return X.astype(object).where(X.notna(), None).to_dict("records")


def clauses(X, y, notion="discernibility", missing_matches_anything=False):
    """The clause of every pair of rows that must be told apart."""
    rows, decisions = rows_of(X), list(y)

    def differences(i, j):
        cells = ((name, rows[i][name], rows[j][name]) for name in X)
        return frozenset(
            name for name, a, b in cells if a != b and not (missing_matches_anything and None in (a, b))
        )

    pairs = {
        (i, j): differences(i, j) for i, j in combinations(range(len(X)), 2) if decisions[i] != decisions[j]
    }
    doubtful = {row for pair, clause in pairs.items() if not clause for row in pair}
    return [c for pair, c in pairs.items() if c and not (notion == "positive" and doubtful.issuperset(pair))]


def minimal(sets):
    sets = set(sets)
    return {one for one in sets if not any(other < one for other in sets)}


def subsets(names):
    return (frozenset(chosen) for size in range(len(names) + 1) for chosen in combinations(names, size))


def reducts(X, y, *notion):
    function = set(clauses(X, y, *notion))
    return minimal(chosen for chosen in subsets(list(X)) if all(chosen & clause for clause in function))


def blocks(X, y, weights, names):
    """The weight of each class in each block."""
    found = defaultdict(Counter)
    for row, decision, weight in zip(rows_of(X), y, weights, strict=True):
        found[tuple(row[name] for name in names)][decision] += weight
    return found


def positive(X, y, weights, names):
    return sum(block.total() for block in blocks(X, y, weights, names).values() if len(block) == 1)


def entropy(X, y, weights, names):
    """H(D | names)."""
    counted = blocks(X, y, weights, names).values()
    return -sum(w * log2(w / block.total()) for block in counted for w in block.values()) / sum(weights)
