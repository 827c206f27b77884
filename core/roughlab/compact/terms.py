"""Terms: the yes-or-no questions about one column that rules are made of, each with a price in bits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import lgamma, log, log2

import numpy as np

from roughlab.arrays import Flags, Floats, Ints
from roughlab.discretize.cuts import even_starts
from roughlab.discretize.scale import Scale
from roughlab.roughset.entropy import weighted_entropy
from roughlab.roughset.records import Records

_MOST_STEPS = 32
"""About the most single values, thresholds, and sets for one class that a column of levels offers."""
_MOST_RANKINGS = 4
_FEW_LEVELS = 8
_RARE_WEIGHT = 3

_Questions = tuple[Flags, Floats]
"""A row for each question: the levels for which the answer is yes. And the price of each."""


@dataclass(frozen=True, eq=False)
class Terms:
    """With n questions, term `t` is a yes to question `t`, and term `t + n` is a no to it."""

    answers: tuple[Flags, ...]
    """For each attribute, a row for each of its questions: the levels that answer yes."""
    attributes: Ints
    """The attribute of each question."""
    prices: Floats
    """The bits that it takes to name each term."""

    def allowed(self, terms: Iterable[int]) -> dict[int, Flags]:
        """The levels of each attribute that meet all of `terms`, in column order."""
        allowed: dict[int, Flags] = {}
        for term in terms:
            is_no, question = divmod(term, len(self.attributes))
            attribute = int(self.attributes[question])
            levels = self.answers[attribute][question - self.attributes.searchsorted(attribute)] ^ bool(is_no)
            allowed[attribute] = allowed.get(attribute, True) & levels
        return dict(sorted(allowed.items()))


def find_terms(scales: tuple[Scale, ...], records: Records) -> Terms:
    answers, prices = zip(*(_questions(s, records, a) for a, s in enumerate(scales)), strict=True)
    counts = [len(of_attribute) for of_attribute in prices]
    price_of_attribute = log2(max(int(np.count_nonzero(counts)), 1))
    attributes = np.repeat(np.arange(len(scales)), counts)
    return Terms(answers, attributes, np.tile(np.concatenate(prices) + price_of_attribute, 2))


def _questions(scale: Scale, records: Records, attribute: int) -> _Questions:
    if scale.size <= 2:
        return np.eye(scale.size, dtype=bool)[1:], np.ones(scale.size - 1)
    if scale.cuts is not None:
        answers = _thresholds(scale, np.arange(1, scale.missing_level))
        return answers, np.full(len(answers), log2(2 * len(answers)))
    cells = records.codes[attribute].astype(np.intp) * records.n_classes + records.decisions
    counts = np.bincount(cells, records.weights, scale.size * records.n_classes).astype(float)
    counts = counts.reshape(scale.size, -1)
    cheapest: dict[bytes, tuple[Flags, float]] = {}
    for answers, prices in _value_questions(scale, counts):
        for answer, price in zip(answers ^ answers[:, :1], prices.tolist(), strict=True):
            cheapest.setdefault(answer.tobytes(), (answer, price))
    answers = np.array([answer for answer, _ in cheapest.values()], bool).reshape(-1, scale.size)
    return answers, np.array([price for _, price in cheapest.values()])


def _thresholds(scale: Scale, steps: Ints) -> Flags:
    """Is it below a cut? Missing cells may go to either side, or stand alone."""
    levels = np.arange(scale.size)
    below = levels < steps[:, None]
    if not scale.has_missing:
        return below
    is_missing = levels == scale.missing_level
    return np.vstack([below, below | is_missing, is_missing])


def _steps(counts: Floats) -> Ints:
    """Where to part a run of levels: everywhere or, if it is long, at even steps and at the best place."""
    even = even_starts(counts.sum(axis=1), _MOST_STEPS)
    if len(counts) <= _MOST_STEPS:
        return even
    best = _entropy_left(counts.cumsum(axis=0)[:-1], counts.sum(axis=0)).argmin()
    return np.union1d(even, [best + 1])


def _entropy_left(inside: Floats, class_weights: Floats) -> Floats:
    return weighted_entropy(inside) + weighted_entropy(class_weights - inside)


def _value_questions(scale: Scale, counts: Floats) -> Iterator[_Questions]:
    """Is it this value? Is it below this number? Is it one of the values that most favour a class?"""
    levels, weights = np.arange(scale.size), counts.sum(axis=1)
    # A rare value among many says nothing about new cases. This is what disarms a column of ids.
    is_rare = (weights < _RARE_WEIGHT) & (scale.size > _MOST_STEPS)
    plain_price = log2(2 * scale.size)
    singles = np.argsort(-weights, kind="stable")[: min(_MOST_STEPS, np.count_nonzero(~is_rare))]
    yield levels == singles[:, None], np.full(len(singles), plain_price)
    if scale.size <= 3:
        return
    if not any(isinstance(value, str) for value in scale.values):
        thresholds = _thresholds(scale, _steps(counts[: scale.missing_level]))
        yield thresholds, np.full(len(thresholds), plain_price)
    by_size = np.argsort(-counts.sum(axis=0), kind="stable").tolist()
    common = np.flatnonzero(~is_rare)
    for decision in by_size[: _MOST_RANKINGS if len(by_size) > 2 else 1]:
        yield _favouring(counts, decision, common, plain_price)
    if scale.size > _MOST_STEPS and len(by_size) > 2:  # The single values cannot serve every class.
        for own in counts.T:
            yield _favouring(np.c_[own, weights - own], 0, common, plain_price, only_best=True)


def _favouring(
    counts: Floats, decision: int, common: Ints, least_price: float, only_best: bool = False
) -> _Questions:
    """Sets of the `common` values that most favour a class."""
    class_weights = counts.sum(axis=0)
    prior = class_weights[decision] / class_weights.sum()
    shares = (counts[common, decision] + prior) / (counts[common].sum(axis=1) + 1)
    order = common[np.argsort(-shares, kind="stable")]
    ranks = np.full(len(counts), len(counts))
    ranks[order] = np.arange(len(order))
    sizes = _steps(counts[order])
    prices = np.array([max(least_price, _bits_to_choose(len(order), size)) for size in sizes.tolist()])
    if len(counts) > _FEW_LEVELS:  # Among many values, some set always looks good: it must pay at once.
        left = _entropy_left(counts[order].cumsum(axis=0)[sizes - 1], class_weights)
        profit = weighted_entropy(class_weights) - left - prices
        pays = (profit > 0) & (profit >= only_best * profit.max(initial=0))
        sizes, prices = sizes[pays], prices[pays]
    return ranks < sizes[:, None], prices


def _bits_to_choose(n: int, k: int) -> float:
    return (lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)) / log(2)
