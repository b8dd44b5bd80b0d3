"""Marking 30 ordinary submissions of sheet 03, beside `nbgrader autograde` on the same notebooks."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat

from agnostic_helpers.course.homework.cells import role
from agnostic_helpers.course.homework.tables import read_table

from .measuring import Row

STUDENTS = 30
AGNOSTIC = ("-c", "import sys; from agnostic_helpers.course.cli import main; sys.exit(main())", "homework")


def _timed(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time, kernels included."""
    clock, before = time.monotonic(), os.times()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return time.monotonic() - clock, used


def _hand_in(week: Path, folder: Path) -> None:
    """Each student answers everything but one question, and the questions take turns."""
    folder.mkdir()
    solved = nbformat.read(next((week / "solutions").iterdir()), as_version=4).cells
    asked = [index for index, cell in enumerate(solved) if role(cell) in ("answer", "written")]
    for student in range(STUDENTS):
        notebook = nbformat.read(next((week / "handout").iterdir()), as_version=4)
        for index in set(asked) - {asked[student % len(asked)]}:
            notebook.cells[index].source = solved[index].source
        nbformat.write(notebook, folder / f"student_{student:02}.ipynb")


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        _timed(root, *AGNOSTIC, "set", "03", "--into", "week")
        _hand_in(root / "week", root / "submissions")
        clock, ours = _timed(root, *AGNOSTIC, "grade", "week", "submissions")
        _, marks = read_table(root / "week" / "marks.csv", "score".__eq__)
        assert len(marks) == STUDENTS
        assert all(float(fields[1]) >= 9 for _, fields in marks), "right answers went unmarked"
        measured = f"{clock:.0f} s ({ours:.0f} s of processor time)"
        yield Row(f"Marking {STUDENTS} submissions of sheet 03", measured, "under 300 s", clock < 300)
        _, again = _timed(root, *AGNOSTIC, "grade", "week", "submissions")
        yield Row("The same again, with nothing new", f"{again:.0f} s of processor time", "", None)
        _, peer = _timed(root / "week", "-m", "nbgrader", "autograde", "03_coin_lower_bound", "--force")
        yield Row("Marking, against `nbgrader autograde` alone", f"{ours / peer:.2f}× its time", "", None)
