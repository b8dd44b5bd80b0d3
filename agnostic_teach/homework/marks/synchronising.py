"""Bring together the written marks from marking pages, spreadsheets and nbgrader's formgrader."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from nbformat import NotebookNode

from agnostic_helpers.command.errors import CourseError

from ..folder import Assignment
from ..nbgrader_adapter import Gradebook
from ..sheets.cells import points
from ..text import say
from .saved_ticks import take_ticks
from .written import Answer, give_numbers, read_answers, slot_of
from .written_csv import WRITTEN_MARKS, keep_copy, take_spreadsheet, write_spreadsheet


def files_of_marks(paths: Iterable[Path]) -> list[Path]:
    """The files that `--marks` names. A folder stands for the JSON and CSV files in it, oldest first."""
    found = []
    for path in paths:
        inside = [each for each in path.glob("[!.~]*") if each.suffix.lower() in (".json", ".csv")]
        if not inside and not path.is_file():
            raise CourseError(f"{path} is neither a file of marks nor a folder that holds some.")
        found += sorted(inside, key=lambda each: each.stat().st_mtime) or [path]
    return found


def _forget_lost_runs(assignment: Assignment, gradebook: Gradebook, master: Sequence[NotebookNode]) -> None:
    """Leave work to be run again if the gradebook lacks it, as one restored from a backup may."""
    for key in assignment.results.keys() - gradebook.submissions().keys():
        assignment.results[key].master = ""
        for question in points(master):
            if record := assignment.written.get(slot_of(key, question)):
                record.in_gradebook = [None, ""]  # or its empty new row would withdraw the mark


def _take_from_gradebook(answer: Answer) -> None:
    """Take a mark or a comment that has been changed in nbgrader since we last wrote there."""
    record, stored = answer.record, answer.stored
    if record.out_of is None:  # formats 1 and 2 do not record what a mark was out of, but the gradebook does
        record.scheme, record.out_of = answer.scheme.worth, stored.out_of
    mark, comment = record.in_gradebook or (record.mark, record.comment)
    if stored.manual not in (mark, record.mark):
        answer.give(stored.manual, "nbgrader", answer.version, stored.out_of)
    if stored.comment != comment:
        record.comment = stored.comment
    record.in_gradebook = [stored.manual, stored.comment]


def _store_in_gradebook(gradebook: Gradebook, answers: Sequence[Answer]) -> None:
    changes = {}
    for answer in answers:
        stored, now = answer.stored, (answer.record.mark, answer.record.comment, answer.needs_marker)
        if now != (stored.manual, stored.comment, stored.needs_marker):
            changes[answer.student, answer.question] = now
    gradebook.store_written(changes)
    for answer in answers:
        answer.record.in_gradebook = [answer.record.mark, answer.record.comment]


def synchronise(
    assignment: Assignment,
    gradebook: Gradebook,
    master: Sequence[NotebookNode],
    returned: Sequence[Path] = (),
) -> list[Answer]:
    """Take in written_marks.csv and the `returned` files, all or none, and return every written answer."""
    _forget_lost_runs(assignment, gradebook, master)
    answers = read_answers(assignment, gradebook, master)
    for answer in answers:
        _take_from_gradebook(answer)
    files, refusals = [assignment.root / WRITTEN_MARKS, *returned], []
    for path in files:
        take = take_spreadsheet if path.suffix.lower() == ".csv" else take_ticks
        refusals += take(assignment, path, answers)
    for answer in answers:
        answer.recompute()
    give_numbers(answers)
    # The record goes first: if a later write fails, the next run finishes the work from it.
    assignment.save()
    for answer, refusal in refusals:
        say(f"Conflict for {assignment.results[answer.student].label}, {answer.question}: {refusal}.")
    if any(answer.record.conflict for answer, _ in refusals):
        say(f"To settle a conflict, mark that answer again on its page or in the fresh {WRITTEN_MARKS}.")
    _store_in_gradebook(gradebook, answers)
    for path in files:
        keep_copy(assignment, path)
    write_spreadsheet(assignment, answers)
    assignment.save()
    return answers
