import numpy as np
import pandas as pd
import pytest

from roughlab_app.widgets.grid import filtered

FRAME = pd.DataFrame(
    {"size": [1.0, 11.0, np.nan], "a=b": ["Red", "dark red", None], "mark": ["*", "?", "(x"]}
)


@pytest.mark.parametrize(
    ("wanted", "rows"),
    [
        ("", [0, 1, 2]),
        (" RED ", [0, 1]),
        ("size=1", [0]),
        ("size = 11", [1]),
        ("size=", [2]),
        ("mark=*", [0]),
        ("(", [2]),
        ("nan", []),
    ],
)
def test_the_filter_takes_text_literally(wanted, rows):
    assert list(filtered(FRAME, wanted).index) == rows
