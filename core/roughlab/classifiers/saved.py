"""A classifier that was loaded from a file."""

from collections.abc import Sequence
from typing import Any, Self

import pandas as pd

from roughlab.classifiers.base import RuleClassifier, has_columns
from roughlab.messages import Progress, RoughLabError
from roughlab.rules.prediction import Prediction, classify
from roughlab.rules.rule_set import RuleSet


class SavedClassifier(RuleClassifier):
    """What `load_model` returns. It predicts and explains, but cannot be fitted again."""

    @classmethod
    def of(cls, rules: RuleSet, columns: Sequence[Any] | None) -> Self:
        """`columns` are those of the training table in their order, if they are known."""
        model = cls()
        model.rules_, model.classes_ = rules, pd.Index(rules.classes).to_numpy()
        model._columns = None if columns is None else pd.Index(columns)
        return model

    def _find_rules(self, X: pd.DataFrame, y: pd.Series, weights: Any, progress: Progress) -> RuleSet:
        raise RoughLabError(
            "saved_not_fitted", "A loaded model cannot be fitted again. Fit a new classifier."
        )

    def _classify(self, X: Any) -> Prediction:
        frame = self._frame(X)
        is_named = isinstance(X, pd.DataFrame) and any(isinstance(name, str) for name in X.columns)
        if self._columns is not None and not (is_named or (frame is X and has_columns(frame, self._columns))):
            if frame.shape[1] != len(self._columns):
                raise RoughLabError(
                    "column_count",
                    "The model was fitted on {fitted} columns, but these cases have {given}.",
                    fitted=len(self._columns),
                    given=frame.shape[1],
                )
            frame = frame.set_axis(self._columns, axis=1)
        return classify(self.rules_, frame)
