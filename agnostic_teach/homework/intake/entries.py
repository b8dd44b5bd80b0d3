"""The files in a folder or a zip, read within limits. Nothing is unpacked to disk, or changed."""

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

from agnostic_helpers.command.errors import CourseError

from ..limits import MAX_FILES, MAX_NOTEBOOK_BYTES, MAX_UNPACKED_BYTES, MEGABYTE

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
# RuntimeError is a password, or a method of compression that zipfile lacks.
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class Unreadable(Exception):
    """A student's file cannot be used."""

    def __init__(self, status: str, note: str) -> None:
        super().__init__(note)
        self.status, self.note = status, note


class Entry(NamedTuple):
    """A file or a folder in a download."""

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


def _text(name: bytes, fallback: str) -> str:
    """A file's name in one spelling, whether it came from macOS, from Windows or through an ASCII locale."""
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


def files_inside(entry: Entry) -> list[Entry]:
    """The files in a zip that a student handed in."""
    content = entry.content()
    try:
        members = list(_zip_entries(zipfile.ZipFile(io.BytesIO(content)), entry.path, MAX_NOTEBOOK_BYTES))
    except CourseError as error:
        raise Unreadable("too large", str(error)) from None
    except _DAMAGE:
        raise Unreadable("unreadable", f"{entry.path} is a damaged zip.") from None
    return [member._replace(parts=entry.parts + member.parts) for member in members if member.read]


@contextmanager
def open_entries(source: Path) -> Iterator[list[Entry]]:
    """What is in a folder or a zip, or else one notebook. The files can be read until the block ends."""
    if source.is_dir():
        yield list(_folder_entries(source))
    elif not source.exists():
        raise CourseError(f"{source} does not exist.")
    elif source.suffix == ".ipynb":
        yield [_file_entry(source, source.parent)]
    else:
        try:
            archive = zipfile.ZipFile(source)
        except _DAMAGE:
            raise CourseError(f"{source} is not a folder or a zip, or the zip is damaged.") from None
        with archive:
            yield list(_zip_entries(archive, str(source), MAX_UNPACKED_BYTES))
