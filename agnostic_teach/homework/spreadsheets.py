"""CSV files as spreadsheets save them, and as they open them."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from agnostic_helpers.command.errors import CourseError
from agnostic_helpers.decoding import decode_text

from .text import say, squashed

Row = tuple[int, list[str]]  # a line number, and the fields
_FORMULA = r"""[\s"]*[=+\-@]"""
_CELL_START = r"(?:^|(?<=[;\t\n]))"


def cleaned(field: str) -> str:
    """A field without the spaces and the guards against formulas that were put round it."""
    field = field.strip().strip("\u200b\ufeff")
    if forced := re.fullmatch(r'="(.*)"', field):
        return forced[1]
    return re.sub(rf"{_CELL_START}'(?={_FORMULA})", "", field)


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = [(reader.line_num, fields) for fields in reader]
    return [
        (line, fields)
        for line, fields in rows
        if any(map(cleaned, fields)) and not fields[0].startswith("sep=")
    ]


@lru_cache(maxsize=8)  # so that a command that reads a file twice warns of it once
def _text_of(path: Path, content: bytes) -> str:
    text = decode_text(content).rstrip("\x1a")
    if not text.isascii() and text.encode("cp1252", "replace") == content.rstrip(b"\x1a"):
        words = list(dict.fromkeys(re.findall(r'[^\s,;"]*[^\x00-\x7f][^\s,;"]*', text)))
        say(
            f"{path} is not UTF-8, so it was read as Western European (Windows-1252), which gives "
            f"{', '.join(words[:5])}. If that is misspelt, save the file as 'CSV UTF-8' and run this again."
        )
    return text


def read_as_written(path: Path, expected: Collection[str]) -> tuple[list[str], list[Row]]:
    """The headings and the rows under them, as written. Without an expected heading, all rows are data."""
    if not path.is_file():
        raise CourseError(f"{path} does not exist.")
    csv.field_size_limit(2**27)  # a Moodle worksheet can hold a whole essay in a field
    try:
        text = _text_of(path, path.read_bytes())
        readings = [_rows(text, delimiter) for delimiter in ",;\t|"]
    except (ValueError, csv.Error):
        raise CourseError(
            f"{path} is not a CSV file. Save it from your spreadsheet as CSV (UTF-8)."
        ) from None
    # The right delimiter and the right row are those that show the most known headings.
    known, rows, start = max(
        (
            (sum(squashed(field) in expected for field in fields), rows, index)
            for rows in readings
            for index, (_, fields) in enumerate(rows[:20])
        ),
        key=lambda reading: reading[0],
        default=(0, [], 0),
    )
    if not known:
        return [], max(readings, key=lambda rows: min((len(fields) for _, fields in rows), default=0))
    headings = rows[start][1]
    body = [(line, fields) for line, fields in rows[start + 1 :] if fields != headings]
    return headings, [(line, fields + [""] * (len(headings) - len(fields))) for line, fields in body]


def read_columns(
    path: Path, needed: Sequence[str], optional: Sequence[str] = ()
) -> list[tuple[str, dict[str, str]]]:
    """The rows of one of our own CSV files: where each is, for messages, and its fields by heading."""
    if not path.exists():
        return []
    headings, rows = read_as_written(path, [*needed, *optional])
    headings = list(map(squashed, headings))
    rows = [(line, list(map(cleaned, row))) for line, row in rows]
    for name in needed:
        if headings.count(name) != 1:
            raise CourseError(
                f"{path} needs one column headed {name!r}. To get a fresh file, move this one away."
            )
    for line, fields in rows:
        if any(fields[len(headings) :]):
            raise CourseError(
                f"{path}, line {line}: there are more fields than headings. Quote text that has a comma."
            )
    blank = dict.fromkeys(optional, "")
    return [
        (f"{path}, line {line}", blank | dict(zip(headings, fields, strict=False))) for line, fields in rows
    ]


def number(text: str) -> float | None:
    """The number in a field, or None. Nothing is worth a thousand points, so a comma is a decimal one."""
    return float(text.replace(",", ".")) if re.fullmatch(r"\+?(\d+[.,]?\d*|[.,]\d+)", text.strip()) else None


def whole_id(text: str) -> str:
    """An id without the ".0" that a spreadsheet may add to a number."""
    return re.sub(r"(?<=\d)[.,]0+$", "", text)


def as_text(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet could run as a formula, whatever its separator."""
    return re.sub(rf"{_CELL_START}(?={_FORMULA})", "'", text)


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    # The csv module quotes for one delimiter only.
    def quoted(field: str) -> str:
        return '"' + field.replace('"', '""') + '"' if re.search(r'[,;"\r\n]', field) else field

    return "".join(",".join(map(quoted, row)) + "\r\n" for row in rows)


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:g}"
    return "" if value is None else as_text(str(value))


def table_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV file for a spreadsheet to open. Excel needs its byte order mark to read accents."""
    return csv_text(list(map(_cell, row)) for row in rows).encode("utf-8-sig", "replace")
