"""Pruning and choosing, against slow and obvious counts."""

from math import log2

import numpy as np
import pytest

from benchmarks.tables import planted
from roughlab.compact.growth import Growth
from roughlab.compact.search import Search
from roughlab.compact.terms import find_terms
from roughlab.discretize.discrete_table import discretize
from roughlab.messages import no_progress


def setting(seed):
    X, y = planted(700, n_attributes=6, seed=seed)
    table = discretize(X, y, np.random.default_rng(seed).integers(1, 3, len(X)))
    return table.records, find_terms(table.scales, table.records)


def covered(records, terms, rule):
    holds = [levels[records.codes[attribute]] for attribute, levels in terms.allowed(rule).items()]
    return np.all([np.ones(len(records), bool), *holds], axis=0)


def bits(records, rows, decision):
    own = records.decisions == decision
    sides = records.weights[rows & own].sum(), records.weights[rows & ~own].sum()
    return sum(side * log2(sum(sides) / side) for side in sides if side)


@pytest.mark.parametrize("seed", range(3))
def test_grown_rules_match_their_seeds_and_pruned_terms_are_worth_their_price(seed):
    records, terms = setting(seed)
    growth, seeds = Growth(terms, records), np.arange(0, len(records), 15)
    is_open = np.isin(np.arange(64 * growth.bits.n_words), growth.bits.slots)
    grown = growth.grow(growth.bits.slots[seeds], is_open, terms.prices)
    pruned = growth.prune(grown, records.decisions[seeds], terms.prices)
    assert 0 < (pruned >= 0).sum() < (grown >= 0).sum()
    for record, whole, left in zip(seeds, grown.tolist(), pruned.tolist(), strict=True):
        assert covered(records, terms, set(whole) - {-1})[record]
        rule, decision = set(left) - {-1}, records.decisions[record]
        assert rule <= set(whole)
        rows = covered(records, terms, rule)
        for term in rule:
            wider = covered(records, terms, rule - {term})
            apart = bits(records, rows, decision) + bits(records, wider & ~rows, decision)
            assert bits(records, wider, decision) - apart >= terms.prices[term] - 1e-9


@pytest.mark.parametrize("seed", range(3))
def test_the_length_is_as_reported_and_no_rule_can_go_without_raising_it(seed):
    records, terms = setting(seed)
    search = Search(terms, records)
    search.run(no_progress)
    prior = records.class_weights / records.total

    def length(rules):
        chances = prior[records.decisions]
        for rule in reversed(rules):
            rows = covered(records, terms, rule.terms)
            counts = np.bincount(records.decisions[rows], records.weights[rows], 2)
            chances[rows] = ((counts + 2 * prior) / (counts.sum() + 2))[records.decisions[rows]]
        return -np.log2(chances) @ records.weights + sum(rule.price for rule in rules)

    rules = search.selection.rules
    assert len(rules) >= 3
    assert [rule.strength for rule in rules] == sorted((rule.strength for rule in rules), reverse=True)
    assert length(rules) == pytest.approx(search.rounds[-1].bits)
    for gone in rules:
        assert length([rule for rule in rules if rule is not gone]) > length(rules)
