"""The class list, and which submission is whose."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from ..errors import CourseError
from .assignment import Enrolled, Result
from .tables import read_table, squashed

_HEADINGS = {
    "name": "student students name names fullname studentname sortablename",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "id": "id identifier idnumber studentid userid sisuserid studentnumber candidatenumber",
    "login": "login loginid sisloginid username email emailaddress",
}
_KINDS = {heading: kind for kind, headings in _HEADINGS.items() for heading in headings.split()}
# Rows of Canvas's gradebook export that are not people.
_NOT_PEOPLE = ("pointspossible", "studenttest")


def _enrolled(kinds: Sequence[str | None], fields: Sequence[str]) -> Enrolled | None:
    def of(kind: str) -> list[str]:
        return [field for heading, field in zip(kinds, fields, strict=False) if heading == kind and field]

    # Moodle's grading worksheet spells an id "Participant 1234", and a spreadsheet may add ".0".
    ids = [re.sub(r"^[^\W\d]+ (?=\d+$)|(?<=\d)[.,]0+$", "", field) for field in of("id")]
    first, last = of("first") or (of("name") if of("last") else []), of("last")
    names = [" ".join(first[:1] + last[:1])] * bool(first or last) or of("name")
    name = next(iter(names + of("login") + ids), None)
    if name is None or squashed(name) in _NOT_PEOPLE:
        return None
    logins = [form for login in of("login") for form in (login, login.partition("@")[0])]
    return Enrolled(unicodedata.normalize("NFC", " ".join(name.split())), ids, of("name") + logins)


def read_roster(path: Path) -> list[Enrolled]:
    if not path.is_file():
        raise CourseError(f"The roster {path} does not exist.")
    headings, rows = read_table(path, _KINDS.__contains__)
    if not headings and any(any(fields[1:]) for _, fields in rows):
        raise CourseError(
            f"The roster {path} has several columns, and no heading that says which names the student. "
            "Head that column 'student', or two of them 'first name' and 'last name'."
        )
    kinds = [_KINDS.get(heading) for heading in headings] or ["name"]
    if len(kinds) == 1:
        # In a single column, "Surname, Name" is often typed without quotes.
        rows = [(line, [", ".join(filter(None, fields))]) for line, fields in rows]
    people = [person for _, fields in rows if (person := _enrolled(kinds, fields))]
    if not people:
        raise CourseError(f"The roster {path} lists nobody.")
    return [person for index, person in enumerate(people) if person not in people[:index]]


def _spellings(person: Enrolled) -> set[str]:
    """The name with its words in each rotation, since Canvas puts the surname first and Moodle last."""
    words = re.findall(r"[^\s,]+", person.name)
    rotations = ("".join(words[start:] + words[:start]) for start in range(len(words)))
    return set(map(squashed, [*rotations, *person.ids, *person.aliases]))


def _unpadded(texts: Iterable[str]) -> set[str]:
    return {text.lstrip("0") for text in texts} - {""}


_RULES: list[Callable[[Result, Enrolled], bool]] = [
    lambda result, person: bool(_unpadded([result.lms_id or result.name]) & _unpadded(person.ids)),
    lambda result, person: result.name.lower() == person.name.lower(),
    lambda result, person: squashed(result.name) in _spellings(person) - {""},
]


def pair_up(results: Mapping[str, Result], roster: Sequence[Enrolled]) -> dict[str, int]:
    """Each submission's place in the roster, surest rule first. One that fits two people is left unpaired."""
    paired: dict[str, int] = {}
    for rule in _RULES:
        taken = set(paired.values())
        for key in results.keys() - paired.keys():
            fits = [place for place, person in enumerate(roster) if rule(results[key], person)]
            fits = [place for place in fits if place not in taken]
            if len(fits) == 1:
                paired[key] = fits[0]
    return paired
