"""A row of marks for each student, from the gradebook and our own record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nbgrader.api import Grade, Gradebook

from .assignment import Assignment, Result
from .roster import pair_up
from .tables import table_bytes
from .written import Answer

AWAITING = "awaiting"


@dataclass
class Marks:
    key: str | None  # None for someone on the roster who handed nothing in
    result: Result
    scores: dict[str, float | str]
    problems: dict[str, str]
    roster_name: str = ""

    @property
    def score(self) -> float:
        return sum(score for score in self.scores.values() if not isinstance(score, str))

    @property
    def status(self) -> str:
        return "; ".join([*self.problems, *["awaiting marks"] * (AWAITING in self.scores.values())]) or "ok"


def _score(grade: Grade) -> float | str:
    return AWAITING if grade.auto_score is None and grade.manual_score is None else grade.score


def class_marks(
    assignment: Assignment, gradebook: Gradebook, worth: Mapping[str, float], answers: Sequence[Answer]
) -> list[Marks]:
    paired = pair_up(assignment.results, assignment.roster)
    rows = []
    for key, result in assignment.results.items():
        row = Marks(key, result, dict.fromkeys(worth, 0), result.problems | result.faults)
        if result.master:
            submitted = gradebook.find_submission_notebook(assignment.name, assignment.name, key)
            row.scores.update({grade.name: _score(grade) for grade in submitted.grades})
        elif result.work:
            row.scores = dict.fromkeys(worth, AWAITING)
        if changed := [
            each.question for each in answers if each.student == key and each.changed_since_marked
        ]:
            row.problems["answer changed"] = (
                f"The mark for {', '.join(changed)} was given to an earlier answer."
            )
        if key in paired:
            row.roster_name = assignment.roster[paired[key]].name
        elif assignment.roster:
            row.problems["not on roster"] = "This name fits nobody on the roster, or more than one person."
        rows.append(row)
    for place, person in enumerate(assignment.roster):
        if place not in paired.values():
            absent = Result(person.name, lms_id=next(iter(person.ids), ""))
            problems = {"missing": "Nothing was handed in."}
            rows.append(Marks(None, absent, dict.fromkeys(worth, 0), problems, person.name))
    return sorted(rows, key=lambda row: (row.result.name.casefold(), row.result.lms_id))


def marks_table(rows: Sequence[Marks], worth: Mapping[str, float]) -> bytes:
    headings = ("student", "score", "max_score", "status", *worth)
    headings += ("id", "late", "roster_name", "file", "feedback", "notes")
    body = [
        (
            *(row.result.name, row.score, sum(worth.values()), row.status, *row.scores.values()),
            *(row.result.lms_id, "yes" * row.result.late, row.roster_name, row.result.file),
            *(row.key and f"feedback/{row.key}.html", " ".join(row.problems.values())),
        )
        for row in rows
    ]
    return table_bytes([headings, *body])
