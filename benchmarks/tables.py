"""The tables that benchmarks share. Each loader gives conditions and decisions."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

NOMINAL = (
    "zoo",
    "vote",
    "tic-tac-toe",
    "breast-cancer-wisconsin",
    "soybean",
    "car",
    "kr-vs-kp",
    "mushroom",
    "nursery",
)
"""The tables on which rule learners are usually compared, with every attribute read as text."""
NUMERIC = (
    "iris",
    "wine",
    "sonar",
    "glass",
    "heart-cleveland",
    "balance-scale",
    "pima-diabetes",
    "vehicle",
    "credit-g",
    "letter",
    "adult",
)
"""Tables of numbers, or of numbers and text."""
PLANTED_ATTRIBUTES = ("a0", "a1", "a2", "a3", "a4")

Table = tuple[pd.DataFrame, pd.Series]


def skip_without_data() -> None:
    """End a benchmark, with the reason, where the public tables are absent."""
    if not DATA.is_dir():
        print("Skipped: the public tables are not in ../shared/data.")
        sys.exit()


def uci(name: str) -> Table:
    return _read(DATA / "tables" / f"{name}.csv", "str" if name in NOMINAL else None)


def nsl_kdd(part: str = "KDDTrain+_20Percent", *, attack_names: bool = False) -> Table:
    """Connections, each normal or an attack. The other parts are "KDDTrain+" and "KDDTest+"."""
    X, y = _read(DATA / "nsl-kdd" / f"{part}.csv.gz", None)
    return X, y if attack_names else y.where(y == "normal", "attack")


def planted(n_rows: int, *, n_attributes: int = 20, noise: float = 0.05, seed: int = 0) -> Table:
    """Uniform attributes from 0 to 3. Three rules on the first five decide, but `noise` flips some labels."""
    random = np.random.default_rng(seed)
    a = random.integers(4, size=(n_attributes, n_rows), dtype=np.int8)
    holds = ((a[0] < 2) & (a[1] == 0)) | ((a[2] == 1) & (a[3] >= 2)) | ((a[4] == 3) & (a[0] == 3))
    flipped = random.random(n_rows) < noise
    return pd.DataFrame(a.T).add_prefix("a"), pd.Series((holds ^ flipped).astype(np.int8), name="decision")


def _read(path: Path, dtype: str | None) -> Table:
    frame = pd.read_csv(path, dtype=dtype, keep_default_na=False, na_values=[""])
    return frame.iloc[:, :-1], frame.iloc[:, -1]
