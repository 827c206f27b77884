"""How far reviewers agree, on the rules that more than one of them has judged."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

from roughlab.review.verdicts import Review
from roughlab.rules.rule import Rule


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    rules: int
    agreed: int
    kappa: float | None
    """Cohen's κ. It is undefined when both gave one and the same verdict throughout."""


@dataclass(frozen=True)
class Agreement:
    pairs: tuple[Pair, ...]
    shared: int
    """The number of rules that several reviewers judged."""
    differences: tuple[Rule, ...]


def agreement(review: Review) -> Agreement:
    choices: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for verdicts in review.by_meaning.values():
        for first, second in combinations(sorted(verdicts), 2):
            choices[first, second].append((verdicts[first].choice, verdicts[second].choice))
    names = review.reviewers
    return Agreement(
        tuple(_pair(names[first], names[second], both) for (first, second), both in sorted(choices.items())),
        sum(len(verdicts) > 1 for verdicts in review.by_meaning.values()),
        tuple(rule for rule in review.rules if len({each.choice for each in review.on(rule.meaning)}) > 1),
    )


def _pair(first: str, second: str, choices: list[tuple[str, str]]) -> Pair:
    n, agreed = len(choices), sum(one == other for one, other in choices)
    ones, others = (Counter(side) for side in zip(*choices, strict=True))
    by_chance = sum(ones[choice] * others[choice] for choice in ones) / n
    return Pair(first, second, n, agreed, (agreed - by_chance) / (n - by_chance) if by_chance < n else None)
