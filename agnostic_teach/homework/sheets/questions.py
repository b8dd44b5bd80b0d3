"""A sheet's questions, as its headings divide it, and the points that its text says they are worth."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from ..text import say
from .cells import cell_id, points, role

_HEADING = re.compile(r"(?ms)^```.*?^```|^(?P<level>#{1,6}) +(?P<title>[^\n]+)")
_HEADING_POINTS = re.compile(r"\((?P<points>[\d.]+) points?\)\s*$")
_SHEET_POINTS = re.compile(
    r"\b(?:It|(?:This|The) (?:sheet|homework|assignment)) is worth (?P<points>[\d.]+) points"
)


class Question(NamedTuple):
    title: str
    cells: list[Any]  # from its heading up to the next


class _Heading(NamedTuple):
    level: int
    title: str


def _headings(cell: Any) -> list[_Heading]:
    """The headings in one of the instructor's text cells."""
    is_text = cell["cell_type"] == "markdown" and role(cell) == "given"
    found = _HEADING.finditer(cell["source"] if is_text else "")
    return [_Heading(len(match["level"]), match["title"]) for match in found if match["level"]]


def _level_of_questions(headings: Sequence[_Heading]) -> int:
    """The outermost level, below the sheet's title, whose headings state points; failing that, of any."""
    stating = [level for level, title in headings[1:] if _HEADING_POINTS.search(title)]
    return min(stating or [level for level, _ in headings if level > 1] or [1])


def questions(cells: Sequence[Any]) -> list[Question]:
    """The parts of a sheet that earn points. Where no heading divides it, each graded cell ends one."""
    headings = [heading for cell in cells for heading in _headings(cell)]
    level = _level_of_questions(headings)
    found = [Question("", [])]
    for cell in cells:
        if dividing := [heading for heading in _headings(cell) if heading.level <= level]:
            heading = dividing[-1]
            is_sheets_title = heading.level == 1 and heading == headings[0]
            names_question = heading.level == level and not is_sheets_title
            found.append(
                Question(_HEADING_POINTS.sub("", heading.title).strip() if names_question else "", [])
            )
        found[-1].cells.append(cell)
        if not found[-1].title and points([cell]):
            found[-1] = found[-1]._replace(title=cell_id(cell))
            found.append(Question("", []))
    return [question for question in found if points(question.cells)]


def _points_under(later: Sequence[Any], level: int) -> float:
    section = takewhile(lambda cell: all(other > level for other, _ in _headings(cell)), later)
    return sum(points(section).values())


def restate_points(cells: Sequence[Any]) -> None:
    """Make '(3 points)' in a heading, and 'It is worth 20 points' under a title, agree with the cells."""
    for index, cell in enumerate(cells):
        for level, title in _headings(cell):
            worth = _points_under(cells[index + 1 :], level)
            claims = [(title, _HEADING_POINTS.search(title))]
            if level == 1 and (sentence := _SHEET_POINTS.search(cell["source"])):
                claims.append((sentence[0], sentence))
            for text, claim in claims:
                if claim and worth and claim["points"] != f"{worth:g}":
                    restated = text.replace(claim[0], claim[0].replace(claim["points"], f"{worth:g}"))
                    cell["source"] = cell["source"].replace(text, restated)
                    say(f"To agree with the cells, {text!r} now reads {restated!r}.")


def without_stated_points(text: str) -> str:
    """The text without the '(3 points)' of its headings, which is stale once a cell's points are edited."""
    return _HEADING.sub(lambda match: _HEADING_POINTS.sub("", match[0]) if match["level"] else match[0], text)


def size_in_words(cells: Sequence[Any]) -> str:
    written = sum(role(cell) == "written" for cell in cells)
    return f"{len(questions(cells))} questions ({written} written), {sum(points(cells).values()):g} points"
