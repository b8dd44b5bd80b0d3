"""`agnostic homework set`: from a master to a handout, worked solutions and a gradebook."""

import copy
import json
import os
import shutil
import sysconfig
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.utils import determine_grade

from ..errors import CourseError
from .assignment import RECORD, Assignment, digest
from .catalogue import find_master
from .cells import cell_id, points, role, seeds
from .limits import Limits
from .masters import apply_seed, lock_and_label, read_master
from .names import plain_name
from .notebook_files import parse_notebook
from .running import GuardedExecute, execution_config

_NBGRADER_CONFIG = """\
# Read by nbgrader's own commands, when they are run in this folder.
c = get_config()  # noqa: F821
# A warning in a test cell is not a wrong answer.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "."
"""
_OURS = (
    *(RECORD, "handout", "solutions", "marks.csv", "written", "written_marks.csv"),
    *("nbgrader_config.py", "gradebook.db", "source", "release", "submitted", "autograded", "feedback"),
)


def solve(master: NotebookNode, limits: Limits) -> NotebookNode:
    """The master with its outputs, provided that it runs cleanly and earns full marks."""
    with tempfile.TemporaryDirectory() as scratch:
        runner = GuardedExecute(config=execution_config(limits))
        solved, _ = runner.preprocess(copy.deepcopy(master), {"metadata": {"path": scratch}})
    for number, cell in enumerate(solved.cells, start=1):
        where = f"The master fails its own tests. In cell {number} ({cell_id(cell)})"
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                raise CourseError(f"{where}: {output.ename}: {output.evalue}")
        if role(cell) == "test" and not _earns_full_marks(cell):
            raise CourseError(f"{where}, nbgrader takes the value of the last line for the mark.")
    return solved


def _earns_full_marks(test: NotebookNode) -> bool:
    try:
        earned, available = determine_grade(test)
    except ValueError:
        return False
    return bool(earned == available)


def master_digest(assignment: Assignment) -> str:
    """Changes with the master's text or points, and not when it is merely opened, run and saved."""
    cells = parse_notebook(assignment.notebook("source").read_bytes())
    return digest(json.dumps([[cell.source for cell in cells], points(cells)]))


def release(assignment: Assignment) -> None:
    """Have nbgrader take the master into the gradebook, and strip it for the students."""
    assignment.convert(GenerateAssignment)
    assignment.master = master_digest(assignment)
    assignment.save()


def _build(assignment: Assignment, master: NotebookNode, solved: NotebookNode) -> None:
    for notebook, path in (
        (master, assignment.notebook("source")),
        (solved, assignment.copy_in("solutions")),
    ):
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)
    (assignment.root / "nbgrader_config.py").write_text(_NBGRADER_CONFIG, encoding="utf-8")
    # A new gradebook runs the `alembic` program, which is off the PATH until an environment is activated.
    os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")])
    release(assignment)
    assignment.copy_in("handout").parent.mkdir()
    shutil.copyfile(assignment.notebook("release"), assignment.copy_in("handout"))


def set_sheet(sheet: str, folder: Path, seed: int | None, limits: Limits) -> None:
    path = find_master(sheet)
    name = Assignment(folder, plain_name(path.stem) or "sheet").name
    if folder.is_file():
        raise CourseError(f"{folder} is a file. Give a folder for the homework.")
    if taken := [entry for entry in _OURS if (folder / entry).exists()]:
        raise CourseError(
            f"{folder / taken[0]} is there already, and nothing was changed. Choose a new folder."
        )
    master = read_master(path)
    if seed is not None:
        apply_seed(master, seed)
    lock_and_label(master)
    solved = solve(master, limits)
    # Built aside, so that a failure leaves no half of a folder in the way of the next attempt.
    with tempfile.TemporaryDirectory() as scratch:
        _build(Assignment(Path(scratch), name), master, solved)
        folder.mkdir(parents=True, exist_ok=True)
        for entry in Path(scratch).iterdir():
            shutil.move(entry, folder / entry.name)
    worth = points(master.cells)
    used = "".join(f", seed {number}" for number in sorted(seeds(master.cells)))
    print(f"Set {name}{used}: {len(worth)} questions, {sum(worth.values()):g} points.")
    print(f"Give to students: {folder / 'handout' / name}.ipynb")
    print(f"Keep to yourself: the rest of {folder}, with the answers in {folder / 'solutions'}")
