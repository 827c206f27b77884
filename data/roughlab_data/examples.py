"""The bundled example tables, each with its roles and its credit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from roughlab.messages import N_
from roughlab.tables.table import DecisionTable
from roughlab_data import generated, recipes

TABLES = Path(__file__).parent / "tables"


@dataclass(frozen=True)
class Example:
    """`title`, `summary` and `credit` are English texts from the catalogues."""

    title: str
    summary: str
    credit: str
    load: Callable[[], DecisionTable]
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The dashboard's settings that belong to this table, such as `unit` or `translate_names`."""


@cache
def _weighted(file_name: str, decision: str, weight: str) -> DecisionTable:
    return DecisionTable(pd.read_csv(TABLES / file_name), decision, weight)


@cache
def _from_scikit_learn(name: str, decision: str) -> DecisionTable:
    from sklearn import datasets  # Slow to load, and the first page does not need it.

    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    return DecisionTable(bunch.data.assign(**{decision: bunch.target_names[bunch.target]}), decision)


_MONKS_CREDIT = N_("Generated from the definitions of Thrun and others (1991), without noise.")

# The dashboard opens on the first.
EXAMPLES = {
    "recipes": Example(
        N_("Recipes and the stomach"),
        N_("160 everyday dishes. Each nature is the weight of its ingredients, in units of 10 g."),
        N_("Model-labelled teaching data: not the paper's recipes, and not medical evidence."),
        recipes.example_table,
        recipes.SETTINGS,
    ),
    "coverage": Example(
        N_("Coverage model, worked example"),
        N_("A small weighted table on which every stage can be followed by hand."),
        N_("Made up for teaching."),
        partial(_weighted, "coverage.csv", "decision", "count"),
    ),
    "climate": Example(
        N_("Climate"),
        N_("Does solar or volcanic activity decide the temperature? Each row is weighted by its days."),
        N_("Rebuilt from the rules and entropies in the paper on rule reduction by mutual information."),
        partial(_weighted, "climate.csv", "temperature", "days"),
    ),
    "iris": Example(
        N_("Iris flowers"),
        N_("Three species, told apart by four measurements."),
        N_("E. Anderson and R. A. Fisher (1936), as bundled with scikit-learn."),
        partial(_from_scikit_learn, "iris", "species"),
    ),
    "wine": Example(
        N_("Wine"),
        N_("Three cultivars, told apart by 13 chemical measurements."),
        N_("M. Forina and others, UCI Machine Learning Repository, as bundled with scikit-learn."),
        partial(_from_scikit_learn, "wine", "cultivar"),
    ),
    "breast-cancer": Example(
        N_("Breast cancer (Wisconsin)"),
        N_("Benign or malignant, from 30 measurements of cell nuclei."),
        N_("W. Wolberg, W. Street and O. Mangasarian (1995), as bundled with scikit-learn."),
        partial(_from_scikit_learn, "breast_cancer", "diagnosis"),
    ),
    "monks-1": Example(
        N_("MONK's problem 1"),
        N_("A robot belongs if its head and body have the same shape, or its jacket is red."),
        _MONKS_CREDIT,
        partial(generated.monks, 1),
    ),
    "monks-2": Example(
        N_("MONK's problem 2"),
        N_("A robot belongs if exactly two attributes have their first value: hard to say in rules."),
        _MONKS_CREDIT,
        partial(generated.monks, 2),
    ),
    "monks-3": Example(
        N_("MONK's problem 3"),
        N_("A robot belongs if it is green with a sword, or is neither blue nor octagonal in body."),
        _MONKS_CREDIT,
        partial(generated.monks, 3),
    ),
    "tic-tac-toe": Example(
        N_("Tic-tac-toe endgames"),
        N_("Every board on which a game can end. Has x, who moves first, won?"),
        N_("Generated from the rules of the game, after D. Aha (1991)."),
        generated.tic_tac_toe,
    ),
}
FIRST_EXAMPLE = next(iter(EXAMPLES))
