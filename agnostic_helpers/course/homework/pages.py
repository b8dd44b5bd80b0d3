"""The feedback pages and the marking pages.

nbgrader's own feedback shows the hidden tests, and lets a student's HTML run. Here everything is escaped.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from nbformat import NotebookNode

from .assignment import Assignment, replace_file
from .cells import Cell, cell_id, role
from .marks import Marks
from .written import FILE, Answer, by_question

_SHOWN_CHARACTERS = 2000
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_TEMPLATES.filters["number"] = lambda value: f"{value:g}"


def _clipped(text: str) -> str:
    text = re.sub(r"\x1b\[[0-9;]*m", "", text).strip("\n")
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}\n[…]"


def _reflowed(markdown: str) -> str:
    """Join the lines of each paragraph or list item, to fit a narrow column."""
    return re.sub(r"(?<=\S)\n(?!\n|\s*([-*|]|\d+\.) )", " ", markdown.strip("=# \n"))


def _error(cell: Cell) -> str:
    errors = [output for output in cell.get("outputs", []) if output["output_type"] == "error"]
    if not errors:
        return ""
    name, value = errors[-1]["ename"], errors[-1]["evalue"]
    if name == "NotImplementedError":
        return "Not attempted."
    if name == "AssertionError":
        return _clipped(f"A test failed: {value}" if value else "A test failed.")
    return _clipped(f"{name}: {value}")


def _printed(cell: Cell) -> str:
    texts = (out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.get("outputs", []))
    return _clipped("".join("".join(text) for text in texts))


def _pictures(cell: Cell) -> list[str]:
    """Pasted pictures, such as a photograph of a proof. Never SVG, which can hold scripts."""
    return [
        f"data:{kind};base64,{''.join(data)}"
        for bundle in cell.get("attachments", {}).values()
        for kind, data in bundle.items()
        if kind in ("image/png", "image/jpeg", "image/gif", "image/webp")
    ]


def _blocks(cells: Sequence[Cell]) -> Iterator[dict[str, Any]]:
    """What a student sees of their marked notebook: the headings, their own work, and each test's verdict."""
    for cell in cells:
        source = "".join(cell["source"])
        if role(cell) == "test":
            yield {"kind": "test", "id": cell_id(cell), "error": _error(cell)}
        elif role(cell) == "written":
            yield {"kind": "written", "id": cell_id(cell), "text": source, "pictures": _pictures(cell)}
        elif role(cell) == "given" and cell_id(cell):
            if cell["cell_type"] == "markdown":
                yield from ({"kind": "heading", "text": text} for text in re.findall(r"(?m)^#+ (.+)", source))
        elif cell["cell_type"] == "code":
            yield {"kind": "code", "text": source, "printed": _printed(cell), "error": _error(cell)}


def _write(assignment: Assignment, folder: str, name: str, template: str, **values: Any) -> None:
    page = _TEMPLATES.get_template(template).render(sheet=assignment.name, **values)
    replace_file(assignment.root / folder / f"{name}.html", page.encode("utf-8", "replace"))


def write_feedback(
    assignment: Assignment, row: Marks, worth: Mapping[str, float], answers: list[Answer]
) -> None:
    assert row.key is not None
    marked = assignment.notebook("autograded", row.key)
    cells = json.loads(marked.read_bytes())["cells"] if row.result.master else []
    comments = {answer.question: answer.record.comment for answer in answers if answer.student == row.key}
    values = {"row": row, "worth": worth, "blocks": list(_blocks(cells)), "comments": comments}
    _write(assignment, "feedback", row.key, "feedback.html", **values)


def write_marking_pages(
    assignment: Assignment, master: Sequence[NotebookNode], answers: list[Answer]
) -> None:
    grouped = by_question(answers)
    for index, cell in enumerate(master):
        if role(cell) != "written":
            continue
        above = takewhile(lambda text: role(text) == "given", reversed(master[:index]))
        question = next((text.source for text in above if text.cell_type == "markdown"), "")
        model, _, guide = re.sub(r"(?m)^.*(SOLUTION|END MARK SCHEME)\W*?$", "", cell.source).partition(
            "BEGIN MARK SCHEME"
        )
        _write(
            assignment,
            "written",
            cell_id(cell),
            "marking.html",
            id=cell_id(cell),
            question=_reflowed(question),
            model=_reflowed(model),
            guide=_reflowed(guide),
            answers=grouped.get(cell_id(cell), []),
            blank=sum(answer.is_blank for answer in answers if answer.question == cell_id(cell)),
            results=assignment.results,
            pictures=_pictures,
            file=FILE,
        )
