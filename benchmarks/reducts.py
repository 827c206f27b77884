"""Known answers for reducts, mutual information and the Q matrix, and the time to list all reducts."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

import roughlab
from benchmarks import tables
from roughlab.q_learning.matrices import q_matrix
from roughlab.roughset.all_reducts import Reducts
from roughlab.roughset.epsilon_curve import epsilon_curve
from roughlab_data.examples import EXAMPLES

PAPERS_CLAUSES = ("e", "ac", "abd")


class Known(NamedTuple):
    """What Rseslib 3.6 finds. `core` is names or their number; `seconds` are another machine's."""

    table: str
    count: int
    smallest: int
    core: int | tuple[str, ...]
    seconds: float | None = None
    missing: str = "value"

    def agrees_with(self, found: Reducts) -> bool:
        core = len(found.core) if isinstance(self.core, int) else found.core
        return not found.partial and (len(found), len(found.smallest), core) == self[1:4]


KNOWN_REDUCTS = (
    Known("zoo", 33, 5, ("aquatic", "legs")),
    Known("vote", 3, 9, 7, 0.16),
    Known("car", 1, 6, 6, 0.16),
    Known("tic-tac-toe", 9, 8, 0),
    Known("mushroom", 292, 4, 0, 2.9),
    Known("mushroom", 507, 4, 0, missing="any"),
    Known("mushroom", 156, 3, 0, missing="drop"),
    Known("breast-cancer-wisconsin", 19, 4, ("Bare_Nuclei",)),
    Known("kr-vs-kp", 4, 29, 27, 8.4),
    Known("soybean", 570, 11, 8),
    # Only the time is Rseslib's here: the count is our own.
    Known("nursery", 1, 8, 8, 3.2),
)


def table_with_clauses(clauses: Sequence[Sequence[str]]) -> tables.Table:
    """A row of zeros, and for each clause a row of another class that differs from it just there."""
    names = sorted({name for clause in clauses for name in clause})
    rows = [[int(name in clause) for name in names] for clause in [(), *clauses]]
    return pd.DataFrame(rows, columns=names), pd.Series([0] + [1] * len(clauses))


def worked_answers() -> Iterator[tuple[str, Any, Any]]:
    """Each check's name, the right answer and ours."""
    reducts = roughlab.all_reducts(*table_with_clauses(PAPERS_CLAUSES))
    yield "Reducts of e ∧ (a ∨ c) ∧ (a ∨ b ∨ d)", "ae, bce, cde", ", ".join(map("".join, reducts))
    climate = EXAMPLES["climate"].load()
    model = roughlab.MutualInformationClassifier().fit(climate.conditions, climate.decision, climate.weights)
    yield "Climate: H(D)", "0.9990", f"{model.entropy_:.4f}"
    yield "Climate: I(solar)", "0.9990", f"{model.gains_['solar']:.4f}"
    yield "Climate: I(volcanic)", "0.5038", f"{model.gains_['volcanic']:.4f}"
    rules = (
        f"{' and '.join(c.values[0] for c in rule.conditions)} → {rule.decision}{'?' * rule.boundary}"
        for rule in model.rules_
    )
    expected = "high → high; low → low; medium and high → high; medium and low → high?; medium and low → low?"
    yield "Climate: rules (? is uncertain)", expected, "; ".join(sorted(rules))
    yield (
        "Q of rewards 1, 0, 1 at γ = 0.8",
        "1.64",
        f"{q_matrix(pd.DataFrame([1, 0, 1]), 0.8).iloc[0, 0]:.2f}",
    )
    for n_rows in (10_000, 100_000):
        X, y = tables.planted(n_rows)
        epsilon = epsilon_curve(X, y).suggested.epsilon
        exact = len(roughlab.greedy_reduct(X, y))
        check = f"Planted, {n_rows:,} rows, at the suggested ε = {epsilon} (ε = 0 keeps {exact})"
        yield check, " ".join(tables.PLANTED_ATTRIBUTES), " ".join(roughlab.greedy_reduct(X, y, epsilon))


def timed_reducts(known: Known) -> tuple[Reducts, float]:
    """The least CPU time of three runs, from the table as text."""
    X, y = tables.uci(known.table)
    seconds = []
    for _ in range(3):
        start = time.process_time()
        found = roughlab.all_reducts(X, y, missing=known.missing)
        seconds.append(time.process_time() - start)
    return found, min(seconds)


def main() -> None:
    verdicts = []
    print("| Check | Known | Found | Agrees |\n|---|---|---|---|")
    for check, known_answer, ours in worked_answers():
        verdicts.append(known_answer == ours)
        print(f"| {check} | {known_answer} | {ours} | {'yes' if verdicts[-1] else 'NO'} |")
    print()
    if all(verdicts):
        tables.skip_without_data()
    print("| Table | Missing | Reducts | Smallest | Core | Agrees | Seconds | Rseslib, recorded | Ratio |")
    print("|---" * 9 + "|")
    for known in KNOWN_REDUCTS:
        found, seconds = timed_reducts(known)
        verdicts.append(known.agrees_with(found))
        peer = f"{known.seconds} | {known.seconds / seconds:.0f}×" if known.seconds else " | "
        print(
            f"| {known.table} | {known.missing} | {len(found)} | {len(found.smallest)} | {len(found.core)} "
            f"| {'yes' if verdicts[-1] else 'NO'} | {seconds:.3f} | {peer} |"
        )
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
