"""L1 regression: the linear program of Theorem 8, solved by an interior-point method.

With residuals r = y − A·a, the least Σ|rᵢ| equals the greatest d·y over all d in [−1, 1]ᵐ with Aᵀd = 0. Any
such d proves a lower bound, so the solver can check its own answer.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from . import domain
from .domain import Floats

_ROUNDING = float(np.finfo(float).eps)
_GAP_SOUGHT = 1e-10
_GAP_ACCEPTED = 1e-8
_MAX_STEPS = 100
_BLOCK_ROWS = 2048  # a block this tall stays in the processor's cache
_SIDES = np.array([[1.0], [-1.0]])


def l1_regression(A: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Floats:
    """The coefficients a that minimise Σ weightᵢ·|Aᵢ·a − yᵢ|, or one such a if there are several.

    No intercept is added: give A a column of ones for that. Columns that are dependent up to rounding count
    as dependent.
    """
    A = domain.array("A", A, ndim=2)
    y = domain.array("y", y, rows=len(A))
    weights = domain.example_weights(weights, len(A))
    weights = weights / weights.max()
    if not weights.all():
        A, y, weights = A[weights > 0], y[weights > 0], weights[weights > 0]

    # A weight only stretches its row. Then each column, and y, is measured in units of its largest entry.
    A, y = np.multiply(A, weights[:, None], order="F"), y * weights
    units, y_unit = np.maximum(A.max(axis=0), -A.min(axis=0)), np.abs(y).max()
    if y_unit == 0 or not units.any():
        return np.zeros(A.shape[1])
    units[units == 0] = 1
    A /= units
    y /= y_unit
    basis = _orthonormalising(A, tolerance=8 * _ROUNDING * max(A.shape[1], len(A) ** 0.5))
    Q = (basis.T @ A.T).T

    c, d = _interior_point(Q, y)
    if not _gap_is_closed(Q, y, c, d):
        c = _highs(Q, y)
    with np.errstate(over="ignore"):
        a = basis @ c * y_unit / units
    if not np.isfinite(a).all():
        raise ValueError("The coefficients are too large for floating point: rescale y or the columns of A.")
    return a


def _orthonormalising(A: Floats, tolerance: float) -> Floats:
    """A matrix B such that A·B has orthonormal columns. It drops directions that A shrinks to tolerance."""
    if len(A) >= A.shape[1]:
        squares, directions = np.linalg.eigh(A.T @ A)
        if squares[0] > 1e-10 * squares[-1]:  # AᵀA is quick, but loses twice as many digits as QR
            return directions / np.sqrt(squares)
    _, stretches, directions = np.linalg.svd(np.linalg.qr(A, mode="r"), full_matrices=False)
    kept = stretches > tolerance * stretches[0]
    return directions[kept].T / stretches[kept]


def _interior_point(Q: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Coefficients c and a dual point d, by Mehrotra's predictor–corrector method.

    The residual is parts[0] − parts[1], and the room that d has left is 1 − d and 1 + d. All four stay
    positive, and at the optimum each part times its room is 0.
    """
    c = y @ Q
    residual = y - Q @ c
    # Outlying rows swing furthest as c moves. Starting them further from 0 saves up to a third of the steps.
    reach = 1 + np.einsum("ij,ij->i", Q, Q) * len(Q) / Q.shape[1]
    parts = np.maximum(_SIDES * residual, 0) + np.abs(residual).mean() * reach / 2
    room = np.ones_like(parts)
    d = np.zeros_like(y)
    smallest = np.abs(y[y != 0]).min()
    for _ in range(_MAX_STEPS):
        gap, fitted = np.vdot(parts, room), np.abs(y - residual).sum()
        # The fitted values set the scale when one wild y would otherwise hide everything else.
        if gap <= _GAP_SOUGHT * min(np.abs(residual).sum(), fitted + smallest) + _ROUNDING * fitted:
            break
        ratio = parts / room
        pull = 1 / (ratio[0] + ratio[1])
        factor, failed = linalg.lapack.dpotrf(_weighted_gram(Q, pull))
        if failed:
            break
        aim = np.zeros_like(parts)
        for predicting in (True, False):
            wanted = residual - aim[0] + aim[1]
            c_step = linalg.lapack.dpotrs(factor, (pull * wanted + d) @ Q)[0]
            d_step = pull * (wanted - Q @ c_step)
            room_step = -_SIDES * d_step
            parts_step = aim - parts - ratio * room_step
            primal, dual = _step_length(parts, parts_step), _step_length(room, room_step)
            if predicting:
                progress = np.vdot(parts + primal * parts_step, room + dual * room_step) / gap
                aim = (progress**3 * gap / parts.size - parts_step * room_step) / room
        c += primal * c_step
        residual = y - Q @ c
        parts += primal * parts_step
        d += dual * d_step
        room += dual * room_step
    return c, d


def _weighted_gram(Q: Floats, weights: Floats) -> Floats:
    """Qᵀ·diag(weights)·Q, which is most of the work."""
    roots = np.sqrt(weights)[:, None]
    gram = np.zeros((Q.shape[1], Q.shape[1]))
    for start in range(0, len(Q), _BLOCK_ROWS):
        block = Q[start : start + _BLOCK_ROWS] * roots[start : start + _BLOCK_ROWS]
        gram += block.T @ block
    # When many fits tie, the matrix tends to a singular one; this keeps rounding from making it indefinite.
    return gram + np.diag(gram.diagonal() * 8 * _ROUNDING)


def _step_length(positive: Floats, step: Floats) -> float:
    """The whole step, or as much of it as keeps every entry positive."""
    return 1 / max(1.0, -(step / positive).min() / 0.9995)


def _gap_is_closed(Q: Floats, y: Floats, c: Floats, d: Floats) -> bool:
    """Whether d proves that no coefficients do noticeably better than c."""
    residual, d = y - Q @ c, np.clip(d, -1, 1)
    cost = np.abs(residual).sum()
    # Rounding leaves Qᵀd short of 0. The best c is within 2·cost of ours, which bounds the harm.
    lower_bound = d @ residual - 2 * cost * np.linalg.norm(d @ Q)
    return bool(cost - max(lower_bound, 0) <= _GAP_ACCEPTED * cost + 64 * _ROUNDING * np.abs(y).sum())


def _highs(Q: Floats, y: Floats) -> Floats:
    """The slow and sure way: HiGHS solves the dual, whose multipliers are the coefficients."""
    from scipy.optimize import linprog  # slow to import, and seldom needed

    tolerances = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
    result = linprog(-y, A_eq=Q.T, b_eq=np.zeros(Q.shape[1]), bounds=(-1, 1), options=tolerances)
    if not result.success:
        raise ArithmeticError(f"The L1 linear program could not be solved: {result.message}")
    return -result.eqlin.marginals
