"""What all our classifiers share: scikit-learn's conventions around a `RuleSet`."""

import warnings
from abc import ABCMeta, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from roughlab.arrays import Floats
from roughlab.discretize.cutting import Cutting
from roughlab.discretize.discrete_table import as_decision, as_frame
from roughlab.messages import Progress, no_progress
from roughlab.rules.prediction import Prediction, classify
from roughlab.rules.rule_set import RuleSet

ColumnCuts = Mapping[str, Cutting | Sequence[float]]


class RuleClassifier(ClassifierMixin, BaseEstimator, metaclass=ABCMeta):
    """Takes raw DataFrames or arrays with text, numbers and missing cells."""

    rules_: RuleSet

    @abstractmethod
    def _find_rules(self, X: pd.DataFrame, y: pd.Series, weights: Any, progress: Progress) -> RuleSet:
        """Learn the rules, setting the method's own fitted attributes on the way."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None, *, progress: Progress = no_progress) -> Self:
        """Find rules. A row of weight n counts as n copies."""
        frame = self._frame(X)
        validate_data(self, X, y, skip_check_array=True)
        decision = _decision(y)
        self._columns = frame.columns
        self.rules_ = self._find_rules(frame, decision, sample_weight, progress)
        self.classes_ = pd.Index(self.rules_.classes).to_numpy()
        for note in self.rules_.notes:
            warnings.warn(note, stacklevel=2)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each row, also where the rules defer or none matches."""
        return self._classify(X).labels

    def predict_proba(self, X: Any) -> Floats:
        """The smoothed class shares of each row's deciding rule, in the order of `classes_`."""
        return self._classify(X).probabilities

    def explain(self, X: Any, target: Any = None) -> pd.DataFrame:
        """For each row: its prediction, the rules that fired, whether it is only a fallback, and the
        verdict (accept, defer or reject) on its being of class `target`, by default the predicted one."""
        explained = self._classify(X).to_frame(target)
        return explained.set_axis(X.index) if isinstance(X, pd.DataFrame) else explained

    def _classify(self, X: Any) -> Prediction:
        check_is_fitted(self)
        frame = self._frame(X)
        is_named = hasattr(self, "feature_names_in_") or has_columns(frame, self._columns)
        if not (isinstance(X, pd.DataFrame) and is_named):
            validate_data(self, X, skip_check_array=True, reset=False)
            frame = frame.set_axis(self._columns, axis=1)
        return classify(self.rules_, frame)

    def _frame(self, X: Any) -> pd.DataFrame:
        if isinstance(X, pd.DataFrame):
            return X
        # Rows given as lists may mix text and numbers, which one NumPy dtype would turn all into text.
        dtype = object if isinstance(X, list | tuple) else None
        return as_frame(check_array(X, dtype=dtype, ensure_all_finite=False, estimator=self))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags


def _decision(y: Any) -> pd.Series:
    if isinstance(y, list | tuple):  # As text, a missing class would become one called "nan".
        decision = pd.Series(column_or_1d(np.array(y, object), warn=True).tolist())
    else:
        decision = as_decision(y if isinstance(y, pd.Series | pd.DataFrame) else column_or_1d(y, warn=True))
    if decision.dtype.kind == "f":
        check_classification_targets(decision.dropna().unique())
    return decision


def has_columns(frame: pd.DataFrame, columns: pd.Index) -> bool:
    """Whether labels that are not text, such as numbers, can be matched by name and not by position."""
    return bool(columns.isin(frame.columns).all())


def as_names(names: Sequence[str]) -> tuple[str, ...]:
    """A classifier's `include` or `exclude` parameter, in which one name may stand alone."""
    return (names,) if isinstance(names, str) else tuple(names)


def as_cuttings(cuts: ColumnCuts | None) -> dict[str, Cutting]:
    """A classifier's `cuts` parameter, in which a plain list stands for typed cut points."""
    return {
        name: cutting if isinstance(cutting, Cutting) else Cutting("typed", cuts=tuple(np.ravel(cutting)))
        for name, cutting in (cuts or {}).items()
    }
