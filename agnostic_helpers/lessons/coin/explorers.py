"""Explorers for notebook 03."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from agnostic_helpers.kit import Explorer, Margins, named, slider, style
from agnostic_helpers.theory.coin import (
    coin_sample_size,
    majority_failure,
    many_coins_failure,
    many_coins_sample_size,
)

from .figures import plot_overlap, plot_votes
from .game import Game, draw_game, guess
from .game import cutoff_explorer as cutoff_explorer

_TOSSES = [1, 2, 3, 5, 10, 15, 25, 40, 67, 100, 160, 269, 400, 1000, 2500, 6763]
_EXAMPLES = [10, 20, 50, 100, 200, 400, 800, 1600, 3200, 6400, 10_000]
_DELTAS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2]


def _plot_failure(
    ax: Axes, sizes: list[int], failures: list[float], now: tuple[int, float], delta: float
) -> None:
    ax.plot(sizes, failures, **style.TRUE_ERROR)
    ax.axhline(delta, **style.GOAL, label="δ")
    ax.plot(*now, **style.CHOSEN, clip_on=False, label="your m")
    style.log_axis(ax, "x", [size for size in (1, 10, 100, 1000, 10_000) if size >= sizes[0]])
    ax.legend()


def _chance(value: float, places: int) -> str:
    return f"{value:.{places}f}" if value >= 10**-places else f"below {10**-places:.{places}f}"


@lru_cache
def _majority_curve(epsilon: float) -> tuple[list[int], list[float]]:
    # The curve passes through every stop of the slider, so that the star lies on it.
    sizes = sorted({*range(1, 16), *np.geomspace(15, 30_000, 50).astype(int).tolist(), *_TOSSES})
    return sizes, [majority_failure(size, epsilon) for size in sizes]


def _draw_overlap(left: Axes, right: Axes, m: int, epsilon: float, delta: float) -> str:
    plot_overlap(left, m, epsilon)
    failure, needed = majority_failure(m, epsilon), coin_sample_size(epsilon, delta)
    _plot_failure(right, *_majority_curve(epsilon), (m, failure), delta)
    right.set(xlabel="tosses m", ylabel="P[majority is wrong]", ylim=(0, 0.52), title="The best test")
    right.set_yticks([0, 0.25, 0.5])
    return (
        f"With m = {m:,} and ε = {epsilon:g}, majority vote fails with probability {_chance(failure, 4)}, "
        f"which is {'within' if m >= needed else 'above'} δ = {delta:g}; "
        f"the least m that will do is {needed:,}."
    )


@named
def overlap_explorer() -> Explorer:
    """How the two coins' laws overlap, and how many tosses majority vote needs."""
    return Explorer(
        _draw_overlap,
        {
            "m": slider("Tosses m", _TOSSES, 25),
            "epsilon": slider("Advantage ε", [0.01, 0.02, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25], 0.1),
            "delta": slider("Allowed failure δ", _DELTAS, 0.05),
        },
        panels=2,
        description="The counts of heads from two coins, and the best test's failure against m.",
    )


@named
def game_explorer() -> Explorer:
    """Guess hidden coins from their tosses, and compare your record with majority vote's."""
    # Reset deals new coins, since a player who remembered the old ones could win every round.
    fresh_deals = np.random.default_rng(0)
    return Game(
        draw_game,
        {
            "m": slider("Tosses m", [1, 3, 5, 9, 15, 25, 41, 67, 133, 269], 15),
            "epsilon": slider("Advantage ε", [0.01, 0.02, 0.05, 0.1, 0.2, 0.3], 0.1),
        },
        actions={
            "It favours heads": guess(+1),
            "It favours tails": guess(-1),
            "Reset": lambda _: {"seed": int(fresh_deals.integers(1, 1_000_000))},
        },
        memory={"record": (), "last": None},
        panels=2,
        margins=Margins(left=30),
        description="The tosses of a hidden coin, and your record of guesses beside that of majority vote.",
    )


@lru_cache(maxsize=256)
def _many_coins_curve(d: int, epsilon: float) -> tuple[list[int], list[float]]:
    sizes = sorted([*_EXAMPLES, 30, 70, 140, 280, 560, 1100, 2200, 4500])
    return sizes, [many_coins_failure(size, d, epsilon) for size in sizes]


_many_coins_needed = lru_cache(maxsize=256)(many_coins_sample_size)


def _draw_many_coins(left: Axes, right: Axes, m: int, d: int, epsilon: float, delta: float, seed: int) -> str:
    wrong = plot_votes(left, m, d, epsilon, np.random.default_rng(seed))
    failure = many_coins_failure(m, d, epsilon)
    _plot_failure(right, *_many_coins_curve(d, epsilon), (m, failure), delta)
    right.set(xlabel="examples m", ylabel="P[error > opt + ε]", ylim=(0, 1.02), title="All samples, exactly")
    return (
        f"This sample gets {wrong} of {d} votes wrong, "
        f"for an excess error of {4 * epsilon * (wrong / d):.3f}; "
        f"the excess passes ε = {epsilon:g} with probability {_chance(failure, 3)}, and keeping that within "
        f"δ = {delta:g} takes m = {_many_coins_needed(d, epsilon, delta):,}."
    )


@named
def many_coins_explorer() -> Explorer:
    """A coin on each of d shattered points, and the best learner's chance of failing."""
    return Explorer(
        _draw_many_coins,
        {
            "m": slider("Examples m", _EXAMPLES, 200),
            "d": slider("Points d", [4, 8, 12, 16, 24, 32, 48, 64], 16),
            "epsilon": slider("Accuracy ε", [0.02, 0.025, 0.05, 0.1, 0.2], 0.05),
            "delta": slider("Allowed failure δ", _DELTAS, 0.05),
        },
        panels=2,
        description="The share of heads at each of d points in one sample, and the exact failure against m.",
    )
