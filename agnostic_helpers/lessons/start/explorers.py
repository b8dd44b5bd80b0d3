"""The first explorer, for notebook 00."""

import numpy as np
from matplotlib.axes import Axes

from agnostic_helpers.kit import Explorer, named, nearest, slider, style
from agnostic_helpers.kit.plots import plot_examples
from agnostic_helpers.kit.touch import Handle, Touch

_THRESHOLDS = np.linspace(0, 1, 21).round(2)


def _draw_threshold(left: Axes, right: Axes, t: float, m: int, eta: float, seed: int) -> str:
    x, luck, height = np.random.default_rng(seed).random((m, 3)).T
    y = (x >= 0.5) ^ (luck < eta)
    row = y + 0.5 * (height - 0.5)
    left.axvspan(t, 1, color=style.SKY, alpha=0.2, linewidth=0)
    left.plot([t] * 3, [-0.4, 0.5, 1.4], color=style.BLACK, marker="D", markevery=[1], markersize=12)
    plot_examples(left, x, row, y)
    left.set(xlabel="input x", ylabel="label y (spread out)", xlim=(0, 1), ylim=(-0.4, 1.4), yticks=[0, 1])
    left.set_title("You predict 1 in the shade")

    thresholds = np.append(_THRESHOLDS, t)
    training = np.mean((x >= thresholds[:, None]) != y, axis=1)
    true = eta + (1 - 2 * eta) * abs(thresholds - 0.5)
    right.plot(_THRESHOLDS, true[:-1], **style.TRUE_ERROR, label="true")
    right.plot(_THRESHOLDS, training[:-1], **style.TRAINING_ERROR, label="training")
    right.axhline(eta, **style.OPT, label="opt")
    right.plot(t, training[-1], **style.CHOSEN, clip_on=False)
    right.set(xlabel="threshold t", ylabel="error", xlim=(0, 1), ylim=(-0.02, 1), title="Every threshold")
    right.legend(ncols=3, loc="upper center", columnspacing=1)
    best = [f"{each:g}" for each in _THRESHOLDS[training[:-1] == training.min()]]
    where = f"t = {best[0]} alone" if len(best) == 1 else f"t = {', '.join(best[:-1])} and {best[-1]}"
    return (
        f"The threshold t = {t:g} has training error {training[-1]:.3f} on these {m:,} examples "
        f"and true error {true[-1]:.3f}, where opt = {eta:g}. The least training error, "
        f"{training.min():.3f}, is at {where}{': you have found it' if f'{t:g}' in best else ''}."
    )


@named
def threshold_explorer() -> Explorer:
    """Drag a threshold over a noisy sample, and compare its training error with its true error."""
    return Explorer(
        _draw_threshold,
        {
            "t": slider("Threshold t", _THRESHOLDS, 0.3),
            "m": slider("Examples m", [10, 20, 40, 100, 300, 1000, 3000], 20),
            "eta": slider("Noise η", [0, 0.05, 0.1, 0.2, 0.3, 0.4], 0.2),
        },
        touch=Touch(
            "Drag the threshold in the first panel to where the training error is least.",
            drag=lambda _values, _start, end: {"t": nearest(_THRESHOLDS, end.x)},
            handles=lambda values: [Handle(values["t"], 0.5, "the threshold")],
        ),
        panels=2,
        description="A noisy sample on a line, and the true and training error of each threshold.",
    )
