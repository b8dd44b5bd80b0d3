"""`agnostic homework grade`: take submissions in, have nbgrader run those that need it, and report."""

import json
from collections import Counter
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute, LimitOutput

from ..errors import CourseError
from . import written
from .assignment import Assignment, Result, replace_file
from .cells import cell_id, points
from .collecting import collect
from .intake import take_in
from .limits import Limits
from .marks import class_marks, marks_table
from .masters import read_master
from .notebook_files import parse_notebook
from .pages import write_feedback, write_marking_pages
from .roster import read_roster
from .running import CAUSES, TRUNCATED, GuardedExecute, execution_config
from .setting import master_digest, release, solve

_LIMITED = ("timed out", "out of memory")


def _handout(assignment: Assignment) -> list[NotebookNode]:
    given_out = assignment.copy_in("handout")
    cells = parse_notebook((given_out if given_out.exists() else assignment.notebook("release")).read_bytes())
    for cell in cells:
        cell.id = cell_id(cell)
    return [cell for cell in cells if cell.id]


def _take_in_all(assignment: Assignment, source: Path) -> None:
    if assignment.root.is_relative_to(source.resolve()):
        raise CourseError(
            f"{source} holds the homework itself. Put the submissions in a folder of their own."
        )
    if source.resolve().is_relative_to(assignment.root / "submitted"):
        raise CourseError(f"Marking writes to {assignment.root / 'submitted'}. Keep the originals elsewhere.")
    handout = _handout(assignment)
    with collect(source, assignment.name) as found:
        if not found:
            raise CourseError(f"There is no submission in {source}.")
        try:
            for key, handed in found.items():
                take_in(assignment, key, handed, handout)
        finally:
            assignment.save()


def _needs_running(assignment: Assignment, key: str, limits: Limits) -> bool:
    result = assignment.results[key]
    had_less = any(before < now for before, now in zip(result.limits, limits, strict=False))
    is_current = result.master == assignment.master and assignment.notebook("autograded", key).exists()
    return bool(result.work) and (had_less or not is_current)


def _faults(marked: Path) -> dict[str, str]:
    faults: dict[str, str] = {}
    place = "the start"
    for cell in json.loads(marked.read_bytes())["cells"]:
        place = cell_id(cell) or place
        for output in cell.get("outputs", []):
            was_cut = TRUNCATED in "".join(output.get("text", ""))
            if cause := CAUSES.get("OutputLimitError" if was_cut else output.get("ename")):
                where = f"cell {place}" if cell_id(cell) else f"a cell added after {place}"
                faults.setdefault(cause, f"In {where}: {cause}. Marking went on.")
    return faults


def _run(assignment: Assignment, key: str, result: Result, limits: Limits) -> None:
    steps = Autograde.autograde_preprocessors.default()
    guarded = [GuardedExecute if step is Execute else step for step in steps if step is not LimitOutput]
    result.master = ""
    assignment.save()
    try:
        assignment.convert(Autograde, key, execution_config(limits), autograde_preprocessors=guarded)
    except CourseError as error:
        result.faults = {"could not be run": f"{error}. Grading again will try it again."}
    else:
        result.master, result.faults = assignment.master, _faults(assignment.notebook("autograded", key))
    result.limits = list(limits) if result.faults.keys() & _LIMITED else []
    assignment.save()


def _run_all(assignment: Assignment, limits: Limits) -> None:
    waiting = [key for key in sorted(assignment.results) if _needs_running(assignment, key, limits)]
    unchanged = sum(bool(result.work) for result in assignment.results.values()) - len(waiting)
    print(f"{len(waiting)} to run, {unchanged} already run.", flush=True)
    for number, key in enumerate(waiting, start=1):
        result = assignment.results[key]
        shown = "".join(sign if sign.isprintable() else "?" for sign in result.name)
        print(f"[{number}/{len(waiting)}] {shown} ... ", end="", flush=True)
        try:
            _run(assignment, key, result, limits)
        except KeyboardInterrupt:
            print("stopped. The same command will go on from here.")
            raise
        print("; ".join(result.problems | result.faults) or "done", flush=True)


def _report(assignment: Assignment, master: list[NotebookNode], folder: Path) -> None:
    worth = points(master)
    with assignment.gradebook() as gradebook:
        answers = written.synchronise(assignment, gradebook)
        rows = class_marks(assignment, gradebook, worth, answers)
        replace_file(assignment.root / "marks.csv", marks_table(rows, worth))
        for row in rows:
            if row.key:
                write_feedback(assignment, row, worth, answers)
        write_marking_pages(assignment, master, answers)
        to_read = sum(each.record.mark is None and not each.is_blank for each in answers)
    print(f"Marks for {len(rows)}: {folder / 'marks.csv'}. Feedback pages: {folder / 'feedback'}")
    for problem, count in Counter(problem for row in rows for problem in row.problems).most_common():
        print(f"  {problem}: {count}")
    if to_read:
        print(f"Written answers awaiting a mark: {to_read}. Read them in {folder / 'written'},")
        print(f"enter marks in {folder / written.FILE}, and run this command again.")


def grade(folder: Path, submissions: Path | None, roster: Path | None, limits: Limits) -> None:
    assignment = Assignment.open(folder)
    if submissions is None and not assignment.results:
        raise CourseError(f"Nothing has been marked in {folder} yet. Give a folder or a zip of submissions.")
    if roster is not None:
        assignment.roster = read_roster(roster)
    master = read_master(assignment.notebook("source"))
    # First, so that a mistyped mark is reported at once, and each mark is tied to the answer that earned it.
    with assignment.gradebook() as gradebook:
        written.synchronise(assignment, gradebook)
    if master_digest(assignment) != assignment.master:
        print("The master has been edited, so it is checked again and every submission is rerun.")
        solve(master, limits)
        release(assignment)
    if submissions is not None:
        _take_in_all(assignment, submissions)
    _run_all(assignment, limits)
    _report(assignment, master.cells, folder)
