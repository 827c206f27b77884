from collections import Counter
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.reducts import KNOWN_REDUCTS, PAPERS_CLAUSES, table_with_clauses
from benchmarks.tables import planted, uci
from roughlab import RoughLabError, all_reducts
from roughlab.discretize.discrete_table import UNCUT, discretize
from roughlab.messages import Note
from roughlab.roughset import all_reducts as module
from roughlab.roughset.discernibility import members
from tests.roughset import reference
from tests.strategies import mixed_tables, weighted_tables

notions = st.sampled_from(["discernibility", "positive"])


def as_sets(collections):
    return {frozenset(names) for names in collections}


def pairs_of_twins(n_pairs):
    """A table with 2 ** n_pairs reducts: one of each pair of equal columns."""
    return table_with_clauses([(f"a{n}", f"b{n}") for n in range(n_pairs)])


@pytest.fixture(params=["all pairs", "learnt clauses"])
def either_way(request, monkeypatch):
    if request.param == "learnt clauses":
        monkeypatch.setattr(module, "_FEW_PAIRS", -1)


def test_the_papers_example_has_three_reducts(either_way):
    found = all_reducts(*table_with_clauses([*PAPERS_CLAUSES, "ae", "abcd"]))
    assert list(found) == [("a", "e"), ("b", "c", "e"), ("c", "d", "e")]
    assert found.clauses == (("e",), ("a", "c"), ("a", "b", "d"))
    assert (found.core, found.smallest, found.partial) == (("e",), ("a", "e"), False)
    assert found.frequency.to_dict() == {"a": 1, "b": 1, "c": 2, "d": 1, "e": 3}


@pytest.mark.parametrize("known", KNOWN_REDUCTS, ids=lambda known: f"{known.table}, {known.missing}")
def test_known_counts(shared_data, known):
    assert known.agrees_with(all_reducts(*uci(known.table), missing=known.missing))


@given(mixed_tables(), notions, st.booleans(), st.sampled_from([-1, 10**6]))
def test_it_agrees_with_trying_every_subset(table, notion, matches_anything, few_pairs):
    X, y, weights = table
    X = X.assign(size=X["size"] // 2)
    with patch.object(module, "_FEW_PAIRS", few_pairs):
        found = all_reducts(
            X, y, sample_weight=weights, notion=notion, missing="any" if matches_anything else "value"
        )
    X, y = X[weights > 0], y[weights > 0]
    expected = reference.reducts(X, y, notion, matches_anything)
    assert as_sets(found) == expected
    assert len(found) == len(expected)
    assert set(found.core) == frozenset.intersection(*expected)
    assert as_sets(found.clauses) == reference.minimal(reference.clauses(X, y, notion, matches_anything))


@given(weighted_tables())
def test_the_positive_notion_gives_the_least_sets_that_keep_the_positive_region(table):
    X = table[0]
    whole = reference.positive(*table, list(X))
    keeping = (names for names in reference.subsets(list(X)) if reference.positive(*table, names) == whole)
    assert as_sets(all_reducts(X, table[1], notion="positive")) == reference.minimal(keeping)


@given(weighted_tables(), notions)
def test_the_matrix_and_the_function_hold_the_clause_of_each_pair(table, notion):
    X, y, _ = table
    distinct = ~X.assign(y=y).duplicated()
    expected = Counter(reference.clauses(X[distinct], y[distinct], notion))
    matrix = module.discernibility(discretize(X, y, cutting=UNCUT), notion, False)
    below_diagonal = Counter(c for row, cells in enumerate(matrix.matrix()) for c in cells[:row] if c)
    for counts in (below_diagonal, matrix.function()):
        assert {frozenset(X.columns[list(members(c))]): n for c, n in counts.items()} == expected


def test_more_attributes_than_fit_in_a_word(either_way):
    X, y = table_with_clauses(
        [("c000", "c070"), ("c070", "c140"), ("c199",), [f"c{n:03}" for n in range(200)]]
    )
    found = all_reducts(X, y)
    assert list(found) == [("c070", "c199"), ("c000", "c140", "c199")]
    assert len(found.clauses) == 3


def test_a_limit_that_is_just_enough_is_not_partial(either_way):
    assert not all_reducts(*pairs_of_twins(5), limit=32).partial


def test_a_partial_list_says_so_and_holds_true_reducts(either_way):
    with pytest.warns(Note, match="partial"):
        found = all_reducts(*pairs_of_twins(5), limit=31)
    assert (found.partial, len(as_sets(found))) == (True, 31)
    assert as_sets(found) < as_sets(all_reducts(*pairs_of_twins(5)))


@pytest.mark.filterwarnings("ignore::roughlab.messages.Note")
def test_a_partial_list_has_the_exact_core_and_a_smallest_reduct(either_way):
    X, y = planted(60, n_attributes=14)
    some, every = all_reducts(X, y, limit=1), all_reducts(X, y)
    assert some.smallest_is_certain
    assert (len(some), len(some.smallest), some.core) == (1, len(every.smallest), every.core)


def test_time_runs_out_with_a_reduct_in_hand(either_way):
    with pytest.warns(Note, match="partial"):
        found = all_reducts(*pairs_of_twins(40), limit=None, seconds=1e-6)
    assert (len(found.smallest), found.partial, found.smallest_is_certain) == (40, True, False)


def test_progress_never_goes_back(either_way):
    shares = []
    all_reducts(*planted(60, n_attributes=10), progress=shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.5 and shares[-1] == 1


def test_numbers_are_not_discretised():
    X = pd.DataFrame({"fine": np.arange(40) / 7, "coarse": np.arange(40) // 20})
    assert list(all_reducts(X, np.arange(40) % 2)) == [("fine",)]


def test_too_many_pairs_are_refused_when_missing_matches_anything():
    X, y = planted(60_000)
    with pytest.raises(RoughLabError, match="pairs of rows"):
        all_reducts(X.mask(X == 3), y, missing="any")


@pytest.mark.parametrize(
    "bad", [{"notion": "other"}, {"limit": 0}, {"seconds": "soon"}, {"missing": "guess"}]
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(RoughLabError):
        all_reducts(*pairs_of_twins(2), **bad)
