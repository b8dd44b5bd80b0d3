"""Marks for written answers: kept in nbgrader's gradebook, and entered through written_marks.csv."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from nbformat import NotebookNode
from nbgrader.api import Comment, Grade, Gradebook

from ..errors import CourseError
from .assignment import FORMAT, Assignment, WrittenMark, digest, replace_file
from .cells import cell_id, role
from .notebook_files import parse_notebook
from .tables import read_table, table_bytes

FILE = "written_marks.csv"
_COLUMNS = ("question", "number", "student", "mark", "out_of", "comment", "recheck", "code")
_NEEDED = ("mark", "comment", "recheck", "code")
_WITHDRAW = "-"


@dataclass
class Answer:
    student: str
    question: str
    cell: NotebookNode
    grade: Grade
    comment: Comment
    record: WrittenMark

    @property
    def slot(self) -> str:
        return _slot(self.student, self.question)

    @property
    def version(self) -> str:
        return digest(self.cell.source.strip() + str(sorted(self.cell.get("attachments", {}).items())), 8)

    @property
    def changed_since_marked(self) -> bool:
        return self.record.mark is not None and self.record.answer != self.version

    @property
    def is_blank(self) -> bool:
        return self.grade.auto_score is not None and self.record.mark is None


class _Entered(NamedTuple):
    mark: float | str | None  # a number, _WITHDRAW, or None where the cell is empty
    comment: str
    recheck: bool
    version: str


def _slot(student: str, question: str) -> str:
    return digest(f"{student}/{question}", 10)


def _answers(assignment: Assignment, gradebook: Gradebook) -> list[Answer]:
    found = []
    for submission in gradebook.assignment_submissions(assignment.name):
        key = submission.student_id
        paths = [
            path for step in ("autograded", "submitted") if (path := assignment.notebook(step, key)).exists()
        ]
        if key not in assignment.results or not paths:
            continue
        for cell in parse_notebook(paths[0].read_bytes()):
            if role(cell) == "written":
                place = (cell_id(cell), assignment.name, assignment.name, key)
                record = assignment.written.setdefault(_slot(key, place[0]), WrittenMark())
                grade, comment = gradebook.find_grade(*place), gradebook.find_comment(*place)
                found.append(Answer(key, place[0], cell, grade, comment, record))
    return sorted(found, key=lambda answer: answer.student)


def _mark(text: str, most: float, where: str) -> float | str | None:
    if text in ("", _WITHDRAW):
        return text or None
    # No question is worth a thousand points, so a comma is a decimal one.
    with suppress(ValueError):
        if 0 <= (mark := float(text.replace(",", "."))) <= most:
            return mark
    raise CourseError(f"{where}: the mark must be a number from 0 to {most:g}, not {text!r}.")


def _read(assignment: Assignment, answers: list[Answer]) -> dict[str, _Entered]:
    """Every row is checked before any is used."""
    path = assignment.root / FILE
    if not path.exists():
        return {}
    headings, rows = read_table(path, _NEEDED.__contains__)
    for name in _NEEDED:
        if headings.count(name) != 1:
            raise CourseError(
                f"{path} needs one column headed {name!r}. To get a fresh file, move this one away."
            )
    most = {answer.slot: answer.grade.max_score for answer in answers}
    entered: dict[str, _Entered] = {}
    for line, fields in rows:
        mark, comment, recheck, code = (fields[headings.index(name)] for name in _NEEDED)
        where = f"{path}, line {line}"
        if not mark and not comment:
            continue
        known = re.fullmatch(rf"v{FORMAT}-(\w+)-(\w+)", code.lower())
        if not known or known[1] not in most:
            raise CourseError(f"{where}: {code!r} is not the code of an answer. Leave that column as it was.")
        row = _Entered(_mark(mark, most[known[1]], where), comment, bool(recheck), known[2])
        if entered.setdefault(known[1], row) != row:
            raise CourseError(
                f"{where}: an earlier row marks the same answer differently. Delete one of them."
            )
    return entered


def _merge(answer: Answer, row: _Entered | None) -> None:
    """A change in the file wins; otherwise the gradebook does, where nbgrader's formgrader puts its marks."""
    record, grade, comment = answer.record, answer.grade, answer.comment
    if row and row.mark is not None and row.mark != record.mark:
        grade.manual_score = None if row.mark == _WITHDRAW else row.mark
        record.answer = row.version
    elif grade.manual_score != record.mark:
        record.answer = answer.version
    elif row and row.mark is not None and not row.recheck:
        record.answer = row.version
    if row and row.comment and row.comment != record.comment.strip():
        comment.manual_comment = None if row.comment == _WITHDRAW else row.comment
    record.mark, record.comment = grade.manual_score, comment.manual_comment or ""
    if record.mark is not None:
        grade.needs_manual_grade = answer.changed_since_marked


def by_question(answers: list[Answer]) -> dict[str, list[Answer]]:
    """The answers that need a marker's eye, in the order in which the pages and the file number them."""
    grouped = defaultdict(list)
    for answer in answers:
        if not answer.is_blank:
            grouped[answer.question].append(answer)
    return dict(grouped)


def _write(assignment: Assignment, answers: list[Answer]) -> None:
    rows = [
        (
            *(question, number, assignment.results[answer.student].name),
            *(answer.record.mark, answer.grade.max_score, answer.record.comment),
            *("answer changed" * answer.changed_since_marked, f"v{FORMAT}-{answer.slot}-{answer.version}"),
        )
        for question, group in by_question(answers).items()
        for number, answer in enumerate(group, start=1)
    ]
    path, content = assignment.root / FILE, table_bytes([_COLUMNS, *rows])
    if path.exists() and digest(edited := path.read_bytes()) != assignment.written_file:
        # It may hold more than we read, such as a column of the marker's own notes.
        replace_file(assignment.root / "written" / "earlier" / f"{digest(edited, 8)}.csv", edited)
    if answers and not (path.exists() and path.read_bytes() == content):
        replace_file(path, content)
    assignment.written_file = digest(content)


def synchronise(assignment: Assignment, gradebook: Gradebook) -> list[Answer]:
    """Bring the file and the gradebook into agreement, and return every written answer."""
    answers = _answers(assignment, gradebook)
    entered = _read(assignment, answers)
    for answer in answers:
        _merge(answer, entered.get(answer.slot))
    gradebook.db.commit()
    assignment.save()
    _write(assignment, answers)
    assignment.save()
    return answers
