"""From what a student handed in to the one notebook that nbgrader will run."""

from collections.abc import Iterator, Sequence

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from .assignment import Assignment, Result, digest, replace_file
from .collecting import Entry, Handed, Unreadable, notebooks_inside
from .masters import KERNEL
from .matching import is_this_sheet
from .mending import Mended, mend
from .notebook_files import NotANotebook, parse_labelled_cells


def _open(entry: Entry, handout: Sequence[NotebookNode]) -> Mended:
    try:
        labelled = parse_labelled_cells(entry.content())
    except NotANotebook as error:
        raise Unreadable("not a notebook", f"{entry.path} could not be opened: {error}.") from None
    cells = [cell for cell, _ in labelled if cell.source.strip()]
    if cells and not is_this_sheet(cells, handout):
        raise Unreadable("wrong sheet", f"{entry.path} is a notebook, but not this sheet.")
    return mend(labelled, handout)


def _candidates(files: list[Entry], failures: list[Unreadable]) -> Iterator[Entry]:
    """The notebooks, zipped or not; failing those anything, since a notebook can lose its extension."""
    notebooks = [entry for entry in files if entry.is_notebook]
    for entry in files:
        if entry.is_zip:
            try:
                notebooks += notebooks_inside(entry)
            except Unreadable as failure:
                failures.append(failure)
    yield from notebooks or files


def _best(handed: Handed, handout: Sequence[NotebookNode]) -> tuple[Entry, Mended]:
    failures: list[Unreadable] = []
    opened, notebooks = [], []
    for entry in _candidates(handed.files, failures):
        notebooks += [entry.path] * entry.is_notebook
        try:
            opened.append((entry, _open(entry, handout)))
        except Unreadable as failure:
            failures.append(failure)
        except Exception as error:  # whatever is in one student's file, the rest of the class is marked
            failures.append(Unreadable("unreadable", f"{entry.path} caused {type(error).__name__}."))
    if not opened:
        raise failures[0] if failures else Unreadable("not a notebook", "The folder has no file in it.")
    # Of two files saved at the same moment, the longer name is the later: "work (1)" follows "work".
    entry, mended = max(
        opened, key=lambda pair: (pair[1].attempted, pair[0].modified, len(pair[0].path), pair[0].path)
    )
    if len(notebooks) > 1:
        mended.problems["several files"] = f"Of {', '.join(notebooks)}, the one marked is {entry.path}."
    return entry, mended


def take_in(assignment: Assignment, key: str, handed: Handed, handout: Sequence[NotebookNode]) -> None:
    """Record the submission, and leave it waiting to be run unless the same work was run before."""
    result = assignment.results.setdefault(key, Result(handed.student.name))
    result.name, result.lms_id, result.late = handed.student
    try:
        entry, mended = _best(handed, handout)
    except Unreadable as failure:
        status, note = failure.args
        result.problems = {status: note + " The marks are for an earlier file." * bool(result.work)}
        if not result.work:
            result.file = ", ".join(entry.path for entry in handed.files)
        return
    notebook = new_notebook(metadata={"kernelspec": KERNEL})
    notebook.cells = mended.cells
    content = nbformat.writes(notebook).encode("utf-8", "replace")
    result.file, result.problems = entry.path, mended.problems
    work = digest(content)
    result.versions = list(dict.fromkeys(filter(None, [*result.versions, result.work, work])))
    if work != result.versions[-1]:
        result.problems["older file"] = "This file was marked, although a different one came in after it."
    if result.work != work:
        result.work, result.master = work, ""
        replace_file(assignment.notebook("submitted", key), content)
