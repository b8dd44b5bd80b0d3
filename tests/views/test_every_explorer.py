import io

import pytest
from PIL import Image

from agnostic_helpers.views.canvas import HEIGHT, WIDTH
from agnostic_helpers.views.catalogue import explorer_makers, extreme_settings
from agnostic_helpers.views.style import drawing

pytestmark = pytest.mark.filterwarnings("error")
MAKERS = explorer_makers()


def check_frame(explorer, values):
    png, reading = explorer.frame(**values)
    picture = Image.open(io.BytesIO(png))
    assert picture.size == (WIDTH, HEIGHT)
    assert picture.convert("L").getextrema()[0] < 128, f"blank at {values}"
    assert reading.endswith((".", "?")), f"{reading!r} at {values}"
    assert not {"nan", "inf"} & set(reading.replace(",", " ").replace(".", " ").split()), (
        f"{reading!r} at {values}"
    )
    for edge in (
        (0, 0, WIDTH, 1),
        (0, HEIGHT - 1, WIDTH, HEIGHT),
        (0, 0, 1, HEIGHT),
        (WIDTH - 1, 0, WIDTH, HEIGHT),
    ):
        assert picture.crop(edge).convert("L").getextrema()[0] > 240, f"something is cut off at {values}"
    with drawing():
        titles = [ax.title.get_window_extent() for ax in explorer.canvas.axes if ax.get_title()]
        assert not any(map(lambda a, b: a.overlaps(b), titles, titles[1:])), f"titles collide at {values}"
        for ax in explorer.canvas.axes:
            if ax.axison and ax.get_ylabel():
                low, high = sorted(ax.get_ylim())
                ticks = [
                    t for t in ax.get_yticklabels() if t.get_text() and low <= t.get_position()[1] <= high
                ]
                label = ax.yaxis.label.get_window_extent()
                assert not any(label.overlaps(t.get_window_extent()) for t in ticks), (
                    f"y label hit at {values}"
                )
    return png


@pytest.mark.parametrize("name", MAKERS)
def test_explorer_draws_every_extreme_and_leaves_no_trace(name):
    explorer = MAKERS[name]()
    default = check_frame(explorer, {})
    pictures = {check_frame(explorer, values) for values in extreme_settings(explorer)}
    assert len(pictures) > 1
    assert explorer.render() == default, (
        "an earlier frame changed this one: set all labels and ticks each time"
    )
    for label in [*([explorer.job.label] if explorer.job else []), *explorer.actions]:
        explorer.press(label)
        assert explorer.error is None, f"{label}: {explorer.error!r}"
        check_frame(explorer, {})
    assert explorer.panel.image.value == default, "Reset did not bring back the first picture"
