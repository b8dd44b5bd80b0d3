"""Key press to picture, in Chromium: each notebook's first explorer, beside plain `interact`."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page

from agnostic_helpers.course import materials
from agnostic_helpers.course.refresh import read_notebook

from . import driving
from .measuring import Row

PRESSES = 8
PLAIN_INTERACT = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import interact

@interact(k=(1, 20))
def plot(k=10):
    x = np.linspace(0, 1, 200)
    for ax in plt.subplots(1, 2, figsize=(10, 4), dpi=100)[1]:
        ax.plot(x, np.sin(k * x), label="first")
        ax.plot(x, np.cos(k * x), label="second")
        ax.set(xlabel="x", ylabel="y", title="A panel")
        ax.legend()
    plt.show()
"""
STOPWATCH = """cell => {
    window.lag = new Promise(done => cell.addEventListener('keydown', press => cell.addEventListener(
        'load', () => requestAnimationFrame(() => done(performance.now() - press.timeStamp)),
        {once: true, capture: true}), {once: true, capture: true}));
}"""


def median_lag(page: Page, cell: Locator) -> float:
    """Milliseconds, walking along the main slider and turning round only at its ends."""
    handle = cell.locator(".noUi-handle").first
    key, lags = "ArrowRight", []
    for _ in range(PRESSES):
        here, low, high = (handle.get_attribute(f"aria-value{name}") for name in ("now", "min", "max"))
        key = {low: "ArrowRight", high: "ArrowLeft"}.get(here, key)
        page.wait_for_timeout(300)
        cell.evaluate(STOPWATCH)
        handle.press(key)
        lags.append(
            page.evaluate("Promise.race([window.lag, new Promise(done => setTimeout(done, 5000, 5000))])")
        )
    return statistics.median(lags)


def measure(page: Page, server: tuple[str, str], name: str, cell_number: int) -> float:
    driving.open_in_lab(page, server, name)
    driving.lab_command(page, "notebook:run-all-cells")
    cell = page.locator(".jp-Cell").nth(cell_number)
    cell.scroll_into_view_if_needed()
    lag = median_lag(page, cell)
    driving.lab_command(page, "docmanager:save")
    driving.lab_command(page, "notebook:shutdown-kernel")
    return lag


def rows() -> Iterator[Row]:
    if not driving.find_chromium():
        yield Row("Key press to picture", "skipped: no Chromium", "", None)
        return
    with tempfile.TemporaryDirectory() as scratch, driving.chromium() as browser:
        folder = Path(scratch)
        plain = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(PLAIN_INTERACT)])
        plain.metadata = read_notebook(materials.notebooks()[0]).metadata
        nbformat.write(plain, folder / "plain.ipynb")
        with driving.serving(driving.lab_arguments(folder), folder) as server:
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            baseline = measure(page, server, "plain", 0)
            yield Row("Key press to picture, plain `interact`", f"{baseline:.0f} ms", "", None)
            for path in materials.notebooks():
                cells = read_notebook(path).cells
                first = next(
                    i for i, c in enumerate(cells) if c.cell_type == "code" and "_explorer(" in c.source
                )
                lag = measure(page, server, path.stem, first)
                measured = f"{lag:.0f} ms, {lag / baseline:.2f}× plain `interact`"
                yield Row(f"Key press to picture, notebook {path.stem[:2]}", measured, "", None)
