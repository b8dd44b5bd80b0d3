import re

import numpy as np
import pytest

from agnostic_helpers import L1PolynomialClassifier
from agnostic_helpers.theory.noisy_plane import NoisyPlane
from agnostic_helpers.views import l1_explorers
from agnostic_helpers.views.l1 import plot_boundaries
from agnostic_helpers.views.picture import new_figure


def test_moving_the_threshold_does_not_solve_the_program_again(monkeypatch):
    solve, solved = l1_explorers.l1_regression, []
    monkeypatch.setattr(l1_explorers, "l1_regression", lambda A, y: solved.append(A.shape) or solve(A, y))
    l1_explorers._learn.cache_clear()
    explorer = l1_explorers.learner_explorer()
    pictures = {explorer.render(t=t) for t in (-0.5, 0.5)}
    explorer.controls["t"].value = 0.3
    assert explorer.error is None
    assert len(pictures) == 2
    assert solved == [(500, 10)]
    explorer.controls["degree"].value = 4
    assert solved == [(500, 10), (500, 15)]


def test_the_learners_reading_agrees_with_the_classifier():
    D = NoisyPlane("one far side", 0.1)
    X, y = D.sample(500, seed=0)
    model = L1PolynomialClassifier(3).fit(X, y)

    def labels(points):
        return np.where(model.decision_function(points) + model.threshold_ >= 0.4, 1, -1)

    reading = l1_explorers.learner_explorer().frame(noise=D.noise, t=0.4).reading
    expected = [
        np.mean(labels(X) != y),
        D.error(labels(D.nodes)),
        1 - model.score(X, y),
        model.objective_ / 2,
    ]
    assert list(map(float, re.findall(r"\d\.\d{3}", reading))) == pytest.approx(expected, abs=6e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_line_goes_flat_near_a_quarter_of_positive_labels(seed):
    explorer = l1_explorers.line_explorer()
    assert "is not constant" in explorer.frame(theta=0.5, seed=seed).reading
    assert "is constant" in explorer.frame(theta=0.9, seed=seed).reading


def test_a_drawn_boundary_is_where_the_score_meets_the_threshold():
    _, (ax,) = new_figure()
    plot_boundaries(ax, {"L2": (np.array([0.5, 2.0, -1.0]), 0.2)})
    assert 0.5 + ax.lines[-1].get_xydata() @ [2, -1] == pytest.approx(0.2)
