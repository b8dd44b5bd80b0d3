"""The planar sweep of `halfspace_erm`, beside the textbook mixed-integer program for the same points."""

from collections.abc import Iterator

import numpy as np
from scipy import optimize

from agnostic_helpers import halfspace_erm
from agnostic_helpers.theory._halfspace_milp import _silenced
from agnostic_helpers.theory.domain import Floats, Ints

from .measuring import Row, peak_bytes, seconds


def noisy_sample(m: int, noise: float) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, 2))
    return X, np.where((X @ [0.6, 0.8] > 0.2) ^ (rng.random(m) < noise), 1, -1)


def milp_mistakes(X: Floats, y: Ints, margin: float = 1e-3) -> int:
    """Least Σzᵢ with yᵢ(w·xᵢ + w0) + Mᵢzᵢ ≥ margin and every coefficient in [−1, 1]."""
    rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    switches = np.arange(3 + len(y)) >= 3
    excused = np.hstack([rows, np.diag(np.abs(rows).sum(axis=1) + margin)])
    with _silenced():
        result = optimize.milp(
            switches.astype(float),
            integrality=switches,
            bounds=optimize.Bounds(np.where(switches, 0, -1), 1),
            constraints=optimize.LinearConstraint(excused, lb=margin),
        )
    return round(result.fun)


def sweep_seconds(m: int, noise: float, repeats: int) -> float:
    X, y = noisy_sample(m, noise)
    return seconds(lambda: halfspace_erm(X, y), repeats)


def rows() -> Iterator[Row]:
    X, y = noisy_sample(200, 0.1)
    ours, theirs = int((halfspace_erm(X, y).predict(X) != y).sum()), []
    peer, sweep = seconds(lambda: theirs.append(milp_mistakes(X, y)), 1), sweep_seconds(200, 0.1, 9)
    yield Row(
        "`halfspace_erm`, 200 points in the plane, 10% noise",
        f"{peer / sweep:,.0f}× a MILP ({1000 * sweep:.1f} ms, {ours} mistakes; {peer:.1f} s, {theirs[0]})",
        "200×, with no more mistakes",
        peer / sweep >= 200 and ours <= theirs[0],
    )
    noisy, worst = sweep_seconds(3000, 0.1, 3), sweep_seconds(3000, 0.5, 3)
    yield Row(
        "The same, 3,000 points",
        f"{noisy:.2f} s; {worst:.2f} s with random labels, where no pivot can be skipped",
        "about a second (under 1.5 s)",
        worst < 1.5,
    )
    growth = sweep_seconds(12_000, 0.5, 1) / worst
    yield Row("Random labels, 4× the points", f"{growth:.1f}× the time", "m² log m: 19×", growth <= 19)
    X, y = noisy_sample(3000, 0.1)
    each = peak_bytes(lambda: halfspace_erm(X, y)) / len(y)
    yield Row("Memory at 3,000 points", f"{each:.0f} bytes a point", "O(m): under 1,000", each < 1000)
