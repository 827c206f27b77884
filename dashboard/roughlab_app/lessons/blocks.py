"""The blocks of a small table, each with its rows and its region."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from roughlab.discretize.discrete_table import DiscreteTable
from roughlab.roughset.partition import tally
from roughlab.roughset.thresholds import exceeds, reaches
from roughlab.rules.wording import Wording


def block_frame(
    table: DiscreteTable, attributes: Sequence[int], target: int, wording: Wording
) -> pd.DataFrame:
    """A row for each block, by rising `share` of the class `target`. `top` is its commonest class's share."""
    counts = tally(table.rows, attributes)
    blocks, rows = counts.blocks, table.rows
    own = blocks.sum(rows.weights * (rows.decisions == target))
    frame = pd.DataFrame(
        {
            "values": [
                " ".join(wording.value(table.scales[a].values[rows.codes[a, row]]) for a in attributes) or "U"
                for row in blocks.representatives
            ],
            "rows": [(table.positions[blocks.labels == block] + 1).tolist() for block in range(blocks.count)],
            "own": own,
            "weight": counts.block_weights,
            "share": own / counts.block_weights,
            "top": counts.top_share,
        }
    )
    return frame.sort_values("share", kind="stable", ignore_index=True)


def with_regions(blocks: pd.DataFrame, alpha: float, beta: float) -> pd.DataFrame:
    """`region` is 0 for the positive region, 1 for the boundary and 2 for the negative region."""
    shares = blocks["share"]
    return blocks.assign(region=np.select([reaches(shares, alpha), exceeds(shares, beta)], [0, 1], 2))
