"""Exact minimisation of mistakes on a line and in the plane, by sorting and sweeping.

Each point carries a non-zero vote: its sign is the label, and its size is the price of getting it wrong.

Rounding can bend three collinear points into a thin triangle, which a line could cut in ways that no one
meant. So in the plane each point stands for a tiny box, as wide as its rounding error, and is right only
if the whole box is. That also leaves room for the rounding in w·x + w0 itself.
"""

import time
from collections.abc import Iterator

import numpy as np

from . import domain
from .domain import Floats

MAX_PLANAR_POINTS = 20_000
_BLOCK = 2**15  # pairs of points compared at once
_OWN_ROUNDING = 3 * np.finfo(np.float64).eps  # relative to the coordinate
_INHERITED_ROUNDING = 2.0**-45  # relative to the feature's spread: 0.1 * 3 - 0.3 is not quite 0
_FEWEST_BOXES = 500  # that must fit across a feature's range, or they would hide real differences


def best_on_line(x: Floats, votes: Floats, rounding: Floats | float = 0.0) -> tuple[float, float]:
    """The best (w, w0) for points on a line, with w one of −1, 0 and +1."""
    least, w, w0 = min((-votes[votes < 0].sum(), 0.0, 1.0), (votes[votes > 0].sum(), 0.0, -1.0))
    for sign in (1.0, -1.0):
        scores = sign * x - np.sign(votes) * rounding
        cost, below, above = _cheapest_gap(scores, -votes, start=-np.inf)
        if cost < least and np.isfinite([below, above]).all():
            middle = below / 2 + above / 2
            least, w, w0 = cost, sign, -float(middle if middle > below else above)
    return w, w0


def best_in_plane(points: Floats, votes: Floats, time_limit: float) -> tuple[Floats, float]:
    """The best (w, w0) for points in the plane, in O(m² log m) time and O(m) memory.

    A best line can slide until it touches a positive point, the pivot. So turn a line about each pivot.
    """
    domain.within_limit("The exact search in the plane", len(points), MAX_PLANAR_POINTS, "distinct points")
    deadline = time.monotonic() + time_limit
    units = _units(points)
    rounding = _rounding(points, units)
    # Swapping the labels keeps the same best line, so the rarer label may serve as the positive one.
    turned = votes if (votes > 0).mean() <= 0.5 else -votes

    # Four reflections of the plane, so that each need only try normals that point up and to the right.
    mirrors = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
    to_worst_corner = -np.sign(turned)[:, None] * rounding
    planes = [_Plane((points * mirror + to_worst_corner) / units, turned) for mirror in mirrors]
    pivots = sorted((cost, k, pivot) for k, plane in enumerate(planes) for cost, pivot in plane.pivots())

    least, normal = np.inf, np.ones(2)
    for settled, k, pivot in pivots:
        if settled >= least:
            break
        if time.monotonic() > deadline:
            raise TimeoutError(
                f"The search over {len(points):,} points in the plane did not end within "
                f"time_limit = {time_limit:g} seconds. Allow more time, or use fewer points."
            )
        cost, slope = planes[k].turn_about(pivot)
        if settled + cost < least:
            least, normal = settled + cost, mirrors[k] * [slope, 1.0]
    normal = normal / units
    sign, w0 = best_on_line(points @ normal, votes, rounding @ np.abs(normal) / 2)
    return sign * normal, w0


class _Plane:
    """The halfplanes s·(x − a) + (y − b) ≥ 0, for s > 0 and a positive point (a, b), the pivot."""

    def __init__(self, points: Floats, votes: Floats) -> None:
        order = np.lexsort(points.T[::-1])
        self.x, self.y, self.votes = points[order, 0], points[order, 1], votes[order]

    def pivots(self) -> Iterator[tuple[float, int]]:
        """Each pivot, after the cost that no s changes: that of its lower left and upper right."""
        positive, negative = np.flatnonzero(self.votes > 0), np.flatnonzero(self.votes < 0)
        for block in np.array_split(positive[:, None], 1 + len(positive) * len(self.y) // _BLOCK):
            left_out = (positive < block) & (self.y[positive] <= self.y[block])
            let_in = (negative > block) & (self.y[negative] >= self.y[block])
            costs = left_out @ self.votes[positive] - let_in @ self.votes[negative]
            yield from zip(costs.tolist(), block.ravel().tolist(), strict=True)

    def turn_about(self, pivot: int) -> tuple[float, float]:
        """The least cost of the other points, which the line passes as s grows; and an s that has it."""
        x, y = self.x, self.y
        passed = np.concatenate([y[:pivot] > y[pivot], y[pivot:] < y[pivot]]).nonzero()[0]
        dx = x[passed] - x[pivot]
        cost, low, high = _cheapest_gap((y[pivot] - y[passed]) / dx, np.sign(dx) * self.votes[passed], 0.0)
        return cost, (low + min(high, 2 * low + 2)) / 2


def _cheapest_gap(events: Floats, gains: Floats, start: float) -> tuple[float, float, float]:
    """Sweep up from `start`, and return the least cost between two events, with the ends of that gap.

    A point with a positive gain costs that much until its event; one with a negative gain, from then on.
    The two are summed apart, so that a huge weight cannot swallow the small ones.
    """
    order = events.argsort()
    ends, gains = np.concatenate([[start], events[order], [np.inf]]), gains[order]
    costs = np.zeros(len(events) + 1)
    costs[1:] = np.maximum(-gains, 0).cumsum()
    costs[:-1] += np.maximum(gains[::-1], 0).cumsum()[::-1]
    costs[ends[:-1] == ends[1:]] = np.inf
    gap = costs.argmin()
    return costs[gap], ends[gap], ends[gap + 1]


def _units(points: Floats) -> Floats:
    """For each feature, a power of two near its typical spread. Dividing by it is exact."""
    halves = [np.unique(column) / 2 for column in points.T]
    spreads = [np.quantile(np.abs(half - half[len(half) // 2]), 0.5, method="higher") for half in halves]
    return np.ldexp(1.0, np.frexp(spreads)[1])


def _rounding(points: Floats, units: Floats) -> Floats:
    """How far each coordinate may lie from the number that was meant."""
    rounding = _OWN_ROUNDING * np.abs(points) + _INHERITED_ROUNDING * units
    for column, radius in zip(points.T, rounding.max(axis=0), strict=True):
        if column.max() / 2 - column.min() / 2 < _FEWEST_BOXES * radius / 2:
            raise ValueError(
                f"A column of X runs only from {float(column.min())} to {float(column.max())}, so rounding "
                "in w·x + w0 would hide its differences. Subtract the offset first: X - X.min(axis=0)."
            )
    return rounding
