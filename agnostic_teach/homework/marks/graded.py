"""A graded homework, as the pages and the export see it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from nbformat import NotebookNode

from ..folder import Assignment
from ..sheets.cells import cell_id, is_fixed
from ..sheets.handout import read_handout
from ..sheets.questions import Question, questions
from .rows import Marks
from .written import Answer, in_order


@dataclass
class Graded:
    assignment: Assignment
    master: Sequence[NotebookNode]
    answers: Sequence[Answer]
    rows: Sequence[Marks]

    @cached_property
    def questions(self) -> list[Question]:
        return questions(self.master)

    @cached_property
    def stubs(self) -> dict[str, NotebookNode]:
        """The cells that the handout leaves for students to fill in, by id."""
        return {cell_id(cell): cell for cell in read_handout(self.assignment) if not is_fixed(cell)}

    @cached_property
    def submissions(self) -> dict[str, list[Marks]]:
        """The rows of each submission that is not ignored: one row, or one for each member of a group."""
        found = defaultdict(list)
        for row in self.rows:
            if row.key:
                found[row.key].append(row)
        return dict(found)

    @cached_property
    def to_read(self) -> list[Answer]:
        """The written answers that belong on a marking page."""
        return [answer for answer in in_order(self.answers) if answer.student in self.submissions]

    def counts(self, answer: Answer) -> bool:
        """Whether the answer's mark counts for any of its authors, after overrides and excusals."""
        return not all(row.is_decided(answer.question) for row in self.submissions[answer.student])

    @property
    def to_mark(self) -> list[Answer]:
        """The written answers that need a marker, and whose mark would count."""
        return [answer for answer in self.to_read if answer.needs_marker and self.counts(answer)]
