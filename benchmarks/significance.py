"""How often rules look established when the labels are shuffled, and how many do when they are real."""

import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks import tables
from roughlab.discretize.cutting import Cutting
from roughlab.evaluation.validation import cross_validate
from roughlab.methods import METHODS, find_rules
from roughlab.options import Options
from roughlab.review.evidence import ERROR_RATE, Evidence, Weigher
from roughlab.review.measure import Cases
from roughlab.rules.rule_set import RuleSet
from roughlab.tables.table import DecisionTable
from roughlab_data.examples import EXAMPLES

MOST_SHUFFLES, FEWEST_SHUFFLES = 200, 5
SECONDS_FOR_EACH = 2.0
SEARCHES = {name: Options(name) for name in METHODS} | {
    "checked, MDLP cuts": Options(cutting=Cutting("mdlp"))
}


def samples() -> Iterator[tuple[str, tables.Table]]:
    recipes = EXAMPLES["recipes"].load()
    yield "recipes (model-labelled)", (recipes.conditions, recipes.decision)
    medicinal = pd.read_csv(tables.DATA / "food" / "decision_table_medicinal.csv")
    medicinal = medicinal.query("complete == 1 and duplicate_name == 0")
    natures = medicinal[[f"{nature}_g" for nature in ("cold", "cool", "neutral", "warm", "hot")]]
    for label in ("narrow", "broad"):
        yield f"medicinal, {label} label", (natures, medicinal[f"stomach_{label}_model_labelled"])
    for name in ("vote", "iris"):
        yield name, tables.uci(name)


def weighed(X: pd.DataFrame, y: np.ndarray, options: Options) -> tuple[RuleSet, Evidence]:
    table = DecisionTable(X.assign(decision=y), "decision")
    rules = find_rules(X, table.decision, None, options)
    return rules, Weigher(Cases(table, options.discretize(X, table.decision))).weigh(rules)


def shuffled(X: pd.DataFrame, y: pd.Series, options: Options) -> np.ndarray:
    """For each shuffle, whether any rule passes with the correction, and without."""
    random, passes, end = np.random.default_rng(0), [], time.process_time() + SECONDS_FOR_EACH
    while len(passes) < FEWEST_SHUFFLES or (len(passes) < MOST_SHUFFLES and time.process_time() < end):
        evidence = weighed(X, random.permutation(y), options)[1]
        passes.append((evidence.established.any(), (evidence.uncorrected_p <= ERROR_RATE).any()))
    return np.array(passes)


def main() -> None:
    tables.skip_without_data()
    print(
        "| Table | Search | Real labels: established rules | Beats the majority class "
        "| Shuffles with an established rule | The same, uncorrected |\n|---|---|---|---|---|---|"
    )
    every = []
    for name, (X, y) in samples():
        for search, options in SEARCHES.items():
            rules, evidence = weighed(X, y.to_numpy(), options)
            beats = cross_validate(X, y, None, options)[options.method].beats_majority
            every.append(passes := shuffled(X, y, options))
            print(
                f"| {name} | {search} | {evidence.established.sum()} of {len(rules)} "
                f"| {'yes' if beats else 'no'} | {passes[:, 0].sum()} of {len(passes)} "
                f"| {passes[:, 1].mean():.0%} |",
                flush=True,
            )
    corrected, uncorrected = np.concatenate(every).T
    print(
        f"\nIn all, {corrected.sum()} of {len(corrected):,} shuffles ({corrected.mean():.2%}) gave an "
        f"established rule; the stated error rate is {ERROR_RATE:.0%}. "
        f"Uncorrected, {uncorrected.mean():.0%} would have."
    )


if __name__ == "__main__":
    main()
