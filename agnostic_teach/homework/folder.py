"""The folder of one piece of homework: an nbgrader course directory, and our own record of what is in it."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from agnostic_helpers.command.errors import CourseError
from agnostic_helpers.command.files import write_atomically

from .limits import Limits
from .text import digest

FORMAT = 3  # each format only adds fields to the one before, and gives them defaults
RECORD = "agnostic.json"
# If the record and the gradebook are of different ages, their differences look like marks given in nbgrader.
RESTORE = "Restore the whole folder from one backup, then give `grade` any later work and marks again."


def replace_file(path: Path, content: bytes) -> None:
    """Write all or nothing, so that an interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        write_atomically(path, content)
    except PermissionError:
        raise CourseError(
            f"{path} cannot be written. If a spreadsheet has it open, close it, then run this command again."
        ) from None
    except OSError as error:
        raise CourseError(
            f"{path} cannot be written: {error.strerror}. Mend that, then run this command again."
        ) from None


def check_path(root: Path) -> None:
    """Refuse a folder whose path nbgrader would misread."""
    if special := set(str(root.resolve())) & set("*?[%"):
        raise CourseError(f"nbgrader cannot work in {root.resolve()}, since its path has a {min(special)!r}.")


@dataclass
class Result:
    """What became of one student's submission. The marks themselves are in nbgrader's gradebook."""

    name: str
    lms_id: str = ""
    late: bool = False
    file: str = ""
    work: str = ""  # the digest of the notebook in submitted/; empty if nothing could be marked
    master: str = ""  # the digest of the master that it was run against; empty until it has been run
    limits: list[int] = field(default_factory=list)  # those of its run, if it ran into one
    # Each maps a few words, for the status, to a sentence. Problems are in the file, and faults in its run.
    problems: dict[str, str] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    versions: list[str] = field(default_factory=list)  # each value of `work`, the oldest first
    beside: list[str] = field(default_factory=list)  # the other files handed in, as named in written/files/
    former_names: list[str] = field(default_factory=list)  # such as the one that blind marking gave
    student: str | None = None  # on a personal sheet, the id that was typed into it

    @property
    def label(self) -> str:
        return f"{self.name} ({self.lms_id})" if self.lms_id else self.name

    @property
    def names(self) -> list[str]:
        return [self.name, *self.former_names]


@dataclass
class Enrolled:
    """Someone on the roster."""

    name: str
    ids: list[str]
    aliases: list[str]
    group: str = ""
    named: bool = True  # False where the roster has only an id or a login to call them by


@dataclass
class WrittenMark:
    """The mark for one written answer: the ticks that it follows from, or else a number that was typed."""

    mark: float | None = None
    comment: str = ""
    answer: str = ""  # the version of the answer that the mark was given to
    number: int = 0  # on the marking page and in the sheet; given once, so that late work renumbers nothing
    conflict: str = ""  # what was entered and not taken, until a marker has looked at it
    marker: str = ""  # who made the ticks, or the file in which the mark was typed
    ticks: list[str] | None = None  # ids of the items earned; None for a mark that has no ticks
    adjustment: float = 0  # added to the ticks' points
    scheme: dict[str, float] = field(default_factory=dict)  # each item's points, as the marker saw them
    out_of: float | None = None  # the question's points, as the marker saw them
    assistant: str = ""  # whom the answer was dealt to
    # For each marker, the time of their last entry from a marking page, and the `stamp` that it left here.
    taken: dict[str, list[Any]] = field(default_factory=dict)
    in_gradebook: list[Any] | None = None  # the mark and the comment that nbgrader's gradebook last held

    @property
    def stamp(self) -> str:
        """Changes whenever a person changes the mark or the comment, but not when points are recomputed."""
        judgement = [self.mark] if self.ticks is None else [self.ticks, self.adjustment]
        return digest(json.dumps([*judgement, self.comment]), 8)


@dataclass
class Assignment:
    """One homework's folder, and all that its agnostic.json records."""

    root: Path
    name: str
    master: str = ""  # the digest of the master, when the gradebook last took it in
    results: dict[str, Result] = field(default_factory=dict)  # by nbgrader's id for the student
    written: dict[str, WrittenMark] = field(default_factory=dict)
    written_file: str = ""  # the digest of written_marks.csv as we last wrote it
    roster: list[Enrolled] = field(default_factory=list)
    limits: Limits = field(default_factory=Limits)  # those that the handout was set with
    overridden: dict[str, str] = field(default_factory=dict)  # the work that each override was given to
    reported: dict[str, dict[str, str]] = field(default_factory=dict)  # each row's marks, as last reported
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # saved marks carry it
    assistants: list[str] = field(default_factory=list)
    anonymous: bool = False  # whether the marking pages hide students' names
    isolated: bool = False  # whether --isolate is in force
    # For each spreadsheet of written marks, the edits in its last version: see written_csv.py.
    typed: dict[str, dict[str, list[str]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.root = self.root.resolve()
        check_path(self.root)

    @classmethod
    def open(cls, root: Path) -> "Assignment":
        path = root / RECORD
        if not path.is_file():
            raise CourseError(f"{root} has no {RECORD}. Give the folder that `agnostic homework set` wrote.")
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
            if stored.pop("format") > FORMAT:
                raise CourseError(f"{root} was written by a later release of this course. Update to use it.")
            stored["results"] = {key: Result(**value) for key, value in stored["results"].items()}
            stored["written"] = {key: WrittenMark(**value) for key, value in stored["written"].items()}
            stored["roster"] = [Enrolled(**value) for value in stored["roster"]]
            stored["limits"] = Limits(*stored.get("limits", ()))
            return cls(root, **stored)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise CourseError(f"{path} is damaged ({error}). {RESTORE}") from None

    @classmethod
    @contextmanager
    def locked(cls, root: Path) -> Iterator["Assignment"]:
        """Open the folder, and keep other commands out of it."""
        try:
            lock = FileLock(cls.open(root).root / ".lock").acquire(blocking=False)
        except Timeout:
            raise CourseError(
                f"Another command is at work in {root}. Try again when it has finished."
            ) from None
        with lock:
            yield cls.open(root)  # read again, since another command may have saved it meanwhile

    def save(self) -> None:
        stored = {"format": FORMAT, **vars(self)}
        del stored["root"]
        replace_file(self.root / RECORD, json.dumps(stored, default=vars).encode("ascii"))

    def notebook(self, step: str, student: str = ".") -> Path:
        """Where nbgrader keeps the notebook at one of its steps: source, release, submitted or autograded."""
        return self.root / step / student / self.name / f"{self.name}.ipynb"

    def earlier_work(self, key: str) -> Path:
        """The folder of a student's notebooks that a later one has replaced."""
        return self.root / "written" / "earlier" / key

    def file_beside(self, name: str) -> Path:
        """Where a file that was handed in beside a notebook is kept."""
        return self.root / "written" / "files" / name

    def copy_in(self, folder: str) -> Path:
        """The sheet's notebook in handout/ or solutions/."""
        return self.root / folder / f"{self.name}.ipynb"
