"""The values that the mutual-information method deletes."""

import numpy as np
import pandas as pd

from roughlab.exports.sheets import unused_name
from roughlab.mutual_information.reduction import Reduction
from roughlab.rules.levels import level_cells
from roughlab.rules.wording import Wording


def deletions_frame(reduction: Reduction, wording: Wording) -> pd.DataFrame:
    """A row for each record, with ✕ before each value that was deleted."""
    records, translate = reduction.records, wording.translate
    texts = [wording.cell(condition) for condition in reduction.conditions]
    both = np.array([*texts, *(f"✕ {text}" for text in texts)], object)
    names = [wording.rename(scale.name) for scale in reduction.scales]
    frame = pd.DataFrame(
        both[level_cells(records) + len(texts) * ~reduction.kept], pd.RangeIndex(1, len(records) + 1), names
    )
    extras = {
        translate("Then"): np.array([wording.value(name) for name in reduction.table.classes], object)[
            records.decisions
        ],
        translate("Cases"): records.weights,
        translate("Kind of rule"): np.where(reduction.certain, translate("certain"), translate("uncertain")),
    }
    for heading, cells in extras.items():
        frame[unused_name(heading, frame.columns)] = cells
    return frame
