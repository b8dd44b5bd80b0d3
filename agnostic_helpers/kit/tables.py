"""A table of results, which unlike padded text keeps its columns on a phone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from .text import text_and_maths, typeset


@dataclass(frozen=True, repr=False)
class Table:
    headings: list[str]
    rows: list[list[str]]
    caption: str

    def __repr__(self) -> str:
        return "\n".join([*(" | ".join(row) for row in [self.headings, *self.rows]), self.caption]).strip()

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{text_and_maths(cell)}</{tag}>" for cell in cells) + "</tr>"

        head, body = row("th", self.headings), "".join(row("td", cells) for cells in self.rows)
        caption = f'<p class="agnostic-caption">{text_and_maths(self.caption)}</p>' if self.caption else ""
        return f'<table class="agnostic-table"><thead>{head}</thead><tbody>{body}</tbody></table>{caption}'


def _cell(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return typeset(value, ",")
    return typeset(value, "z,.3f") if isinstance(value, float | np.floating) else str(value)


def table(headings: Sequence[str], rows: Iterable[Iterable[Any]], caption: str = "") -> Table:
    """A table to end a cell with. Floats show three decimals, and text may hold `$…$` mathematics."""
    cells = [[_cell(value) for value in row] for row in rows]
    for number, row in enumerate(cells, 1):
        if len(row) != len(headings):
            raise ValueError(f"Row {number} has {len(row)} entries, but there are {len(headings)} headings.")
    return Table([str(heading) for heading in headings], cells, caption)
