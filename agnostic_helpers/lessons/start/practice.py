"""The check for the first exercise, in notebook 00."""

from collections.abc import Iterator

import numpy as np

from agnostic_helpers.kit import Case, Exercise


def _cases() -> Iterator[Case]:
    yield {"predictions": np.array([1, 0, 1]), "labels": np.array([1, 1, 0])}
    rng = np.random.default_rng(0)
    for m in range(1, 20):
        yield {"predictions": rng.integers(2, size=m), "labels": rng.integers(2, size=m)}


check_training_error = Exercise(
    cases=_cases,
    solve=lambda predictions, labels: np.mean(predictions != labels),
    misconceptions={
        "That is the number of mistakes. Divide it by the number of examples.": (
            lambda predictions, labels: np.sum(predictions != labels)
        ),
        "That is the accuracy: the share of places where the two agree.": (
            lambda predictions, labels: np.mean(predictions == labels)
        ),
    },
)
