"""The part that a cell plays in a sheet, read from nbgrader's metadata."""

import re
from collections.abc import Iterable, Mapping
from itertools import dropwhile, takewhile
from typing import Any, Literal

Cell = Mapping[str, Any]
Role = Literal["given", "answer", "test", "written"]

SEED_LINE = re.compile(r"^SEED *= *(\d+)(?= *(?:#.*)?$)", re.MULTILINE)


def grading(cell: Cell) -> Mapping[str, Any]:
    return cell["metadata"].get("nbgrader", {})


def role(cell: Cell) -> Role:
    """What the cell is for. An answer is marked by a later test cell, and a written answer by a person."""
    graded, solution = grading(cell).get("grade"), grading(cell).get("solution")
    if solution:
        return "written" if graded else "answer"
    return "test" if graded else "given"


def is_fixed(cell: Cell) -> bool:
    """Whether the cell is the instructor's, which a student's edits do not change."""
    return role(cell) in ("given", "test")


def is_set_up(cell: Cell) -> bool:
    """Whether the cell is code that the instructor gives, and not a test."""
    return role(cell) == "given" and cell["cell_type"] == "code"


def cell_id(cell: Cell) -> str:
    return grading(cell).get("grade_id", "")


def points(cells: Iterable[Cell]) -> dict[str, float]:
    """What each question is worth, in the sheet's order."""
    return {cell_id(cell): grading(cell)["points"] for cell in cells if role(cell) in ("test", "written")}


def answers_tested_by(test: Cell, sheet: Iterable[Cell]) -> list[str]:
    """The ids of the answer cells that a test marks: the nearest above it, back to an earlier test."""
    above = takewhile(lambda cell: cell_id(cell) != cell_id(test), sheet)
    upwards = [cell for cell in above if role(cell) in ("answer", "test")][::-1]
    nearest = dropwhile(lambda cell: role(cell) == "test", upwards)
    return list(map(cell_id, takewhile(lambda cell: role(cell) == "answer", nearest)))


def seeds(cells: Iterable[Cell]) -> set[int]:
    code = (cell["source"] for cell in cells if cell["cell_type"] == "code")
    return {int(seed) for source in code for seed in SEED_LINE.findall(source)}
