"""What the pages show of a notebook's cells, and the templates that they fill in."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..intake.written_answers import split_files
from ..sheets.cells import Cell, cell_id
from .markdown import picture_address, render, render_title

_SHOWN_CHARACTERS = 2000
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
# The pages' scripts rely on the order of keys.
_TEMPLATES.policies["json.dumps_kwargs"] = {}
_TEMPLATES.filters.update(
    title_html=render_title, number=lambda value: f"{value:g}", markdown=render, address=picture_address
)


def page_bytes(template: str, **values: Any) -> bytes:
    return _TEMPLATES.get_template(template).render(**values).encode("utf-8", "replace")


def clipped(text: str) -> str:
    """Output without a terminal's colours, and cut short if it is long."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", text).strip("\n")
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}\n[…]"


def plots_of(cell: Cell) -> list[dict[str, Any]]:
    return [out["data"] for out in cell.get("outputs", []) if picture_address(out.get("data", {}))]


def printed_by(cell: Cell) -> str:
    shown = [out for out in cell.get("outputs", []) if not picture_address(out.get("data", {}))]
    return clipped(
        "".join("".join(out.get("text") or out.get("data", {}).get("text/plain", "")) for out in shown)
    )


def render_arguments(cell: Cell, cells: Sequence[Cell]) -> dict[str, Any]:
    """The arguments with which `render` shows a cell as Jupyter did, with its plots and earlier macros."""
    earlier = takewhile(lambda other: cell_id(other) != cell_id(cell), cells)
    source = f"````python\n{cell['source']}\n````" if cell["cell_type"] == "code" else cell["source"]
    drawn = [
        other for other in cells if cell_id(cell) in (other["metadata"].get("plots_for"), cell_id(other))
    ]
    plots = {
        f"plot-{number}": plot
        for number, plot in enumerate(plot for other in drawn for plot in plots_of(other))
    }
    macros = "\n\n".join(other["source"] for other in earlier if other["cell_type"] == "markdown")
    return {
        "source": split_files(source)[0],
        "attachments": {**cell.get("attachments", {}), **plots},
        "preamble": macros,
    }
