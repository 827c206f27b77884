"""The published method, slowly and to the letter, in exact fractions. A row is (values, class, weight)."""

from collections import Counter, defaultdict
from fractions import Fraction


def exact(threshold):
    return Fraction(threshold).limit_denominator(1000)


def rows_of(X, y, weights):
    return [(tuple(v), d, int(w)) for v, d, w in zip(X.to_numpy().tolist(), y, weights, strict=True)]


def blocks(rows, attributes):
    found = defaultdict(Counter)
    for values, decision, weight in rows:
        found[tuple(values[a] for a in attributes)][decision] += weight
    return found


def positive(rows, attributes, alpha):
    counts = blocks(rows, attributes).values()
    return sum(c.total() for c in counts if Fraction(max(c.values()), c.total()) >= exact(alpha))


def own(rows, attributes, alpha, decision):
    counts = blocks(rows, attributes).values()
    return sum(c[decision] for c in counts if Fraction(c[decision], c.total()) >= exact(alpha))


def reduct(rows, alpha):
    every = range(len(rows[0][0]))
    ranking = sorted(every, key=lambda a: -positive(rows, [a], alpha))
    chosen = []
    while positive(rows, chosen, alpha) < positive(rows, every, alpha):
        chosen.append(ranking[len(chosen)])
    while True:
        before = list(chosen)
        for attribute in reversed(before):
            rest = [a for a in chosen if a != attribute]
            if positive(rows, rest, alpha) >= positive(rows, chosen, alpha):
                chosen = rest
        if chosen == before:
            return sorted(chosen)


def records(rows, attributes):
    return sorted((v, d, w) for v, counts in blocks(rows, attributes).items() for d, w in counts.items())


def pending_row(record, every):
    values, decision, _ = record
    cells = []
    for j, value in enumerate(values):
        others = [
            d
            for v, d, _ in every
            if (v, d) != (values, decision) and v[:j] + v[j + 1 :] == values[:j] + values[j + 1 :]
        ]
        cells.append("?" if not others else "*" if set(others) == {decision} else value)
    return tuple(cells)


def first_row(record, every):
    values, decision, _ = record
    cells = list(pending_row(record, every))
    for j in range(len(cells)):
        if cells[j] == "?":
            kept = [k for k, cell in enumerate(cells) if cell not in ("*", "?")]
            agree = all(d == decision for v, d, _ in every if all(v[k] == values[k] for k in kept))
            cells[j] = "*" if kept and agree else values[j]
    return tuple(cells)


def second_degree(every):
    rules = Counter()
    for record in every:
        cells = first_row(record, every)
        if any(cell != "*" for cell in cells):
            rules[cells, record[1]] += record[2]
    return dict(rules)


def third_degree(rules, theta):
    def ratio(cells, omega):
        largest = max(w for (c, _), w in rules.items() if c == cells)
        return Fraction(largest - omega, largest)

    return {rule: omega for rule, omega in rules.items() if ratio(rule[0], omega) <= exact(theta)}


def final(rules, every):
    sizes = blocks(every, [])[()]

    def winner(cells):
        sides = [(-w, -Fraction(w, sizes[d]), d) for (c, d), w in rules.items() if c == cells]
        return min(sides)[2]

    return {rule: omega for rule, omega in rules.items() if winner(rule[0]) == rule[1]}
