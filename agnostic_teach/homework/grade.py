"""`agnostic homework grade` and `deal`: take work and marks in, run what needs it, and report."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode

from agnostic_helpers.command.errors import CourseError

from .folder import Assignment, replace_file
from .intake.downloads import by_student
from .intake.entries import open_entries
from .intake.submissions import known_as, take_in
from .limits import Limits
from .lms.roster import read_roster
from .marks.adjustments import start_adjustments
from .marks.class_table import class_marks, marks_table
from .marks.dealing import appoint, deal_answers
from .marks.graded import Graded
from .marks.rows import Marks
from .marks.synchronising import files_of_marks, synchronise
from .nbgrader_adapter import open_gradebook
from .pages.class_page import write_class_page
from .pages.feedback import feedback_page
from .pages.marking import assistants_page, write_marking_pages
from .run.kernel import Runner
from .run.model_answers import for_model_answers, refuse_unsound_tests, try_out
from .run.sandbox import sandbox_command
from .run.whole_class import run_waiting
from .sheets.cells import points
from .sheets.handout import current_master, master_digest, read_handout, release
from .sheets.mark_scheme import warn_of_uneven_schemes
from .sheets.masters import read_master
from .text import say


def _take_in_all(assignment: Assignment, source: Path) -> None:
    if assignment.root.is_relative_to(source.resolve()):
        raise CourseError(
            f"{source} holds the homework itself. Put the submissions in a folder of their own."
        )
    if source.resolve().is_relative_to(assignment.root / "submitted"):
        raise CourseError(f"Marking writes to {assignment.root / 'submitted'}. Keep the originals elsewhere.")
    handout = read_handout(assignment)
    with open_entries(source) as entries:
        earlier = [result.file for result in assignment.results.values()]
        found = by_student(entries, source.name if source.is_dir() else source.stem, assignment.name, earlier)
        if not found:
            raise CourseError(f"There is no submission in {source}.")
        try:
            for key, handed in found.items():
                take_in(assignment, known_as(assignment, key, handed, found), handed, handout)
        finally:
            assignment.save()


def _print_changes(assignment: Assignment, rows: Sequence[Marks]) -> None:
    """Say which marks differ from those last reported, and remember these for the next run."""
    earlier = assignment.reported
    assignment.reported = {row.identity: row.summary for row in rows}
    gone = {identity: marks for identity, marks in earlier.items() if identity not in assignment.reported}
    for row in rows:
        before = earlier.get(row.identity) or gone.pop(row.identity_while_missing, {})
        changes = [
            f"{name} {before[name]} -> {now}"
            for name, now in row.summary.items()
            if name != "student" and before.get(name, now) != now
        ]
        if changes:
            say(f"Changed for {row.label}: {', '.join(changes)}")
    for marks in gone.values():
        say(f"Gone from marks.csv: {marks['student']}, whose total was {marks['total']}")
    assignment.save()


def _graded(
    assignment: Assignment,
    master: Sequence[NotebookNode],
    returned: Sequence[Path] = (),
    complete: bool = True,
) -> Graded:
    """Take in the written marks, with those in the `returned` files, and work out every student's row."""
    with open_gradebook(assignment) as gradebook:
        answers = synchronise(assignment, gradebook, master, returned)
        return Graded(
            assignment, master, answers, class_marks(assignment, gradebook, points(master), answers, complete)
        )


def _hand_out(graded: Graded, folder: Path) -> None:
    """Deal any new answers to the assistants, write the marking pages, and say what is left to mark."""
    assignment, dealt = graded.assignment, deal_answers(graded)
    assignment.save()
    write_marking_pages(graded)
    waiting = graded.to_mark
    if waiting:
        say(f"Written answers awaiting a marker: {len(waiting)}. Marking pages: {folder / 'written'}")
    for name in assignment.assistants:
        share = [answer for answer in waiting if answer.record.assistant == name]
        page = folder / assistants_page(assignment, name).relative_to(assignment.root)
        # The copy that they have shows neither new answers nor those that have come into doubt.
        fresh = dealt[name] or any(answer.doubts for answer in share)
        news = f", some of them new or changed. Send them {page}" if fresh else ""
        say(f"  {name} has {len(share)} to mark{news}")
    if waiting:
        say(f"Take saved marks in with: agnostic homework grade {folder} --marks FILE...")


def _report(graded: Graded, folder: Path) -> None:
    assignment, rows = graded.assignment, graded.rows
    _print_changes(assignment, rows)
    replace_file(assignment.root / "marks.csv", marks_table(rows, points(graded.master)))
    for page, row in {row.page: row for row in rows if row.page}.items():
        replace_file(assignment.root / page, feedback_page(graded, row))
    write_class_page(graded)
    start_adjustments(assignment.root)
    say(f"Marks for {len(rows)}: {folder / 'marks.csv'}. Feedback pages: {folder / 'feedback'}")
    say(f"The class at a glance: {folder / 'class.html'}")
    for problem, count in Counter(problem for row in rows for problem in row.problems).most_common():
        say(f"  {problem}: {count}")
    _hand_out(graded, folder)


def _recall_format_1(assignment: Assignment, master: NotebookNode) -> None:
    """Format 1 does not record the marks last reported, so read its gradebook before they can change."""
    with open_gradebook(assignment) as gradebook:
        rows = class_marks(assignment, gradebook, points(master.cells), [], complete=False)
    assignment.reported = {row.identity: row.summary for row in rows if row.result.master or not row.key}


def grade(
    folder: Path,
    submissions: Path | None,
    roster: Path | None,
    limits: Limits,
    isolate: bool | None,
    jobs: int | None,
    marks: Sequence[Path],
) -> None:
    with Assignment.locked(folder) as assignment:
        if submissions is None and not assignment.results:
            raise CourseError(
                f"Nothing has been marked in {folder} yet. Give a folder or a zip of submissions."
            )
        if isolate is not None:  # otherwise as before, since any later run may rerun the whole class
            assignment.isolated = isolate
        sandbox = sandbox_command(filter(None, [folder, submissions, roster])) if assignment.isolated else []
        runner = Runner(limits, sandbox, assignment.notebook("source").parent)
        if roster is not None:
            assignment.roster = read_roster(roster)
        master = read_master(assignment.notebook("source"))
        if assignment.results and not assignment.reported:
            _recall_format_1(assignment, master)
        # First, so that a mistyped mark is reported at once, and each is tied to the work that earned it.
        _graded(assignment, master.cells, files_of_marks(marks), complete=False)
        if master_digest(assignment) != assignment.master:
            say("The master has been edited, so it is checked again and every submission is rerun.")
            refuse_unsound_tests(try_out(master, for_model_answers(runner, assignment))[0])
            warn_of_uneven_schemes(master.cells)
            release(assignment)
        if submissions is not None:
            _take_in_all(assignment, submissions)
        run_waiting(assignment, master, runner, jobs)
        _report(_graded(assignment, master.cells), folder)


def deal(folder: Path, names: Sequence[str], anonymous: bool) -> None:
    with Assignment.locked(folder) as assignment:
        graded = _graded(assignment, current_master(assignment, folder))
        appoint(graded, [" ".join(name.split()) for name in names])
        assignment.anonymous = anonymous
        _hand_out(graded, folder)
