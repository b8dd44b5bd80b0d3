"""A written answer, its mark, and how that mark follows the mark scheme when the scheme changes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from nbformat import NotebookNode

from agnostic_helpers.command.errors import CourseError

from ..folder import Assignment, WrittenMark
from ..nbgrader_adapter import Gradebook, StoredMark
from ..sheets.cells import cell_id, role
from ..sheets.mark_scheme import Scheme, full_marks, read_scheme
from ..sheets.notebook_files import parse_notebook
from ..text import digest


@dataclass
class Answer:
    student: str  # the key of the submission
    question: str  # the id of the cell
    cell: NotebookNode
    scheme: Scheme  # as the master has it now
    stored: StoredMark  # in nbgrader's gradebook
    record: WrittenMark

    @property
    def slot(self) -> str:
        """A name for the answer that does not give its author away."""
        return slot_of(self.student, self.question)

    @cached_property
    def version(self) -> str:
        return version_of(self.cell)

    @property
    def is_blank(self) -> bool:
        """Whether the run found nothing written and gave 0, and no marker has given a mark instead."""
        return self.stored.automatic is not None and self.record.mark is None

    @property
    def ticks(self) -> list[str]:
        """The items of today's scheme that are ticked. A reworded item keeps its tick until it is checked."""
        seen, now = self.record.scheme, self.scheme.worth
        gone, new = [item for item in seen if item not in now], [item for item in now if item not in seen]
        reworded = dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
        ticked = {reworded.get(item, item) for item in self.record.ticks or ()}
        return [item for item in now if item in ticked]

    @property
    def scheme_changed(self) -> bool:
        """Whether the scheme has changed in a way that only a marker can carry over to this mark."""
        record, now, out_of = self.record, self.scheme.worth, self.scheme.out_of
        if record.mark is None or record.out_of is None:
            return False
        if record.ticks is None:
            return (now, out_of) != (record.scheme, record.out_of) or record.mark > out_of
        has_new_items = bool(now.keys() - record.scheme.keys())
        # The points that no item gives. Ticks cannot say who has earned a change in those.
        unlisted, unlisted_before = out_of - full_marks(now), record.out_of - full_marks(record.scheme)
        return has_new_items or unlisted not in (0, unlisted_before)

    @property
    def doubts(self) -> dict[str, str]:
        """Why the mark needs another look: a status, and a sentence, for each reason."""
        record, found = self.record, {}
        if record.mark is not None and record.answer != self.version:
            found["answer changed"] = f"The mark for {self.question} was given to an earlier answer."
        if self.scheme_changed:
            found["scheme changed"] = (
                f"The mark for {self.question} follows an earlier scheme, out of {record.out_of:g}."
            )
        if record.conflict:
            found["marks conflict"] = f"For {self.question}, {record.conflict}."
        return found

    @property
    def needs_marker(self) -> bool:
        return bool(self.doubts) or (self.record.mark is None and not self.is_blank)

    def give(self, mark: float | None, marker: str, version: str, out_of: float) -> None:
        """Store a mark that has no ticks, given to that version of the answer, or withdraw the mark."""
        record = self.record
        record.mark, record.marker, record.answer, record.conflict = mark, marker, version, ""
        record.ticks, record.adjustment, record.scheme, record.out_of = None, 0, self.scheme.worth, out_of

    def confirm_scheme(self) -> None:
        record = self.record
        record.ticks = None if record.ticks is None else self.ticks
        record.scheme, record.out_of = self.scheme.worth, self.scheme.out_of

    def recompute(self) -> None:
        """Work the mark out from its ticks, at today's points."""
        if self.record.ticks is not None:
            total = sum(self.scheme.worth[item] for item in self.ticks) + self.record.adjustment
            self.record.mark = as_mark(total, self.scheme.out_of)


def as_mark(total: float, out_of: float) -> float:
    """The mark for a sum of ticks and an adjustment, kept between 0 and the question's points."""
    return round(min(max(total, 0), out_of), 6)


def slot_of(student: str, question: str) -> str:
    return digest(f"{student}/{question}", 10)


def version_of(cell: NotebookNode) -> str:
    return digest(cell.source.strip() + str(sorted(cell.get("attachments", {}).items())), 8)


def _written_cells(assignment: Assignment, key: str) -> list[NotebookNode]:
    """A student's written answers as they were last run, or as handed in if that copy has been deleted."""
    for step in ("autograded", "submitted"):
        if key in assignment.results and (path := assignment.notebook(step, key)).exists():
            return [cell for cell in parse_notebook(path.read_bytes()) if role(cell) == "written"]
    return []


def read_answers(
    assignment: Assignment, gradebook: Gradebook, master: Sequence[NotebookNode]
) -> list[Answer]:
    """Every written answer in the work that has been run, blank ones included."""
    schemes = {cell_id(cell): read_scheme(cell) for cell in master if role(cell) == "written"}
    found = []
    for key, submission in sorted(gradebook.submissions().items()):
        for cell in _written_cells(assignment, key):
            name = cell_id(cell)
            if name not in schemes:
                raise CourseError(
                    f"The master has lost {name}. Cells cannot be removed once marking has begun."
                )
            record = assignment.written.setdefault(slot_of(key, name), WrittenMark())
            found.append(Answer(key, name, cell, schemes[name], submission.marks[name], record))
    return found


def give_numbers(answers: Sequence[Answer]) -> None:
    """Number the answers to each question that are not blank, going on from the numbers already given."""
    last: Counter[str] = Counter()
    for answer in answers:
        last[answer.question] = max(last[answer.question], answer.record.number)
    for answer in answers:
        if not answer.is_blank and not answer.record.number:
            last[answer.question] += 1
            answer.record.number = last[answer.question]


def in_order(answers: Sequence[Answer]) -> list[Answer]:
    """The answers that are not blank, by question and then by number."""
    place = {
        question: index for index, question in enumerate(dict.fromkeys(each.question for each in answers))
    }
    shown = [answer for answer in answers if not answer.is_blank]
    return sorted(shown, key=lambda answer: (place[answer.question], answer.record.number))
