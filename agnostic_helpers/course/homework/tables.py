"""CSV files as spreadsheets save them, and as they open them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ...decoding import decode_text
from ..errors import CourseError
from .names import without_accents

Row = tuple[int, list[str]]  # a line number, and the fields
_FORMULA = re.compile(r"\s*[=+\-@]")


def squashed(text: str) -> str:
    """Only the letters and digits, so that 'Full name', 'full_name' and 'FULL NAME:' are one heading."""
    return re.sub(r"[\W_]+", "", without_accents(text).casefold())


def _field(text: str) -> str:
    text = text.strip().strip("\u200b\ufeff")
    if forced := re.fullmatch(r'="(.*)"', text):
        return forced[1]
    return text[1:] if text.startswith("'") and _FORMULA.match(text[1:]) else text


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = [(reader.line_num, list(map(_field, fields))) for fields in reader]
    return [(line, fields) for line, fields in rows if any(fields) and not fields[0].startswith("sep=")]


def read_table(path: Path, is_heading: Callable[[str], bool]) -> tuple[list[str], list[Row]]:
    """The squashed headings, and the rows under them. There are no headings if no row has a known one."""
    try:
        text = decode_text(path.read_bytes()).rstrip("\x1a")
        readings = [_rows(text, delimiter) for delimiter in ",;\t|"]
    except (ValueError, csv.Error):
        raise CourseError(
            f"{path} is not a CSV file. Save it from your spreadsheet as CSV (UTF-8)."
        ) from None
    # The right delimiter and the right row are those that show the most known headings.
    known, rows, start = max(
        (
            (sum(is_heading(squashed(field)) for field in fields), rows, index)
            for rows in readings
            for index, (_, fields) in enumerate(rows[:20])
        ),
        key=lambda reading: reading[0],
        default=(0, [], 0),
    )
    if not known:
        return [], max(readings, key=lambda rows: min((len(fields) for _, fields in rows), default=0))
    headings = list(map(squashed, rows[start][1]))
    body = [(line, fields) for line, fields in rows[start + 1 :] if list(map(squashed, fields)) != headings]
    return headings, [(line, fields + [""] * (len(headings) - len(fields))) for line, fields in body]


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:g}"
    text = "" if value is None else str(value)
    return f"'{text}" if _FORMULA.match(text) else text


def table_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """Text that could pass for a formula gets an apostrophe. Excel needs the byte order mark for accents."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_cell, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig", "replace")
