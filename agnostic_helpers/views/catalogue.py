"""Find the course's explorers: the functions of `views` whose names end in `_explorer`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from .explorer import Explorer


def explorer_makers() -> dict[str, Callable[[], Explorer]]:
    makers = {}
    for found in pkgutil.iter_modules([str(Path(__file__).parent)]):
        module = importlib.import_module(f"{__package__}.{found.name}")
        for name, maker in vars(module).items():
            if name.endswith("_explorer") and getattr(maker, "__module__", None) == module.__name__:
                makers[f"{found.name}.{name}"] = maker
    return makers


def stops(control: widgets.ValueWidget) -> list[Any]:
    """Every value of a slider, menu or tick box; nothing for a control that is typed into."""
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    return [value for _, value in getattr(control, "options", ())]


def extreme_settings(explorer: Explorer) -> Iterator[dict[str, Any]]:
    """Both ends of each slider, every option, and the all-lowest and all-highest corners."""
    ranges = {name: stops(control) for name, control in explorer.controls.items() if stops(control)}
    for name, values in ranges.items():
        is_slider = isinstance(explorer.controls[name], widgets.SelectionSlider)
        yield from ({name: value} for value in ([values[0], values[-1]] if is_slider else values))
    for end in (0, -1):
        yield {name: values[end] for name, values in ranges.items()}
