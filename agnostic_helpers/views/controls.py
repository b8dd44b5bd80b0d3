"""The controls of an explorer."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import numpy as np


def slider(label: str, values: Iterable[float], default: float) -> widgets.SelectionSlider:
    """A slider over the given stops. With few, exact stops, a computation can be cached by its arguments."""
    given = np.array(list(values)).tolist()
    # A range of floats holds values such as 0.30000000000000004, which no default would equal.
    stops = [value if isinstance(value, int) else float(f"{value:.10g}") for value in given]
    options = [(f"{stop:,g}".replace("-", "−"), stop) for stop in stops]
    return widgets.SelectionSlider(description=label, options=options, value=default)


def choice(label: str, options: Iterable[str] | Mapping[str, Any], default: Any = None) -> widgets.Dropdown:
    """A menu of names, or of names and the values that they stand for. The default is the first."""
    pairs = list(options.items()) if isinstance(options, Mapping) else [(name, name) for name in options]
    return widgets.Dropdown(
        description=label, options=pairs, value=pairs[0][1] if default is None else default
    )


def toggle(label: str, default: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(description=label, value=default, indent=False)


def text_box(label: str, default: str, rows: int = 1) -> widgets.Text | widgets.Textarea:
    if rows == 1:
        return widgets.Text(description=label, value=default)
    return widgets.Textarea(description=label, value=default, rows=rows)
