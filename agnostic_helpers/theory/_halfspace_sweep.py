"""Exact minimisation of mistakes on a line and in the plane, by sorting and sweeping.

Each point carries a non-zero vote: its sign is the label, and its size is the price of getting it wrong.

Rounding can bend three collinear points into a thin triangle, which a line could cut in ways that no one
meant. So in the plane each point stands for a tiny box, as wide as its rounding error, and is right only
if the whole box is. That also leaves room for the rounding in w·x + w0 itself.
"""

import itertools
import time

import numpy as np

from . import domain
from .domain import Floats

MAX_PLANAR_POINTS = 20_000
_BLOCK = 2**15  # pairs of points handled at once, few enough to stay in the processor's cache
_OWN_ROUNDING = 3 * np.finfo(np.float64).eps  # relative to the coordinate
_INHERITED_ROUNDING = 2.0**-45  # relative to the feature's spread: 0.1 * 3 - 0.3 is not quite 0
_FEWEST_BOXES = 500  # that must fit across a feature's range, or they would hide real differences


def best_on_line(x: Floats, votes: Floats, rounding: Floats | float = 0.0) -> tuple[float, float]:
    """The best (w, w0) for points on a line, with w one of −1, 0 and +1."""
    cost_of_plus, cost_of_minus = np.maximum(-votes, 0), np.maximum(votes, 0)
    least, w, w0 = min((cost_of_plus.sum(), 0.0, 1.0), (cost_of_minus.sum(), 0.0, -1.0))
    for sign in (1.0, -1.0):
        scores = sign * x - np.sign(votes) * rounding
        ends, costs = _sweep(scores[None], cost_of_plus[None], cost_of_minus[None], start=-np.inf)
        gap = costs[0].argmin()
        below, above = ends[0, gap : gap + 2]
        if costs[0, gap] < least and 0 < gap < len(x):
            middle = below / 2 + above / 2
            least, w, w0 = costs[0, gap], sign, -float(middle if middle > below else above)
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
    pivots = np.flatnonzero(turned > 0)
    step = max(1, _BLOCK // len(points))

    least, normal = np.inf, np.ones(2)
    for quadrant in itertools.product((1, -1), repeat=2):
        worst_corners = (points * quadrant - np.sign(turned)[:, None] * rounding) / units
        for first in range(0, len(pivots), step):
            cost, slope = _turn_about(pivots[first : first + step], worst_corners, turned, least)
            if cost < least:
                least, normal = cost, np.array([slope, 1.0]) * quadrant
            if time.monotonic() > deadline:
                raise TimeoutError(
                    f"The search over {len(points):,} points in the plane did not end within "
                    f"time_limit = {time_limit:g} seconds. Allow more time, or use fewer points."
                )
    normal = normal / units
    sign, w0 = best_on_line(points @ normal, votes, rounding @ np.abs(normal) / 2)
    return sign * normal, w0


def _turn_about(pivots: domain.Ints, points: Floats, votes: Floats, to_beat: float) -> tuple[float, float]:
    """The least cost of s·dx + dy ≥ 0 over s > 0, with (dx, dy) measured from one of the pivots; and that s."""
    dx, dy = (column - column[pivots, None] for column in points.T.copy())
    always_inside = (dx >= 0) & (dy >= 0)
    always_outside = (dx <= 0) & (dy <= 0) & ~always_inside
    settled = always_inside @ np.maximum(-votes, 0) + always_outside @ np.maximum(votes, 0)
    hopeful = settled < to_beat
    if not hopeful.any():
        return np.inf, 1.0

    dx, dy, crosses = dx[hopeful], dy[hopeful], ~(always_inside | always_outside)[hopeful]
    with np.errstate(all="ignore"):
        crossings = np.abs(dy / dx)
    crossings[~crosses] = np.inf
    gain = np.sign(dx) * votes * crosses  # what the cost falls by as the line passes the point
    ends, costs = _sweep(crossings, np.maximum(gain, 0), np.maximum(-gain, 0), start=0.0)
    costs += settled[hopeful, None]
    row, gap = np.unravel_index(costs.argmin(), costs.shape)
    low, high = ends[row, gap], ends[row, gap + 1]
    return costs[row, gap], (low + min(high, 2 * low + 2)) / 2


def _sweep(events: Floats, before: Floats, after: Floats, start: float) -> tuple[Floats, Floats]:
    """For each row, the ends of the gaps between its events, and the total cost within each gap.

    A point costs `before` until its event and `after` from then on. A gap of no width costs infinity.
    Nothing is subtracted, so a huge weight cannot swallow the small ones.
    """
    rows, size = events.shape
    order = events.argsort(axis=1) + size * np.arange(rows)[:, None]
    ends = np.hstack([np.full((rows, 1), start), events.take(order), np.full((rows, 1), np.inf)])
    costs = np.zeros((rows, size + 1))
    np.cumsum(after.take(order), axis=1, out=costs[:, 1:])
    costs[:, :-1] += np.cumsum(before.take(order)[:, ::-1], axis=1)[:, ::-1]
    costs[ends[:, :-1] == ends[:, 1:]] = np.inf
    return ends, costs


def _units(points: Floats) -> Floats:
    """For each feature, a power of two near its typical spread. Dividing by it is exact."""
    halves = [np.unique(column) / 2 for column in points.T]
    spreads = [np.quantile(np.abs(half - half[len(half) // 2]), 0.5, method="higher") for half in halves]
    return np.ldexp(1.0, np.frexp(spreads)[1])


def _rounding(points: Floats, units: Floats) -> Floats:
    """How far each coordinate may lie from the number that was meant."""
    rounding = _OWN_ROUNDING * np.abs(points) + _INHERITED_ROUNDING * units
    for column, radius in zip(points.T, rounding.max(axis=0), strict=True):
        if radius / 2 < column.max() / 2 - column.min() / 2 < _FEWEST_BOXES * radius / 2:
            raise ValueError(
                f"A column of X runs only from {float(column.min())} to {float(column.max())}, so rounding "
                "in w·x + w0 would hide its differences. Subtract the offset first: X - X.min(axis=0)."
            )
    return rounding
