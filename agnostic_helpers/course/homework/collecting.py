"""Find each student's files in a folder or a zip. Nothing is unpacked to disk, and nothing is changed."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..errors import CourseError
from .assignment import digest
from .limits import MAX_FILES, MAX_NOTEBOOK_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from .names import Student, from_lms, plain_name, student_of

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
# RuntimeError is a password, or a method of compression that zipfile lacks.
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class Unreadable(Exception):
    """The first argument is a few words for the status, and the second says more."""


class Entry(NamedTuple):
    parts: tuple[str, ...]
    read: Callable[[], bytes] | None = None  # None for a folder
    size: int = 0
    modified: tuple[int, ...] = ()

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return self.read is not None and ".ipynb" in self.parts[-1].lower()

    @property
    def is_zip(self) -> bool:
        return self.read is not None and self.path.lower().endswith(".zip")

    def content(self) -> bytes:
        assert self.read is not None
        if self.size > MAX_NOTEBOOK_BYTES:
            raise Unreadable("too large", f"{self.path} is over {MAX_NOTEBOOK_BYTES // MEGABYTE} MB.")
        try:
            return self.read()
        except _DAMAGE:
            raise Unreadable("unreadable", f"{self.path} is damaged, locked or protected.") from None


class Handed(NamedTuple):
    student: Student
    files: list[Entry]


def _text(name: bytes, fallback: str) -> str:
    """A name in one spelling, whether it came from macOS, from Windows or through an ASCII locale."""
    try:
        return unicodedata.normalize("NFC", name.decode("utf-8"))
    except UnicodeDecodeError:
        return name.decode(fallback)


def _is_clutter(part: str) -> bool:
    return part.startswith((".", "~$")) or part.lower() in _CLUTTER


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("zipfile unpacks the other methods without a bound")
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _member_path(member: zipfile.ZipInfo) -> str:
    marked_utf8 = member.flag_bits & 0x800
    # From Python 3.12, zipfile also finds Unicode names in an extra field, and leaves them unmarked.
    with suppress(UnicodeEncodeError):
        return _text(member.filename.encode("utf-8" if marked_utf8 else "cp437"), "cp437")
    return unicodedata.normalize("NFC", member.filename)


def _zip_entries(archive: zipfile.ZipFile, name: str, most_bytes: int) -> Iterator[Entry]:
    members = archive.infolist()
    size = sum(member.file_size for member in members)
    if size > most_bytes or len(members) > MAX_FILES:
        raise CourseError(
            f"{name} would unpack to {size // MEGABYTE} MB in {len(members)} files, "
            f"and the limit is {most_bytes // MEGABYTE} MB in {MAX_FILES} files."
        )
    for member in members:
        path = _member_path(member)
        parts = tuple(part for part in path.replace("\\", "/").split("/") if part not in ("", ".", ".."))
        if parts and not any(map(_is_clutter, parts)):
            read = None if member.is_dir() else partial(_read_member, archive, member)
            yield Entry(parts, read, member.file_size, member.date_time)


def _file_entry(path: Path, root: Path) -> Entry:
    parts = tuple(_text(os.fsencode(part), "latin-1") for part in path.relative_to(root).parts)
    if not path.is_file():
        return Entry(parts)
    status = path.stat()
    return Entry(
        parts, path.read_bytes, status.st_size, datetime.fromtimestamp(status.st_mtime).timetuple()[:6]
    )


def _folder_entries(root: Path) -> Iterator[Entry]:
    for parent, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        yield from (
            _file_entry(Path(parent, name), root) for name in folders + files if not _is_clutter(name)
        )


def notebooks_inside(entry: Entry) -> list[Entry]:
    """The notebooks in a zip that a student handed in."""
    content = entry.content()
    try:
        members = list(_zip_entries(zipfile.ZipFile(io.BytesIO(content)), entry.path, MAX_NOTEBOOK_BYTES))
    except CourseError as error:
        raise Unreadable("too large", str(error)) from None
    except _DAMAGE:
        raise Unreadable("unreadable", f"{entry.path} is a damaged zip.") from None
    return [member._replace(parts=entry.parts + member.parts) for member in members if member.is_notebook]


def _is_named_for_class(folder: str, batch: str) -> bool:
    return folder.lower() in (batch.lower(), "submissions")


def _unwrapped(entries: list[Entry], batch: str, sheet: str) -> list[Entry] | None:
    """The entries less the outer folders that hold the whole class. None if there is no such folder."""
    tops = {entry.parts[0] for entry in entries}
    inner = [entry._replace(parts=entry.parts[1:]) for entry in entries if len(entry.parts) > 1]
    owners = {entry.parts[0] for entry in inner if entry.is_notebook}
    owners = owners or {entry.parts[0] for entry in inner if entry.is_zip}
    if len(tops) > 1 or not owners or from_lms(min(tops)):
        return None
    # The sheet and a draft are one student's. Among more, someone has just not renamed their file.
    if f"{sheet}.ipynb" in owners and len(owners) <= 2 and min(tops).lower() != "submissions":
        return None
    holds_class = len(owners) > 1 or _is_named_for_class(min(tops), batch) or any(map(from_lms, owners))
    return _unwrapped(inner, batch, sheet) or (inner if holds_class else None)


def student_key(student: Student) -> str:
    """The student's id in nbgrader: their name where that is safe, and never the same for two names."""
    name = "_".join(filter(None, (student.name, student.lms_id))).lower()
    return name if name == plain_name(name) else f"{plain_name(name) or 'student'}-{digest(name, 6)}"


def _by_student(entries: list[Entry], batch: str, sheet: str) -> dict[str, Handed]:
    found: dict[str, Handed] = {}
    # The class's folder may have something beside it, such as the roster.
    inside = [entry for entry in entries if _is_named_for_class(entry.parts[0], batch)]
    beside = [entry for entry in entries if not _is_named_for_class(entry.parts[0], batch)]
    entries = _unwrapped(entries, batch, sheet) or (_unwrapped(inside, batch, sheet) or inside) + beside
    for entry in sorted(entries, key=lambda entry: entry.parts):
        student = student_of(
            entry.parts[0], is_folder=len(entry.parts) > 1 or entry.read is None, sheet=sheet
        )
        handed = found.setdefault(student_key(student), Handed(student, []))
        if entry.read is not None:
            handed.files.append(entry)
    return found


@contextmanager
def collect(source: Path, sheet: str) -> Iterator[dict[str, Handed]]:
    """What each student handed in, by their id in nbgrader. Files can be read until the block ends."""
    if source.is_dir():
        yield _by_student(list(_folder_entries(source)), source.name, sheet)
    elif source.suffix == ".ipynb" and source.is_file():
        yield _by_student([_file_entry(source, source.parent)], source.name, sheet)
    else:
        archive = None
        with suppress(*_DAMAGE):
            archive = zipfile.ZipFile(source)
        if archive is None:
            problem = (
                "is not a folder or a zip, or the zip is damaged" if source.exists() else "does not exist"
            )
            raise CourseError(f"{source} {problem}.")
        with archive:
            yield _by_student(
                list(_zip_entries(archive, str(source), MAX_UNPACKED_BYTES)), source.stem, sheet
            )
