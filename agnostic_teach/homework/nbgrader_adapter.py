"""All that we ask of nbgrader: to strip a master, to run cells, and to keep marks in its gradebook.

No other module imports it. Its errors become sentences, and its database rows become plain data.
"""

import io
import logging
import os
import re
import sysconfig
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from nbgrader import api
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute
from sqlalchemy.exc import DBAPIError, SAWarning

from agnostic_helpers.command.errors import CourseError

from .folder import RESTORE, Assignment

CellRunner = Execute
_CONFIG = """\
# Read by nbgrader's own commands, when they are run in this folder.
c = get_config()  # noqa: F821
# A warning in a test cell is not a wrong answer.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = "."
"""


class StoredMark(NamedTuple):
    automatic: float | None  # None for a written answer that is not blank
    manual: float | None
    comment: str
    out_of: float
    score: float  # what counts: the manual mark or else the automatic one, with any extra credit
    needs_marker: bool


class StoredSubmission(NamedTuple):
    marks: dict[str, StoredMark]  # by the id of the graded cell
    late_penalty: float


class Gradebook:
    """The marks of one homework. A student is known by their key in `Assignment.results`."""

    def __init__(self, book: api.Gradebook, name: str) -> None:
        self._book, self._name = book, name

    def submissions(self) -> dict[str, StoredSubmission]:
        # Whole tables are asked for at once: nbgrader's own lookups would make a query for each mark.
        query = self._book.db.query
        cells = {cell.id: (cell.name, cell.max_score) for cell in query(api.GradeCell)}
        comments = query(api.Comment.notebook_id, api.BaseCell.name, api.Comment.manual_comment)
        said = {(work, name): text for work, name, text in comments.join(api.Comment.cell)}
        columns = (
            api.Grade.auto_score,
            api.Grade.manual_score,
            api.Grade.score,
            api.Grade.needs_manual_grade,
        )
        marks: dict[str, dict[str, StoredMark]] = defaultdict(dict)
        for work, cell, automatic, manual, *rest in query(api.Grade.notebook_id, api.Grade.cell_id, *columns):
            if cell in cells:
                name, out_of = cells[cell]
                marks[work][name] = StoredMark(automatic, manual, said.get((work, name)) or "", out_of, *rest)
        works = query(
            api.SubmittedAssignment.student_id,
            api.SubmittedNotebook.id,
            api.SubmittedNotebook.late_submission_penalty,
        )
        ours = works.join(api.SubmittedAssignment.notebooks).filter(
            api.SubmittedAssignment.assignment_id == self._book.find_assignment(self._name).id
        )
        return {key: StoredSubmission(marks[work], penalty or 0) for key, work, penalty in ours}

    def store_run(self, key: str, scores: Mapping[str, float | None]) -> None:
        """Store one run's automatic marks. Manual marks and a late penalty are left as they are."""
        self._book.update_or_create_student(key)
        (notebook,) = self._book.update_or_create_submission(self._name, key).notebooks
        for grade in notebook.grades:
            grade.auto_score = scores.get(grade.name, 0)
            grade.needs_manual_grade = grade.manual_score is not None or grade.auto_score is None
        self._book.db.commit()

    def store_written(self, marks: Mapping[tuple[str, str], tuple[float | None, str, bool]]) -> None:
        """Store a mark, a comment and whether a marker must look again, for each key and cell id."""
        for (key, cell), (mark, comment, needs_marker) in marks.items():
            place = (cell, self._name, self._name, key)
            grade = self._book.find_grade(*place)
            grade.manual_score, grade.needs_manual_grade = mark, needs_marker
            self._book.find_comment(*place).manual_comment = comment or None
        self._book.db.commit()


def _course(assignment: Assignment) -> CourseDirectory:
    return CourseDirectory(root=str(assignment.root), assignment_id=assignment.name)


def _is_not_a_rollback(record: logging.LogRecord) -> bool:
    return not record.getMessage().startswith("Rolling back")


@contextmanager
def open_gradebook(assignment: Assignment) -> Iterator[Gradebook]:
    path = assignment.root / "gradebook.db"
    if not path.is_file():
        raise CourseError(f"{assignment.root} has lost its gradebook.db. {RESTORE}")
    # nbgrader would log a traceback for the errors that are reported below.
    logging.getLogger("tornado.application").addFilter(_is_not_a_rollback)
    try:
        # nbgrader's own queries draw these warnings, on every new submission.
        with (
            warnings.catch_warnings(action="ignore", category=SAWarning),
            api.Gradebook(_course(assignment).db_url) as book,
        ):
            yield Gradebook(book, assignment.name)
    except (DBAPIError, api.InvalidEntry) as error:
        reason = str(getattr(error, "orig", error)).splitlines()[0]
        raise CourseError(
            f"{path} cannot be used: {reason}. Mend that, then run this command again."
        ) from None


def strip_master(assignment: Assignment) -> None:
    """Take the master in source/ into the gradebook, and write it to release/ without its secrets."""
    if not (config := assignment.root / "nbgrader_config.py").exists():
        config.write_text(_CONFIG, encoding="utf-8")
        # A new gradebook runs the `alembic` program, which is off the PATH until an environment is activated.
        os.environ["PATH"] = os.pathsep.join(
            [os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")]
        )
    # nbgrader logs the cause of a failure, and raises an error that does not give it.
    log, logged = logging.Logger("nbgrader", logging.ERROR), io.StringIO()
    log.addHandler(logging.StreamHandler(logged))
    try:
        with warnings.catch_warnings(action="ignore", category=SAWarning):
            GenerateAssignment(_course(assignment), log=log, force=True).start()
    except NbGraderException as error:
        causes = re.findall(r"(?m)^[\w.]+(?:Error|Exception): .+", logged.getvalue())
        raise CourseError(f"nbgrader stopped: {causes[-1] if causes else error}") from None
