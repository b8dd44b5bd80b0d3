"""Who a file belongs to, from its name."""

import re
import unicodedata
from pathlib import PurePosixPath
from typing import NamedTuple

# Canvas: surnamefirstname[_LATE]_USER_FILE_original.ipynb, or [LATE_]anon_CODE_FILE_original.ipynb.
# Short numbers are not taken for ids: hw_3_1001_a and hw_3_1002_b would be one student.
_CANVAS_ID = r"[1-9]\d{2,}"
_CANVAS_END = rf"_(?:{_CANVAS_ID}_.+|text\.html|link\.html)"
_CANVAS = re.compile(rf"(?P<name>\w+?)(?P<late>_LATE|_late)?_(?P<id>{_CANVAS_ID}){_CANVAS_END}")
_CANVAS_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]+)){_CANVAS_END}")
# Moodle: Full Name_PARTICIPANT_assignsubmission_file, as a folder or before the original name.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_.*)?")
_COPY = re.compile(r"(?<=.)( ?\(\d{1,2}\)|-Copy\d+|( -)? [Cc]opy( \d+)?)$")


class Student(NamedTuple):
    name: str
    lms_id: str = ""
    late: bool = False


def from_lms(entry: str) -> Student | None:
    for form in (_MOODLE, _CANVAS_ANONYMOUS, _CANVAS):
        if match := form.fullmatch(entry):
            return Student(match["name"], match["id"] or "", bool(match.groupdict().get("late")))
    return None


def student_of(entry: str, is_folder: bool, sheet: str) -> Student:
    stem = entry if is_folder else PurePosixPath(entry).stem.removesuffix(".ipynb")
    name = _COPY.sub("", stem).strip() or entry
    # Numbered copies of the handout's own name are different students' downloads.
    return from_lms(entry) or Student(stem if name == sheet else name)


def without_accents(text: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))


def plain_name(text: str) -> str:
    """Letters, digits, '-' and '_' only: nbgrader puts its names into patterns and addresses unescaped."""
    return re.sub(r"[^A-Za-z0-9-]+", "_", without_accents(text))[:60].strip("_-")
