"""Small random decision tables for property tests."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

alphas = st.sampled_from([0.3, 0.5, 0.6, 2 / 3, 0.75, 0.8, 0.9, 1.0])
thetas = st.sampled_from([0.0, 0.25, 0.5, 0.75, 1.0])


@st.composite
def weighted_tables(draw, most_rows=60):
    """Conditions of a few levels each, a decision that partly follows them, and whole weights."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    n_rows, n_classes = rng.integers(1, most_rows + 1), rng.integers(2, 5)
    X = pd.DataFrame(
        {name: rng.integers(0, rng.integers(2, 5), n_rows) for name in "abcde"[: rng.integers(1, 6)]}
    )
    signal = (X.iloc[:, 0] + X.iloc[:, -1] // 2) % n_classes
    noisy = rng.random(n_rows) < rng.choice([0.0, 0.2, 1.0])
    y = pd.Series(np.where(noisy, rng.integers(0, n_classes, n_rows), signal), name="class")
    return X, y, rng.integers(1, rng.choice([2, 7]), n_rows)


@st.composite
def mixed_tables(draw):
    """The same with a measurement, a text column, missing cells and some weights of zero."""
    X, y, weights = draw(weighted_tables())
    rng = np.random.default_rng(len(X))
    X["size"] = np.where(rng.random(len(X)) < 0.1, np.nan, rng.lognormal(y, 1.0).round(2))
    X["kind"] = rng.choice(np.array(["x", "y", "NA", None], object), len(X))
    weights[1:][rng.random(len(X) - 1) < 0.1] = 0
    return X, y, weights
