"""Theorem 8's learner as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from . import domain
from .domain import Floats
from .hermite import hermite_features
from .l1 import l1_regression
from .threshold import TIE, best_threshold

MAX_EXAMPLES = 1_000_000
MAX_WORK = 10**10  # multiplications in each of the solver's 10 to 30 steps
_BLOCK_ENTRIES = 10**6  # predictions are made a block at a time, so that any number of them fit in memory


class L1PolynomialClassifier(ClassifierMixin, BaseEstimator):
    """Fit a polynomial to two labels by L1 regression, then cut it at the threshold with the fewest mistakes.

    The features are standardised first, so their units do not matter. After `fit`, `coef_` holds the
    coefficients of the Hermite features, `threshold_` the cut, and `objective_` the mean absolute residual J,
    with `classes_[0]` as −1 and `classes_[1]` as +1. The training error is at most J/2. If a constant label
    is best, `coef_` is zero.
    """

    def __init__(self, degree: int = 3) -> None:
        self.degree = degree

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        degree = domain.count("degree", self.degree)
        _refuse_mixed_labels(y)
        _refuse_text_and_dates(X)
        points, labels = validate_data(self, X, y, dtype=np.float64)
        domain.within_limit("The fit", len(points), MAX_EXAMPLES, "examples")
        classes = _two_classes(labels)
        signs = np.where(labels == classes[1], 1, -1)

        scaling = _standardising(points)
        features = _features(points, scaling, degree)
        m, size = features.shape
        job = f"Fitting {size:,} features to {m:,} examples"
        domain.within_limit(job, m * size * min(m, size), MAX_WORK, "multiplications a step")
        directions = _real_directions(features)
        coefficients = directions @ l1_regression(features @ directions, signs)
        scores = features @ coefficients
        threshold = best_threshold(scores, signs)
        if np.isinf(threshold):
            coefficients, threshold = np.zeros(size), float(np.sign(threshold))

        self.classes_, self._scaling, self._degree = classes, scaling, degree
        self.coef_, self.objective_ = coefficients, float(np.abs(scores - signs).mean())
        # A new point can fall exactly midway. The nudge gives it sign(0) = +1, whichever way it was rounded.
        self.threshold_ = threshold - TIE / 4
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The polynomial minus the threshold: positive where the prediction is `classes_[1]`."""
        check_is_fitted(self, "coef_")
        _refuse_text_and_dates(X)
        points = validate_data(self, X, dtype=np.float64, reset=False)
        rows = _BLOCK_ENTRIES // len(self.coef_)
        blocks = np.split(points, range(rows, len(points), rows))
        scores = [_features(block, self._scaling, self._degree) @ self.coef_ for block in blocks]
        return np.concatenate(scores) - self.threshold_

    def predict(self, X: ArrayLike) -> NDArray:
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the labels that are predicted correctly."""
        check_is_fitted(self, "coef_")
        if self.classes_.dtype.kind != "f" or type_of_target(self.classes_) != "continuous":
            return float(super().score(X, y, sample_weight))
        predicted = self.predict(X)  # scikit-learn would take labels such as 0.5 and 2.5 for a regression
        right = predicted == domain.array("y", y, rows=len(predicted))
        return float(
            np.average(right, weights=domain.example_weights(sample_weight, len(right), "sample_weight"))
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _refuse_mixed_labels(y: ArrayLike) -> None:
    """A blank cell among text labels is the usual cause, and scikit-learn's own errors do not name y."""
    try:
        np.unique(
            np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
        )  # or NaN becomes "nan"
    except TypeError:
        raise ValueError(
            "y mixes labels of different types, or has missing ones. Drop or fill in missing values first."
        ) from None


def _refuse_text_and_dates(X: Any) -> None:
    """Name the column of a DataFrame that does not hold numbers, which scikit-learn's own errors do not."""
    if hasattr(X, "iloc") and X.ndim == 2:
        for name, column in X.items():
            if column.dtype.kind not in "biuf":
                domain.array(f"X[{name!r}]", column.tolist())


def _two_classes(y: NDArray) -> NDArray:
    classes = np.unique(y)
    if len(classes) == 1:
        raise ValueError(f"y must hold two labels, but it has only one class, {domain.shown(classes[0])}.")
    if len(classes) > 2:
        check_classification_targets(y)  # has its own message for a continuous y
        raise ValueError(
            f"Only binary classification is supported, but y has {len(classes):,} labels: "
            f"{domain.shown(classes.tolist())}. Pass y == one_label, or use OneVsRestClassifier."
        )
    return classes


def _standardising(X: Floats) -> tuple[Floats, Floats, Floats]:
    """Each column's unit, and in that unit its mean and spread. The unit keeps squares from overflowing."""
    unit = np.abs(X).max(axis=0)
    unit[unit == 0] = 1
    mean, spread = (X / unit).mean(axis=0), (X / unit).std(axis=0)
    spread[np.ptp(X / unit, axis=0) < 1e-14] = np.inf  # a constant column says nothing, now or later
    return unit, mean, spread


def _features(X: Floats, scaling: tuple[Floats, Floats, Floats], degree: int) -> Floats:
    unit, mean, spread = scaling
    return hermite_features((X / unit - mean) / spread, degree)


def _real_directions(features: Floats) -> Floats:
    """The combinations of features that are more than rounding, which differs from one unit to another."""
    sizes = np.maximum(1, np.abs(features).max(axis=0))
    _, stretches, directions = np.linalg.svd(np.linalg.qr(features / sizes, mode="r"), full_matrices=False)
    return (directions[stretches > 1e-9 * stretches[0]] / sizes).T
