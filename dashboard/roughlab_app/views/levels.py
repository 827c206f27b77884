"""The levels of a discretised table."""

import numpy as np
import pandas as pd

from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.discretize.scale import Scale
from roughlab.rules.rule import Condition
from roughlab.rules.wording import Wording

MOST_LEVELS_LISTED = 8


def level_counts(table: DiscreteTable, attribute: int, wording: Wording) -> pd.DataFrame:
    """The weight of each class (a column) at each level (a row) of one attribute."""
    scale, records = table.scales[attribute], table.records
    slots = records.codes[attribute].astype(np.intp) * records.n_classes + records.decisions
    counts = np.bincount(slots, records.weights, scale.size * records.n_classes).reshape(scale.size, -1)
    return pd.DataFrame(counts, level_texts(scale, wording), [wording.value(name) for name in table.classes])


def level_texts(scale: Scale, wording: Wording, most: int | None = None) -> list[str]:
    """What each level means, in the user's units."""
    return [wording.allowed(Condition(scale, (level,))) for level in range(scale.size)[:most]]


def scales_frame(
    table: DiscreteTable, wording: Wording, most: int | None = MOST_LEVELS_LISTED
) -> pd.DataFrame:
    """A row for each column, with its levels."""
    translate = wording.translate

    def listed(scale: Scale) -> str:
        texts = level_texts(scale, wording, most)
        return "  ·  ".join(texts + ["…"] * (scale.size > len(texts)))

    return pd.DataFrame(
        {
            translate("Column"): [wording.rename(name) for name in table.names],
            translate("Levels"): [scale.size for scale in table.scales],
            translate("Meaning"): [listed(scale) for scale in table.scales],
        }
    )
