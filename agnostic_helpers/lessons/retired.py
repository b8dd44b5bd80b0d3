"""Figures, checks and names that only notebooks saved from an earlier release call. No lesson loads them.

They are still found under their lessons' own paths: `_old_paths.py` sees to that.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.optimize import linprog

from agnostic_helpers.kit import Case, Exercise, style
from agnostic_helpers.kit.picture import new_figure, picture
from agnostic_helpers.kit.plots import plot_rivals
from agnostic_helpers.lessons.approximation.figures import _EVERY_POINT, plot_feature_counts
from agnostic_helpers.lessons.boosting.figures import plot_against_memory, plot_cube, plot_edges
from agnostic_helpers.lessons.bounds import figures as vc_figures
from agnostic_helpers.lessons.coin.figures import plot_against_bound
from agnostic_helpers.lessons.l1.figures import LOSS_ROLES
from agnostic_helpers.lessons.membership.explorers import bucket_explorer, descent_explorer, search_explorer
from agnostic_helpers.lessons.membership.figures import decision_tree, exact_buckets, plot_tree, search_tree
from agnostic_helpers.lessons.membership.practice import check_bucket_weights, check_loss_floor
from agnostic_helpers.lessons.srm.figures import headroom_legend
from agnostic_helpers.theory.approximation import asymptotic_squared_error
from agnostic_helpers.theory.boosting import Vote
from agnostic_helpers.theory.domain import Floats, Ints
from agnostic_helpers.theory.erm_problems import threshold_training_errors
from agnostic_helpers.theory.estimates import Estimate, mean, proportion
from agnostic_helpers.theory.heavy import guaranteed_pairs, search
from agnostic_helpers.theory.l1 import l1_regression
from agnostic_helpers.theory.trees import TREES, flip_share, noisy_box, tree_labels

if TYPE_CHECKING:
    from pandas import DataFrame


# Notebook 02
@picture
def copied_examples(excesses: Mapping[str, Floats], epsilon: float) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    for (name, excess), role in zip(excesses.items(), style.SERIES, strict=False):
        levels = np.linspace(0, 0.3, 121)
        ax.plot(levels, (excess > levels[:, None]).mean(axis=1), **role, label=name)
    ax.axvline(epsilon, **style.GOAL, label=f"ε = {epsilon:g}")
    ax.set(xlabel="excess error err(h) − opt", ylabel="share of runs above this excess")
    ax.legend(loc="upper right")
    shares = "; ".join(f"{name}, {np.mean(excess > epsilon):.0%}" for name, excess in excesses.items())
    return figure, f"How often ERM's excess error passes each level. The share of runs that pass ε: {shares}."


def _sample_cases() -> Iterator[Case]:
    rng = np.random.default_rng(2)
    for labels in product((0, 1), repeat=4):
        yield {"x": np.array([2.0, 4.0, 3.0, 1.0]), "y": np.array(labels)}
    for m in [4, 5, 6, 10, 40] * 6:
        x = rng.integers(-3, 4, m) / 2
        yield {"x": x, "y": ((x >= 0) ^ (rng.random(m) < 0.3)).astype(int)}
    # Only a threshold in one narrow gap is right here, and a grid of candidates misses it.
    yield {"x": np.array([-900.0, 0.1234, 0.12341, 700.0]), "y": np.array([0, 0, 1, 1])}


def _best_of(candidates: Floats, x: Floats, y: Ints) -> float:
    return float(candidates[threshold_training_errors(candidates, x, y).argmin()])


def _makes_fewest_mistakes(answer: Any, expected: float, case: Case) -> bool | str:
    if np.ndim(answer) or math.isnan(answer):
        return "Return one number, the threshold t."
    made, least = (np.sum((case["x"] >= t) != case["y"]) for t in (answer, expected))
    return made == least or f"Mistakes made by your threshold: {made}. By the best one: {least}."


check_best_threshold = Exercise(
    cases=_sample_cases,
    solve=lambda x, y: _best_of(np.r_[x, x.max() + 1], x, y),
    accepts=_makes_fewest_mistakes,
    misconceptions={
        "A threshold above every x says 0 everywhere, and that can be the best.": (
            lambda x, y: _best_of(np.sort(x), x, y)
        ),
        "The smallest x labelled 1 is the answer only when no label is noisy.": (
            lambda x, y: min(x[y == 1], default=math.inf)
        ),
    },
)


# Notebook 03
@picture
def growth_with_dimension(
    dimensions: Sequence[int], exact: Sequence[int], bound: Sequence[float]
) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    plot_against_bound(ax, dimensions, exact, bound)
    ax.set(xlabel="shattered points d")
    return figure, (
        "The exact number of examples that the best learner needs with one coin on each of d points, and our "
        "lower bound. Once d is large, both grow in step with it; the proof gives away a constant factor."
    )


@picture
def sticky_failures(
    stickiness: Sequence[float], failures: Sequence[Estimate], delta: float
) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    style.plot_estimates(ax, stickiness, failures, label="simulated, with 95% interval")
    ax.axhline(delta, **style.GOAL, label=f"δ = {delta:g}")
    ax.set(
        xlabel="probability that a toss copies the one before", ylabel="P[majority is wrong]", ylim=(0, None)
    )
    ax.legend(loc="upper left")
    return figure, (
        "The estimated failure probability of majority vote when tosses are not independent. "
        "The bias and the number of tosses stay the same, yet the failure probability climbs far above δ."
    )


# Notebook 04
@picture
def success_from_draws(sizes: Sequence[int], successes: Sequence[Estimate]) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    style.plot_estimates(ax, sizes, successes, label="simulated, with 95% interval")
    ax.axhline(0.95, **style.GOAL, label="1 − δ = 0.95")
    ax.set(xlabel="draws m", ylabel="P[ERM reaches opt]", ylim=(-0.03, 1.03))
    style.log_axis(ax, "x", sizes)
    ax.legend(loc="lower right")
    return figure, (
        "The estimated chance that every halfspace with the fewest mistakes on m independent draws has error "
        f"exactly opt. It climbs from {successes[0].value:.2f} at m = {sizes[0]} to "
        f"{successes[-1].value:.2f} at m = {sizes[-1]:,}."
    )


@picture
def set_sizes(vertices: Sequence[int], sizes: Mapping[str, Sequence[Estimate]]) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    plot_rivals(ax, vertices, sizes)
    ax.set(xlabel="vertices", ylabel="size of the independent set", xticks=vertices)
    ax.legend(loc="upper left")
    return figure, (
        "The mean size of the independent set that each method finds in random graphs, with 95% intervals. "
        "The surrogate's own set is far below the maximum; a greedy pass closes most of the gap, but not all."
    )


# Notebook 05
@picture
def recovery_rates(sizes: Sequence[int], rates: Sequence[Estimate]) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    style.plot_estimates(ax, sizes, rates, label="simulated, with 95% interval")
    ax.set(xlabel="training examples m", ylabel="P[the chain finds the secret]", ylim=(0, 1.05))
    style.log_axis(ax, "x", sizes)
    ax.legend(loc="lower right")
    return figure, (
        "How often the whole chain recovers a random secret. It rises from seldom to nearly always as the "
        "agnostic learner gets more examples."
    )


@picture
def two_spectra(spectra: Mapping[str, ArrayLike], secret: Iterable[int], tau: float) -> tuple[Figure, str]:
    figure, axes = new_figure(len(spectra), height=3.6)
    place, counts = sum(2**i for i in secret), []
    for ax, (title, coefficients) in zip(axes, spectra.items(), strict=True):
        sizes = np.abs(coefficients)
        ax.vlines(range(len(sizes)), 0, sizes, color=style.BLUE, linewidth=1.5)
        ax.plot(place, sizes[place], **style.CHOSEN, label="the secret")
        ax.axhline(tau, **style.GOAL, label="τ")
        ax.set(xlabel="set T, as a binary number", ylabel="size of the coefficient", ylim=(0, 0.75))
        ax.set_title(title)
        ax.legend(ncols=2)
        counts.append(
            f"{title}: {np.count_nonzero(sizes):,} are not zero, and {np.sum(sizes >= tau)} reach τ."
        )
    return figure, f"The exact Fourier coefficients of two learnt hypotheses. {' '.join(counts)}"


# Notebook 06
@picture
def moving_weights(vote: Vote, X: Ints, y: Ints, rounds: Sequence[int]) -> tuple[Figure, str]:
    figure, axes = new_figure(len(rounds), height=3.7)
    for ax, t in zip(axes, rounds, strict=True):
        plot_cube(ax, X, y, vote.rounds[t - 1].weights, vote.rounds[t - 1].hypothesis, side=180)
        ax.set_title(f"Round {t}: {vote.rounds[t - 1].hypothesis}")
    return figure, (
        "The example weights in three rounds, as marker areas, with the cells that the round's conjunction "
        "accepts shaded. Weight drains from positive examples that earlier terms cover, and gathers on the "
        "rest."
    )


@picture
def noise_and_data(
    votes: Mapping[str, Vote],
    s: int,
    sizes: Sequence[int],
    boosted: Sequence[Estimate],
    memorised: Sequence[Estimate],
) -> tuple[Figure, str]:
    figure, (left, right) = new_figure(2)
    plot_edges(left, votes, s)
    plot_against_memory(right, sizes, boosted, memorised)
    left.set_title("The promise fails")
    right.set_title("More noisy examples still help")
    return figure, (
        "With flipped labels the edge sinks far below the promised level. All the same, the "
        "vote approaches the target as the noisy sample grows. The bars are 95% intervals."
    )


# Notebook 07
@picture
def rounding_loss() -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    z = np.linspace(-2.5, 2.5, 101)
    ax.plot(z, np.clip((1 - z) / 2, 0, 1), **style.TRUE_ERROR, label="P[the random threshold errs]")
    ax.plot(z, np.abs(z - 1) / 2, **style.BOUND, label="|z − y| / 2")
    ax.set(xlabel="score z of an example with y = +1", ylabel="cost of the example", xlim=(-2.5, 2.5))
    ax.legend()
    return figure, (
        "The exact chance that a uniform threshold misclassifies a positive example. It equals half the "
        "L1 loss for scores between −1 and 1, and is smaller outside."
    )


@picture
def proof_chain(
    errors: ArrayLike, training: ArrayLike, halves: ArrayLike, opt: float, epsilon: float
) -> tuple[Figure, str]:
    """The true error, training error and J/2 of each independent run."""
    figure, (ax,) = new_figure()
    runs = [np.asarray(values) for values in (training, halves, errors)]
    for place, values in enumerate(runs):
        spread = place + np.linspace(-0.3, -0.08, len(values))
        ax.plot(spread, values, ".", color=style.GREY, markersize=4, label=None if place else "one run")
    style.plot_estimates(ax, range(3), [mean(values) for values in runs], label="mean, 95% interval")
    ax.plot([1.55, 2.3], [opt + 3 * epsilon / 4] * 2, **style.BOUND, label="the proof's bound")
    ax.plot([0.55, 1.3], [opt + epsilon / 2] * 2, **style.BOUND)
    ax.text(0.55, opt + epsilon / 2 + 0.008, "opt + ε/2")
    ax.text(1.55, opt + 3 * epsilon / 4 + 0.008, "opt + 3ε/4")
    ax.axhline(opt, **style.OPT, label="opt")
    ax.set_xticks(np.arange(3) - 0.1, ["training error", "J/2", "true error"])
    ax.set(xlabel="quantity in the proof", ylabel="value", ylim=(0, opt + 0.9 * epsilon))
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure, (
        f"{len(runs[0])} independent runs of the learner. Both means lie under their bounds. "
        "The proof gives most away in rounding: the best threshold's error is far below J/2."
    )


@picture
def against_opt(
    training: Mapping[str, Mapping[str, float]],
    sample_opt: Mapping[str, float],
    true: Mapping[str, Mapping[str, float]],
    opt: float,
) -> tuple[Figure, str]:
    """Errors by kind of noise and then by loss: on the sample at degree 1, and true ones at degree 3."""
    figure, (left, right) = new_figure(2, height=4.3)
    places = np.arange(len(training))
    for ax, table, best in ((left, training, list(sample_opt.values())), (right, true, [opt] * len(true))):
        for shift, (loss, role) in zip(np.linspace(-0.27, 0.27, 4), LOSS_ROLES.items(), strict=True):
            dots = role | {"linestyle": "none", "markersize": 9, "markevery": 1, "clip_on": False}
            ax.plot(places + shift, [row[loss] for row in table.values()], **dots, label=loss)
        ax.hlines(best, places - 0.4, places + 0.4, **style.OPT, label="best halfplane")
        ax.set_xticks(places, ["\n".join(noise.rsplit(" ", 1)) for noise in table])
        ax.set(xlabel="kind of noise", ylim=(0, 0.42))
    left.set(ylabel="training error", title="Degree 1")
    right.set(ylabel="true error", title="Degree 3")
    right.legend(ncols=2)
    return figure, (
        "One sample for each kind of noise. At degree 1, mild noise leaves every loss near the exact "
        "optimum, but far noise does not. At degree 3, a curved boundary can beat the best halfplane."
    )


@picture
def head_to_head(excess: "DataFrame") -> tuple[Figure, str]:
    """True errors less the noise rate, with a row for each instance and a column for each loss."""
    figure, axes = new_figure(2, height=4.2)
    low, high = excess.min(axis=None) - 0.01, excess.max(axis=None) + 0.01
    for ax, rival in zip(axes, ("L2", "hinge"), strict=True):
        ax.axline((0, 0), slope=1, **style.GOAL)
        ax.plot(excess["L1"], excess[rival], **LOSS_ROLES[rival] | {"linestyle": "none", "markevery": 1})
        ax.text(0.04, 0.92, "L1 wins", transform=ax.transAxes)
        ax.text(0.98, 0.4, f"{rival} wins", transform=ax.transAxes, ha="right")
        ax.set(xlabel="L1's error − η", ylabel=f"{rival}'s error − η", xlim=(low, high), ylim=(low, high))
    return figure, (
        f"L1 against two rivals on {len(excess)} random instances, one mark for each. "
        "There are marks on both sides of the diagonal: no loss wins every time."
    )


@picture
def heavy_tails(degrees: Sequence[int], runs: Mapping[str, Floats], opt: float) -> tuple[Figure, str]:
    """For each marginal, an array indexed by degree, run, and then true error, training error or J/2."""
    figure, axes = new_figure(len(runs))
    for ax, (marginal, table) in zip(axes, runs.items(), strict=True):
        for column, role, name in ((2, style.BOUND, "J/2"), (0, style.TRUE_ERROR, "true error")):
            means = [mean(row) for row in table[:, :, column]]
            style.plot_estimates(ax, degrees, means, **role | {"markevery": None}, label=name)
        ax.axhline(opt, **style.OPT, label="opt")
        ax.set(xlabel="degree", ylabel="mean over samples", xticks=degrees, ylim=(0, 0.55))
        ax.set_title(f"{marginal.capitalize()} marginal")
    axes[0].legend()
    return figure, (
        "Estimated means, with 95% intervals. Under the normal marginal, J/2 falls as the degree rises. "
        "Under the Cauchy marginal it stays much nearer the useless value ½, and the true error suffers too."
    )


@picture
def cross_validation(degrees: Sequence[int], training: Floats, held_out: Floats) -> tuple[Figure, str]:
    """Errors with a row for each degree and a column for each fold."""
    figure, (ax,) = new_figure()
    ax.plot(degrees, training.mean(1), **style.TRAINING_ERROR | {"markevery": 1}, label="training error")
    ax.plot(degrees, held_out.mean(1), **style.ESTIMATE | {"linestyle": "-"}, label="held-out error")
    folds = held_out.min(1), held_out.max(1)
    ax.fill_between(degrees, *folds, color=style.GREEN, alpha=0.15, linewidth=0, label="range over the folds")
    ax.set(xlabel="degree", ylabel="error", xticks=degrees, ylim=(0, 1.3 * held_out.max()))
    ax.legend(loc="upper left", ncols=3, columnspacing=1)
    return figure, (
        "Cross-validation on the breast-cancer table. At high degrees the training error is lowest, "
        "but the error on held-out patients is higher."
    )


@picture
def promises(
    degrees: Sequence[int], bounds: Mapping[str, ArrayLike], runs: Mapping[str, Mapping[str, Floats]]
) -> tuple[Figure, str]:
    """For each problem and loss, an array indexed by degree, run, and true error, training error or J/2."""
    figure, axes = new_figure(len(runs), height=4.2)
    for ax, (problem, by_loss) in zip(axes, runs.items(), strict=True):
        ax.plot(degrees, bounds[problem], **style.BOUND, label="opt + ε/2")
        halves = [mean(row) for row in by_loss["L1"][:, :, 2]]
        style.plot_estimates(ax, degrees, halves, label="J/2")
        for loss, table in by_loss.items():
            means = [mean(row) for row in table[:, :, 0]]
            role = LOSS_ROLES[loss] | {"markevery": 1}
            style.plot_estimates(ax, degrees, means, **role, label=f"true error, {loss}")
        ax.set(
            xlabel="degree", ylabel="error", xticks=degrees, ylim=(-0.01, 0.42), title=problem.capitalize()
        )
    axes[0].legend()
    return figure, (
        "Estimated means, with 95% intervals. On the trap, L1 at degree 1 sits right on its bound, and least "
        "squares is nearly perfect. On the puzzle, L1 wins at degree 1, and least squares at high degrees."
    )


def _regression_cases() -> Iterator[Case]:
    yield {"A": np.ones((3, 1)), "y": np.array([-5.0, -2.0, 1.0]), "weights": np.array([3.0, 1.0, 1.0])}
    rng = np.random.default_rng(7)
    for m, size in product([5, 12, 40], [1, 2, 3]):
        A, y = rng.standard_normal((m, size)).round(2), rng.standard_normal(m).round(2)
        yield {"A": A, "y": y, "weights": rng.integers(1, 9, m).astype(float)}
    # Repeated columns and zero weights leave many right answers.
    yield {"A": np.hstack([A, A]), "y": y, "weights": np.arange(m) % 3.0}


def _fits_as_well(answer: Any, expected: Floats, case: Case) -> bool | str:
    if np.shape(answer) != expected.shape:
        return f"Return just the coefficients: one for each column of A, so {len(expected)} here."
    yours, least = (case["weights"] @ np.abs(case["A"] @ a - case["y"]) for a in (answer, expected))
    if yours <= least * (1 + 1e-6):
        return True
    return f"Your coefficients cost {yours:.6g}, but the least possible is {least:.6g}."


def _with_default_bounds(A: Floats, y: Floats, weights: Floats) -> Floats:
    costs, identity = np.concatenate([np.zeros(A.shape[1]), weights, weights]), np.eye(len(y))
    return linprog(costs, A_eq=np.hstack([A, identity, -identity]), b_eq=y).x[: A.shape[1]]


check_weighted_l1 = Exercise(
    cases=_regression_cases,
    solve=l1_regression,
    accepts=_fits_as_well,
    misconceptions={
        "linprog keeps every variable non-negative unless `bounds` frees it.": _with_default_bounds,
        "The weights are missing. They belong in the costs.": lambda A, y, weights: l1_regression(A, y),
        "That is least squares, which gives a mean where L1 gives a median.": (
            lambda A, y, weights: np.linalg.lstsq(A * weights[:, None] ** 0.5, y * weights**0.5)[0]
        ),
    },
)


# Notebook 08
@picture
def missing_weight(reaches: ArrayLike, weighted: ArrayLike, unweighted: ArrayLike) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.5)
    ax.plot(reaches, unweighted, **style.SERIES[1] | _EVERY_POINT, label="as printed")
    ax.plot(reaches, weighted, **style.TRUE_ERROR | _EVERY_POINT, label="with the Gaussian weight")
    style.log_axis(ax, "y")
    ax.set(xlabel="R", ylabel="integral from −R to R")
    ax.legend(loc="upper left")
    return figure, (
        "The integral of the squared difference over a growing range. With the Gaussian weight it levels "
        "off at the squared error. Without the weight it grows for ever."
    )


@picture
def feature_counts(dimensions: Sequence[int], most: int) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    plot_feature_counts(ax, dimensions, most)
    ax.axhline(1e9, **style.GOAL, label="a billion")
    ax.legend(loc="upper left")
    return figure, (
        "The exact number of features against the degree, on a logarithmic axis. In the plane it stays "
        "small. In a hundred dimensions it passes a billion at a degree that is far too low to promise much."
    )


# Notebook 09
@picture
def choice_of_degree(
    X: Floats, y: Ints, degrees: Sequence[int], training: ArrayLike, scores: Floats, true: Sequence[Estimate]
) -> tuple[Figure, str]:
    figure, (left, right) = new_figure([1, 1.5])
    chosen = degrees[int(scores.argmin())]
    left.plot(*X[y == 1].T, **style.POSITIVE | {"markersize": 3})
    left.plot(*X[y == -1].T, **style.NEGATIVE | {"markersize": 4})
    left.set(xlabel="x₁", ylabel="x₂", xlim=(-2, 2), ylim=(-2, 2), aspect="equal", title="● +1     ✕ −1")
    right.plot(degrees, scores, **style.BOUND, label="score")
    right.plot(
        degrees, training, **style.TRAINING_ERROR | {"markevery": 1, "markersize": 10}, label="training error"
    )
    style.plot_estimates(right, degrees, true, markersize=4, label="true error, estimated")
    right.plot(chosen, scores.min(), **style.CHOSEN, label="SRM's choice")
    right.set(xlabel="degree d", ylabel="error", xticks=degrees)
    headroom_legend(right, scores.max())
    return figure, (
        f"Left, {len(X)} of the examples: a disc with noisy labels. Right, the score of each degree, which "
        f"is least at degree {chosen}. The true errors come from fresh examples, with 95% "
        "intervals."
    )


# Notebook 10
@picture
def heuristic_and_truth(
    sizes: Sequence[int], predicted: Sequence[float], rates: Mapping[str, Sequence[Estimate]]
) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    ax.plot(sizes, predicted, **style.BOUND, label="predicted from independence")
    for place, (name, estimates) in enumerate(rates.items()):
        style.plot_estimates(
            ax, sizes, estimates, **style.SERIES[place] | {"markevery": None, "linestyle": "none"}, label=name
        )
    style.log_axis(ax, "x", sizes)
    ax.set(xlabel="examples m", ylabel="P[success]", ylim=(0, 1.04))
    ax.legend(loc="lower right")
    return figure, (
        "Success rates with 95% intervals. Independent equations follow the prediction. BKW's own equations "
        "stay near it at first, and fall behind once the buckets are crowded."
    )


# Notebook 11
@picture
def search_steps(losses: Sequence[Estimate], tree_loss: float) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    style.plot_estimates(ax, range(len(losses)), losses, label="steps by search")
    ax.axhline(tree_loss, **style.OPT, label="the tree")
    ax.set(xlabel="step", ylabel="loss L", ylim=(0, 1.1))
    ax.legend()
    return figure, (
        "The loss after each step, estimated on fresh points, with 95% intervals. It falls nearly to the "
        "tree's, and then bounces. No table was ever written down."
    )
