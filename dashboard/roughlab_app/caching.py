"""Small caches that belong to one visitor.

`st.cache_data` hashes only a sample of a large table and is shared among visitors, so we key on
`DecisionTable.digest` and keep results in the session, which frees them when the visitor leaves.
"""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from roughlab_app.keys import Key

Result = TypeVar("Result")


def cached(name: str, key: Hashable, compute: Callable[[], Result], keep: int = 2) -> Result:
    """The result of `compute`, which `key` must determine. The cache `name` holds the last `keep` used."""
    results = st.session_state.setdefault(Key.CACHES, {}).setdefault(name, {})
    results[key] = result = results.pop(key) if key in results else compute()
    while len(results) > keep:
        del results[next(iter(results))]
    return result
