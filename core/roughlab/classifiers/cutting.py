"""The parameters shared by classifiers that cut their measurements before they look for rules."""

from collections.abc import Sequence

from roughlab.classifiers.base import ColumnCuts, RuleClassifier, as_cuttings, as_names
from roughlab.discretize.cutting import Cutting
from roughlab.options import Options


class CuttingClassifier(RuleClassifier):
    """
    Parameters
    ----------
    discretizer : {"robust", "kmeans", "width", "frequency", "mdlp", "levels"}, default="robust"
        How measurements are cut.
    levels : int, default=3
        The number of intervals.
    cuts : mapping, optional
        For some columns, a list of cut points or a `Cutting` of their own.
    missing : {"value", "drop", "fill"}, default="value"
        A missing cell is a value of its own, drops its training row, or counts as the mode or median.
    exclude : sequence of str
        Columns that no rule may use.
    """

    def __init__(
        self,
        *,
        discretizer: str = "robust",
        levels: int = 3,
        cuts: ColumnCuts | None = None,
        missing: str = "value",
        exclude: Sequence[str] = (),
    ) -> None:
        self.discretizer = discretizer
        self.levels = levels
        self.cuts = cuts
        self.missing = missing
        self.exclude = exclude

    def _options(self) -> Options:
        return Options(
            cutting=Cutting(self.discretizer, self.levels),
            columns=as_cuttings(self.cuts),
            missing=self.missing,
            exclude=as_names(self.exclude),
        )
